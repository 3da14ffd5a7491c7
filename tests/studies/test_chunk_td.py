"""The chunk study, from the command line."""

import json

import pytest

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
