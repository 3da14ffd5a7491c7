"""The float32 kernels against torch."""

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from kaname import Position
from kaname.backends.torch.module import TorchNetwork
from kaname.net import architectures

from support.kernels import OPS, any_graph, assert_agrees_with_torch, transformer


@pytest.mark.parametrize("size", [(2, 2), (5, 5), (6, 11), (19, 19)])
def test_a_residual_network_agrees_on_any_board(size):
    assert_agrees_with_torch(architectures.residual(Position().shape, 2, 40, [2]), *size)


@pytest.mark.parametrize("layers", [[[3, 16, 0], [3, 16, 0]], [[7, 12, 2], [5, 8, 2], [3, 5, 1]]])
def test_a_plain_network_agrees_with_half_its_kernels_cut(layers):
    assert_agrees_with_torch(architectures.plain(Position(9).shape, layers, 0.5), 9, 9)


def test_a_transformer_agrees():
    assert_agrees_with_torch(transformer(64, 128), 19, 19)


@settings(max_examples=60)
@given(
    ops=st.lists(st.sampled_from(OPS), min_size=1, max_size=9),
    size=st.tuples(st.integers(2, 8), st.integers(2, 8)),
    channels=st.sampled_from([4, 12, 36]),
    seed=st.integers(0, 999),
)
def test_any_graph_survives_fusing_and_memory_reuse(ops, size, channels, seed):
    assert_agrees_with_torch(any_graph(ops, seed, channels), *size)


def gradients(model, planes, features):
    sum(output.square().mean() for output in model(planes, features).values()).backward()
    return [parameter.grad for parameter in model.parameters()]


def assert_gradients_agree(network, planes, features):
    expected = gradients(TorchNetwork(network), planes, features)
    found = gradients(TorchNetwork(network, fast=True), planes, features)
    for wanted, gradient in zip(expected, found, strict=True):
        assert (wanted - gradient).norm() <= 2e-3 * wanted.norm()


@pytest.mark.parametrize(
    ("width", "height", "channels", "threads"), [(19, 19, 64, 1), (7, 4, 64, 2), (5, 5, 48, 1)]
)
def test_the_training_kernels_give_torchs_gradients(width, height, channels, threads):
    torch.manual_seed(0)
    torch.set_num_threads(threads)
    network = architectures.residual(Position().shape, 2, channels, [2])
    planes = torch.rand(5, height, width, 22)
    features = torch.rand(5, 19)
    assert_gradients_agree(network, planes, features)


@pytest.mark.parametrize(("size", "threads"), [(19, 1), (9, 2), (5, 1)])
def test_the_training_kernels_give_torchs_gradients_for_5x5_kernels(size, threads):
    torch.manual_seed(0)
    torch.set_num_threads(threads)
    layers = [(7, 64, 2), (5, 32, 2), (5, 64, 2)]
    network = architectures.plain(Position(size).shape, layers)
    assert_gradients_agree(network, torch.rand(7, size, size, 22), torch.rand(7, 19))
