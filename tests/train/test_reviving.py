"""Waking dead channels."""

import numpy as np
import pytest

from kaname import Engine, Position
from kaname.backends.taps import LayerReader
from kaname.games.protocol import describe_all
from kaname.net.architectures import residual
from kaname.train.reviving import revived
from kaname.train.trainer import Trainer

from support import random_game
from support.training import tiny_training

KILLED = [1, 5]
GAME = random_game(Position(19), seed=0, length=120)[::4]


def relus(network):
    return [layer.name for layer in network.layers if layer.op == "relu"]


@pytest.fixture(scope="module")
def numb():
    """A network in which two channels of every relu cannot fire, and the others can."""
    network = residual(Position(9).shape, blocks=2, channels=32, pooling_blocks=[2])
    extents = network.extents(9, 9)
    for layer in network.layers:
        if layer.op == "relu":
            bias = network.weights[f"{layer.inputs[0]}/bias"]
            if extents[layer.name].points == 1:
                bias[:] = 10  # with random weights, some would be all but dead by chance
            bias[KILLED] = -1000
    return network


@pytest.fixture(scope="module")
def woken(numb, games):
    return revived(numb, games, batches=2)


def firing(network, positions):
    """By relu, whether each of the killed channels fires anywhere."""
    reader = LayerReader(network, relus(network), 1)
    layers = reader.read(positions[0].shape, describe_all(positions))
    return {name: (values[..., KILLED] > 0).any(axis=(0, 1)) for name, values in layers.items()}


def test_the_network_that_was_given_stays_dead(numb, woken):
    assert not np.any(list(firing(numb, GAME).values()))


def test_every_dead_channel_fires_again(woken):
    games = [random_game(Position(side), seed=0, length=30) for side in (7, 9, 13)]
    by_size = [list(firing(woken, positions).values()) for positions in [GAME, *games]]
    assert np.any(by_size, axis=0).all()


@pytest.mark.parametrize("output", ["priors", "values", "ownership"])
def test_the_outputs_do_not_change(numb, woken, output):
    def opinion(network):
        engine = Engine(network, threads=1, precision="float32")
        return getattr(engine.evaluate(GAME, symmetry=0), output)

    assert opinion(woken) == pytest.approx(opinion(numb), rel=1e-3, abs=1e-4)


@pytest.mark.parametrize("revive", [True, False])
def test_training_wakes_them_only_if_the_recipe_says_so(numb, games, tmp_path, revive):
    recipe = tiny_training(f"network.revive={str(revive).lower()}", "run.steps=1")
    network = Trainer(recipe, games, tmp_path, start=numb, threads=1).run()
    assert np.any(list(firing(network, GAME).values())) == revive
