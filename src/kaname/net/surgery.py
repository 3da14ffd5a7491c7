"""New networks from the parts of others."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from kaname.net.graph import Layer, Network

_INPUTS = ("planes", "features")


def with_outputs(network: Network, roles: Iterable[str]) -> Network:
    """Only these outputs, and the layers that they need."""
    outputs = {role: network.outputs[role] for role in roles}
    layers = network.layers_for(list(outputs.values()))
    kept = {layer.name for layer in layers}
    weights = {
        name: weight for name, weight in network.weights.items() if name.rpartition("/")[0] in kept
    }
    return replace(network, layers=layers, weights=weights, outputs=outputs)


def joined(first: Network, second: Network, roles: Iterable[str]) -> Network:
    """Both side by side, with `roles` taken from the second."""
    second = with_outputs(second, roles)
    first = with_outputs(first, [role for role in first.outputs if role not in second.outputs])

    def renamed(name: str) -> str:
        return name if name in _INPUTS else f"second_{name}"

    layers = [
        Layer(renamed(each.name), each.op, tuple(map(renamed, each.inputs)), each.options)
        for each in second.layers
    ]
    return replace(
        first,
        layers=first.layers + layers,
        weights=first.weights | {renamed(name): weight for name, weight in second.weights.items()},
        outputs=first.outputs | {role: renamed(name) for role, name in second.outputs.items()},
        search=second.search,
    )


def transferred(fresh: Network, donor: Network, planes: Mapping[int, int]) -> Network:
    """`fresh` with the blocks of a `donor` that has the same blocks but other inputs and outputs.

    `planes` maps the fresh network's planes to the donor's that mean the same. Its other inputs start out faint.
    """
    last_block = [layer.name for layer in fresh.layers if layer.name.startswith("block")][-1]
    ours, theirs = (
        [layer for layer in each.layers_for([last_block]) if layer not in each.layers_for(["stem"])]
        for each in (fresh, donor)
    )
    weights = dict(fresh.weights)
    for layer, source in zip(ours, theirs, strict=True):
        for name in [name for name in weights if name.startswith(f"{layer.name}/")]:
            weights[name] = donor.weights[source.name + name.removeprefix(layer.name)].reshape(
                weights[name].shape
            )
    stem, donors = (
        next(
            f"{layer.name}/weight"
            for layer in each.layers
            if layer.op == "conv" and layer.inputs == ("planes",)
        )
        for each in (fresh, donor)
    )
    weights[stem] = 0.3 * weights[stem]
    weights[stem][:, :, list(planes)] = donor.weights[donors][:, :, list(planes.values())]
    return replace(fresh, weights=weights)
