import pickle
import random

import pytest
from sgfmill import boards

from kaname import BLACK, WHITE, IllegalMoveError, InvalidMoveError, KanameError, Position
from kaname.arena.gtp_client import GtpClient
from kaname.games.go.rules import RULE_SETS
from kaname.games.points import handicap_points

from support import drawn, names, played, program, random_game
from support.oracle import Oracle, as_dict


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("size", [(2, 2), (3, 2), (3, 3), (2, 7), (5, 4)])
def test_random_games_agree_with_the_oracle(rules, size):
    for seed in range(3):
        position, oracle = (
            Position(*size, rules=rules, komi=0.5),
            Oracle(*size, rules.ko, rules.suicide),
        )
        dice = random.Random(seed)
        for _ in range(120):
            legal = [index for index, point in enumerate(oracle.points) if oracle.is_legal(point)]
            assert position.legal_moves() == [*legal, position.pass_move]
            move = dice.choice(position.legal_moves())
            position = position.play(move)
            oracle.play([*oracle.points, None][move])
            assert as_dict(position) == oracle.board
            assert position.prisoners == oracle.prisoners
            expected = [
                len(oracle.liberties(oracle.board, p)) if p in oracle.board else 0
                for p in oracle.points
            ]
            assert position.liberties().tolist() == expected
            rest = (
                sum(oracle.board.values())
                if rules.scoring == "area"
                else oracle.prisoners[1] - oracle.prisoners[-1]
            )
            assert position.score(dead=[]) == oracle.territory() + rest - 0.5


@pytest.mark.parametrize("size", [9, 19])
def test_random_games_agree_with_sgfmill(size):
    game, board = (
        random_game(Position(size, rules="new-zealand", komi=0), size, 700),
        boards.Board(size),
    )
    for position in game[1:]:
        color, move = position.moves[-1]
        if move != position.pass_move:
            board.play(*divmod(move, size), "b" if color == BLACK else "w")
        assert as_dict(position) == {
            point: 1 if stone == "b" else -1 for stone, point in board.list_occupied_points()
        }
    assert sum(game[-1].prisoners.values()) > size
    assert game[-1].score(dead=[]) == board.area_score()


@pytest.mark.parametrize("rules", ["chinese", "tromp-taylor"])
def test_pass_alive_means_that_no_number_of_moves_captures(rules):
    verdicts = set()
    for seed in range(40):
        position = random_game(Position(4, 3, rules=rules), seed, 14 + seed % 12)[-1]
        oracle = Oracle(4, 3, suicide=position.rules.suicide, board=as_dict(position))
        for chain in position.chains():
            alive = position.pass_alive()[chain[0]] == position.stones.flat[chain[0]]
            assert alive != oracle.can_ever_capture(divmod(chain[0], 4)), str(position)
            verdicts.add(alive)
    assert verdicts == {True, False}


LADDER = """
    . . . . . . .
    . . X . . . .
    . X O . . . .
    . X . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
"""


def test_a_ladder_works_until_a_stone_stands_in_its_way():
    position = drawn(LADDER)
    assert names(position, position.laddered()) == {"C5"}
    assert position.edited({position.parse_move("F2"): WHITE}).laddered() == []
    assert position.edited({position.parse_move("F2"): BLACK}).laddered() != []


def test_each_illegal_move_says_which_rule_it_breaks():
    position = drawn(". X O .\nX O . O\n. X O .\n. . . .").play("C3")
    for move, reason in (("B3", "ko"), ("C3", "occupied"), ("A4", "suicide")):
        with pytest.raises(IllegalMoveError, match=f"White {move} .*{reason}"):
            position.play(move)
    assert played(position, "A1 D1 B3").prisoners == {BLACK: 1, WHITE: 1}


@pytest.mark.parametrize("move", ["I3", "A0", "A10", "K1", "", "D4x", -1, 82])
def test_what_names_no_point_is_invalid(move):
    with pytest.raises(InvalidMoveError):
        Position(9).play(move)


@pytest.mark.parametrize(
    "options", [{"width": 1}, {"width": 20}, {"komi": float("nan")}, {"rules": "chess"}]
)
def test_impossible_games_are_refused(options):
    with pytest.raises(KanameError):
        Position(**options)


@pytest.mark.parametrize(
    ("rules", "score"),
    [("japanese", 77.5), ("chinese", 77.5), ("aga", 78.5), ("new-zealand", 80.5)],
)
def test_handicap_compensation(rules, score):
    assert Position(9, rules=rules, komi=0.5, black=["C3", "G7", "C7"]).score() == score


def test_dead_stones_count_twice_under_territory_rules():
    diagram = ". . X O .\n" * 4 + "O . X O ."
    assert drawn(diagram, rules="japanese", komi=0).score(dead=["A1"]) == 10 + 1 - 5
    assert drawn(diagram, rules="chinese", komi=0).score(dead=["A1"]) == 15 - 10


def test_fixed_handicap_is_gnu_gos():
    with GtpClient([program("gnugo"), "--mode", "gtp"]) as gnugo:
        for size, stones in [
            (7, 4),
            (8, 3),
            *((size, count) for size in (9, 13, 19) for count in range(2, 10)),
        ]:
            gnugo.ask(f"boardsize {size}")
            gnugo.ask("clear_board")
            assert names(Position(size), handicap_points(stones, size, size)) == set(
                gnugo.ask(f"fixed_handicap {stones}").split()
            )


def test_changing_the_rules_brings_superko_history_along():
    for seed in range(10):
        strict = random_game(Position(2, 3, rules="aga"), seed, 30)[-1]
        loose = Position(2, 3, rules="japanese", komi=7.5).replay(strict.moves)[0]
        assert loose.with_rules("aga").key == strict.key


def test_a_pickled_position_plays_on_alike():
    position = random_game(Position(7), 1, 30)[-1]
    assert pickle.loads(pickle.dumps(position)).play("pass").key == position.play("pass").key
