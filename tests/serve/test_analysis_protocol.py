import json
import os
import subprocess
import sys
from concurrent.futures import Future
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kaname import Position, Record
from kaname.net.catalogue import find_network
from kaname.serve.analysis import AnalysisServer
from kaname.serve.query import Settings

from support import ROOT, kaname, played, program, require, shared

QUERY = {
    "id": "q",
    "rules": "chinese",
    "komi": 7,
    "boardXSize": 7,
    "boardYSize": 5,
    "moves": [["B", "C3"]],
    "maxVisits": 6,
}


class Script:
    """An inbox whose next line comes when a condition on the replies so far holds."""

    def __init__(self, steps, replies):
        self.steps, self.replies = [*steps, None], replies

    def has_mail(self):
        while self.steps and callable(self.steps[0]) and self.steps[0](self.replies):
            self.steps.pop(0)
        return bool(self.steps) and not callable(self.steps[0])

    def take(self):
        step = self.steps.pop(0)
        return json.dumps(step) if isinstance(step, dict) else step


def serve(engine, *steps):
    loading, replies = Future(), []
    loading.set_result(engine)
    AnalysisServer(
        loading, Script(steps, replies), lambda line: replies.append(json.loads(line)), Settings()
    ).serve()
    return replies


def test_the_same_answers_as_katago(tmp_path):
    model = shared("networks/g170-b6c96.bin.gz")
    config = "reportAnalysisWinratesAs = SIDETOMOVE # a comment\n"
    config += "numAnalysisThreads = 1\nnumSearchThreads = 1\nnnMaxBatchSize = 2\n"
    (tmp_path / "a.cfg").write_text(config)
    moves = [["B", "C3"], ["W", "E3"], ["B", "D4"]]
    query = QUERY | {
        "moves": moves,
        "analyzeTurns": [3],
        "komi": -9,
        "includeOwnership": True,
        "includePolicy": True,
    }
    arguments = [
        "analysis",
        "-model",
        model,
        "-config",
        tmp_path / "a.cfg",
        "-override-config",
        "nnCacheSizePowerOfTwo=12",
    ]
    line = json.dumps(query | {"maxVisits": 100}) + "\n"
    ours = json.loads(kaname(*arguments, input=line).stdout)
    theirs = json.loads(
        subprocess.run(
            [program("katago"), *arguments], input=line, capture_output=True, text=True
        ).stdout
    )
    assert (
        ours.keys() == theirs.keys()
        and ours["moveInfos"][0].keys() <= theirs["moveInfos"][0].keys()
    )
    assert [prior < 0 for prior in ours["policy"]] == [prior < 0 for prior in theirs["policy"]]
    assert ours["rootInfo"]["currentPlayer"] == "W" and ours["rootInfo"][
        "winrate"
    ] == pytest.approx(theirs["rootInfo"]["winrate"], abs=0.15)
    assert (
        sum(abs(a - b) for a, b in zip(ours["ownership"], theirs["ownership"], strict=True)) / 35
        < 0.2
    )


def test_turns_outputs_and_relevance(engine):
    extras = {
        "analyzeTurns": [0, 1],
        "includeMovesOwnership": True,
        "includeRelevance": "D3",
        "includePVVisits": True,
    }
    avoid = {"allowMoves": [{"player": "W", "moves": ["A1", "(6,0)"], "untilDepth": 1}]}
    first, second = sorted(
        serve(engine, QUERY | extras | avoid), key=lambda reply: reply["turnNumber"]
    )
    assert (
        first["rootInfo"]["currentPlayer"],
        first["rootInfo"]["visits"],
        first["isDuringSearch"],
    ) == ("B", 6, False)
    assert {info["move"] for info in second["moveInfos"]} <= {"A1", "G5"} and len(
        second["moveInfos"][0]["ownership"]
    ) == 35
    assert second["relevance"]["move"] == "D3" and [
        stone["point"] for stone in second["relevance"]["stones"]
    ] == ["C3"]


