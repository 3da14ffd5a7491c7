"""From a network's layers to steps: each one's kind, and the pointwise layers fused onto it."""

from collections import Counter

from kaname.backends.cpu import float_steps as kinds
from kaname.backends.cpu.float_steps import Step
from kaname.net.graph import ACTIVATIONS, Extent, Layer, Network

_KINDS = {
    "pool": kinds.Pool,
    "rms": kinds.RmsNorm,
    "attention": kinds.Attention,
    "select": kinds.Select,
}
_DENSE_KINDS = {(3, 3, 1): kinds.Winograd, (1, 1, 0): kinds.Linear}  # by rows, columns and padding
_SPARSE_SHARE = 0.07  # with more of its kernels left, a layer is faster with the zeros multiplied
_SUMS = ("vector", "residual")
_STAGES = (*_SUMS, "affine", "activation", "gate")  # in the order that a step applies them
_STAGE_OF_OP = {"affine": "affine", "mul": "gate"} | dict.fromkeys(ACTIVATIONS, "activation")


def _convolution_kind(network: Network, layer: Layer) -> type[Step]:
    weight = network.weight(layer, "weight")
    rows, columns = weight.shape[:2]
    dense = _DENSE_KINDS.get((rows, columns, layer.options["pad"]), kinds.Direct)
    if not layer.options.get("masked"):
        return dense
    share_left = weight.any((0, 1)).mean()
    return kinds.Sparse if dense is kinds.Direct or share_left < _SPARSE_SHARE else dense


def _stage(layer: Layer, extents: dict[str, Extent]) -> str | None:
    """Where a pointwise layer comes in a step, or None for any other layer."""
    if layer.op != "add":
        return _STAGE_OF_OP.get(layer.op)
    return "residual" if extents[layer.inputs[1]] == extents[layer.name] else "vector"


def _can_follow(step: Step, layer: Layer, stage: str, *, is_shared: bool) -> bool:
    """`is_shared` says that other layers read the step's result too."""
    result = step.writes["target"]
    if layer.inputs[0] != result or result in layer.inputs[1:]:
        return False
    if any(later in step.fused for later in _STAGES[_STAGES.index(stage) :]):
        return False
    # Only the sum before the affine part can be stored as well.
    ends_the_sums = stage not in _SUMS and all(done in _SUMS for done in step.fused)
    return ends_the_sums or not is_shared


def _append(step: Step, layer: Layer, stage: str) -> None:
    step.fused[stage] = layer
    step.writes["target"] = layer.name
    if len(layer.inputs) > 1:
        step.reads[stage] = layer.inputs[1]


def _new_step(network: Network, layer: Layer, stage: str | None) -> Step:
    if stage:
        step: Step = kinds.Copy(network, layer, {"source": layer.inputs[0]}, {})
        _append(step, layer, stage)
        return step
    kind = _convolution_kind(network, layer) if layer.op == "conv" else _KINDS[layer.op]
    reads = dict(zip(("source", "keys", "values"), layer.inputs, strict=False))
    return kind(network, layer, reads, {"target": layer.name})


def fuse(network: Network, wanted: list[str], extents: dict[str, Extent]) -> list[Step]:
    """The steps, in float32, that compute the `wanted` layers."""
    layers = network.layers_for(wanted)
    readers = Counter(wanted)
    for layer in layers:
        readers.update(layer.inputs)

    steps: list[Step] = []
    for layer in layers:
        stage = _stage(layer, extents)
        is_shared = readers[layer.inputs[0]] > 1
        if steps and stage and _can_follow(steps[-1], layer, stage, is_shared=is_shared):
            if is_shared:
                steps[-1].writes["raw"] = layer.inputs[0]
            _append(steps[-1], layer, stage)
        else:
            steps.append(_new_step(network, layer, stage))
    return steps
