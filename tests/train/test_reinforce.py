"""REINFORCE, stopped and resumed."""

import functools

import numpy as np
import pytest

from kaname import Engine, Position
from kaname.backends.choice import BackendChoice
from kaname.train import reinforce
from kaname.train.networks import new_network
from kaname.train.recipe import load_recipe
from kaname.train.trainer import Trainer

ROUNDS = 7


class Stopped(Exception):
    """Stands for a kill."""


def reinforced(folder, watch):
    recipe = load_recipe("small", ["network.blocks=1", "network.channels=8"])
    ground = reinforce.Playground(Position(4, komi=0.5), Engine(threads=1), 1, BackendChoice())

    def new_trainer(source, start):
        return Trainer(recipe, source, folder, start=start, threads=1)

    policy = new_network(recipe)
    return reinforce.reinforce(policy, new_trainer, ground, rounds=ROUNDS, watch=watch)


def stop_at(last_round, share):
    if round(share * ROUNDS) == last_round:
        raise Stopped


def test_a_stopped_run_goes_on_from_its_last_opponent_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(reinforce, "_GAMES_A_ROUND", 6)
    whole = reinforced(tmp_path / "whole", lambda _: None).weights
    with pytest.raises(Stopped):
        reinforced(tmp_path / "stopped", functools.partial(stop_at, 6))
    shares = []
    resumed = reinforced(tmp_path / "stopped", shares.append).weights
    assert shares == [5 / ROUNDS, 6 / ROUNDS]
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
