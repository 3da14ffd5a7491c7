"""Games of Block Go."""

import random

import numpy as np

from kaname import BlockPosition
from kaname.games.blockgo.bits import WORD_BITS, bit_of
from kaname.games.blockgo.state import BLUE, RED

_SIDE_OF_MARK = {"r": RED, "b": BLUE}


def points_of(position, color):
    """The colour's stones, as a set of (row, column)."""
    return {tuple(point) for point in np.argwhere(position.stones == color).tolist()}


def random_game(seed):
    """Every position of a game, from the empty board to the end."""
    dice = random.Random(seed)
    game = [BlockPosition()]
    while not game[-1].is_over:
        game.append(game[-1].play(dice.choice(game[-1].legal_moves())))
    return game


def laid_out(diagram):
    """Stones that no pieces need account for: r is Red and b is Blue. Missing rows are empty."""
    position = BlockPosition()
    for point, mark in enumerate("".join(diagram.split())):
        if mark in _SIDE_OF_MARK:
            word, bit = divmod(bit_of(point), WORD_BITS)
            position._state["stones"][_SIDE_OF_MARK[mark], word] |= np.uint64(1 << bit)
    return position
