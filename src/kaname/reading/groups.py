"""Groups as players see them: chains that hang together and share a fate.

Chains hang together by a link whose gap (the dots) holds no living enemy stone,

    X .     X . X     X . .     X . . X
    . X               . . X

or by bordering the same small eye space. A diagonal needs only one of its two dots.

They share a fate if they fare alike in every future that is known. So stones that die in any of
those are never part of a living group, however they are linked to it.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from kaname.arrays import Array
from kaname.games.go import Position
from kaname.games.go.grid import Grid
from kaname.games.go.regions import connected_sets
from kaname.games.points import EMPTY
from kaname.lazy import cached_property
from kaname.reading.eye_spaces import LARGEST_EYE_SPACE
from kaname.reading.ownership import LIKELY, Status, chain_ownership, status_of

FEW_STONES = 3  # so many are "stones", and more are "a group"
_PARTED = 0.7  # of ownership, between chains that are not one group
_HIGHEST_EXTENSION = 4  # line. Further up, a two-space jump is too loose to be a link.

Step = tuple[int, int]  # rows down, columns right
_DIAGONALS: dict[Step, list[Step]] = {(1, 1): [(0, 1), (1, 0)], (1, -1): [(0, -1), (1, 0)]}
_JUMPS: dict[Step, list[Step]] = {
    (0, 2): [(0, 1)],
    (2, 0): [(1, 0)],
    (1, 2): [(0, 1), (1, 1)],
    (1, -2): [(0, -1), (1, -1)],
    (2, 1): [(1, 0), (1, 1)],
    (2, -1): [(1, 0), (1, -1)],
}
_EXTENSIONS: dict[Step, list[Step]] = {(0, 3): [(0, 1), (0, 2)], (3, 0): [(1, 0), (2, 0)]}


@dataclass(frozen=True)
class Group:
    """Chains of one colour. The first, which is usually the largest, decides its status."""

    color: int
    chains: list[list[int]]

    @property
    def stones(self) -> list[int]:
        """Those of all its chains, in the chains' order."""
        return [stone for chain in self.chains for stone in chain]

    def without(self, chains: list[list[int]]) -> "Group":
        """Its other chains."""
        return Group(self.color, [chain for chain in self.chains if chain not in chains])


class Prospects:
    """How a position's chains fare in some futures, each given as Black's ownership by point.

    With no future, nothing is known: every chain is unsettled, and links alone make groups.
    """

    def __init__(self, position: Position, *ownerships: Array) -> None:
        self._position = position
        futures = [chain_ownership(position, ownership) for ownership in ownerships]
        unknown = np.zeros(position.shape.points)
        self._by_stone: list[list[float]] = np.transpose(futures or [unknown]).tolist()

    def of(self, stone: int) -> list[float]:
        """Its chain's ownership in each future."""
        return self._by_stone[stone]

    def status(self, stone: int) -> Status:
        """Its chain's, by the ownership alone."""
        return status_of(*self.of(stone))

    def share_a_fate(self, stone: int, other: int) -> bool:
        """Do their chains fare alike in every future?"""
        return all(map(_are_alike, self.of(stone), self.of(other)))

    def groups(self, among: Iterable[list[int]] | None = None) -> list[Group]:
        """Of all the chains, or of those given. Each grows from its largest chain."""
        chains = self._position.chains() if among is None else among
        waiting = sorted(chains, key=len, reverse=True)
        groups = []
        while waiting:
            first = waiting[0][0]
            free = {chain[0] for chain in waiting[1:]}
            members = [first]
            for member in members:  # which grows as it is read
                linked = self._links[member] & free
                members += [other for other in linked if self.share_a_fate(first, other)]
                free -= linked
            color = int(self._position.stones.flat[first])
            groups.append(Group(color, [chain for chain in waiting if chain[0] in members]))
            waiting = [chain for chain in waiting if chain[0] not in members]
        return groups

    @cached_property
    def _links(self) -> dict[int, set[int]]:
        """The chains that each hangs together with, all by their first stones."""
        position = self._position
        living = position.stones.ravel()
        first_of = {}
        for chain in position.chains():
            first_of.update(dict.fromkeys(chain, chain[0]))
            if self.status(chain[0]) == "dead":
                living[chain] = EMPTY
        links = defaultdict(set)
        pairs = [(stone, link.end) for stone, link in _linked_stones(position, living)]
        for first, second in (*pairs, *_around_eyes(position, living)):
            links[first_of[first]].add(first_of[second])
            links[first_of[second]].add(first_of[first])
        return links


def find_groups(position: Position, *ownerships: Array) -> list[Group]:
    """Every stone's group, given Black's ownership in each future that is known."""
    return Prospects(position, *ownerships).groups()


def _are_alike(first: float, second: float) -> bool:
    is_either_settled = max(abs(first), abs(second)) > LIKELY
    lean_the_same_way = first * second > 0
    return abs(first - second) < _PARTED and (lean_the_same_way or not is_either_settled)


def gaps_of_links(position: Position, color: int) -> Iterator[int]:
    """The points between `color`'s stones that jumps and extensions pass over."""
    colors = position.stones.ravel()
    for stone, link in _linked_stones(position, colors):
        if colors[stone] == color and not link.is_diagonal:
            yield from link.gap


class _Link(NamedTuple):
    """From some point to a later one."""

    end: int
    gap: list[int]
    is_diagonal: bool


@functools.cache
def _links_by_point(width: int, height: int) -> list[list[_Link]]:
    """Those that fit on the board."""
    grid = Grid(width, height)
    by_point: list[list[_Link]] = [[] for _ in range(width * height)]
    for start, links in enumerate(by_point):
        row, column = divmod(start, width)
        for (down, right), gap in (_DIAGONALS | _JUMPS | _EXTENSIONS).items():
            if row + down >= height or not 0 <= column + right < width:
                continue
            end = start + down * width + right
            is_high = max(grid.line_of(start), grid.line_of(end)) > _HIGHEST_EXTENSION
            if is_high and (down, right) in _EXTENSIONS:
                continue
            points = [start + rows * width + columns for rows, columns in gap]
            links.append(_Link(end, points, (down, right) in _DIAGONALS))
    return by_point


def _linked_stones(position: Position, living: Array) -> Iterator[tuple[int, _Link]]:
    """Each stone, with each diagonal, jump or extension that joins it to a later one."""
    links = _links_by_point(position.width, position.height)
    colors = position.stones.ravel().tolist()
    blockers = living.tolist()
    for stone in np.flatnonzero(colors).tolist():
        color = colors[stone]
        for link in links[stone]:
            if colors[link.end] != color:
                continue
            blocked = [blockers[point] for point in link.gap].count(-color)
            if blocked == 0 or (link.is_diagonal and blocked == 1):
                yield stone, link


def _around_eyes(position: Position, living: Array) -> Iterator[tuple[int, int]]:
    """Pairs of stones that border a small space, which no living enemy stone does."""
    for space, border in connected_sets(living.reshape(position.height, position.width)):
        is_small_space = living[space[0]] == EMPTY and len(space) <= LARGEST_EYE_SPACE
        if is_small_space and len({living[stone] for stone in border}) == 1:
            yield from combinations(border, 2)
