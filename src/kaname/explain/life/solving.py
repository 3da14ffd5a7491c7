"""The answer to a problem that does not say what is at stake.

One reading finds the move that leaves the mover with most of the stones. A second, with the
opponent first, shows whose fate that move decides. A third reads that group alone, for the line
and for whether it is a ko. `solution` puts the result into words.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from kaname.engine import Engine, deadline_in
from kaname.errors import KanameError
from kaname.explain.life.attempts import Target, attempt
from kaname.explain.life.effort import scaled_visits
from kaname.explain.life.frame import Frame, window_of
from kaname.explain.life.reading import Fight, Reading
from kaname.explain.life.results import GroupStatus, Solution
from kaname.explain.life.solution import Finding, solution_of
from kaname.explain.life.status import group_statuses, stone_at
from kaname.explain.life.zones import group_region, outside_stones, problem_region, zone_of
from kaname.games.go import Position
from kaname.games.points import EMPTY
from kaname.jit import Array
from kaname.play.counting.impression import chain_health
from kaname.search.search import UNLIMITED

_VISITS = 1200  # of b10c128 on 19x19, for the first reading
_FIRST_LOOK = 4  # it stops after one part in so many, if its move is clear and does something
_CHECK_PART = 8  # each later reading has one part in so many
_SEARCH_TIME = 0.5  # of `seconds`, for the first reading

_LARGEST_PROBLEM = 260  # points in the window. Stones that are spread wider are a whole board.
_OUTSIDE_WEIGHT = 0.3  # of a surrounding stone, against an enclosed one
_STAKE = 2.0  # in all. Only some of the stones ever change hands, so it is more than 1.
_LEAST_SWING = 0.6  # of health, for a chain's fate to hang on the move


def solve(
    engine: Engine,
    position: Position,
    *,
    at: int | str | None = None,
    visits: int | None = None,
    seconds: float | None = None,
) -> Solution:
    """The move that kills, lives or captures for the player to move, whoever is ahead.

    On a whole board it takes up the largest unsettled group, or the group `at` a point. `visits`
    are for the main search, and the checks add up to as many again. By default the whole takes a
    few seconds, and without `seconds` the same call gives the same answer.
    Raises KanameError if the board is empty, or if there is no stone `at` the point.
    """
    check_problem(position, at)
    stop = deadline_in(math.inf if seconds is None else _SEARCH_TIME * seconds)
    group = _group_in_question(engine, position, at)
    frame = Frame(engine, position, is_cut=group is None)
    if visits is None:
        visits = UNLIMITED if seconds else scaled_visits(engine, frame.position, _VISITS)
    problem = _Problem(engine, frame, _fight_over(frame, group))
    return solution_of(frame, problem.answer(visits, stop))


def check_problem(position: Position, at: int | str | None) -> None:
    """Raises the KanameError that `solve` would, with no need of an engine."""
    if not position.stones.any():
        raise KanameError("there are no stones on the board, so there is nothing to solve")
    if at is not None:
        stone_at(position, at)


def _group_in_question(
    engine: Engine, position: Position, at: int | str | None
) -> GroupStatus | None:
    """None for a local problem, in which every stone may matter."""
    if at is not None:
        return group_statuses(engine, position, at=at, visits=1)[0]
    if position.stones[window_of(position)].size <= _LARGEST_PROBLEM:
        return None
    groups = group_statuses(engine, position)
    unsettled = [group for group in groups if group.status == "unsettled"]
    return min(unsettled, key=_lack_of_interest, default=None)


def _lack_of_interest(group: GroupStatus) -> float:
    """An open fight counts for half its stones."""
    return -len(group.stones) / 2 if group.weak else -len(group.stones)


def _fight_over(frame: Frame, group: GroupStatus | None) -> Fight:
    position = frame.position
    if group is None:
        region = frame.cut(problem_region(frame.original))
        weights = np.where(frame.cut(outside_stones(frame.original)), _OUTSIDE_WEIGHT, 1.0)
        weights[position.stones.ravel() == EMPTY] = 0
        stake = _STAKE * weights / weights.sum()
    else:
        stones = [position.parse_move(name) for name in group.stones]
        region = group_region(position, stones)
        stake = zone_of(position, stones) / len(stones)
    return Fight(
        position=position,
        region=region,
        stake=stake,
        first_moves=frame.first_moves(position.to_move, region),
        ko_master=-position.to_move,  # so that a clean solution is preferred
    )


@dataclass
class _Problem:
    """A fight in its frame, and the readings that answer it."""

    engine: Engine
    frame: Frame
    fight: Fight

    def answer(self, visits: int, stop: Callable[[], bool]) -> Finding:
        """The best clean move, or else the best that needs a ko."""
        reading = Reading(self.engine, self.fight)
        reading.deepen(max(visits // _FIRST_LOOK, 1), stop)
        budget = reading.visits if stop() else visits
        check_visits = max(budget // _CHECK_PART, 1)
        otherwise = self._if_opponent_starts(check_visits)
        finding = self._checked(reading, otherwise, check_visits)
        if stop() or (reading.has_clear_move and finding.is_clean_success):
            return finding

        reading.deepen(visits, stop)
        if reading.best().index != finding.move or not finding.is_success:
            finding = self._checked(reading, otherwise, check_visits)
        if finding.is_success or not reading.kos or stop():
            return finding

        mover = self.fight.position.to_move
        with_threats = Reading(self.engine, replace(self.fight, ko_master=mover))
        with_threats.deepen(max(visits // _FIRST_LOOK, 1), stop)
        by_ko = self._checked(with_threats, otherwise, check_visits)
        return by_ko if by_ko.is_success else finding

    def _if_opponent_starts(self, visits: int) -> Array:
        """[points]: Black's ownership."""
        opponent = -self.fight.position.to_move
        fight = replace(
            self.fight,
            position=self.fight.position.with_turn(opponent),
            first_moves=self.frame.first_moves(opponent, self.fight.region),
        )
        reading = Reading(self.engine, fight)
        reading.deepen(visits)
        return reading.ownership()

    def _checked(self, reading: Reading, otherwise: Array, visits: int) -> Finding:
        """What the reading's move does to the chain that gains most by it."""
        position = self.fight.position
        move = reading.best().index
        colors = position.stones.ravel()
        change = chain_health(position, reading.ownership()) - chain_health(position, otherwise)
        gain = position.to_move * colors * change
        chains = [chain for chain in position.chains() if gain[chain[0]] > _LEAST_SWING]
        chains.sort(key=lambda chain: -(gain * self.fight.stake)[chain].sum())
        if move == position.pass_move or not chains or not self.fight.stake[chains[0]].any():
            return Finding(move)
        at_stake = [stone for chain in chains for stone in chain]
        color = colors[at_stake[0]]
        target = Target(chains[0], [stone for stone in at_stake if colors[stone] == color])
        result = attempt(
            self.engine, self.frame, target, position.to_move, visits=visits, first_moves=[move]
        )
        return Finding(move, chains, result)
