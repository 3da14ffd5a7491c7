"""The usual moves in a corner and along a side, known by their places."""

from itertools import pairwise

import numpy as np

from kaname.explain.reasons.steps import BESIDE, Means
from kaname.games.go import Position
from kaname.words.reasons import How

_REACH = 4  # lines from the move
_SIDE_LINES = (3, 4)
_LONGEST_EXTENSION = 6  # lines
_CORNER = 5  # lines from two edges
_SIDE_DEPTH = 5  # lines, in which a stone closes a gap
_LEAST_GAP = 5  # lines


def opening_move(start: Position, position: Position, move: int) -> Means | None:
    """One of the usual moves in a corner, or along a side."""
    if position.line_of(move) > max(_SIDE_LINES) + 1 or position.line_of(move) == 1:
        return None
    near = start.nearest_first(start.chains_near(move, _LONGEST_EXTENSION), move)
    local = [stone for stone in near if start.is_near([stone], move, _REACH - 1)]
    is_own = bool(near) and start.stones.flat[near[0]] == position.to_move
    if position.is_in_a_corner(move):
        is_corner_point = (
            position.line_of(move) in _SIDE_LINES and position.lines_of(move)[1] <= _CORNER
        )
        around = [stone for chain in position.chains_near(move, _REACH) for stone in chain]
        is_empty = all(position.lines_of(stone)[1] > _CORNER for stone in around)
        if is_corner_point and is_empty and not position.chains_near(move, BESIDE):
            return Means(How.EMPTY_CORNER, theme="size")
        is_lone_stone = len(local) == 1 and position.lines_of(local[0])[1] <= _CORNER
        if is_lone_stone and is_own and position.lines_of(move) != [3, 3]:
            return Means(How.ENCLOSES, {"group": local}, terms=("enclosure",))
        is_apart = position.distance(local, move) > 1 and position.line_of(move) in _SIDE_LINES
        if is_lone_stone and is_apart and not is_own:
            return Means(How.APPROACHES, {"group": local}, terms=("approach",))
        is_under = bool(near) and not is_own and position.lines_of(near[0]) == [4, 4]
        if is_under and position.lines_of(move) == [3, 3]:
            return Means(How.TAKES_CORNER, {"group": near[:1]}, terms=("3-3 invasion",))
    if pincered := _pincered(start, position, move):
        return Means(How.PINCERS, {"group": pincered}, terms=("pincer",))
    if is_own and _is_along_the_side(position, near[0], move):
        return Means(How.EXTENDS, {"group": near[:1]}, terms=("extension",))
    return None


def _is_along_the_side(position: Position, stone: int, move: int, least: int = 3) -> bool:
    """At `least` so many lines apart."""
    rows, columns = np.divmod([move, stone], position.width)
    sideways, along = sorted([abs(rows[0] - rows[1]), abs(columns[0] - columns[1])])
    rise = abs(position.line_of(move) - position.line_of(stone))
    are_on_side_lines = all(position.line_of(each) in _SIDE_LINES for each in (move, stone))
    return bool(are_on_side_lines and sideways == rise and along >= least)


def _pincered(start: Position, position: Position, move: int) -> list[int]:
    """A lone stone along the side, which has approached one of the mover's on its far side."""
    color = position.to_move
    near = start.chains_near(move, _REACH, -color)
    if len(near) != 1 or len(near[0]) != 1 or start.lines_of(near[0][0])[1] <= _CORNER:
        return []
    (stone,) = near[0]
    behind = [each for chain in start.chains_near(stone, BESIDE, color) for each in chain]
    is_between = behind and start.distance(behind, move) > start.distance([stone], move)
    return [stone] if is_between and _is_along_the_side(position, stone, move, BESIDE) else []


def is_in_widest_gap(position: Position, move: int) -> bool:
    """Is the move on a side, in a stretch with no stones that is longer than any other?"""
    marked = position.stones.astype(bool).astype(int)
    is_move = position.zone_of([move]).reshape(marked.shape)
    own = 0
    others = [_LEAST_GAP - 1]
    for turn in range(4):
        side = np.rot90(marked, turn)[:_SIDE_DEPTH]
        _, columns = np.nonzero(np.rot90(is_move, turn)[: max(_SIDE_LINES)])
        posts = [-1, *np.flatnonzero(side.any(axis=0)).tolist(), side.shape[1]]
        for left, right in pairwise(posts):
            if any(left < column < right for column in columns):
                own = max(own, right - left - 1)
            else:
                others.append(right - left - 1)
    return own > max(others)
