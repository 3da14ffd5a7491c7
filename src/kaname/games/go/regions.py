"""Counting a finished game, once it is known which stones are dead."""

import functools
from collections.abc import Iterator

import numpy as np

from kaname.arrays import Array
from kaname.games.points import EMPTY, neighbours


@functools.cache
def _neighbours_by_point(width: int, height: int) -> list[list[int]]:
    return [neighbours(point, width, height) for point in range(width * height)]


def connected_sets(grid: Array) -> Iterator[tuple[list[int], set[int]]]:
    """Each connected set of equal points in `grid` [height, width], and the points around it."""
    height, width = grid.shape
    values = grid.ravel().tolist()
    beside = _neighbours_by_point(width, height)
    is_seen = [False] * grid.size
    for origin, value in enumerate(values):
        if is_seen[origin]:
            continue
        is_seen[origin] = True
        members = [origin]
        border = set()
        for point in members:  # which grows as it is read
            for other in beside[point]:
                if values[other] != value:
                    border.add(other)
                elif not is_seen[other]:
                    is_seen[other] = True
                    members.append(other)
        yield sorted(members), border


def territory(stones: Array) -> Array:
    """[points]: the colour that alone borders each empty region, or EMPTY."""
    colors = stones.ravel()
    owners = np.zeros(stones.size, np.int8)
    for members, border in connected_sets(stones):
        if colors[members[0]] != EMPTY:
            continue
        colors_around = {int(colors[point]) for point in border}
        if len(colors_around) == 1:
            owners[members] = colors_around.pop()
    return owners
