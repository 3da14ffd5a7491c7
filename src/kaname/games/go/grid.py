"""A board's geometry, whatever stones are on it: neighbours, distances, lines and regions."""

import functools
from collections.abc import Iterable, Sequence
from enum import Enum

import numpy as np

from kaname.arrays import Array
from kaname.games.points import check_size, neighbours

LOCAL = 3  # lines, within which two points are in the same fight
_FROM_A_PASS = 99  # lines to anything
_REGIONS_A_SIDE = 3
_CORNER = 6  # lines from two edges
_LEAST_BOARD_WITH_CORNERS = 11  # lines a side
_SIZES_KEPT = 16


class Region(Enum):
    """A ninth of the board. Its value is its row and column."""

    UPPER_LEFT = (0, 0)
    TOP = (0, 1)
    UPPER_RIGHT = (0, 2)
    LEFT = (1, 0)
    CENTRE = (1, 1)
    RIGHT = (1, 2)
    LOWER_LEFT = (2, 0)
    BOTTOM = (2, 1)
    LOWER_RIGHT = (2, 2)


class Grid:
    """The part of `Position` that knows only the board's size. Points and moves are indices.

    A distance is in lines, so that a diagonal step is one. A pass is far from everything.
    A zone is an array of bool with an entry for each point.
    """

    def __init__(self, width: int, height: int) -> None:
        check_size(width, height)
        self.width = width
        self.height = height

    @property
    def pass_move(self) -> int:
        """The index of the pass, which follows the last point."""
        return self.width * self.height

    # Neighbours and distances.

    def neighbours(self, point: int) -> list[int]:
        """The two to four points that a line joins to this one."""
        return neighbours(point, self.width, self.height)

    def around(self, points: Iterable[int]) -> set[int]:
        """The points that touch these, and are not among them."""
        inside = set(points)
        touched = set()
        for point in inside:
            touched.update(self.neighbours(point))
        return touched - inside

    def distance(self, points: Iterable[int], move: int) -> int:
        """From `move` to the nearest of `points`."""
        from_move = _distance_table(self.width, self.height)[move]
        return min(map(from_move.item, points), default=_FROM_A_PASS)

    def distances(self, points: Iterable[int]) -> Array:
        """[moves]: from each move to the nearest of `points`."""
        from_points = _distance_table(self.width, self.height)[list(points)]
        return from_points.min(axis=0, initial=_FROM_A_PASS).astype(int)

    def is_near(self, points: Iterable[int], move: int, lines: int = LOCAL) -> bool:
        """Is `move` within so many lines of one of `points`?"""
        return self.distance(points, move) <= lines

    def nearest_first(self, chains: Iterable[Sequence[int]], move: int) -> list[int]:
        """The points of `chains`, chain by chain, each from its point nearest to `move`."""
        away = self.distances([move]).tolist()
        ordered = [sorted(chain, key=away.__getitem__) for chain in chains]
        ordered.sort(key=lambda chain: (away[chain[0]], -len(chain)))
        return [point for chain in ordered for point in chain]

    # Where on the board.

    def line_of(self, point: int) -> int:
        """How high a point is: 1 on the edge."""
        return self.lines_of(point)[0]

    def lines_of(self, point: int) -> list[int]:
        """Its lines from the two nearest edges, the lower first: [3, 4] for a 3-4 point."""
        row, column = divmod(point, self.width)
        down = min(row, self.height - 1 - row)
        across = min(column, self.width - 1 - column)
        return sorted([1 + down, 1 + across])

    def is_in_a_corner(self, point: int) -> bool:
        """A small board has no corner that is apart from the rest."""
        is_large = min(self.width, self.height) >= _LEAST_BOARD_WITH_CORNERS
        return is_large and max(self.lines_of(point)) <= _CORNER

    def region_of(self, points: Sequence[int], weights: Array | None = None) -> Region:
        """Where the points' centre of gravity falls."""

        def third(lines: Array, size: int) -> int:
            centre = np.average(lines, weights=weights) + 0.5  # line n spans n to n + 1
            return int(_REGIONS_A_SIDE * centre / size)

        rows, columns = np.divmod(points, self.width)
        return Region((third(rows, self.height), third(columns, self.width)))

    # Zones.

    def zone_of(self, points: Iterable[int]) -> Array:
        """These points and no others."""
        zone = np.zeros(self.pass_move, np.bool_)
        zone[list(points)] = True
        return zone

    def zone_near(self, points: Iterable[int], lines: int) -> Array:
        """The points within so many lines of these."""
        return self.distances(points)[:-1] <= lines

    def widened(self, zone: Array, steps: int) -> Array:
        """With every point that is so many steps along the lines from it, and none diagonal."""
        grid = zone.reshape(self.height, self.width)
        for _ in range(steps):
            grid = _spread_sideways(grid) | _spread_sideways(grid.T).T
        return grid.ravel()


@functools.lru_cache(_SIZES_KEPT)
def _distance_table(width: int, height: int) -> Array:
    """[moves, moves]."""
    rows, columns = np.divmod(np.arange(width * height), width)
    down = np.abs(rows[:, None] - rows)
    across = np.abs(columns[:, None] - columns)
    return np.pad(np.maximum(down, across), (0, 1), constant_values=_FROM_A_PASS).astype(np.int16)


def _spread_sideways(grid: Array) -> Array:
    spread = grid.copy()
    spread[:, 1:] |= grid[:, :-1]
    spread[:, :-1] |= grid[:, 1:]
    return spread