def test_an_urgent_query_preempts_pondering_and_terminate_ends_it(engine):
    ponder = QUERY | {"id": "ponder", "maxVisits": 10**7, "reportDuringSearchEvery": 0.02}
    replies = serve(
        engine,
        ponder,
        QUERY | {"id": "never", "priority": -1},
        lambda replies: len(replies) >= 2,
        QUERY | {"id": "urgent", "priority": 5},
        QUERY | {"id": "equal", "boardXSize": 5},
        lambda replies: {"urgent", "equal"} <= {reply["id"] for reply in replies},
        {"id": "t1", "action": "terminate", "terminateId": "never"},
        {"id": "t2", "action": "terminate", "terminateId": "ponder"},
    )
    assert (
        replies[0]["isDuringSearch"]
        and replies[0]["rootInfo"]["visits"] <= replies[1]["rootInfo"]["visits"]
    )
    final = [reply for reply in replies if not reply.get("isDuringSearch")]
    assert [reply["id"] for reply in final] == ["urgent", "equal", "t1", "never", "t2", "ponder"]
    assert final[3]["noResults"] and final[4]["terminateId"] == "ponder" and final[5]["moveInfos"]


def test_max_time_ends_a_search(engine):
    (reply,) = serve(engine, QUERY | {"maxVisits": 10**7, "overrideSettings": {"maxTime": 0.05}})
    assert reply["moveInfos"] and not reply["isDuringSearch"]


@pytest.mark.parametrize(
    ("change", "field", "text"),
    [
        ({"moves": [["B", "C3"], ["W", "C3"]]}, "moves", "Illegal move 1"),
        ({"moves": [["B"]]}, "moves", "form"),
        ({"boardXSize": 20}, "boardXSize", "2 to 19"),
        ({"rules": "chess"}, "rules", "unknown"),
        ({"analyzeTurns": [2]}, "analyzeTurns", "0 to 1"),
        ({"initialStones": [["B", "pass"]]}, "initialStones", "pass"),
        ({"includeRelevance": "C3"}, "includeRelevance", "occupied"),
        ({"action": "dance"}, "action", "Unknown"),
    ],
)
def test_an_error_belongs_to_its_query(engine, change, field, text):
    garbage, error, answer = serve(
        engine, "{oops", QUERY | change, QUERY | {"id": "next", "priority": -1}
    )
    assert (
        "error" in garbage
        and (error["id"], error["field"]) == ("q", field)
        and text in error["error"]
    )
    assert answer["id"] == "next" and answer["moveInfos"]


def test_what_is_not_understood_is_warned_about(engine):
    *warnings, answer = serve(
        engine,
        QUERY | {"colour": 1, "rules": "stone_scoring", "overrideSettings": {"rootNoise": 1}},
    )
    assert (
        sorted(warning["field"] for warning in warnings) == ["colour", "overrideSettings", "rules"]
        and answer["moveInfos"]
    )


FIELDS = [
    *QUERY, "initialStones", "initialPlayer", "analyzeTurns", "priority", "priorities", "avoidMoves",
    "overrideSettings", "includeRelevance", "includePolicy", "whiteHandicapBonus", "action", "turnNumbers",
]  # fmt: skip
VALUES = st.recursive(
    st.sampled_from(
        [
            None,
            True,
            -1,
            0,
            2,
            2.5,
            float("nan"),
            "B",
            "A1",
            "(9,9)",
            "pass",
            "",
            "aga",
            "terminate_all",
        ]
    ),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["ko", "moves", "player", "maxTime"]), inner)
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(FIELDS), VALUES, min_size=1, max_size=2))
def test_any_query_gets_an_answer_or_an_error(engine, change):
    assert serve(engine, QUERY | change)[-1].keys() & {"error", "moveInfos", "action"}


def test_katrain_analyses_a_game_unchanged(tmp_path):
    python = require(
        os.environ.get("KATRAIN_PYTHON"), "KATRAIN_PYTHON, an interpreter with KaTrain installed"
    )
    Record.of(played(Position(9), "E5 E4 D4 F4 D3 F5 E6 D5 A9 C5")).save(tmp_path / "game.sgf")
    script, engine = (
        ROOT / "tests" / "clients" / "katrain_client.py",
        Path(sys.executable).parent / "kaname",
    )
    environment = os.environ | {
        "HOME": str(tmp_path),
        "KIVY_NO_ARGS": "1",
        "KIVY_NO_CONSOLELOG": "1",
    }
    printed = subprocess.check_output(
        [python, script, engine, find_network("bundled"), "game.sgf"],
        cwd=tmp_path,
        env=environment,
        timeout=400,
    )
    found = json.loads(printed.splitlines()[-1])
    assert found["errors"] == [] and [node["ownership"] for node in found["nodes"]] == [81] * 11
    assert found["nodes"][9]["lost"] > 3
