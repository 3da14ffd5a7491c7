"""Whole self-play runs: learning, gating and growing."""

import numpy as np
import pytest

from kaname import Engine, KanameError, Position
from kaname.arena.duel import duel
from kaname.net.loading import read_network
from kaname.train.recipe import load_recipe
from kaname.train.selfplay.run import SelfPlay

from support.training import tiny_self_play


def test_self_play_beats_the_network_that_it_began_with(tmp_path):
    recipe = tiny_self_play(
        "network.channels=32",
        "selfplay.games=24",
        "selfplay.generations=4",
        "selfplay.reuse=12",
        "selfplay.full_share=1",
        "optimizer.rate=0.01",
        "optimizer.warmup_steps=5",
    )
    history = SelfPlay(recipe, tmp_path, threads=1).run()
    latest = Engine(tmp_path / "latest.safetensors", threads=1)
    first = Engine(tmp_path / "first.safetensors", threads=1)
    tally = duel([latest, first], Position(4, rules="tromp-taylor", komi=2), 60, 4, [1])
    least_score, _ = tally.interval
    assert least_score > 0.5
    assert history.generations[0].elo == 0
    assert (tmp_path / "elo.png").read_bytes().startswith(b"\x89PNG")


def test_gating_keeps_the_old_network_unless_the_new_one_wins(tmp_path):
    recipe = tiny_self_play(
        "selfplay.generations=2",
        "selfplay.gating=1",
        "selfplay.rating_games=20",
        "optimizer.rate=1e-9",
        preset="zero",
    )
    history = SelfPlay(recipe, tmp_path, threads=1).run()
    latest = read_network(tmp_path / "latest.safetensors")
    assert [generation.accepted for generation in history.generations] == [True, False, False]
    assert not latest.training
    np.testing.assert_equal(latest.weights, read_network(tmp_path / "first.safetensors").weights)


def growing_run(folder, grow_after):
    recipe = tiny_self_play(
        "selfplay.grow=[[2,32]]",
        f"selfplay.grow_after={grow_after}",
        "selfplay.generations=3",
        "selfplay.reuse=8",
    )
    return SelfPlay(recipe, folder, threads=1).run()


def test_a_larger_network_takes_over_when_its_loss_has_caught_up(tmp_path):
    history = growing_run(tmp_path, grow_after=6)
    assert history.grown == 1
    assert history.last.parameters > history.generations[0].parameters


def test_a_larger_network_waits_for_enough_games(tmp_path):
    history = growing_run(tmp_path, grow_after=999)
    assert history.grown == 0
    assert history.last.parameters == history.generations[0].parameters


def test_block_go_goes_on_from_a_given_network(tmp_path, block_engine):
    settings = [
        "selfplay.games=2",
        "selfplay.visits=4",
        "selfplay.rating_games=2",
        "selfplay.generations=1",
        "run.batch=8",
    ]
    recipe = load_recipe("blockgo", settings)
    history = SelfPlay(recipe, tmp_path, start=block_engine.network, threads=1).run()
    latest = read_network(tmp_path / "latest.safetensors")
    assert history.generations[1].losses["policy"] > 0
    assert latest.training["started_from"]["name"] == "kaname-blockgo"


def test_a_network_for_another_game_is_refused(tmp_path, block_engine):
    run = SelfPlay(tiny_self_play("selfplay.generations=1"), tmp_path, start=block_engine.network)
    with pytest.raises(KanameError, match="for blockgo, not for go"):
        run.run()
