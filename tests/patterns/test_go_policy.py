"""Go's fast policy: what it learns, and how its rollouts end."""

import numpy as np
import pytest

from kaname import Position
from kaname.games.leaves import LEAD
from kaname.games.protocol import describe_all
from kaname.patterns.go_fitting import fit_tables

from support import drawn, random_game
from support.patterns import priors_of, table_player

A_STONE_IN_ATARI = """
    . . . . . . .
    . . X . . . .
    . X O X . . .
    . . . . . O .
    . . . . . . .
    . O . . . . .
    . . . . . . .
"""
SETTLED = """
    . X X O . O
    X X X O O O
    . X . X O .
    X X X X O O
"""


def first_capture(position):
    for move in position.legal_moves():
        if position.play(move).prisoners != position.prisoners:
            return move
    return None


@pytest.fixture(scope="module")
def capturer():
    """A policy fitted to nothing but captures."""
    positions = []
    moves = []
    for seed in range(12):
        for position in random_game(Position(7), seed, 60):
            move = first_capture(position)
            if move is not None:
                positions.append(position)
                moves.append(move)
    examples = (Position(7).shape, describe_all(positions), np.array(moves))
    return table_player(Position(7), fit_tables([examples]))


def turned(grid):
    return np.rot90(grid[::-1], 2).T.ravel()


def test_a_habit_of_capturing_is_learnt(capturer):
    board = drawn(A_STONE_IN_ATARI)
    assert board.move_name(priors_of(capturer, board).argmax()) == "C4"


def test_what_is_learnt_holds_in_another_orientation(capturer):
    board = drawn(A_STONE_IN_ATARI)
    turned_board = Position(7).edited(dict(enumerate(turned(board.stones).tolist())))
    expected = turned(priors_of(capturer, board)[:-1].reshape(7, 7))
    assert priors_of(capturer, turned_board)[:-1] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("mover", "BW")
def test_rollouts_count_a_settled_board(mover):
    board = drawn(SETTLED, mover, rules="chinese", komi=0.5)
    found = table_player(board, {}).evaluate([board])
    assert found.values[0, LEAD] == board.score() == 14 - 10 - 0.5
    assert found.ownership[0].tolist() == board.owners().tolist()


@pytest.mark.parametrize("mover", "BW")
def test_it_passes_when_only_eyes_are_left(mover):
    board = drawn(SETTLED, mover, rules="chinese", komi=0.5)
    assert priors_of(table_player(board, {}), board).argmax() == board.pass_move
