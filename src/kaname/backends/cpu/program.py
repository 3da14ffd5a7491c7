"""From a network's layers to steps: fusing them, and packing their weights. Neither depends on the board."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from kaname.backends.cpu import step as kinds
from kaname.backends.cpu.matmul import pack
from kaname.backends.cpu.simd import address_of, aligned_zeros, padded
from kaname.backends.cpu.sparse import pack_sparse
from kaname.backends.cpu.winograd import PATCH, transform_kernels
from kaname.jit import Array
from kaname.net.graph import ACTIVATIONS, Extent, Layer, Network

_KINDS = {
    "pool": kinds.POOL,
    "rms": kinds.RMS,
    "attention": kinds.ATTENTION,
    "select": kinds.SELECT,
}
_ACTIVATIONS = dict(zip(ACTIVATIONS, (kinds.RELU, kinds.MISH, kinds.SILU), strict=True))
_SPARSE = (
    0.07  # with more of its kernels left, a layer is faster by Winograd with the zeros multiplied
)
# The order in which a step applies what is fused into it.
_STAGES = ("vector", "residual", "affine", "activation", "gate")


@dataclass
class Fused:
    layer: Layer
    kind: int
    reads: dict[str, str]  # field of STEP: tensor
    writes: dict[str, str]
    fused: dict[str, Layer] = field(default_factory=dict)  # stage: layer
    constants: dict[str, int] = field(default_factory=dict)  # field of STEP: value


def _kind(network: Network, layer: Layer) -> int:
    if layer.op != "conv":
        return _KINDS.get(layer.op, kinds.POINTWISE)
    form = (*network.weight(layer, "weight").shape[:2], layer.options["pad"])
    dense = {(3, 3, 1): kinds.WINOGRAD, (1, 1, 0): kinds.MATMUL}.get(form, kinds.DIRECT)
    if layer.options.get("masked") and (
        dense == kinds.DIRECT or network.weight(layer, "weight").any((0, 1)).mean() < _SPARSE
    ):
        return kinds.SPARSE
    return dense


def _absorb(step: Fused, layer: Layer, extents: dict[str, Extent], shared: bool) -> bool:
    """Fuse `layer` onto the end of `step` if it can be. `shared` says that others read the step's result."""
    if layer.op == "add":
        stage = "residual" if extents[layer.inputs[1]] == extents[layer.name] else "vector"
    else:
        stage = (
            "activation"
            if layer.op in ACTIVATIONS
            else {"affine": "affine", "mul": "gate"}.get(layer.op, "")
        )
    if (
        not stage
        or layer.inputs[0] != step.writes["target"]
        or step.writes["target"] in layer.inputs[1:]
    ):
        return False
    if any(later in step.fused for later in _STAGES[_STAGES.index(stage) :]):
        return False
    if shared:  # only the sum before the affine part can be stored as well
        if stage in _STAGES[:2] or step.fused.keys() - _STAGES[:2]:
            return False
        step.writes["raw"] = step.writes["target"]
    step.fused[stage], step.writes["target"] = layer, layer.name
    if len(layer.inputs) > 1:
        step.reads[stage] = layer.inputs[1]
    return True


def _fuse(network: Network, wanted: list[str]) -> list[Fused]:
    layers, extents = network.layers_for(wanted), network.extents(*network.board or (19, 19))
    readers = Counter([*wanted, *(name for layer in layers for name in layer.inputs)])
    steps: list[Fused] = []
    for layer in layers:
        if steps and _absorb(steps[-1], layer, extents, shared=readers[layer.inputs[0]] > 1):
            continue
        step = Fused(
            layer, _kind(network, layer), {"source": layer.inputs[0]}, {"target": layer.name}
        )
        if step.kind == kinds.ATTENTION:
            step.reads.update(keys=layer.inputs[1], values=layer.inputs[2])
        elif step.kind == kinds.POINTWISE:  # a copy, with the layer fused onto it
            step.writes["target"] = ""
            _absorb(step, replace(layer, inputs=("", *layer.inputs[1:])), extents, shared=False)
        steps.append(step)
    return steps


class Program:
    """The steps that compute the `wanted` layers. Threads share it."""

    def __init__(self, network: Network, wanted: list[str]) -> None:
        self.network, self.wanted = network, wanted
        self.steps = _fuse(network, wanted)
        parts = [
            (step, name, weight)
            for step in self.steps
            for name, weight in self._weights(step).items()
        ]
        sizes = [self._packed_size(step, name, weight) for step, name, weight in parts]
        # One block, in the order of use: it gets huge pages, and prefetching runs on from layer to layer.
        self._memory, start = aligned_zeros(sum(sizes)), 0
        for (step, name, weight), size in zip(parts, sizes, strict=True):
            packed, start = self._memory[start : start + size], start + size
            step.constants[name] = address_of(packed)
            if weight.ndim == 1:
                packed[: len(weight)] = weight
            elif step.kind == kinds.DIRECT:
                turned = weight[::-1, ::-1].transpose(2, 0, 1, 3)
                packed.reshape(*turned.shape[:3], -1)[..., : turned.shape[3]] = turned
            else:
                pack(transform_kernels(weight) if step.kind == kinds.WINOGRAD else weight, packed)
        for step in self.steps:
            if "activation" in step.fused:
                step.constants["activation"] = _ACTIVATIONS[step.fused["activation"].op]

    def _weights(self, step: Fused) -> dict[str, Array]:
        found = {}
        if step.kind == kinds.SPARSE:
            found["weights"] = pack_sparse(self.network.weight(step.layer, "weight"))
        elif step.layer.op == "conv":
            found["weights"] = self.network.weight(step.layer, "weight")
        elif step.layer.op == "select":
            found["weights"] = np.array(step.layer.options["channels"], np.float32)
        if "affine" in step.fused:
            found |= {
                part: self.network.weight(step.fused["affine"], part) for part in ("scale", "bias")
            }
        return found

    @staticmethod
    def _packed_size(step: Fused, name: str, weight: Array) -> int:
        *leading, columns = weight.shape
        if name == "weights" and step.kind == kinds.WINOGRAD:
            leading[:2] = PATCH, PATCH
        return int(np.prod(leading)) * padded(columns)
