"""Checking the CPU kernels against torch."""

import numpy as np
import torch

from kaname.backends.cpu.program import Program
from kaname.backends.cpu.workspace import Workspace
from kaname.backends.torch.module import TorchNetwork


def assert_agrees_with_torch(network, width, height, boards=3):
    random = np.random.default_rng(0)
    planes = (random.random((boards, height, width, network.planes)) < 0.3).astype(np.float32)
    features = random.normal(size=(boards, network.features)).astype(np.float32)
    session = Workspace(Program(network, list(network.outputs.values())), width, height, boards)
    session.tensors["planes"][:, :, : network.planes] = planes.reshape(boards, -1, network.planes)
    session.tensors["features"][:, 0, : network.features] = features
    session.run(boards)
    session.run(boards)  # what a run leaves behind must not matter
    with torch.no_grad():
        expected = TorchNetwork(network)(torch.tensor(planes), torch.tensor(features))
    for role, layer in network.outputs.items():
        wanted = expected[role].flatten(1, 2).numpy()
        assert np.abs(session.tensors[layer][:, :, : wanted.shape[2]] - wanted).max() < 1e-4 * max(
            np.abs(wanted).max(), 1
        ), role
