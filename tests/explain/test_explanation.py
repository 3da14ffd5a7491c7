"""What `explain_move` accepts and returns."""

import pytest

from kaname import IllegalMoveError, Position, explain_move

from support import played


@pytest.mark.parametrize(
    ("move", "versus"),
    [("C3", None), ("B2", "C3"), ("B2", "B2")],
    ids=["an occupied point", "against an occupied point", "against itself"],
)
def test_some_moves_cannot_be_explained(engine, move, versus):
    with pytest.raises(IllegalMoveError):
        explain_move(engine, played(Position(5), "C3"), move, versus=versus)


def test_an_empty_board_has_no_stones_to_rank(engine):
    assert explain_move(engine, Position(2), "pass").stones == []


def test_the_json_has_a_contrast_only_if_one_was_asked_for(engine):
    position = played(Position(5), "C3")
    assert "contrast" not in explain_move(engine, position, "B2").to_json()
    assert "contrast" in explain_move(engine, position, "B2", versus="A1").to_json()


def test_explanations_of_different_moves_are_not_equal(engine):
    position = played(Position(5), "C3")
    assert explain_move(engine, position, "B2") != explain_move(engine, position, "B3")
