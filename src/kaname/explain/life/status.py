"""Which groups are alive, dead, unsettled or in seki.

The network glances at the board with each side to move. A group that it leaves in doubt is then
read twice: can the attacker kill it, moving first, and can its owner save it?
"""

from dataclasses import dataclass, replace

import numpy as np

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain.groups import Group, find_groups, group_name
from kaname.explain.life import wording
from kaname.explain.life.attempts import Attempt, Target, attempt
from kaname.explain.life.effort import scaled_visits
from kaname.explain.life.frame import Frame
from kaname.explain.life.proofs import Proof, Prover, ends_in_seki, stones_in_seki
from kaname.explain.life.results import LETTERS, GroupStatus, Status
from kaname.games.go import Position
from kaname.games.points import BLACK, EMPTY, WHITE
from kaname.jit import Array
from kaname.play.counting.impression import chain_health

# Visits of b10c128 on 19x19.
_ONE_GROUP_VISITS = 400  # for each reading
_BOARD_VISITS = 3000  # for all the readings together
_MOST_VISITS = 200  # for each of those

_GLANCES = (0, 3, 5, 6)  # symmetries
_SURE = 0.9  # the health, either way, from which a chain is not read
_PARTED_FATES = 0.8  # of health, between chains that are not one group after all


@dataclass(frozen=True)
class _Verdict:
    """A group's status, with the attempts that it rests on if it was read."""

    group: Group
    status: Status
    kill: Attempt | None = None
    save: Attempt | None = None
    is_ko: bool = False
    is_weak: bool = False


def group_statuses(
    engine: Engine, position: Position, *, at: int | str | None = None, visits: int | None = None
) -> list[GroupStatus]:
    """Every group's status, the largest first, or only that of the group `at` a point.

    It does not matter whose turn it is or who is ahead. `visits` are for each reading of each group
    in doubt; by default the whole takes a few seconds. The same call gives the same answer.
    Raises KanameError if there is no stone `at` the point.
    """
    point = None if at is None else stone_at(position, at)
    if not position.stones.any():
        return []
    survey = _Survey(engine, position)
    verdicts = survey.all_groups(visits) if point is None else [survey.group_at(point, visits)]
    groups = [verdict.group for verdict in verdicts]
    return [survey.report(verdict, groups) for verdict in verdicts]


def stone_at(position: Position, at: int | str) -> int:
    """The point's number. Raises KanameError unless it holds a stone."""
    point = position.parse_move(at)
    if point == position.pass_move or position.stones.flat[point] == EMPTY:
        raise KanameError(f"there is no stone at {position.move_name(point)}")
    return point


