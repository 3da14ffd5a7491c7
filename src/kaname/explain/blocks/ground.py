"""A Block Go board as sets of points, with no turn: either side can be asked what it could do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from kaname.games.blockgo import BlockPosition
from kaname.games.blockgo.pieces import COVERED, PASS, PIECES, POINTS, SIZE, STARS
from kaname.games.blockgo.position import piece_of
from kaname.games.points import BLACK, WHITE, neighbours

Points = frozenset[int]

_BOARD = frozenset(range(POINTS))
_NEIGHBOURS = [frozenset(neighbours(point, SIZE, SIZE)) for point in range(POINTS)]


def letter_of(move: int) -> str:
    """The piece that a move places, by the letter that it looks like."""
    return PIECES[piece_of(move)]


_LETTERS = [letter_of(move) for move in range(PASS)]


def beside(points: Iterable[int]) -> Points:
    """Every point that a line joins to one of these."""
    return frozenset().union(*(_NEIGHBOURS[point] for point in points))


def waves(start: Points, within: Points) -> Iterator[Points]:
    """The points of `start` that lie `within`, then those one step further, and so on."""
    wave = start & within
    while wave:
        yield wave
        within -= wave
        wave = beside(wave) & within


def spread(start: Points, within: Points) -> Points:
    """All that can be reached from `start` along lines, without leaving `within`."""
    return frozenset().union(*waves(start, within))


@dataclass(frozen=True)
class Ground:
    """Each side's stones, and the letters of the pieces that it holds."""

    stones: dict[int, Points]
    hands: dict[int, str]

    @staticmethod
    def of(position: BlockPosition) -> "Ground":
        """The position, whoever's turn it is."""
        stones = {}
        hands = {}
        for color in (BLACK, WHITE):
            stones[color] = frozenset(np.flatnonzero(position.stones == color).tolist())
            hands[color] = position.hand(color)
        return Ground(stones, hands)

    @property
    def empty(self) -> Points:
        """The points that no piece covers."""
        return _BOARD - self.stones[BLACK] - self.stones[WHITE]

    @property
    def free_stars(self) -> Points:
        """Where either side may start a wall."""
        return self.empty.intersection(STARS)

    def with_piece(self, color: int, move: int) -> "Ground":
        """After one of that side's `placements`."""
        stones = self.stones[color].union(COVERED[move])
        hand = self.hands[color].replace(_LETTERS[move], "", 1)
        return Ground(self.stones | {color: stones}, self.hands | {color: hand})

    def footholds(self, color: int) -> Points:
        """The points of which a side's next piece must cover one."""
        return self.free_stars | (beside(self.stones[color]) & self.empty)

    def placements(self, color: int) -> list[int]:
        """The moves that a side would have, if it were its turn."""
        empty = self.empty
        footholds = self.footholds(color)
        held = (move for move, letter in enumerate(_LETTERS) if letter in self.hands[color])
        fitting = (move for move in held if empty.issuperset(COVERED[move]))
        return [move for move in fitting if not footholds.isdisjoint(COVERED[move])]

    def land(self, color: int) -> Points:
        """The territory that the other side can never enter.

        The rules' count is no guide until the end: by it, the first piece owns the whole board.
        """
        gates = beside(self.stones[-color])
        if self.hands[-color]:
            gates |= self.free_stars
        return self.empty - spread(gates, self.empty)

    def walls(self, color: int) -> dict[int, Points]:
        """The new land of each of a side's placements that would make any, the most first."""
        land = self.land(color)
        gains = {}
        for move in self.placements(color):
            gain = self.with_piece(color, move).land(color) - land
            if gain:
                gains[move] = gain
        return dict(sorted(gains.items(), key=lambda wall: -len(wall[1])))

    def in_range(self, color: int) -> Points:
        """The points that a side's next piece could cover."""
        return frozenset().union(*(COVERED[move] for move in self.placements(color)))

    def nearer(self, color: int) -> Points:
        """The empty points that are fewer steps from this side's pieces than from the other's."""
        own = self._steps(color)
        other = self._steps(-color)
        return frozenset(point for point in own if own[point] < other.get(point, POINTS))

    def trapped(self, color: int) -> Points:
        """A side's stones that count as dead, and beside which it cannot place another piece."""
        own_room = _BOARD - self.stones[-color]
        other_room = _BOARD - self.stones[color]
        with_hope = spread(self.land(color) | self.in_range(color) | self.free_stars, own_room)
        captors = spread(self.land(-color), other_room) & self.stones[-color]
        return spread(beside(captors), own_room - with_hope) & self.stones[color]

    def _steps(self, color: int) -> dict[int, int]:
        steps: dict[int, int] = {}
        for count, wave in enumerate(waves(beside(self.stones[color]), self.empty)):
            steps |= dict.fromkeys(wave, count)
        return steps
