"""What every Game must do for the search to be right. Add a new game to STARTS."""

import itertools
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
RANDOM_MOVES = 80  # after these, both sides pass if they may


@pytest.fixture(scope="module", params=list(itertools.product(STARTS, range(3))), ids=str)
def game(request):
    """The moments of a random game that has ended, and its moves."""
    name, seed = request.param
    dice = random.Random(seed)
    moments = [STARTS[name]()]
    moves = []
    while not moments[-1].is_over:
        legal = moments[-1].legal_moves()
        move = dice.choice(legal) if len(moves) < RANDOM_MOVES else legal[-1]
        moves.append(move)
        moments.append(moments[-1].play(move))
    return moments, moves


@pytest.fixture
def moments(game):
    return game[0]


@pytest.fixture
def moves(game):
    return game[1]


@pytest.fixture
def by_path(moments, moves):
    """A row for each moment, described as a path from the first."""
    rows = len(moments)
    leaves = new_leaves(moments[0].shape, rows)
    paths = np.array([moves] * rows, np.int16)
    lengths = np.arange(rows, dtype=np.int32)
    moments[0].describe(paths, lengths, leaves, 0, rows)
    return leaves


def test_exactly_the_legal_moves_can_be_played_and_nothing_changes(moments):
    for moment in moments[::7]:
        key = moment.key
        legal = moment.legal_moves()
        for move in range(moment.shape.moves):
            if move in legal:
                assert moment.play(move).key != key
            else:
                with pytest.raises(IllegalMoveError):
                    moment.play(move)
        assert moment.key == key
        assert moment.legal_moves() == legal


@pytest.mark.parametrize("name", STARTS)
def test_move_names_round_trip(name):
    start = STARTS[name]()
    for move in range(start.shape.moves):
        assert start.parse_move(start.move_name(move)) == move


@pytest.mark.parametrize("name", STARTS)
def test_nonsense_is_an_invalid_move(name):
    with pytest.raises(InvalidMoveError):
        STARTS[name]().parse_move("nonsense")


def test_a_path_gives_the_same_inputs_as_playing_it(moments, by_path):
    by_play = describe_all(moments)
    assert np.array_equal(by_path.planes, by_play.planes)
    assert np.array_equal(by_path.features, by_play.features)
    assert np.array_equal(by_path.legal, by_play.legal)


def test_a_path_gives_the_facts_of_the_position_at_its_end(moments, by_path):
    for moment, facts, legal in zip(moments, by_path.facts, by_path.legal, strict=True):
        assert int(facts["key"]) == moment.key
        assert facts["player"] == moment.to_move
        assert (facts["status"] != ONGOING) == moment.is_over
        assert np.flatnonzero(legal).tolist() == moment.legal_moves()


def test_a_scored_row_holds_the_count(moments, by_path):
    for row in np.flatnonzero(by_path.facts["status"] == SCORED):
        assert by_path.values[row, LEAD] == moments[row].score()
        assert by_path.ownership[row].tolist() == moments[row].owners().tolist()


def test_an_empty_path_is_ongoing_even_in_a_finished_game(moments):
    assert (describe_all(moments).facts["status"] == ONGOING).all()


def test_a_game_remembers_its_moves(moments, moves):
    assert [move for _, move in moments[-1].moves] == moves


def test_the_start_accepts_the_moves_of_a_game(moments, moves):
    assert moments[0].accepts(moves)


def test_moves_since_finds_the_way_forward_only(moments, moves):
    assert moments[-1].moves_since(moments[1]) == moves[1:]
    assert moments[1].moves_since(moments[1]) == []
    assert moments[0].moves_since(moments[1]) is None
