"""What the rules alone can add to a network's reading, by way of `kaname.play.counting`."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from kaname.games.go import Position
from kaname.games.points import BLACK, EMPTY, WHITE
from kaname.jit import Array
from kaname.play.counting.fights import Fight, Prey, small_fights
from kaname.play.counting.impression import given_up
from kaname.play.counting.reading import Allowance, Reader, TooDeep
from kaname.play.counting.seki import seki_stones
from kaname.play.counting.shapes import liberties_of

_NOBODYS = 0.6  # ownership, either way, below which a shared liberty may be a seki's
_SURELY_DEAD = -0.8
_LEAST_STONES = 4  # fewer may be a sacrifice, whose capture proves nothing


@dataclass(frozen=True)
class Proof:
    """An enclosed chain's fate when neither side has a ko threat.

    Attributes:
        can_be_killed: if the attacker moves first.
        can_be_saved: if its owner does.
        needs_ko: whether the kill would fail against an owner who had threats.
        points: where the fight is played.
    """

    can_be_killed: bool
    can_be_saved: bool
    needs_ko: bool
    points: list[int]


class Prover:
    """Reads out a position's small, enclosed groups. `health` [points] says which walls live."""

    def __init__(self, position: Position, health: Array) -> None:
        self._position = position
        self._fights = small_fights(position, health < _SURELY_DEAD)
        self._allowance = Allowance()

    def proof(self, stone: int) -> Proof | None:
        """None unless the stone is in the largest chain of a fight that can be read to its end."""
        for fight in self._fights:
            prey = fight.chains[0]
            if stone in prey.stones and len(prey.stones) >= _LEAST_STONES:
                with suppress(TooDeep):
                    return self._read(fight, prey)
        return None

    def _read(self, fight: Fight, prey: Prey) -> Proof:
        plain = Reader(self._position, fight, self._allowance)
        can_be_killed = plain.is_captured(prey, -fight.color)
        is_dead = can_be_killed and plain.is_captured(prey, fight.color)
        with_threats = Reader(self._position, fight, self._allowance, has_ko_threats=True)
        first = fight.color if is_dead else -fight.color
        return Proof(
            can_be_killed=can_be_killed,
            can_be_saved=not is_dead,
            needs_ko=can_be_killed and not with_threats.is_captured(prey, first),
            points=fight.points,
        )


def stones_in_seki(position: Position, ownership: Array) -> list[int]:
    """Those that `ownership` [points] leaves alive beside a liberty that neither side can fill."""
    cleared = position.lifted(given_up(position, ownership))
    stones = cleared.stones.ravel()
    blacks = liberties_of(cleared, np.flatnonzero(stones == BLACK).tolist())
    whites = liberties_of(cleared, np.flatnonzero(stones == WHITE).tolist())
    neutral = [point for point in blacks & whites if abs(ownership[point]) < _NOBODYS]
    owners = np.where(ownership > 0, BLACK, WHITE)
    owners[stones != EMPTY] = EMPTY
    owners[neutral] = EMPTY
    return seki_stones(cleared, owners)


def ends_in_seki(position: Position, line: list[int], ownership: Array, stone: int) -> bool:
    """Is the stone in seki once the line has been played?"""
    for move in line:
        position = position.play(move)
    return stone in stones_in_seki(position, ownership)
