"""`kaname analysis` beside KataGo, and under KaTrain."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from kaname import Engine, Position, Record
from kaname.net.catalogue import find_network

from support import ROOT, kaname, played, program, require, shared
from support.analysis import QUERY, replies_to

CONFIG = """\
reportAnalysisWinratesAs = SIDETOMOVE # a comment
numAnalysisThreads = 1
numSearchThreads = 1
nnMaxBatchSize = 2
"""


def illegal_moves(answer):
    return [prior < 0 for prior in answer["policy"]]


def test_katagos_command_line_and_query_get_much_the_same_answer(tmp_path):
    config = tmp_path / "analysis.cfg"
    config.write_text(CONFIG)
    arguments = ["analysis", "-model", shared("networks/g170-b6c96.bin.gz"), "-config", config]
    arguments += ["-override-config", "nnCacheSizePowerOfTwo=12"]
    query = QUERY | {
        "moves": [["B", "C3"], ["W", "E3"], ["B", "D4"]],
        "analyzeTurns": [3],
        "komi": -9,
        "maxVisits": 100,
        "includeOwnership": True,
        "includePolicy": True,
        "includeOwnershipStdev": True,
        "includeMovesOwnershipStdev": True,
    }
    line = json.dumps(query) + "\n"
    katago = subprocess.run(
        [program("katago"), *arguments], input=line, capture_output=True, text=True
    )
    theirs = json.loads(katago.stdout)
    ours = json.loads(kaname(*arguments, input=line).stdout)

    assert ours.keys() == theirs.keys()
    assert ours["rootInfo"].keys() - {"scoreMean"} == theirs["rootInfo"].keys()
    assert ours["moveInfos"][0].keys() == theirs["moveInfos"][0].keys()
    assert np.abs(np.subtract(ours["ownershipStdev"], theirs["ownershipStdev"])).mean() < 0.1
    assert illegal_moves(ours) == illegal_moves(theirs)
    assert ours["rootInfo"]["currentPlayer"] == "W"
    assert ours["rootInfo"]["winrate"] == pytest.approx(theirs["rootInfo"]["winrate"], abs=0.15)
    assert np.abs(np.subtract(ours["ownership"], theirs["ownership"])).mean() < 0.2


def test_an_advantage_and_hidden_history_give_katagos_policy_and_raw_values(tmp_path):
    config = tmp_path / "analysis.cfg"
    config.write_text(CONFIG + "nnRandomize = false\n")
    model = shared("networks/g170-b6c96.bin.gz")
    overrides = [
        {},
        {"ignorePreRootHistory": False},
        {"playoutDoublingAdvantage": 2},
        {"playoutDoublingAdvantage": 2, "playoutDoublingAdvantagePla": "BLACK"},
    ]
    query = QUERY | {"moves": [["B", "C3"], ["W", "E3"], ["B", "D4"]], "includePolicy": True}
    overrides = [each | {"reportAnalysisWinratesAs": "SIDETOMOVE"} for each in overrides]
    lines = [
        json.dumps(query | {"id": str(index), "overrideSettings": override})
        for index, override in enumerate(overrides)
    ]
    katago = subprocess.run(
        [program("katago"), "analysis", "-model", model, "-config", config],
        input="\n".join(lines) + "\n",
        capture_output=True,
        text=True,
    )
    answers = [json.loads(line) for line in katago.stdout.splitlines()]
    theirs = {answer["id"]: answer for answer in answers}

    engine = Engine(model, threads=1, precision="float32")
    evaluate = engine.backend.evaluate
    engine.backend.evaluate = lambda shape, leaves, rows, *_: evaluate(shape, leaves, rows, 0)
    engine.backend.linked = None  # or the search would go past that, and turn the board at random
    for line in lines:
        [ours] = replies_to(engine, line)
        katagos = theirs[ours["id"]]
        assert ours["policy"] == pytest.approx(katagos["policy"], abs=1e-3), line
        raw = {key: value for key, value in katagos["rootInfo"].items() if key.startswith("raw")}
        assert {key: ours["rootInfo"][key] for key in raw} == pytest.approx(raw, abs=5e-3), line


def test_katrain_analyses_a_game_and_finds_its_blunder(tmp_path):
    python = require(
        os.environ.get("KATRAIN_PYTHON"), "KATRAIN_PYTHON, an interpreter with KaTrain installed"
    )
    moves = "E5 E4 D4 F4 D3 F5 E6 D5 A9 C5"
    blunder_number = 9
    Record.of(played(Position(9), moves)).save(tmp_path / "game.sgf")
    client = ROOT / "tests" / "clients" / "katrain_client.py"
    executable = Path(sys.executable).parent / "kaname"
    headless = {"HOME": str(tmp_path), "KIVY_NO_ARGS": "1", "KIVY_NO_CONSOLELOG": "1"}
    printed = subprocess.check_output(
        [python, client, executable, find_network("bundled"), "game.sgf"],
        cwd=tmp_path,
        env=os.environ | headless,
        timeout=400,
    )
    found = json.loads(printed.splitlines()[-1])

    assert found["errors"] == []
    assert [node["ownership"] for node in found["nodes"]] == [81] * 11
    assert found["nodes"][blunder_number]["lost"] > 3
    assert found["handicap opponent's errors"] == []
    assert found["human-style opponent's errors"] == []
    assert found["professional's errors"] == []
    assert all("top move" in thoughts for thoughts in found["their thoughts"])
