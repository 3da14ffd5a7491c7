"""Noughts and crosses."""

import functools
from dataclasses import dataclass

import numpy as np

from kaname.games import leaves as columns
from kaname.games.leaves import Shape

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Noughts:
    """A second game, small enough to solve: the search must know nothing of Go."""

    cells: tuple = (0,) * 9
    shape = Shape(3, 3, 1, 1, 9)
    to_move = property(lambda self: -1 if sum(self.cells) else 1)
    key = property(lambda self: hash(tuple(cell + 2 for cell in self.cells)) % 2**64)
    is_over = property(lambda self: bool(self.score()) or all(self.cells))
    move_name = staticmethod(str)

    def legal_moves(self):
        return [move for move, cell in enumerate(self.cells) if not cell]

    def play(self, move):
        return Noughts(
            tuple(self.to_move if index == move else cell for index, cell in enumerate(self.cells))
        )

    def score(self):
        return next(
            (
                self.cells[a]
                for a, b, c in LINES
                if self.cells[a] == self.cells[b] == self.cells[c] != 0
            ),
            0,
        )

    def describe(self, paths, lengths, leaves, start, stop):
        for row in range(start, stop):
            game = functools.reduce(Noughts.play, paths[row, : lengths[row]].tolist(), self)
            leaves.facts[row] = (
                game.key,
                0,
                game.to_move,
                columns.SCORED * game.is_over,
                not game.is_over,
                False,
            )
            leaves.legal[row], leaves.values[row] = np.array(game.cells) == 0, 0
            leaves.values[row, :2] = (1 + game.score()) / 2, (1 - game.score()) / 2