class _Survey:
    """One position, and what a glance at it has shown."""

    def __init__(self, engine: Engine, position: Position) -> None:
        self._engine = engine
        self._frame = Frame(engine, position, is_cut=False)
        self._position = self._frame.position
        turns = [self._position.with_turn(color) for color in (BLACK, WHITE)]
        glances = [engine.evaluate(turns, symmetry).ownership for symmetry in _GLANCES]
        by_turn = np.mean(glances, axis=0)
        self._ownership = by_turn.mean(axis=0)
        self._health_by_turn = np.array([self._health(ownership) for ownership in by_turn])
        self._groups = find_groups(self._position, self._ownership)
        self._prover = Prover(self._position, self._health(self._ownership))
        self._in_seki = set(stones_in_seki(self._position, self._ownership))

    def all_groups(self, visits: int | None) -> list[_Verdict]:
        """A chain that turns out not to share its group's fate gets a verdict of its own."""
        waiting = sorted(self._groups, key=lambda group: -len(group.stones))
        doubtful = [group for group in waiting if self._is_in_doubt(group.chains[0])]
        share = min(_BOARD_VISITS // max(2 * len(doubtful), 1), _MOST_VISITS)
        visits = visits or scaled_visits(self._engine, self._position, share)
        verdicts = []
        while waiting:
            group = waiting.pop(0)
            verdict = self._judged(group, visits)
            verdicts.append(verdict)
            parted = [chain for chain in group.chains if chain not in verdict.group.chains]
            if parted:
                waiting.append(Group(group.color, parted))
        return sorted(verdicts, key=lambda verdict: -len(verdict.group.stones))

    def group_at(self, point: int, visits: int | None) -> _Verdict:
        """It is read however sure the glance was, and the point's own chain decides."""
        group = next(group for group in self._groups if point in group.stones)
        chains = sorted(group.chains, key=lambda chain: point not in chain)
        visits = visits or scaled_visits(self._engine, self._position, _ONE_GROUP_VISITS)
        proof = self._prover.proof(point)
        return self._read(Group(group.color, chains), proof, visits)

    def report(self, verdict: _Verdict, groups: list[Group]) -> GroupStatus:
        """The verdict in names and words. Its name tells it from the other `groups`."""
        group = verdict.group
        found = GroupStatus(
            color=LETTERS[group.color],
            stones=self._frame.names(group.stones),
            status=verdict.status,
            ko=verdict.is_ko,
            kill=self._frame.names(verdict.kill.line) if verdict.kill else [],
            save=self._frame.names(verdict.save.line) if verdict.save else [],
            weak=verdict.is_weak,
            name=group_name(self._position, group, groups),
            summary="",
        )
        endings = wording.Endings(
            kills_by_ko=verdict.kill is not None and verdict.kill.is_ko,
            lives_by_ko=verdict.save is not None and verdict.save.is_ko,
            lives_in_seki=self._is_saved_in_seki(verdict),
        )
        return wording.with_summary(found, endings)

    def _health(self, ownership: Array) -> Array:
        return chain_health(self._position, ownership)

    def _is_in_doubt(self, chain: list[int]) -> bool:
        health = self._health_by_turn[:, chain[0]]
        return not (health.min() > _SURE or health.max() < -_SURE)

    def _judged(self, group: Group, visits: int) -> _Verdict:
        """By its first chain, which is read if the glance is unsure or the rules contradict it."""
        chain = group.chains[0]
        looks_alive = self._health_by_turn[0, chain[0]] > 0
        proof = self._prover.proof(chain[0])
        if proof is None:
            is_contradicted = False
        elif looks_alive:
            is_contradicted = proof.can_be_killed
        else:
            is_contradicted = proof.can_be_saved or proof.needs_ko
        if self._is_in_doubt(chain) or is_contradicted:
            return self._read(group, proof, visits)
        group = _sharing_fate(group, list(self._health_by_turn))
        return _Verdict(group, self._living_status(chain) if looks_alive else "dead")

    def _read(self, group: Group, proof: Proof | None, visits: int) -> _Verdict:
        target = Target(group.chains[0], group.stones)
        kill = attempt(self._engine, self._frame, target, -group.color, visits=visits)
        if not kill.works and kill.is_clear and not (proof and proof.can_be_killed):
            group = _sharing_fate(group, [self._health(kill.ownership)])
            return _Verdict(group, self._living_status(target.chain))
        save = attempt(self._engine, self._frame, target, group.color, visits=visits)
        group = _sharing_fate(group, [self._health(kill.ownership), self._health(save.ownership)])
        verdict = _proven(group, proof, kill, save) or _estimated(group, kill, save)
        if verdict.status == "alive":
            return replace(verdict, status=self._living_status(target.chain))
        return verdict

    def _living_status(self, chain: list[int]) -> Status:
        return "seki" if chain[0] in self._in_seki else "alive"

    def _is_saved_in_seki(self, verdict: _Verdict) -> bool:
        if verdict.save is None:
            return False
        start = self._position.with_turn(verdict.group.color)
        save = verdict.save
        return ends_in_seki(start, save.line, save.ownership, verdict.group.stones[0])


def _proven(group: Group, proof: Proof | None, kill: Attempt, save: Attempt) -> _Verdict | None:
    """The rules overrule the network, except about a ko that either side can start."""
    if proof is None:
        return None
    if not proof.can_be_killed:
        return None if kill.is_ko else _Verdict(group, "alive")
    if proof.can_be_saved:
        kill = replace(kill, is_ko=proof.needs_ko)
        is_ko = kill.is_ko or save.is_ko
        is_weak = not (kill.works and save.works)
        return _Verdict(group, "unsettled", kill, save, is_ko=is_ko, is_weak=is_weak)
    # In a bent four only the attacker can start the ko, and waits until there are no threats.
    can_start_ko = proof.needs_ko and save.works and save.line[0] in proof.points
    if can_start_ko:
        return _Verdict(group, "unsettled", kill, replace(save, is_ko=True), is_ko=True)
    return _Verdict(group, "dead", is_ko=proof.needs_ko)


def _estimated(group: Group, kill: Attempt, save: Attempt) -> _Verdict:
    """If both attempts fail, the one that came nearer decides."""
    if kill.works and save.works:
        is_weak = not (kill.is_clear and save.is_clear)
        is_ko = kill.is_ko or save.is_ko
        return _Verdict(group, "unsettled", kill, save, is_ko=is_ko, is_weak=is_weak)
    if save.value >= kill.value:
        return _Verdict(group, "alive", is_weak=not (kill.is_clear and save.works))
    return _Verdict(group, "dead", is_weak=not (save.is_clear and kill.works))


def _sharing_fate(group: Group, healths: list[Array]) -> Group:
    """The chains that fare like the first in each of the `healths` [points]."""
    by_point = np.transpose(healths)
    first = by_point[group.stones[0]]
    gaps = [np.abs(by_point[chain[0]] - first).max() for chain in group.chains]
    chains = [chain for chain, gap in zip(group.chains, gaps, strict=True) if gap < _PARTED_FATES]
    return Group(group.color, chains)
