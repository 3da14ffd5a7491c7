"""The handicap of a game whose client does not state one."""

import pytest

from kaname import BLACK, Engine, Position
from kaname.games.leaves import LEAD

from support import katago_gtp, parse_raw_nn, shared

# The black stones laid out, the moves, and the handicap.
AS_IN_KATAGO = [
    ("", "B:C3 W:G7 B:C7", 0),
    ("", "B:C3 B:G7 B:C7", 3),
    ("", "B:C3 B:G7 W:E5 B:pass W:E3", 2),
    ("", "B:C3 B:G7 W:E5 B:C7 W:pass B:G3", 2),
    ("", "B:C3 W:pass B:G7 W:pass B:C7 W:E5", 3),
    ("", "B:C3 B:G7 W:E5 W:E3", 0),
    ("", "W:E5 B:C3 B:G7", 0),
    ("C3 G7", "W:E5 B:C7 W:pass", 2),
    ("C3 G7", "W:E5 W:E3 B:C7", 0),
    ("C3 G7", "B:C7 W:E5", 3),
]


def game(laid_out, moves):
    position = Position(9, rules="chinese", komi=0.5, black=laid_out.split())
    for move in moves.split():
        color, point = move.split(":")
        position = position.play(point, color)
    return position


@pytest.mark.parametrize(("laid_out", "moves", "handicap"), AS_IN_KATAGO)
def test_blacks_stones_before_whites_first_are_the_handicap(laid_out, moves, handicap):
    assert game(laid_out, moves).with_played_handicap().handicap == handicap


def test_katago_gives_white_as_many_points(tmp_path):
    model = shared("networks/g170-b6c96.bin.gz")
    engine = Engine(model, threads=1, precision="float32")
    with katago_gtp(model, tmp_path) as katago:
        katago.ask("boardsize 9")
        katago.ask("komi 0.5")
        for laid_out, moves, _ in AS_IN_KATAGO:
            katago.ask("clear_board")
            if laid_out:
                katago.ask(f"set_free_handicap {laid_out}")
            for move in moves.split():
                katago.ask(f"play {move.replace(':', ' ')}")
            theirs = parse_raw_nn(katago.ask("kata-raw-nn 0"))["whiteLead"][0]
            ours = engine.evaluate([game(laid_out, moves).with_played_handicap()], 0)
            assert -ours.values[0, LEAD] == pytest.approx(theirs, abs=0.01), moves


def test_black_stones_laid_out_and_white_ones_played_in_a_row_are_no_handicap():
    set_up = game("C1 C2 C3 C4 C5 C6 C7 C8 C9", " ".join(f"W:D{row}" for row in range(1, 10)))
    assert set_up.with_played_handicap().score() == 27 - 54 - 0.5


def test_counting_a_handicap_twice_changes_nothing():
    once = game("C3 G7", "B:C7 W:E5").with_played_handicap()
    assert once.with_played_handicap().handicap == 3


def test_a_handicap_outlasts_a_later_move_out_of_turn():
    position = game("C3 G7", "W:E5 B:pass W:pass W:E3")
    assert position.with_played_handicap().handicap == 2


def test_a_handicap_outlasts_a_change_of_turn():
    position = game("C3 G7", "W:E5 B:C7").with_turn(BLACK)
    assert position.with_played_handicap().handicap == 2
