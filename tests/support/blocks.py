"""Games of Block Go."""

import random

import numpy as np

from kaname import BlockPosition


def points_of(position, color):
    return {tuple(point) for point in np.argwhere(position.stones == color).tolist()}


def random_game(seed):
    game, dice = [BlockPosition()], random.Random(seed)
    while not game[-1].is_over:
        game.append(game[-1].play(dice.choice(game[-1].legal_moves())))
    return game
