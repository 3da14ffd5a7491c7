"""Pass-alive stones, dead stones and handicap points."""

import pytest

from kaname import Position

from support import drawn, random_game
from support.oracle import Oracle, as_dict

DEAD_STONE_AT_A1 = """
    . . X O .
    . . X O .
    . . X O .
    . . X O .
    O . X O .
"""


@pytest.mark.parametrize("rules", ["chinese", "tromp-taylor"])
def test_pass_alive_means_that_no_number_of_moves_captures(rules):
    start = Position(4, 3, rules=rules)
    verdicts = set()
    for seed in range(40):
        position = random_game(start, seed, length=14 + seed % 12)[-1]
        oracle = Oracle(4, 3, suicide=position.rules.suicide, board=as_dict(position))
        for stone, *_ in position.chains():
            is_alive = position.pass_alive()[stone] == position.stones.flat[stone]
            assert is_alive != oracle.can_ever_capture(oracle.points[stone]), str(position)
            verdicts.add(is_alive)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("rules", "score"),
    [("japanese", 77.5), ("chinese", 77.5), ("aga", 78.5), ("new-zealand", 80.5)],
)
def test_each_rule_set_makes_up_for_a_handicap_in_its_own_way(rules, score):
    assert Position(9, rules=rules, komi=0.5, black=["C3", "G7", "C7"]).score() == score


def test_a_dead_stone_is_both_territory_and_a_prisoner_under_territory_rules():
    position = drawn(DEAD_STONE_AT_A1, rules="japanese", komi=0)
    assert position.score(dead=["A1"]) == 10 + 1 - 5


def test_a_dead_stone_is_only_a_point_of_area_under_area_rules():
    position = drawn(DEAD_STONE_AT_A1, rules="chinese", komi=0)
    assert position.score(dead=["A1"]) == 15 - 10
