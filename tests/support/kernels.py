"""Networks made to exercise the CPU kernels, and a check of the kernels against torch."""

import numpy as np
import torch

from kaname.backends.cpu.program import Program
from kaname.backends.cpu.workspace import Workspace
from kaname.backends.torch.module import TorchNetwork
from kaname.net.graph import Network

OPS = [
    *("conv1", "conv3", "conv5", "sparse3", "sparse5"),
    *("affine", "relu", "mish", "silu", "add", "mul", "pool", "rms", "attention"),
]
# The largest error allowed, as a share of the largest output, by the bits of the products.
TOLERANCES = {32: 1e-4, 16: 5e-3, 8: 5e-2}


def run_kernels(network, planes, features, bits=32):
    """Each output as [boards, points, channels]. `planes` is [boards, height, width, planes]."""
    boards, height, width, _ = planes.shape
    program = Program(network, list(network.outputs.values()), bits)
    workspace = Workspace(program, width, height, boards)
    workspace.tensors["planes"][:, :, : network.planes] = planes.reshape(boards, -1, network.planes)
    workspace.tensors["features"][:, 0, : network.features] = features
    workspace.run(boards)
    workspace.run(boards)  # what a run leaves behind must not matter
    return {
        role: workspace.tensors[layer][:, :, : workspace.extents[layer].channels]
        for role, layer in network.outputs.items()
    }


def assert_agrees_on(network, planes, bits=32):
    planes = planes.astype(np.float32)
    features = np.random.default_rng(0).normal(size=(len(planes), network.features))
    features = features.astype(np.float32)
    found = run_kernels(network, planes, features, bits)
    with torch.no_grad():
        expected = TorchNetwork(network)(torch.tensor(planes), torch.tensor(features))
    for role, output in found.items():
        wanted = expected[role].flatten(1, 2).numpy()
        error = np.abs(output - wanted).max()
        assert error < TOLERANCES[bits] * max(np.abs(wanted).max(), 1), role


def assert_agrees_with_torch(network, width, height, boards=3, bits=32):
    planes = np.random.default_rng(0).random((boards, height, width, network.planes)) < 0.3
    assert_agrees_on(network, planes, bits)


class Builder:
    """Adds layers with random weights to a network of three planes."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.network = Network("any", 3, 2)
        self.add = self.network.add

    def conv(self, source, inputs, outputs, size=1):
        shape = (size, size, inputs, outputs)
        weight = self.random.normal(0, (size * size * inputs) ** -0.5, shape)
        return self.add("conv", source, weight=weight, pad=size // 2)

    def sparse(self, source, channels, size):
        kept = self.random.random((channels, channels)) < 0.05
        weight = self.random.normal(0, 0.3, (size, size, channels, channels)) * kept
        return self.add("conv", source, weight=weight, pad=size // 2, masked=True)

    def normed(self, source, channels):
        divided = self.add("rms", source, epsilon=0.01, spatial=False)
        gain = self.random.uniform(0.5, 1.5, channels)
        return self.add("affine", divided, scale=gain, bias=np.zeros(channels))

    def attention(self, queries, for_keys, for_values, channels):
        """Two heads that share their keys and values."""
        keys = self.conv(for_keys, channels, channels // 2)
        values = self.conv(for_values, channels, channels // 2)
        frequencies = self.random.normal(size=(1, channels // 4, 2))
        return self.add("attention", queries, keys, values, heads=2, frequencies=frequencies)

    def any_layer(self, op, last, other, channels):
        match op:
            case "conv1" | "conv3" | "conv5":
                return self.conv(last, channels, channels, int(op[-1]))
            case "sparse3" | "sparse5":
                return self.sparse(last, channels, int(op[-1]))
            case "pool":
                pooled = self.add("pool", other, third=str(self.random.choice(["max", "size"])))
                return self.add("add", last, self.conv(pooled, 3 * channels, channels))
            case "attention":
                return self.attention(last, other, last, channels)
            case "affine":
                scale, bias = self.random.normal(size=(2, channels))
                return self.add(op, last, scale=scale, bias=bias)
            case "rms":
                return self.add(op, last, epsilon=0.01, spatial=bool(self.random.integers(2)))
            case "add" | "mul":
                return self.add(op, last, other)
        return self.add(op, last)


def any_graph(ops, seed, channels):
    """These layers, each of which usually reads the one before."""
    build = Builder(seed)
    tensors = [build.conv("planes", 3, channels, 3)]

    def any_tensor():
        return str(build.random.choice(tensors))

    for op in ops:
        last = tensors[-1] if build.random.random() < 0.8 else any_tensor()
        tensors.append(build.any_layer(op, last, any_tensor(), channels))
    build.network.outputs = {"policy": tensors[-1], "extra": any_tensor()}
    return build.network


def transformer(channels, hidden):
    """One attention block and one feed-forward block, in the order that KataGo's files give."""
    build = Builder(0)
    stream = build.conv("planes", 3, channels, 3)
    normed = build.normed(stream, channels)
    mixed = build.attention(build.conv(normed, channels, channels), normed, normed, channels)
    stream = build.add("add", build.conv(mixed, channels, channels), stream)
    normed = build.normed(stream, channels)
    gates = build.conv(normed, channels, hidden)
    gated = build.add("mul", build.add("silu", build.conv(normed, channels, hidden)), gates)
    build.network.outputs = {
        "policy": build.add("add", build.conv(gated, hidden, channels), stream)
    }
    return build.network
