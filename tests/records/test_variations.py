"""Every position of a tree, and adding to one. sgfmill is the other opinion."""

import pytest
from sgfmill import boards
from sgfmill import sgf as sgfmill

from kaname import KanameError, parse
from kaname.records.sgf import serialise
from kaname.records.variations import AddedMove, places, position_at, with_additions

GAME = "(;SZ[5]XY[kept];B[ba]C[one];C[two](;W[aa];B[ab])(;W[bb]TR[ba](;B[cc])(;B[dd])))"


def rows_of(position):
    return ["".join(".XO"[color] for color in row) for row in position.stones.tolist()]


def sgfmill_ends(text):
    """The board at the end of each branch."""
    game = sgfmill.Sgf_game.from_string(text)
    size = game.get_size()
    ends = []
    waiting = [(game.get_root(), boards.Board(size))]
    while waiting:
        node, board = waiting.pop()
        board.apply_setup(*node.get_setup_stones())
        color, point = node.get_move()
        if point:
            board.play(*point, color)
        waiting += [(child, board.copy()) for child in node]
        if len(node) == 0:
            signs = {None: ".", "b": "X", "w": "O"}
            ends.append(["".join(signs[stone] for stone in row) for row in reversed(board.board)])
    return sorted(ends)


def added(text, moves=(), comments=None):
    moves = [AddedMove(*move) for move in moves]
    return serialise(with_additions(parse(text), moves, comments or {}))


def branches(node):
    """The moves of each branch, as sgfmill reads them."""
    color, point = node.get_raw_move()
    own = [f"{color.upper()}{point.decode()}"] if color else []
    return [own + rest for child in node for rest in branches(child)] or [own]


def branches_in(text):
    return [" ".join(moves) for moves in branches(sgfmill.Sgf_game.from_string(text).get_root())]


def test_the_main_line_is_numbered_first_and_a_node_with_no_move_has_no_number():
    assert [place.parent for place in places(parse(GAME))] == [None, 0, 1, 2, 1, 4, 4]


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        "(;SZ[5];B[ba];W[aa](;B[cc])(;B[ab];B[dd]))",  # a capture, and two moves in a row
        "(;SZ[5];B[aa](;W[bb])(;AE[aa]AW[cc];B[dd]))",  # a diagram
        "(;SZ[5](;AB[aa]AW[bb];B[cc])(;AB[ee];W[dd]))",  # two problems in one tree
        "(;SZ[5];B[aa](;AW[ee];W[bb])(;W[cc]))",  # a fork before a set-up
    ],
)
def test_each_branch_ends_on_the_same_board_as_in_sgfmill(text):
    found = list(places(parse(text)))
    parents = {place.parent for place in found}
    ends = [place for number, place in enumerate(found) if number not in parents]
    assert sorted(rows_of(place.position) for place in ends) == sgfmill_ends(text)


def test_a_variation_is_left_out_from_its_move_onto_a_stone_but_is_still_saved():
    text = "(;SZ[5];B[aa](;W[bb])(;W[cc];B[aa];W[dd]))"
    assert len(list(places(parse(text)))) == 4
    assert "Baa Wcc Baa Wdd" in branches_in(added(text, comments={1: "mine"}))


def test_after_a_diagram_it_is_the_turn_of_whoever_plays_next():
    assert position_at(parse("(;SZ[5];B[aa](;W[bb])(;AW[cc];B[dd]))"), 3).to_move == 1


def test_a_place_that_is_not_there_is_refused():
    with pytest.raises(KanameError, match="no such variation"):
        position_at(parse(GAME), 7)


def test_added_moves_follow_the_records_own_variations():
    text = added(GAME, [(7, 1, "E1"), (8, 7, "pass"), (9, 5, "A1")])
    assert branches_in(text) == ["Bba Waa Bab", "Bba Wbb Bcc Wae", "Bba Wbb Bdd", "Bba Wee B"]


def test_an_added_comment_follows_the_records_own_and_stays_text():
    root = sgfmill.Sgf_game.from_string(added(GAME, comments={1: "a ] b \\ (;B[aa])"})).get_root()
    assert root[0].get("C") == "one\n\na ] b \\ (;B[aa])"
    assert root.get_raw("XY") == b"kept"


def test_a_move_added_at_the_end_does_not_lengthen_the_game():
    text = added(GAME, [(7, 3, "E1")])
    assert len(parse(text).moves) == 3
    assert "Bba Waa Bab Wee" in branches_in(text)


def test_a_first_move_in_the_root_can_be_given_an_alternative():
    assert branches_in(added("(;SZ[5]B[aa];W[bb])", [(3, 0, "C3")])) == ["Baa Wbb", "Bcc"]


@pytest.mark.parametrize(
    ("moves", "comments", "complaint"),
    [
        ([(7, 99, "E1")], {}, "does not fit"),
        ([(2, 1, "E1")], {}, "does not fit"),
        ([(7, 1, "B5")], {}, "illegal"),
        ([], {99: "lost"}, "does not fit"),
    ],
)
def test_additions_that_do_not_fit_are_refused(moves, comments, complaint):
    with pytest.raises(KanameError, match=complaint):
        added(GAME, moves, comments)
