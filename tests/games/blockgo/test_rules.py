"""Which placements are legal, against an oracle and counts made apart from the code."""

import itertools

import pytest

from kaname import BLACK, WHITE, BlockPosition, IllegalMoveError
from kaname.games.blockgo.pieces import COVERED, SIZE

from support import block_oracle as oracle
from support import played
from support.blocks import points_of, random_game

COVERS_NOTHING = frozenset()  # the pass


def oracles_placements(position, color, hand):
    return oracle.legal(points_of(position, color), points_of(position, -color), hand)


def points_covered(move):
    return frozenset(divmod(point, SIZE) for point in COVERED[move])


def test_the_first_two_moves_have_so_many_choices():
    start = BlockPosition()
    assert len(start.legal_moves()) == 308
    assert sum(len(start.play(move).legal_moves()) for move in start.legal_moves()) == 71_140


@pytest.mark.parametrize("seed", range(12))
def test_moves_and_hands_agree_with_the_oracle(seed):
    hands = {BLACK: list("IJLOSTZBB"), WHITE: list("IJLOSTZBB")}
    game = random_game(seed)
    for position, after in itertools.pairwise(game):
        color = position.to_move
        expected = oracles_placements(position, color, hands[color]) or {COVERS_NOTHING}
        assert {points_covered(move) for move in position.legal_moves()} == expected
        placed = frozenset(points_of(after, color) - points_of(position, color))
        if placed:
            hands[color].remove(oracle.PLACEMENTS[placed])
        assert after.hand(color) == "".join(hands[color])
    for color, hand in hands.items():
        assert not oracles_placements(game[-1], color, hand)


@pytest.mark.parametrize(
    ("before", "move", "why"),
    [
        ("", "A1", "must cover a star point or touch"),
        ("D4 K10", "E5", "must cover a star point or touch"),
        ("D4", "D4-D5-D6-D7", "D4 is occupied"),
        ("D4-D5-D6-D7 K10", "E4-F4-G4-H4", "the I piece is already used"),
        ("D4 K10 D5 K9", "D6", "both single stones are used"),
        ("", "pass", "may not pass"),
    ],
)
def test_an_illegal_placement_names_its_rule(before, move, why):
    position = played(BlockPosition(), before)
    with pytest.raises(IllegalMoveError, match=why):
        position.play(move)
