"""Counting a finished game of Go."""

import pytest

from kaname.play.counting import final_count, result_text

from support import drawn, names

KOMI = 13
SEKI = """
    . X . O . O X . .
    X X O O O O X . .
    O O X X X X X . .
    . O O O X . . X .
    . . . O X . . . .
    . O . O X . X . .
    . . . O X . . . .
    . O . O X . X . .
    . . . O X . . . .
"""


def test_stones_in_seki_are_alive(strong_engine):
    position = drawn(SEKI, rules="japanese", komi=KOMI)
    counted = final_count(strong_engine, position)
    assert counted.dead == []
    assert names(position, counted.seki) == {"A8", "B8", "B9", "C8", "D8", "E8", "F8", "D9", "F9"}


def test_eyes_in_seki_are_not_territory(strong_engine):
    position = drawn(SEKI, rules="japanese", komi=KOMI)
    assert final_count(strong_engine, position).score == 27 - 14 - KOMI


def test_eyes_in_seki_are_area(strong_engine):
    position = drawn(SEKI, rules="chinese", komi=KOMI)
    black = 27 + 19 + 1  # territory, stones and an eye
    white = 14 + 18 + 1
    assert final_count(strong_engine, position).score == black - white - KOMI


@pytest.mark.parametrize(("score", "text"), [(3.5, "B+3.5"), (-12.0, "W+12"), (0.0, "0")])
def test_a_result_is_written_as_in_sgf(score, text):
    assert result_text(score) == text
