"""Which few stones an explanation shows."""

import pytest

from kaname import Position, explain_move, load

from support import EXAMPLE


def test_a_ladder_breaker_is_the_first_key_stone(engine):
    position = Position(13, black=["D10", "K4"], white=["D11", "C10", "E10", "C9"], to_move="B")
    explanation = explain_move(engine, position, "D9")
    assert explanation.supporting[0].points == ["K4"]
    assert explanation.heat[position.parse_move("K4")] == 1


@pytest.mark.parametrize("move", ["E18", "T19", "J19"])
def test_an_unlikely_move_does_not_light_up_the_whole_board(engine, move):
    explanation = explain_move(engine, load(EXAMPLE).position(98), move, visits=0)
    others = set(explanation.to_json()["heat"])
    for chain in explanation.supporting + explanation.opposing:
        others -= set(chain.points)
    assert explanation.heat
    assert len(others) <= 8
