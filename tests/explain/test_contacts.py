"""The name of a move's shape. Each diagram is the lower left of a board, and Black plays at *."""

import pytest

from kaname import Position, explain_move
from kaname.explain.reasons.contacts import contact_of, stance_of
from kaname.explain.reasons.futures import Lookahead
from kaname.explain.reasons.steps import Step
from kaname.words.reasons import How

SHAPES = {
    How.PUSHES_BETWEEN: (". . O * O", ". . . X .", ". . . . ."),
    How.STOPS: (". . . * O", ". . . X .", ". . . . ."),
    How.HOLDS_BACK: (". . . . X X", ". . . * O O", ". . . X . .", ". . . . . ."),
    How.BENDS_AROUND: (". . . * .", ". . X O .", ". . . . .", ". . . . ."),
    How.ATTACHES: (". . * O .", ". . . . .", ". . . . ."),
    How.BUMPS: (". . X * O", ". . . . .", ". . . . ."),
    How.PUSHES_ALONG: (". . X * .", ". . O O .", ". . . . .", ". . . . ."),
    How.CRAWLS: (". . O O .", ". . X * .", ". . . . ."),
    How.STRETCHES: (". . X * .", ". . . . .", ". . . . ."),
    How.DESCENDS: (". . . X .", ". . . * .", ". . . . ."),
    How.MOVES_OUT: (". . . . *", ". . . . .", ". . . . X", ". . . . .", ". . . . ."),
    How.REACHES: (". . X . *", ". . . . .", ". . . . ."),
    How.PRESSES: (". . . . *", ". . . O .", ". . . . .", ". . . . ."),
    How.GOES_UNDER: (". . . O .", ". . . . .", ". . . * .", ". . . . ."),
    How.CLOSES_IN: (". . O . *", ". . . . .", ". . . . ."),
}


def set_up(rows):
    points = {"X": [], "O": [], "*": [], ".": []}
    for line, row in enumerate(reversed(rows), 1):
        for column, mark in zip("ABCDEFGH", row.split(), strict=False):
            points[mark].append(f"{column}{line}")
    position = Position(13, black=points["X"], white=points["O"], to_move="B", handicap=0)
    return position, position.parse_move(points["*"][0])


def step_of(engine, rows):
    position, move = set_up(rows)
    return Step(Lookahead(engine, position).played_on([move]), [move])


@pytest.mark.parametrize("how", SHAPES, ids=lambda how: how.name)
def test_a_shape_gets_its_name(engine, how):
    assert stance_of(step_of(engine, SHAPES[how])).how is how


def test_only_a_move_that_touches_an_opposing_stone_is_a_contact(engine):
    assert contact_of(step_of(engine, SHAPES[How.PRESSES])) is None
    assert contact_of(step_of(engine, SHAPES[How.ATTACHES])).how is How.ATTACHES


def test_a_move_far_from_every_stone_has_no_shape(engine):
    assert stance_of(step_of(engine, ("O . . . . . . *",))) is None


def test_a_contact_move_that_was_played_is_told_by_its_shape(engine):
    position, move = set_up(SHAPES[How.BUMPS][:2])  # on the second line, a clear mistake
    summary = explain_move(engine, position, "K10", versus=move).summary
    assert summary.startswith("D2 bumps into White's stone at E2.")
