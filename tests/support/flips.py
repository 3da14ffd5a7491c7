"""Flips, a whole game that the source has never heard of.

The players take turns to put a stone on an empty point of a 3x3 board, and the opposing stones
beside it change colour. When the board is full, the stones are counted.
"""

import hashlib
import json
from dataclasses import dataclass

import numpy as np

from kaname.errors import IllegalMoveError
from kaname.games.leaves import LEAD, LOSS, ONGOING, SCORE, SCORE_SQUARED, SCORED, WIN, Shape
from kaname.games.points import BLACK, EMPTY, WHITE, neighbours, parse_point, point_name
from kaname.variants import SavedGame, Variant

SIZE = 3
POINTS = SIZE * SIZE


@dataclass(frozen=True)
class FlipsPosition:
    """The rules, as `kaname.games.protocol.Game` asks for them."""

    cells: tuple = (EMPTY,) * POINTS
    moves: tuple = ()

    shape = Shape(SIZE, SIZE, planes=3, features=1, moves=POINTS + 1, game="flips")
    pass_move = POINTS  # legal only on a full board
    komi = 2.0

    @property
    def to_move(self):
        return BLACK if len(self.moves) % 2 == 0 else WHITE

    @property
    def is_over(self):
        return EMPTY not in self.cells

    @property
    def key(self):
        state = np.array([*self.cells, self.to_move], np.int8)
        return int.from_bytes(hashlib.blake2b(state, digest_size=8).digest())

    @property
    def stones(self):
        return self.owners().reshape(SIZE, SIZE)

    def initial(self):
        return FlipsPosition()

    def legal_moves(self):
        empty = [point for point, cell in enumerate(self.cells) if cell == EMPTY]
        return empty or [self.pass_move]

    def settled_moves(self):
        return []

    def play(self, move):
        if move not in self.legal_moves():
            raise IllegalMoveError(f"{self.move_name(move)} is illegal")
        cells = list(self.cells)
        if move != self.pass_move:
            cells[move] = self.to_move
            for point in neighbours(move, SIZE, SIZE):
                if cells[point] != EMPTY:
                    cells[point] = self.to_move
        return FlipsPosition(tuple(cells), (*self.moves, (self.to_move, move)))

    def after(self, moves):
        position = self
        for move in moves:
            position = position.play(move)
        return position

    def accepts(self, moves):
        try:
            self.after(moves)
        except IllegalMoveError:
            return False
        return True

    def moves_since(self, earlier):
        shared = len(earlier.moves)
        if self.moves[:shared] != earlier.moves:
            return None
        return [move for _, move in self.moves[shared:]]

    def score(self):
        return sum(self.cells) - self.komi

    def owners(self):
        return np.array(self.cells, np.int8)

    def move_name(self, move):
        return point_name(move, SIZE, SIZE)

    def parse_move(self, move):
        return parse_point(move, SIZE, SIZE)

    def describe(self, paths, lengths, leaves, start, stop):
        for row in range(start, stop):
            path = paths[row, : lengths[row]].tolist()
            position = self.after(path)
            # A finished game can still be analysed, so an empty path goes on.
            status = SCORED if path and position.is_over else ONGOING
            position._describe_row(leaves, row, status)

    def _describe_row(self, leaves, row, status):
        leaves.facts[row] = (self.key, 0, self.to_move, status, status == ONGOING, False)
        leaves.planes[row, :, 0] = 1  # on the board
        leaves.planes[row, :, 1] = self.owners() == self.to_move
        leaves.planes[row, :, 2] = self.owners() == -self.to_move
        leaves.features[row] = self.to_move
        leaves.legal[row] = False
        leaves.legal[row, self.legal_moves()] = True
        if status == SCORED:
            score = self.score()
            leaves.values[row] = 0
            leaves.values[row, WIN if score > 0 else LOSS] = 1
            leaves.values[row, [SCORE, LEAD]] = score
            leaves.values[row, SCORE_SQUARED] = score**2
            leaves.ownership[row] = self.owners()


class Flips(Variant):
    """All that a game must add to its rules."""

    name = "flips"
    title = "Flips"
    record_suffix = ".flips"

    def start(self, size=SIZE, komi=None, rules=""):
        return FlipsPosition()

    def write_record(self, game):
        moves = [move for _, move in game.position.moves]
        return json.dumps({"players": game.players, "result": game.result, "moves": moves})

    def read_record(self, data, name):
        stored = json.loads(data)
        position = FlipsPosition().after(stored["moves"])
        return SavedGame(position, stored["players"], stored["result"])
