"""What every Game must do for the search to be right. Add a new game to STARTS."""

import random

import numpy as np
import pytest

from kaname import BlockPosition, IllegalMoveError, InvalidMoveError, Position
from kaname.games.leaves import LEAD, ONGOING, SCORED, new_leaves
from kaname.games.protocol import describe_all

STARTS = {
    "go-5x5-territory": lambda: Position(5, rules="japanese"),
    "go-4x3-strict": lambda: Position(4, 3, rules="tromp-taylor"),
    "go-9x9-handicap": lambda: Position(9, rules="aga", black=["C3", "G7"]),
    "blockgo": BlockPosition,
}


@pytest.fixture(params=[(name, seed) for name in STARTS for seed in range(3)], ids=str)
def game(request):
    """The moments of a random game that has ended, and its moves."""
    name, seed = request.param
    moments, moves, dice = [STARTS[name]()], [], random.Random(seed)
    while not moments[-1].is_over:
        legal = moments[-1].legal_moves()
        moves.append(dice.choice(legal) if len(moves) < 80 else legal[-1])
        moments.append(moments[-1].play(moves[-1]))
    return moments, moves


def test_exactly_the_legal_moves_can_be_played_and_nothing_changes(game):
    for moment in game[0][::7]:
        key, legal = moment.key, moment.legal_moves()
        for move in range(moment.shape.moves):
            if move in legal:
                assert moment.play(move).key != key
            else:
                with pytest.raises(IllegalMoveError):
                    moment.play(move)
        assert (moment.key, moment.legal_moves()) == (key, legal)


def test_move_names_round_trip(game):
    start = game[0][0]
    moves = list(range(start.shape.moves))
    assert [start.parse_move(start.move_name(move)) for move in moves] == moves
    with pytest.raises(InvalidMoveError):
        start.parse_move("nonsense")


def test_describing_a_path_equals_playing_it(game):
    moments, moves = game
    rows = len(moments)
    by_path, by_play = new_leaves(moments[0].shape, rows), describe_all(moments)
    moments[0].describe(
        np.array([moves] * rows, np.int16), np.arange(rows, dtype=np.int32), by_path, 0, rows
    )
    for column in ("planes", "features", "legal"):
        assert np.array_equal(getattr(by_path, column), getattr(by_play, column))
    assert by_path.facts["key"].tolist() == [moment.key for moment in moments]
    assert by_path.facts["player"].tolist() == [moment.to_move for moment in moments]
    assert [np.flatnonzero(legal).tolist() for legal in by_path.legal] == [
        moment.legal_moves() for moment in moments
    ]
    assert (by_path.facts["status"] != ONGOING).tolist() == [moment.is_over for moment in moments]
    assert (by_play.facts["status"] == ONGOING).all()
    if by_path.facts["status"][-1] == SCORED:
        assert by_path.values[-1, LEAD] == moments[-1].score()
        assert by_path.ownership[-1].tolist() == moments[-1].owners().tolist()


def test_moves_since_finds_the_way_forward_only(game):
    moments, moves = game
    assert moments[-1].moves_since(moments[1]) == moves[1:]
    assert moments[0].accepts(moves) and [move for _, move in moments[-1].moves] == moves
    assert moments[1].moves_since(moments[1]) == []
    assert moments[0].moves_since(moments[1]) is None
