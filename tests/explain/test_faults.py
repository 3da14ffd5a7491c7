"""What is said of a move that fails or is not needed. Each diagram is the lower left of a board."""

from kaname import Position, explain_move
from kaname.explain.reasons.captures import races
from kaname.explain.reasons.futures import Lookahead
from kaname.explain.reasons.patterns import HEAD_OF_TWO, matched
from kaname.explain.reasons.steps import Step


def board(*rows, size=13):
    stones = {"X": [], "O": [], ".": []}
    for line, row in enumerate(reversed(rows), 1):
        for column, mark in zip("ABCDEFGHJ", row.split(), strict=False):
            stones[mark].append(f"{column}{line}")
    return Position(size, black=stones["X"], white=stones["O"], to_move="B", handicap=0)


def test_a_pass_that_was_played_is_named_as_the_fault(engine):
    position = Position(13)
    assert explain_move(engine, position, "K10", versus="pass").summary.startswith(
        "It is too early to pass: that gives White a free move."
    )
    assert "too early" not in explain_move(engine, position, "K10").summary


def test_a_liberty_in_a_race_is_counted(engine):
    position = board(
        ". . O O . X X . .",
        "O O O O O X X X X",
        ". O X X X O O O X",
        ". O . . X O . . X",
        ". O . . X O . . X",
    )
    move = position.parse_move("G2")
    race = next(races(Step(Lookahead(engine, position).played_on([move]), [move])))
    after = position.play(move)
    assert race.blanks["liberties"] == after.liberties()[position.parse_move("F2")] == 2
    assert set(race.blanks["rest"]) == set(position.chain_at(position.parse_move("E2")))


def test_stones_with_all_the_room_in_the_world_are_in_no_race(engine):
    position = board(". . . X O . .", ". . . X O . .", ". . . . . . .", ". . . . . . .")
    move = position.parse_move("E5")
    assert not list(races(Step(Lookahead(engine, position).played_on([move]), [move])))


def test_a_stone_that_is_not_worth_saving_is_said_to_be_given_up(engine):
    position = board(". . O O O", ". . . . .", ". . . X O", ". . O . O", ". . . . .", ". . . . .")
    summary = explain_move(engine, position, "K10", versus="C4").summary
    assert "But it is better to give that stone up" in summary


def test_a_cut_that_fails_is_refuted_by_the_move_that_connects(engine):
    position = board(". . . X X . .", ". O O . O O O", ". O . . O . O", ". O . . . . O")
    summary = explain_move(engine, position, "K10", versus="D3").summary
    assert "But it cuts nothing: White stays connected with D2." in summary


def test_a_connection_that_is_not_needed_is_shown_to_be_so(engine):
    position = board(". . . O O . .", ". X X . X X X", ". X . . X . X", ". X . . . . X")
    summary = explain_move(engine, position, "K10", versus="D3").summary
    assert "But they cannot be cut: if White plays there, D2 is the answer." in summary


def test_there_is_no_head_to_hit_where_the_stones_have_support_beyond_it():
    rows = [". . . . .", ". . O X .", ". . O X .", ". . . . .", ". . . . ."]
    bare = board(*rows)
    assert matched(bare, bare.parse_move("C5"), HEAD_OF_TWO, "O")
    supported = board(". O . . .", *rows[1:])
    assert not matched(supported, supported.parse_move("C5"), HEAD_OF_TWO, "O")
