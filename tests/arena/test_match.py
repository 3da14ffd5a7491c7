"""A match's schedule, its folder, and going on from what the folder holds."""

import json
import shutil
from types import SimpleNamespace

import pytest

from kaname import load

from support import FIXTURES, kaname_here, refusal_here
from support.matches import play_match

THREE_PLAYERS = ["quick=kaname:visits=4", "random", "random"]
STORED = FIXTURES / "match-1.json"


@pytest.fixture(scope="module")
def round_robin(tmp_path_factory):
    """Two games a pair, and then the same match extended to four."""
    folder = tmp_path_factory.mktemp("round-robin")
    first, _ = play_match(folder, *THREE_PLAYERS, "--games", 2, "--size", 7)
    extended, said = play_match(folder, *THREE_PLAYERS, "--games", 4, "--size", 7)
    return SimpleNamespace(folder=folder, first=first, extended=extended, said=said)


def test_a_resumed_match_keeps_its_games(round_robin):
    assert "after 6 games" in round_robin.said
    assert round_robin.extended["games"][:6] == round_robin.first["games"]


def test_every_game_has_a_record(round_robin):
    assert len(list(round_robin.folder.glob("*.sgf"))) == 12


def test_players_of_one_name_are_numbered(round_robin):
    assert list(round_robin.extended["players"]) == ["quick", "random-2", "random-3"]


def test_the_printed_results_are_the_stored_ones(round_robin):
    assert json.loads((round_robin.folder / "results.json").read_text()) == round_robin.extended


def test_a_search_wins_every_game_against_random_moves(round_robin):
    pairs = round_robin.extended["pairs"][:2]
    assert [(pair["wins"], pair["losses"]) for pair in pairs] == [(4, 0), (4, 0)]


def test_two_rounds_share_an_opening_with_colours_swapped(round_robin):
    first = load(round_robin.folder / "game-0001-1v2.sgf")
    second = load(round_robin.folder / "game-0002-2v1.sgf")
    assert first.moves[:4] == second.moves[:4]
    assert first.players["B"] == "quick"
    assert second.players["W"] == "quick"
    assert second.result.startswith("W")


def test_the_third_round_has_another_opening(round_robin):
    second = load(round_robin.folder / "game-0002-2v1.sgf")
    third = load(round_robin.folder / "game-0003-1v2.sgf")
    assert second.moves[:4] != third.moves[:4]


def test_a_match_does_not_resume_under_other_conditions(round_robin):
    line = refusal_here("match", *THREE_PLAYERS, "--size", 9, "-o", round_robin.folder)
    assert "other size" in line


def test_a_match_does_not_resume_at_another_precision(round_robin):
    options = ["--size", 7, "--precision", "float32", "-o", round_robin.folder]
    assert "other precision: auto" in refusal_here("match", *THREE_PLAYERS, *options)


def test_another_precision_has_another_default_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for precision in ("auto", "float32"):
        kaname_here("match", "random", "random", "--games=1", "--size=5", "--precision", precision)
    assert len(list((tmp_path / "runs").iterdir())) == 2


def test_the_sequential_test_stops_early(tmp_path):
    options = ["--games", 200, "--size", 7, "--sprt", 0, 300]
    results, _ = play_match(tmp_path, "kaname:visits=2", "random", *options)
    assert results["sprt"]["accepted"] == 300
    assert len(results["games"]) < 20


def test_a_match_stored_in_the_first_format_resumes(tmp_path):
    shutil.copy(STORED, tmp_path / "results.json")
    stored_games = json.loads(STORED.read_text())["games"]
    results, _ = play_match(tmp_path, "random", "random", "--games", 3, "--size", 5)
    assert results["games"][:2] == [game | {"fingerprint": 0} for game in stored_games]
    assert results["distinct"] == 3


def test_a_match_stored_with_no_precision_was_played_in_float32(tmp_path):
    shutil.copy(STORED, tmp_path / "results.json")
    match = ["random", "random", "--games", 3, "--size", 5]
    refusal = refusal_here("match", *match, "--precision=int8", "-o", tmp_path)
    assert "other precision: float32" in refusal
    results, _ = play_match(tmp_path, *match, "--precision=float32")
    assert results["precision"] == "float32"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 2}', "match format 2 needs a newer Kaname"),
        ('{"format": 1}', "not the results of a match"),
        (STORED.read_text().replace('"moves": 43', '"moves": "43"'), "not the results of a match"),
        (STORED.read_text()[:200], "not the results of a match"),
    ],
    ids=["newer", "bare", "wrong type", "cut short"],
)
def test_unreadable_results_are_refused_and_kept(tmp_path, text, cause):
    (tmp_path / "results.json").write_text(text)
    assert cause in refusal_here("match", "random", "random", "--size", 5, "-o", tmp_path)
    assert (tmp_path / "results.json").read_text() == text


@pytest.mark.parametrize(
    ("game", "folder"), [("go", "match-fc130e55"), ("blockgo", "match-4dc0c3c9")]
)
def test_a_match_with_no_folder_uses_the_one_that_version_0_1_did(
    tmp_path, monkeypatch, game, folder
):
    monkeypatch.chdir(tmp_path)
    kaname_here("match", "random", "random", "--games", 1, "--size", 5, "--game", game)
    assert (tmp_path / "runs" / folder / "results.json").exists()
