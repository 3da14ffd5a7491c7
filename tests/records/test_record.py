"""What a record tells its caller."""

import pytest

from kaname import BLACK, EMPTY, WHITE, RecordError, load, parse

from support import EXAMPLE


def test_a_move_past_the_end_is_refused():
    with pytest.raises(RecordError, match="no move 999"):
        load(EXAMPLE).position(999)


@pytest.mark.parametrize(
    ("result", "winner", "margin"),
    [
        ("B+2.5", BLACK, 2.5),
        ("W+3", WHITE, -3),
        ("W+Resign", WHITE, None),
        ("Jigo", EMPTY, 0),
        ("B+T", None, None),
        ("", None, None),
    ],
)
def test_the_outcome_is_what_the_result_says_of_the_board(result, winner, margin):
    assert parse(f"(;RE[{result}])").outcome() == (winner, margin)
