"""The chunk study, from the command line."""

import pytest

from support import program, refusal
from support.studies import assert_plays_and_explains, quick_study


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    program("gnugo")
    return quick_study("chunk-td", tmp_path_factory.mktemp("chunk-td"))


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
