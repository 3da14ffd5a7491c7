"""Placements, their names, and how they turn with the board."""

import numpy as np
import pytest

from kaname import BLACK, BlockPosition, InvalidMoveError
from kaname.games.blockgo.pieces import COVERED, PASS, POINTS
from kaname.games.blockgo.position import piece_of
from kaname.games.protocol import describe_all

from support import block_oracle as oracle
from support.blocks import random_game


def test_there_are_2685_placements():
    assert PASS == 2685
    assert len(oracle.PLACEMENTS) == 2685


def test_a_pass_has_no_piece():
    with pytest.raises(ValueError, match="no piece"):
        piece_of(PASS)


def test_77_placements_cover_the_centre():
    centre = POINTS // 2
    assert len([points for points in COVERED if centre in points]) == 77


def test_a_move_is_its_points_in_any_order():
    start = BlockPosition()
    assert start.move_name(start.parse_move("e5-D6-d4-D5")) == "D4-D5-D6-E5"


@pytest.mark.parametrize(
    "text", ["D4-D5", "D4-D4-D5-D6", "D4-D5-D6-E7", "D4-pass", "D4-", "O14", "A1-A2-A3-A4-A5"]
)
def test_points_that_make_no_piece_are_invalid(text):
    with pytest.raises(InvalidMoveError):
        BlockPosition().parse_move(text)


@pytest.mark.parametrize("symmetry", range(8))
def test_the_layout_turns_a_position_into_the_turned_game(symmetry):
    layout = BlockPosition.shape.layout
    position = random_game(seed=symmetry)[7]
    turned = BlockPosition()
    for _, move in position.moves:
        turned = turned.play(layout.moves[symmetry].tolist().index(move))
    ours = describe_all([position])
    theirs = describe_all([turned])
    assert np.array_equal(ours.planes[0, layout.places[symmetry]], theirs.planes[0])
    assert np.array_equal(ours.features[0, layout.features[symmetry]], theirs.features[0])
    assert np.array_equal(ours.legal[0, layout.moves[symmetry]], theirs.legal[0])


@pytest.mark.parametrize(
    ("move", "piece", "mirrored_move", "twin"),
    [("D4-D5-D6-C4", "J", "K4-K5-K6-L4", "L"), ("C4-D4-D5-E5", "S", "L4-K4-K5-J5", "Z")],
)
def test_a_mirror_swaps_j_with_l_and_s_with_z(move, piece, mirrored_move, twin):
    assert piece not in BlockPosition().play(move).hand(BLACK)
    assert twin not in BlockPosition().play(mirrored_move).hand(BLACK)
