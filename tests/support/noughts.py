"""Noughts and crosses."""

from dataclasses import dataclass

import numpy as np

from kaname.games.leaves import LOSS, ONGOING, SCORED, WIN, Shape
from kaname.games.points import BLACK, EMPTY, WHITE

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Noughts:
    """As much of a game as a search needs, small enough to solve. It has nothing of Go."""

    cells: tuple = (EMPTY,) * 9
    shape = Shape(width=3, height=3, planes=1, features=1, moves=9)

    @property
    def to_move(self):
        return BLACK if self.cells.count(BLACK) == self.cells.count(WHITE) else WHITE

    @property
    def key(self):
        # Python gives -1 and -2 the same hash, so the cells are made positive first.
        return hash(tuple(cell + 2 for cell in self.cells)) % 2**64

    @property
    def is_over(self):
        return self.score() != 0 or EMPTY not in self.cells

    def move_name(self, move):
        return str(move)

    def legal_moves(self):
        return [move for move, cell in enumerate(self.cells) if cell == EMPTY]

    def play(self, move):
        cells = list(self.cells)
        cells[move] = self.to_move
        return Noughts(tuple(cells))

    def accepts(self, moves):
        return len(set(moves)) == len(moves) and set(moves) <= set(self.legal_moves())

    def score(self):
        """The colour that has three in a row, or 0."""
        for first, second, third in LINES:
            if self.cells[first] == self.cells[second] == self.cells[third] != EMPTY:
                return self.cells[first]
        return 0

    def describe(self, paths, lengths, leaves, start, stop):
        for row in range(start, stop):
            game = self
            for move in paths[row, : lengths[row]].tolist():
                game = Noughts.play(game, move)
            status = SCORED if game.is_over else ONGOING
            leaves.facts[row] = (game.key, 0, game.to_move, status, status == ONGOING, False)
            leaves.legal[row] = np.array(game.cells) == EMPTY
            leaves.values[row] = 0
            leaves.values[row, WIN] = (1 + game.score()) / 2
            leaves.values[row, LOSS] = (1 - game.score()) / 2
