"""What is said about a move. Black is to play in every position."""

import numpy as np
import pytest

from kaname import BLACK, WHITE, Position
from kaname.explain.outlook import Outlook
from kaname.explain.sentences import paragraph
from kaname.explain.statements import Region
from kaname.explain.summary import about_alternative, about_move
from kaname.explain.tactics import tactical_facts

from support import drawn

CAPTURE = """
. X X .
X O O .
. X X .
. . . .
"""
KO = """
. X O .
X O . O
. X O .
. . . .
"""
DOUBLE_ATARI = """
X O . O X
. . . . .
. . . . .
"""
CUT = """
. . . . .
. O O X .
. . . O .
. X . . .
. . . . .
"""
CONNECTION = """
. . . . .
. X X O .
. . . X .
. . . . .
. . . . .
"""
NO_CUT = """
. . . . .
. O O . .
. . . O .
. X . . .
. . . . .
"""


def said(position, move, outlook=None):
    index = position.parse_move(move)
    return paragraph(about_move(position, index, tactical_facts(position, index), [], outlook))


def with_stone(position, point, color):
    return position.edited({position.parse_move(point): color})


def gaining(points, *, killed=(), region=None, reply=None):
    return Outlook(points, np.zeros(0), [], list(killed), [], region, reply)


@pytest.fixture
def running():
    return Position(13, black=["D10"], white=["D11", "C10", "E10", "C9"], to_move="B")


@pytest.fixture
def chasing():
    return Position(13, black=["D11", "C10", "C9"], white=["D10"], to_move="B")


@pytest.fixture
def corners():
    return Position(6, black=["E1", "F1"], white=["A6", "B6"])


@pytest.mark.parametrize(
    ("diagram", "move", "sentence"),
    [
        (CAPTURE, "D3", "D3 captures the two stones at C3."),
        (KO, "C3", "C3 takes the ko and puts the stone at C4 in atari."),
        (DOUBLE_ATARI, "C3", "C3 puts the stone at B3 and the stone at D3 in double atari."),
        (CUT, "C3", "C3 cuts the stone at D3 from C4."),
        (CONNECTION, "C3", "C3 connects the stone at D3 to C4."),
        (NO_CUT, "C3", "No stone stands out as the reason for C3."),
        (NO_CUT, "pass", "No stone stands out as the reason for passing."),
    ],
)
def test_a_summary_says_what_the_rules_establish(diagram, move, sentence):
    assert said(drawn(diagram), move) == sentence


def test_running_in_a_ladder_is_no_escape(running):
    assert "atari" not in said(running, "D9")


def test_an_escape_credits_its_ladder_breaker(running):
    assert said(with_stone(running, "K4", BLACK), "D9") == (
        "D9 gets the stone at D10 out of atari. It works because K4 breaks the ladder."
    )


def test_a_ladder_that_works_is_called_one(chasing):
    assert said(chasing, "E10") == "E10 catches the stone at D10 in a ladder."


def test_a_broken_ladder_is_only_an_atari(chasing):
    assert said(with_stone(chasing, "K4", WHITE), "E10") == "E10 puts the stone at D10 in atari."


def test_a_kill_that_only_the_search_expects_is_hedged(corners):
    outlook = gaining(11, killed=[corners.parse_move("A6"), corners.parse_move("B6")])
    assert said(corners, "B5", outlook) == "B5 should kill the group at B6."


def test_a_worse_move_is_shown_with_its_answer_and_its_cost(corners):
    outlook = gaining(11, region=Region.UPPER_LEFT, reply=corners.parse_move("B5"))
    assert paragraph(about_alternative(corners, corners.parse_move("C3"), outlook)) == (
        "After C3, White plays B5 and Black is about 11.0 points worse off, "
        "mostly in the upper left."
    )


@pytest.mark.parametrize(
    ("versus", "gain", "sentence"),
    [
        ("C3", -4.2, "C3 is about 4.2 points better."),
        ("C3", 1.0, "C3 is about as good."),
        ("pass", -1.0, "A pass is about as good."),
        ("pass", 6.0, "After a pass, Black is about 6.0 points worse off."),
        (None, 6.0, "If Black passes instead, Black is about 6.0 points worse off."),
        (None, 1.0, ""),
    ],
)
def test_the_comparison_follows_the_points_gained(corners, versus, gain, sentence):
    index = None if versus is None else corners.parse_move(versus)
    assert paragraph(about_alternative(corners, index, gaining(gain))) == sentence
