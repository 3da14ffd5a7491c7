"""Each paper's study from end to end, far smaller even than --quick."""

import json
from dataclasses import replace

import numpy as np
import pytest

from kaname import Engine, Position, Record, explain_move
from kaname.studies import alphago, block_go, dropconnect, katago_ablation, which_stones
from kaname.studies.common import Study
from kaname.train.games import GameSet

from support import kaname, program, random_game, refusal
from support.gtp import talker


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for seed, size in enumerate([9] * 16 + [19] * 8):
        Record.of(random_game(Position(size), seed, 60)[-1]).save(folder / f"{seed:02}.sgf")
    return GameSet.open([folder])


def finished(module, folder, *inputs, **smaller):
    results = module.run(
        Study(folder, "quick", threads=1), replace(module.PLANS["quick"], **smaller), *inputs
    )
    assert json.loads((folder / "results.json").read_text())["format"] == 1 and module.summary(
        results
    )
    assert list(folder.glob("*.png"))
    return results


def plays_and_explains(path, size=9):
    engine = Engine(path, threads=1)
    say = talker(engine)
    assert (
        say(f"boardsize {size}", "play b E5", "play w C3", "genmove b")[0] == "="
        and len(say.session.position.moves) == 3
    )
    assert {"E5", "C3"} <= {
        stone.point for stone in explain_move(engine, say.session.position, visits=4).stones
    }


def test_alphago(games, tmp_path):
    small = {
        "policy_steps": 5,
        "pattern_positions": 300,
        "value_games": 26,
        "policy_games": 4,
        "visits": 2,
        "test_positions": 50,
    }
    results = finished(alphago, tmp_path, games, **small)
    assert (
        len(results["lambda"]["pairs"]) == 3
        and not results["lambda"]["forfeits"]
        and results["rollout_microseconds"] > 0
    )
    supervised, reinforced = (
        Engine(tmp_path / f"{name}.safetensors").network.weights
        for name in ("supervised", "reinforced")
    )
    assert not all(np.array_equal(weight, reinforced[name]) for name, weight in supervised.items())
    plays_and_explains(tmp_path / "alphago.safetensors")
    assert finished(alphago, tmp_path, games, **small)["policies"] == results["policies"]


def test_katago_ablation(tmp_path):
    runs = finished(
        katago_ablation, tmp_path, minutes=1e-3, channels=8, generation_games=1, games=2, visits=4
    )["runs"]
    assert [each["paper"] for each in runs] == [
        0,
        None,
        -87,
        -53,
        -176,
        -74,
        -190,
        -161,
        None,
    ] and runs[0]["elo"] == 0


def test_block_go(tmp_path):
    results = finished(
        block_go,
        tmp_path,
        training_games=30,
        test_games=2,
        games=4,
        steps=2,
        transfer_steps=2,
        visits=4,
        final_seconds=0.002,
    )
    assert len(results["table_3"]["pairs"]) == 10 and not results["table_3"]["forfeits"]
    assert results["table_3"]["distinct"] == 40
    assert results["table_1"][0]["patterns"] < results["table_1"][-1]["patterns"]
    assert len(block_go.read_games(tmp_path / "quick-0" / "table-3")) == 40


def test_dropconnect(games, tmp_path):
    results = finished(dropconnect, tmp_path, games, "bundled", large_board_steps=2, visits=2)
    assert [(each["layers"], each["ratio"]) for each in results["runs"]] == [
        (2, 0),
        (2, 0.9),
        (4, 0),
        (4, 0.9),
    ]
    assert len(results["future_work"]) == 7 and [each["name"] for each in results["pruning"]] == [
        "original",
        "channels-50",
    ]
    plays_and_explains(tmp_path / "cut.safetensors")


def test_which_stones(games, tmp_path):
    results = finished(
        which_stones, tmp_path, games, steps=2, test_positions=20, filter_positions=20, filters=1
    )
    assert (
        results["accuracy"].keys() == {"here", "bundled", "paper"}
        and "Filter 0" in (tmp_path / "figure-3.html").read_text()
    )
    assert (tmp_path / "figure-1b.svg").read_text("utf-8").startswith("<svg")
    assert which_stones.diamonds(np.array([[0, -1, 0], [-1, 0, -1], [0, -1, 0]])).nonzero() == (
        [1],
        [1],
    )


def test_chunk_td_from_the_command_line(tmp_path):
    program("gnugo")
    assert "mended against random" in kaname("study", "chunk-td", "--quick", "-o", tmp_path).stdout
    assert [
        each["distinct"]
        for each in json.loads((tmp_path / "results.json").read_text())["black"]["pairs"]
    ] == [2, 4]
    plays_and_explains(tmp_path / "chunk-td.safetensors")
    assert "not both" in refusal("study", "chunk-td", "--quick", "--full")
