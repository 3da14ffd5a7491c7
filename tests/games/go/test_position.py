"""Making positions, and making others from them."""

import pickle

import pytest

from kaname import InvalidMoveError, KanameError, Position

from support import random_game


@pytest.mark.parametrize(
    "options", [{"width": 1}, {"width": 20}, {"komi": float("nan")}, {"rules": "chess"}]
)
def test_impossible_games_are_refused(options):
    with pytest.raises(KanameError):
        Position(**options)


@pytest.mark.parametrize("move", ["I3", "A0", "A10", "K1", "", "D4x", -1, 82])
def test_what_names_no_point_is_invalid(move):
    with pytest.raises(InvalidMoveError):
        Position(9).play(move)


def test_changing_the_rules_brings_superko_history_along():
    for seed in range(10):
        strict = random_game(Position(2, 3, rules="aga"), seed, length=30)[-1]
        loose, _ = Position(2, 3, rules="japanese", komi=7.5).replay(strict.moves)
        assert loose.with_rules("aga").key == strict.key


def test_a_pickled_position_plays_on_alike():
    position = random_game(Position(7), seed=1, length=30)[-1]
    restored = pickle.loads(pickle.dumps(position))
    assert restored.play("pass").key == position.play("pass").key
