"""`kaname study reasons`, on made-up notes, and the reader of its games."""

import json
import lzma

import pytest
from msgspec.structs import replace

from kaname.explain.reasons.finding import Claim
from kaname.explain.result import Effect, Reason
from kaname.records.teaching import read_taught_games
from kaname.studies.reasons.claims import names_its_marks, which_are_made, which_hold
from kaname.words.deeds import Does
from kaname.words.names import chain_name
from kaname.words.statements import point, word

from support import EXAMPLE, drawn, kaname_here, refusal_here, shared
from support.pseudo import english_in

HELD_OUT = "game-2"
TUNED_ON = "game-3"
SETTLED = """
. . . X O . . . .
. . . X O . . . .
. O . X O . . . .
. . . X O . . . .
. . . X O . . . .
. . . X O . . X .
. . . X O . . . .
. . . X O . . . .
. . . X O . . . .
"""
TWO_IN_ATARI = """
. . . . . . . . .
. . . . . . . . .
. . X . . O O . .
. . . X X O . . .
. . X O O X X . .
. . X . X O . . .
. . . . . O . . .
. . . . . . . . .
. . . . . . . . .
"""


def taught(source, theme):
    """Black's third move is on the edge, and the teacher would take a corner."""
    note = {"move": 3, "marked": ["E5"], "instead": ["G7"], "verdict": "bad", "themes": [theme]}
    moves = [["B", "E5"], ["W", "C3"], ["B", "A9"], ["W", "G7"]]
    return {"source": source, "size": 9, "komi": 6.5, "stones": [], "moves": moves, "notes": [note]}


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.jsonl.xz"
    lines = [json.dumps(taught(HELD_OUT, "size")), json.dumps(taught(TUNED_ON, "size"))]
    path.write_bytes(lzma.compress("\r\n".join(lines).encode("utf-8-sig")))
    return path


def test_only_held_out_games_are_measured(games, tmp_path):
    assert [game.is_held_out for game in read_taught_games(games)] == [True, False]
    done = kaname_here("study", "reasons", "--games", games, "-o", tmp_path, "--checker", "bundled")
    results = json.loads((tmp_path / "results.json").read_text())
    assert list(results["first_theme"]) == ["size"]
    assert results["first_theme"]["size"]["hits"] == results["first_theme"]["size"]["count"] == 1
    assert results["mistakes_with_a_reason"]["hits"] >= 1
    assert results["marks_named"]["share"] == 1
    assert "the first theme is the teacher's" in done.stdout


def test_a_change_that_a_move_does_not_make_fails(strong_engine):
    position = drawn(TWO_IN_ATARI)
    stones = ["D5", "E5"]
    effects = [Effect("D4", stones, "harms"), Effect("D4", stones, "helps")]
    assert which_are_made(strong_engine, position, effects) == [True, False]


def test_a_mark_that_the_text_does_not_name_fails():
    sentence = word(Does.CAPTURES(move=point("D4"), stones=chain_name(["D5", "E5"])))
    reason = Reason("capture", sentence.text, ["D5", "E5"], 4.0, [], [sentence])
    assert names_its_marks(reason)
    assert not names_its_marks(replace(reason, stones=["D5", "C5"]))


def test_a_false_claim_fails(strong_engine):
    position = drawn(SETTLED, komi=0.5)
    wall = [position.parse_move("D5")]
    stray = [position.parse_move("H4")]
    moves = [position.parse_move("C7")]
    claims = [Claim(kind, moves, stones) for stones in (wall, stray) for kind in ("lives", "dies")]
    assert which_hold(strong_engine, position, claims) == [True, False, False, True]


def test_another_kind_of_file_is_refused(tmp_path):
    assert "not xz" in refusal_here("study", "reasons", "--games", EXAMPLE, "-o", tmp_path)


def test_a_teachers_marks_are_on_stones():
    games = read_taught_games(shared("games/teachers.jsonl.xz"))
    game, note = next((game, note) for game in games for note in game.notes if note.marked)
    position = game.record().position(note.move)
    assert all(position.stones.flat[position.parse_move(mark)] for mark in note.marked)


def test_its_table_shows_no_english_but_the_keys_of_its_results(games, tmp_path, pseudo_language):
    done = kaname_here("study", "reasons", "--games", games, "-o", tmp_path, "--reviews", 0)
    assert english_in(done.stdout, "size") == []


@pytest.mark.parametrize(("options", "source"), [((), HELD_OUT), (("--tuning",), TUNED_ON)])
def test_a_sheet_shows_a_mistake_of_each_game_beside_its_board(games, tmp_path, options, source):
    kaname_here("study", "sheet", "--games", games, "-o", tmp_path, "--net", "bundled", *options)
    sheet = (tmp_path / "sheet.txt").read_text()
    assert f"1. {source}, move 3. B (no rank) played A9." in sheet
    assert "\n2. " not in sheet
    assert "\n 9  a  . " in sheet
    assert "it is on the edge" in sheet
