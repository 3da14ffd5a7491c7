"""Setting up Go's board, and playing on it."""

import pytest

from kaname import parse

from support import EXAMPLE
from support.gtp import text_of


def state_of(say):
    return [say("printsgf"), say("kata-get-params"), say("kata-get-rules")]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("play b E5", "? illegal move"),
        ("play b Z9", "not a point"),
        ("play red A1", "not a colour"),
        ("play b", "syntax error"),
        ("boardsize 25", "? unacceptable size"),
        ("boardsize x", "syntax error"),
        ("komi nan", "syntax error"),
        ("fixed_handicap 2", "? board not empty"),
        ("loadsgf nowhere.sgf", "? cannot load file"),
        ("kata-set-rules stone-scoring", "not supported"),
        ("kata-set-param maxVisits -1", "maxVisits"),
        ("kata-analyze interval", "syntax error"),
        ("kgs-time_settings byoyomi 1", "syntax error"),
        ("set_position b A9 w A8 w B9", "illegal stone"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(say, line, reason):
    say("play w E5")
    before = state_of(say)
    answer = say(line)
    assert answer.startswith("? ")
    assert reason in answer
    assert state_of(say) == before


def test_an_empty_board_has_nothing_to_undo(say):
    assert say("undo") == "? cannot undo"


def test_undo_goes_back_to_the_handicap_and_no_further(say):
    board = say("fixed_handicap 3", "showboard")
    say("genmove w", "play w A1", "undo", "undo")
    assert say("showboard") == board
    assert say("undo") == "? cannot undo"


def test_a_fixed_handicap_is_on_the_standard_points(say):
    assert say("fixed_handicap 3") == "= C3 G7 C7"


def test_a_free_handicap_goes_on_past_the_standard_points(say):
    points = text_of(say("place_free_handicap 12")).split()
    assert len(set(points)) == 12


def test_a_handicap_cannot_name_a_point_twice(say):
    assert say("set_free_handicap A1 A1") == "? bad vertex list"


def test_loadsgf_stops_before_the_move_named_and_takes_the_komi(say):
    assert say(f"loadsgf {EXAMPLE} 4") == "= white"
    assert len(parse(say("printsgf")).moves) == 3
    assert say("get_komi") == "= 6.5"


@pytest.mark.parametrize(
    ("white_stones", "handicap"),
    [
        pytest.param(["C3"], 3, id="White's first move"),
        pytest.param(["C3", "D3"], 0, id="a set-up"),
    ],
)
def test_free_stones_are_no_handicap_if_white_sets_up_too(say, white_stones, handicap):
    say("set_free_handicap C7 G7 G3", *(f"play w {point}" for point in white_stones))
    assert say.session.position.handicap == handicap
