"""A batch of positions on its way from a game, through an evaluator, to the search."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kaname.jit import Array

ONGOING = 0
SCORED = 1  # over, and the game itself has filled in the result
AGREED = 2  # over, but an evaluator must judge which stones are dead

# Columns of `Leaves.values`, all for Black. The last three are -1 where an evaluator has no such output.
WIN, LOSS, SCORE, SCORE_SQUARED, LEAD, TIME_LEFT, WIN_ERROR, SCORE_ERROR = range(8)
ROLLOUTS, ROLLOUT_SUM = (
    8,
    9,
)  # how many games were played out, and the sum of their results of 1, 0 or -1
VALUES = 10

FACTS = np.dtype(
    [
        ("key", np.uint64),  # equal for positions that may share an evaluation
        ("context", np.uint64),  # equal for the same local tactic anywhere in a search; 0 for none
        ("player", np.int8),
        ("status", np.int8),
        ("wanted", np.bool_),  # still needs an evaluation
        ("can_void", np.bool_),  # the rules allow a game with no result
    ],
    align=True,
)


class Layout(NamedTuple):
    """How a game's arrays turn with the board, and which points its moves cover. The last move is the pass."""

    places: Array  # [symmetries, points] int32: the point shown at each place
    moves: Array  # [symmetries, moves] int32: the move shown as each move
    features: Array  # [symmetries, features] int32
    cells: Array  # [moves, most cells] int32, filled up with the number of points
    forms: Array  # [moves] int32: which shape of piece


@dataclass(frozen=True)
class Shape:
    """The sizes that all positions in one batch share."""

    width: int
    height: int
    planes: int
    features: int
    moves: int
    game: str = "go"
    own_layout: Callable[[], Layout] | None = field(default=None, compare=False)

    @property
    def layout(self) -> Layout:
        return (
            self.own_layout()
            if self.own_layout
            else stone_layout(self.width, self.height, self.features)
        )

    @property
    def points(self) -> int:
        return self.width * self.height


class Leaves(NamedTuple):
    facts: Array  # [rows] FACTS
    planes: Array  # [rows, points, planes] uint8
    features: Array  # [rows, features] float32
    legal: Array  # [rows, moves] bool
    priors: Array  # [rows, moves] float32, 0 where illegal
    values: Array  # [rows, VALUES] float32
    ownership: Array  # [rows, points] float32, 1 for Black and -1 for White

    def rows(self, start: int, stop: int) -> "Leaves":
        """A view of some of the rows."""
        return Leaves(*(column[start:stop] for column in self))

    def shape(self, width: int, height: int) -> Shape:
        return Shape(
            width, height, self.planes.shape[2], self.features.shape[1], self.legal.shape[1]
        )


def new_leaves(shape: Shape, rows: int) -> Leaves:
    return Leaves(
        np.zeros(rows, FACTS),
        np.zeros((rows, shape.points, shape.planes), np.uint8),
        np.zeros((rows, shape.features), np.float32),
        np.zeros((rows, shape.moves), np.bool_),
        np.zeros((rows, shape.moves), np.float32),
        np.zeros((rows, VALUES), np.float32),
        np.zeros((rows, shape.points), np.float32),
    )


@functools.cache
def symmetries(width: int, height: int) -> Array:
    """[8 or 4, points]: the point shown at each place. Bit 0 flips rows, 1 flips columns, 2 transposes."""
    tables = []
    for symmetry in range(8 if width == height else 4):
        grid = np.arange(width * height, dtype=np.int32).reshape(height, width)
        grid = grid[:: -1 if symmetry & 1 else 1, :: -1 if symmetry & 2 else 1]
        tables.append((grid.T if symmetry & 4 else grid).ravel())
    return np.stack(tables)


@functools.cache
def stone_layout(width: int, height: int, features: int) -> Layout:
    """For a game in which a move is one point."""
    places, moves = symmetries(width, height), np.arange(width * height + 1, dtype=np.int32)
    with_pass = np.pad(places, ((0, 0), (0, 1)), constant_values=width * height)
    unchanged = np.tile(np.arange(features, dtype=np.int32), (len(places), 1))
    return Layout(places, with_pass, unchanged, moves[:, None].copy(), 0 * moves)
