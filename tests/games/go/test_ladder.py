"""Ladder reading."""

from kaname import BLACK, WHITE

from support import drawn, names

LADDER = """
    . . . . . . .
    . . X . . . .
    . X O . . . .
    . X . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
"""


def ladder_with_stone_in_the_way(color):
    position = drawn(LADDER)
    return position.edited({position.parse_move("F2"): color})


def test_a_ladder_works_on_an_open_board():
    position = drawn(LADDER)
    assert names(position, position.laddered()) == {"C5"}


def test_a_defenders_stone_in_the_way_breaks_a_ladder():
    assert ladder_with_stone_in_the_way(WHITE).laddered() == []


def test_an_attackers_stone_in_the_way_does_not():
    position = ladder_with_stone_in_the_way(BLACK)
    assert names(position, position.laddered()) == {"C5"}
