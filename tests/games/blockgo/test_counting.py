"""Territory and dead stones, against the paper and an oracle."""

import numpy as np

from kaname import BLACK, WHITE
from kaname.games.blockgo.pieces import POINTS

from support import block_oracle as oracle
from support.blocks import laid_out, points_of, random_game

# From Yen et al., "Deep Learning and Block Go" (2017).
PUBLISHED = """
    .............
    .............
    .............
    ..bb.bbbbb...
    bbbbbrb.bbb..
    .br.brbbb.bbb
    bbrrrrbb..rrr
    .bbr.r.r.rr..
    rrrrrrrrrr...
    .r.r..r.rr...
    .............
    .............
    .............
"""
BLUE_SHUT_IN_A_CORNER = """
    ..r..........
    .br..........
    rrr..........
"""


def scattered_stones(dice):
    return laid_out("".join(dice.choice(list("rb."), POINTS, p=[0.3, 0.3, 0.4])))


def test_the_published_final_position_has_the_published_count():
    position = laid_out(PUBLISHED)
    assert position.points(BLACK) == 53
    assert position.points(WHITE) == 49 + 3.5
    assert position.score() == 0.5


def test_a_stone_without_territory_is_dead_beside_stones_with_some():
    assert laid_out(BLUE_SHUT_IN_A_CORNER).score() == (169 - 5) + 1 - 3.5


def test_no_stone_is_dead_while_nobody_has_territory():
    opposite_corners = laid_out("r" + "." * (POINTS - 2) + "b")
    assert opposite_corners.score() == -3.5


def test_scores_agree_with_the_oracle():
    dice = np.random.default_rng(0)
    positions = [random_game(seed)[-1] for seed in range(60)]
    positions += [scattered_stones(dice) for _ in range(40)]
    with_dead_stones = 0
    for position in positions:
        red = points_of(position, BLACK)
        blue = points_of(position, WHITE)
        assert position.score() == oracle.margin(red, blue)
        assert position.score() == position.points(BLACK) - position.points(WHITE)
        if oracle.dead(red, blue):
            with_dead_stones += 1
    assert with_dead_stones > 10
