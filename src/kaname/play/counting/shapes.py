"""Sets of points on a board: chains, their surroundings and their liberties."""

from collections.abc import Iterable

from kaname.games.go import Position
from kaname.games.points import EMPTY, neighbours

LARGEST_SINGLE_EYE = 6  # points; any larger space makes two


def around(position: Position, points: Iterable[int]) -> set[int]:
    """The points that touch these, and are not among them."""
    inside = set(points)
    touched = set()
    for point in inside:
        touched.update(neighbours(point, position.width, position.height))
    return touched - inside


def chain_at(position: Position, point: int) -> list[int]:
    """The stones solidly connected to the one at `point`. Empty if there is none."""
    for chain in position.chains():
        if point in chain:
            return chain
    return []


def liberties_of(position: Position, stones: Iterable[int]) -> set[int]:
    """The empty points that touch any of these stones."""
    colors = position.stones.ravel()
    return {point for point in around(position, stones) if colors[point] == EMPTY}


def has_killable_shape(position: Position, space: list[int]) -> bool:
    """Is there a vital point, on which an enemy stone leaves this space a single eye?

    It touches all the other points, or all but the far corner of a square of four.
    """
    if len(space) > LARGEST_SINGLE_EYE:
        return False
    for vital in space:
        touched = around(position, [vital]).intersection(space)
        rest = set(space) - touched - {vital}
        if not rest:
            return True
        if len(rest) == 1 and len(around(position, rest) & touched) > 1:
            return True
    return False
