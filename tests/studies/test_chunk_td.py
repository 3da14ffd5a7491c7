"""The chunk study, from the command line."""

import json

import pytest

from kaname.arena.players import PlayerSpec
from kaname.studies.gnu_go import distinct_games
from kaname.studies.study import Study

from support import kaname, program, refusal
from support.studies import Finished, assert_plays_and_explains


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    program("gnugo")
    folder = tmp_path_factory.mktemp("chunk-td")
    printed = kaname("study", "chunk-td", "--quick", "-o", folder).stdout
    results = json.loads((folder / "results.json").read_text())
    return Finished(folder, results, printed.splitlines())


def test_gnu_go_never_repeats_a_game_in_so_few(study):
    assert [share["distinct"] for share in study.results["black"]["pairs"]] == [2, 4]


def test_blacks_wins_are_those_in_the_records(study):
    folder = study.folder / "quick-0" / "komi-5.5"
    won = [path for path in folder.glob("*.sgf") if "RE[B+" in path.read_text("utf-8")]
    assert study.results["black"]["pairs"][1]["wins"] == len(won)


def test_as_in_the_paper_the_agents_lose_to_gnu_go(study):
    pairs = study.results["match"]["pairs"]
    scores = {pair["opponent"]: pair["score"] for pair in pairs if pair["player"] == "GNU Go"}
    assert scores == {"mended": 1, "the paper's": 1, "random": 1}


def test_the_mended_agent_is_a_player(study):
    assert_plays_and_explains(study.folder / "chunk-td.safetensors")


def test_it_is_plotted_and_summed_up(study):
    assert study.plots == {"chunk-td", "chunk-td-mends"}
    assert any(line.startswith("mended against random") for line in study.summary)


def test_a_study_has_one_scale():
    assert "not both" in refusal("study", "chunk-td", "--quick", "--full")


def test_each_mend_is_measured_alone_and_taken_away(study):
    names = [pair["player"] for pair in study.results["mends"]["pairs"]]
    alone = {name.removeprefix("only ") for name in names if name.startswith("only ")}
    without = {name.removeprefix("all but ") for name in names if name.startswith("all but ")}
    assert len(alone) == 4
    assert without == alone


def test_a_repeated_game_is_replaced_by_a_later_one(tmp_path):
    study = Study(tmp_path, "quick", threads=1)
    for stage, firsts in enumerate([(1, 1), (2, 3)]):
        lessons = [{"moves": [first], "winner": 1} for first in firsts]
        study.remembered(f"lessons/{stage}", list, lessons)
    games = distinct_games(study, PlayerSpec("unused", "random"), 5.5, 2)
    assert [game["moves"] for game in games] == [[1], [2]]
