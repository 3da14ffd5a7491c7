"""Evaluators whose answers are known beforehand, and perfect play, to test the search against."""

import functools

import numpy as np

from kaname.games.leaves import LOSS, ROLLOUT_SUM, ROLLOUTS, WIN
from kaname.search.driver import Driver


class Ignorant:
    """Finds every move equally likely, every game even, and every point half Black's."""

    def batch(self, shape):
        return 4

    def evaluate(self, shape, leaves, rows, symmetry=None):
        wanted = np.flatnonzero(leaves.facts["wanted"][:rows])
        legal = leaves.legal[wanted]
        leaves.priors[wanted] = legal / legal.sum(1, keepdims=True)
        leaves.ownership[wanted] = 0.5


class Scripted:
    """For Noughts. Whatever follows a move in the first corner has `value`; all else is even.

    `priors` are those of the empty board, by move. Each evaluation reports `rollouts` games played
    out, whose results add up to `rollout_sum`.
    """

    def __init__(self, priors, value=0, rollouts=0, rollout_sum=0):
        self.priors = priors
        self.value = value
        self.rollouts = rollouts
        self.rollout_sum = rollout_sum

    def batch(self, shape):
        return 1

    def evaluate(self, shape, leaves, rows, symmetry=None):
        for row in np.flatnonzero(leaves.facts["wanted"][:rows]):
            legal = leaves.legal[row]
            is_empty_board = legal[: shape.points].all()
            if is_empty_board:
                leaves.priors[row] = [self.priors.get(move, 0) for move in range(shape.moves)]
            else:
                leaves.priors[row] = legal / legal.sum()
            value = 0 if legal[0] else self.value
            leaves.values[row, WIN] = (1 + value) / 2
            leaves.values[row, LOSS] = (1 - value) / 2
            leaves.values[row, ROLLOUTS] = self.rollouts
            leaves.values[row, ROLLOUT_SUM] = self.rollout_sum


def run(search, evaluator):
    """The search, after it has reached its goal on one thread."""
    Driver(evaluator, threads=1).run(search.game.shape, [search])
    return search


@functools.cache
def minimax(game):
    """Black's result with perfect play by both sides."""
    if game.is_over:
        return game.score()
    results = [minimax(game.play(move)) for move in game.legal_moves()]
    return max(results, key=lambda result: game.to_move * result)
