"""The CPU kernels against torch."""

import os
import platform
import subprocess
import sys

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from kaname import Position
from kaname.backends.torch.module import TorchNetwork
from kaname.net import architectures
from kaname.net.graph import Network

from support import ROOT
from support.kernels import assert_agrees_with_torch


@pytest.mark.parametrize("size", [(2, 2), (5, 5), (6, 11), (19, 19)])
def test_residual_networks(size):
    assert_agrees_with_torch(architectures.residual(Position().shape, 2, 40, [2]), *size)


@pytest.mark.parametrize("layers", [[[3, 16, 0], [3, 16, 0]], [[7, 12, 2], [5, 8, 2], [3, 5, 1]]])
def test_plain_networks(layers):
    assert_agrees_with_torch(architectures.plain(Position(9).shape, layers, 0.5), 9, 9)


OPS = [
    "conv1",
    "conv3",
    "conv5",
    "sparse3",
    "sparse5",
    "affine",
    "relu",
    "mish",
    "silu",
    "add",
    "mul",
    "pool",
    "rms",
    "attention",
]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(OPS), min_size=1, max_size=9),
    st.integers(2, 8),
    st.integers(2, 8),
    st.integers(0, 999),
)
def test_any_graph_survives_fusing_and_memory_reuse(ops, width, height, seed):
    random, network = np.random.default_rng(seed), Network("any", 3, 2)
    channels = int(random.choice([4, 12, 36]))

    def conv(source, size, inputs=channels, outputs=channels):
        weight = random.normal(0, (size * size * inputs) ** -0.5, (size, size, inputs, outputs))
        return network.add("conv", source, weight=weight, pad=size // 2)

    tensors = [conv("planes", 3, 3)]
    for op in ops:
        last, other = (
            tensors[-1] if random.random() < 0.8 else str(random.choice(tensors)),
            str(random.choice(tensors)),
        )
        if op.startswith("conv"):
            tensors.append(conv(last, int(op[4])))
        elif op.startswith("sparse"):
            size = int(op[6])
            weight = random.normal(0, 0.3, (size, size, channels, channels)) * (
                random.random((channels, channels)) < 0.05
            )
            tensors.append(network.add("conv", last, weight=weight, pad=size // 2, masked=True))
        elif op == "pool":
            pooled = network.add("pool", other, third=str(random.choice(["max", "size"])))
            tensors.append(network.add("add", last, conv(pooled, 1, 3 * channels)))
        elif op == "attention":
            keys, values = (
                conv(other, 1, outputs=channels // 2),
                conv(last, 1, outputs=channels // 2),
            )
            tensors.append(
                network.add(
                    op,
                    last,
                    keys,
                    values,
                    heads=2,
                    frequencies=random.normal(size=(1, channels // 4, 2)),
                )
            )
        else:
            parts = {
                "affine": {
                    "scale": random.normal(size=channels),
                    "bias": random.normal(size=channels),
                },
                "rms": {"epsilon": 0.01, "spatial": bool(seed % 2)},
            }
            tensors.append(
                network.add(
                    op, *[last, other][: 2 if op in ("add", "mul") else 1], **parts.get(op, {})
                )
            )
    network.outputs = {"policy": tensors[-1], "extra": str(random.choice(tensors))}
    assert_agrees_with_torch(network, width, height)


@pytest.mark.parametrize(("size", "threads"), [((19, 19), 1), ((7, 4), 2)])
def test_training_kernels_give_torchs_gradients(size, threads):
    torch.manual_seed(0)
    torch.set_num_threads(threads)
    network = architectures.residual(Position().shape, 2, 64, [2])
    planes, features, gradients = torch.rand(5, size[1], size[0], 22), torch.rand(5, 19), []
    for fast in (False, True):
        model = TorchNetwork(network, fast=fast)
        sum(output.square().mean() for output in model(planes, features).values()).backward()
        gradients.append([parameter.grad for parameter in model.parameters()])
    for slow, fast in zip(*gradients, strict=True):
        assert (slow - fast).norm() <= 2e-3 * slow.norm()


@pytest.mark.parametrize(
    ("name", "features", "instructions"),
    [("generic", "", "generic"), ("haswell", "+avx,+avx2,+fma", "AVX2")],
)
def test_other_vector_widths(name, features, instructions):
    if instructions == "AVX2" and platform.machine().lower() not in ("x86_64", "amd64"):
        pytest.skip("needs an x86 processor")
    script = f"""
import sys
sys.path.append('..')
import test_kernels
from kaname.games.leaves import Shape
from kaname.net import architectures
from kaname.backends.cpu.simd import INSTRUCTIONS
assert INSTRUCTIONS == {instructions!r}, INSTRUCTIONS
test_kernels.assert_agrees_with_torch(architectures.residual(Shape(19, 19, 22, 19, 362), 2, 40, [2]), 19, 19)
test_kernels.test_any_graph_survives_fusing_and_memory_reuse.hypothesis.inner_test(test_kernels.OPS, 7, 5, 1)
if INSTRUCTIONS == "generic":  # the one other place with instructions of its own
    from kaname import BlockPosition
    assert len(BlockPosition().play("D4").legal_moves()) == 231
"""
    environment = os.environ | {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": features}
    subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT / "tests" / "backends", env=environment, check=True
    )
