"""Lines and trees, as pages are given them."""

import pytest

from kaname import KanameError, parse
from kaname.review.steps import Step, legal_steps_of, steps_of, viewed_tree

from support import drawn

CORNER = "O X .\n. . .\n. . ."


def test_a_step_lists_the_stones_that_it_captures():
    expected = [Step("B", "A2", {"A3": "."}), Step("W", "pass")]
    assert steps_of(drawn(CORNER), ["a2", "pass"]) == expected


def test_a_suicide_takes_its_own_stones_off():
    position = drawn("X . O\nO O .\n. . .", rules="new-zealand")
    assert steps_of(position, ["B3"]) == [Step("B", "B3", {"A3": ".", "B3": "."})]


def test_an_illegal_move_is_refused():
    with pytest.raises(KanameError, match="illegal"):
        steps_of(drawn(CORNER), ["A2", "A3"])


def test_a_line_to_show_stops_before_an_illegal_move():
    assert [step.move for step in legal_steps_of(drawn(CORNER), ["A2", "A3", "C1"])] == ["A2"]


def test_a_trees_start_has_the_stones_that_are_laid_out():
    assert viewed_tree(parse("(;SZ[3]AB[aa]AW[cc])"))[0].changes == {"A3": "B", "C1": "W"}


def test_a_records_marks_and_letters_are_kept_unless_they_are_off_the_board():
    (start,) = viewed_tree(parse("(;SZ[3]TR[aa][zz]LB[bb:A])"))
    assert start.labels == {"A3": "\N{WHITE UP-POINTING TRIANGLE}", "B2": "A"}
