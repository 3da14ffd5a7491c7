"""Networks through torch's compiler. It only traces them here, as making code takes a minute."""

import numpy as np
import pytest
import torch

from kaname import Engine, Position
from kaname.backends.torch.backend import Compiling, TorchBackend
from kaname.games.protocol import describe_all
from kaname.net import architectures

from support.training import TORCH_CPU


@pytest.fixture
def traced():
    """The graphs that the compiler is given."""
    graphs = []

    def keep(graph, _):
        graphs.append(graph)
        return graph.forward

    torch.compiler.reset()
    with torch.compiler.set_stance(force_backend=keep):
        yield graphs


@pytest.mark.parametrize("kind", ["residual", "transformer"])
def test_one_graph_serves_every_batch_of_a_compiled_board_and_none_the_others(traced, kind):
    network = architectures.residual(Position(5).shape, 1, 64, [1], kind=kind)
    backend = TorchBackend(network, "float32", TORCH_CPU, compiling=Compiling([5], batch=3))
    kernels = Engine(network, threads=1, precision="float32")
    for side, count in [(5, 1), (5, 8), (4, 2)]:
        positions = [Position(side).play(move) for move in range(count)]
        found = describe_all(positions)
        expected = describe_all(positions)
        backend.read(positions[0].shape, found)
        kernels.fill(positions[0].shape, expected, symmetry=0, bare=True)
        np.testing.assert_allclose(found.priors, expected.priors, atol=1e-5)
        np.testing.assert_allclose(found.ownership, expected.ownership, atol=1e-4)
    assert len(traced) == 1
