"""Captures, ko and suicide, against an oracle and sgfmill."""

import random

import pytest
from sgfmill import boards

from kaname import BLACK, WHITE, IllegalMoveError, Position
from kaname.games.go.rules import RULE_SETS

from support import drawn, played, random_game
from support.oracle import Oracle, as_dict

KOMI = 0.5
KO = """
    . X O .
    X O . O
    . X O .
    . . . .
"""


def assert_same_position(position, oracle):
    assert as_dict(position) == oracle.board
    assert position.prisoners == oracle.prisoners
    liberties = dict.fromkeys(oracle.points, 0)
    for stone in oracle.board:
        liberties[stone] = len(oracle.liberties(oracle.board, stone))
    assert position.liberties().tolist() == list(liberties.values())
    assert position.score(dead=[]) == oracle.margin(position.rules.scoring) - KOMI


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 2), (3, 3), (2, 7), (5, 4)])
def test_random_games_agree_with_the_oracle(rules, width, height):
    for seed in range(3):
        position = Position(width, height, rules=rules, komi=KOMI)
        oracle = Oracle(width, height, rules.ko, rules.suicide)
        dice = random.Random(seed)
        for _ in range(120):
            legal = [move for move, point in enumerate(oracle.points) if oracle.is_legal(point)]
            assert position.legal_moves() == [*legal, position.pass_move]
            move = dice.choice(position.legal_moves())
            position = position.play(move)
            oracle.play(None if move == position.pass_move else oracle.points[move])
            assert_same_position(position, oracle)


@pytest.mark.parametrize("size", [9, 19])
def test_random_games_agree_with_sgfmill(size):
    letters = {BLACK: "b", WHITE: "w"}
    game = random_game(Position(size, rules="new-zealand", komi=0), seed=size, length=700)
    board = boards.Board(size)
    for position in game[1:]:
        color, move = position.moves[-1]
        if move != position.pass_move:
            board.play(*divmod(move, size), letters[color])
        ours = {(letters[stone], point) for point, stone in as_dict(position).items()}
        assert ours == set(board.list_occupied_points())
    assert sum(game[-1].prisoners.values()) > size
    assert game[-1].score(dead=[]) == board.area_score()


@pytest.mark.parametrize(("move", "rule"), [("B3", "ko"), ("C3", "occupied"), ("A4", "suicide")])
def test_an_illegal_move_names_the_rule_that_it_breaks(move, rule):
    position = drawn(KO).play("C3")
    with pytest.raises(IllegalMoveError, match=f"White {move} .*{rule}"):
        position.play(move)


def test_a_ko_may_be_retaken_after_an_exchange_elsewhere():
    assert played(drawn(KO), "C3 A1 D1 B3").prisoners == {BLACK: 1, WHITE: 1}
