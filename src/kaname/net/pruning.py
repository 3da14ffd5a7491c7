"""Making a convolutional network smaller, by the size of its weights. It then needs fine-tuning."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from kaname.errors import NetworkError
from kaname.jit import Array
from kaname.net.graph import ACTIVATIONS, Layer, Network

_MULTIPLE = 16  # the kernels compute channels in groups of at least this many


def _is_spatial(network: Network, layer: Layer) -> bool:
    """A convolution with a real kernel that still gives a board: not 1x1, and not a fully connected layer."""
    if layer.op != "conv" or len(network.weight(layer, "weight")) == 1:
        return False
    return network.extents(*network.board or (19, 19))[layer.name].points > 1


def without_kernels(network: Network, share: float) -> Network:
    """Cut the weakest `share` of the kernels of every convolution but the first."""
    chosen = [layer for layer in network.layers if _is_spatial(network, layer)][1:]
    if not chosen:
        raise NetworkError(f"{network.name} has no convolutions to cut kernels from")
    weights = dict(network.weights)
    for layer in chosen:
        weight = network.weight(layer, "weight")
        sizes = np.square(weight).sum((0, 1))
        sizes /= sizes.mean(0) + 1e-30  # an output's scale is undone by the norm after it
        ranks = sizes.argsort(None).argsort().reshape(sizes.shape)
        weights[f"{layer.name}/weight"] = weight * (ranks >= round(share * sizes.size))
    layers = [
        replace(each, options=each.options | {"masked": True}) if each in chosen else each
        for each in network.layers
    ]
    return replace(network, layers=layers, weights=weights)


def _private_channels(
    network: Network, first: Layer, readers: dict[str, list[Layer]]
) -> list[Layer]:
    """The layers whose channels are `first`'s, ending with the one convolution that reads them; or none."""
    by_name, run, layer = {each.name: each for each in network.layers}, [first], first
    while len(readers[layer.name]) == 1 and layer.name not in network.outputs.values():
        before, layer = layer, readers[layer.name][0]
        if layer.op == "conv":
            return [*run, layer]
        if layer.op == "add":  # a pooled bias can lose channels too, but not the trunk
            other = by_name.get(layer.inputs[layer.inputs[0] == before.name])
            if not (
                other
                and other.op == "conv"
                and len(readers[other.name]) == 1
                and not _is_spatial(network, other)
            ):
                break
            run.append(other)
        elif layer.op not in ("affine", *ACTIVATIONS):
            break
        run.append(layer)
    return []


def without_channels(network: Network, share: float) -> Network:
    """Remove about `share` of the channels inside each block. The trunk keeps its width."""
    readers: dict[str, list[Layer]] = defaultdict(list)
    for layer in network.layers:
        for name in layer.inputs:
            readers[name].append(layer)
    runs = [
        _private_channels(network, layer, readers)
        for layer in network.layers
        if _is_spatial(network, layer)
    ]
    if not any(runs):
        raise NetworkError(f"{network.name} has no convolutions to remove channels from")
    weights = dict(network.weights)
    for *writers, reader in filter(None, runs):
        outgoing = f"{reader.name}/weight"
        sizes: Array = np.square(weights[f"{writers[0].name}/weight"]).sum((0, 1, 2))
        for layer in writers:
            sizes = (
                sizes * np.square(weights[f"{layer.name}/scale"]) if layer.op == "affine" else sizes
            )
        sizes = sizes * np.square(weights[outgoing]).sum((0, 1, 3))
        step = _MULTIPLE if len(sizes) >= 4 * _MULTIPLE else 1
        kept = np.sort(np.argsort(-sizes)[: max(round((1 - share) * len(sizes) / step), 1) * step])
        names = {layer.name for layer in writers}
        weights |= {
            name: value[..., kept]
            for name, value in weights.items()
            if name.rpartition("/")[0] in names
        }
        weights[outgoing] = weights[outgoing][:, :, kept]
    return replace(network, weights=weights)
