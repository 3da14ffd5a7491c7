"""Counting a finished game, once it is known which stones are dead."""

from collections.abc import Iterator

import numpy as np

from kaname.games.points import BLACK, EMPTY, WHITE, neighbours
from kaname.jit import Array


def connected_sets(grid: Array) -> Iterator[tuple[list[int], set[int]]]:
    """Each connected set of equal points in `grid` [height, width], with the points that border it."""
    height, width = grid.shape
    flat, seen = grid.ravel().tolist(), set()
    for origin in range(grid.size):
        if origin in seen:
            continue
        seen.add(origin)
        members, border = [origin], set()
        for point in members:
            for other in neighbours(point, width, height):
                if flat[other] != flat[origin]:
                    border.add(other)
                elif other not in seen:
                    seen.add(other)
                    members.append(other)
        yield sorted(members), border


def territory(stones: Array) -> Array:
    """[points]: the colour that alone borders each empty region, or EMPTY."""
    flat, owners = stones.ravel(), np.zeros(stones.size, np.int8)
    for members, border in connected_sets(stones):
        if flat[members[0]] == EMPTY and (colors := {int(flat[point]) for point in border}) != {
            BLACK,
            WHITE,
        }:
            owners[members] = colors.pop() if colors else EMPTY
    return owners
