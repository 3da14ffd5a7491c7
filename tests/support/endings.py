"""Finished 9x9 boards with a seki or a bent four. X and O live, and x and o are dead."""

import numpy as np

from support import drawn

# It looks like a seki, but a fifth black stone makes a shape that kills.
BULKY_FIVE = """
    . X X . o X . . .
    o X X o o X . . .
    o o o o X X . X .
    X X X X X . . . .
    X X X X X X X X X
    O O O O O O O O O
    . . . . . . . . .
    . O . . O . . O .
    . . . . . . . . .
"""
# Two chains, each cut off, share their last two liberties.
SEKI_WITHOUT_EYES = """
    . O X . O X . . .
    O O X . O X . X .
    . O X X O X . . .
    O O O O X X . X .
    . . . O X . . . .
    . O . O X . X . .
    . . . O X . . . .
    . O . O X . X . .
    . . . O X . . . .
"""
# If White takes the three stones, it is by way of self-atari. If Black adds one, White lives.
SEKI_OF_THREE_IN_A_ROW = """
    X O . X X X . O X
    X O O O O O O O X
    X X X X X X X X X
    . . . . . . . . .
    . X . . X . . X .
    X X X X X X X X X
    O O O O O O O O O
    . . . O . . O . .
    . . . . . . . . .
"""
SEKI_WITH_AN_EYE_EACH = """
    . X . O . O X . .
    X X O O O O X . .
    O O X X X X X . .
    . O O O X . . X .
    . . . O X . . . .
    . O . O X . X . .
    . . . O X . . . .
    . O . O X . X . .
    . . . O X . . . .
"""
SEKI_WITH_DEAD_STONES_IN_ITS_EYES = """
    o . X . O . x O X
    X X X X O O O O X
    O O O O X X X X X
    . . . O X . . . .
    . O . O X . X . .
    . . . O X . . . .
    . O . O X . X . .
    . . . O X . . . .
    . . . O X . . . .
"""
BENT_FOUR = """
    X X . o X . . . .
    X o o o X . . X .
    . o X X X . . . .
    o o X . . . X . .
    X X X X X X X X X
    O O O O O O O O O
    . . . . . . . . .
    . O . . O . . O .
    . . . . . . . . .
"""
BENT_FOUR_WITH_OUTSIDE_LIBERTIES = """
    X X X . o . X . .
    . o o o o . X . .
    o o X X X X X . .
    X X X . . . . X .
    X X X X X X X X X
    O O O O O O O O O
    . . . . . . . . .
    . O . . O . . O .
    . . . . . . . . .
"""
# The seki at the bottom gives White a ko threat that Black cannot remove.
BENT_FOUR_AND_A_SEKI = """
    X X X . o X . X .
    . o o o o X X X X
    o o X X X X . X .
    X X X X X X X X X
    O O O O O O O O O
    O . O . O . O . O
    O O O O O O O O O
    O X X X X X X X O
    O X . O O O . X O
"""

# Each corner once, and each colour twice: (quarter turns, whether the colours are swapped).
VIEWS = [(0, False), (1, True), (2, False), (3, True)]


def ending(diagram, view=VIEWS[0], **options):
    """The position after two passes, turned as `view` says, and its dead stones."""
    turns, is_swapped = view
    if is_swapped:
        diagram = diagram.translate(str.maketrans("XOxo", "OXox"))
    grid = np.rot90([row.split() for row in diagram.strip().splitlines()], turns)
    position = drawn("\n".join(" ".join(row) for row in grid).upper(), **options)
    dead = np.flatnonzero(np.char.islower(grid)).tolist()
    return position.play("pass").play("pass"), dead
