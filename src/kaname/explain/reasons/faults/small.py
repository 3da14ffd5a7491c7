"""Moves that are not needed, or are small. Each check yields its fault, if that holds."""

from collections.abc import Iterator

import numpy as np

from kaname.explain.reasons.cuts import parted_by
from kaname.explain.reasons.faults.weighing import (
    CLEAR,
    LITTLE_WORTH,
    groups_beside,
    is_dead,
    is_settled,
    named,
    new_fault,
    worth_of_other,
)
from kaname.explain.reasons.finding import Claim, Finding
from kaname.explain.reasons.steps import BESIDE
from kaname.explain.reasons.trial import Trial
from kaname.reading.groups import FEW_STONES
from kaname.reading.ownership import LIKELY, SURE
from kaname.reading.tactics import tactical_facts
from kaname.words.principles import Principle
from kaname.words.reasons import Aim, But

_WON = 0.8  # the rise in a chain's ownership
_NOTICEABLE = 0.15
_MOST_BESIDES = 1.0  # points, on other stones
_MOST_FOR_SMALL = 9.0
_EARLY = 0.15  # of the board covered with stones
_NEARBY = 4  # lines
_HIGHEST_SIDE = 4  # line
_LARGEST_IN_DOUBT = 15  # stones. That more should live goes without saying.
_THICK = 6  # stones


def _is_early(trial: Trial) -> bool:
    return bool(np.count_nonzero(trial.colors) < _EARLY * len(trial.colors))


def too_low(trial: Trial) -> Iterator[Finding]:
    """The other move is on the first line in no fight, or early on the second."""
    position = trial.position
    line = position.line_of(trial.other)
    if trial.move != position.pass_move and position.line_of(trial.move) <= line:
        return
    is_alone = not position.chains_near(trial.other, BESIDE)
    is_in_no_fight = _is_early(trial) and not position.chains_near(trial.other, 1)
    if line == 1 and (is_alone or is_in_no_fight):
        yield new_fault(trial, "size", Principle.STAY_OFF_THE_EDGE).say(But.ON_THE_EDGE)
    elif line == 2 and _is_early(trial) and is_alone:
        yield new_fault(trial, "size", Principle.STAY_OFF_THE_EDGE).say(But.TOO_LOW)


def _won_by_other(trial: Trial) -> list[list[int]]:
    """The chains by the other move that it wins for the mover, if the opponent goes there."""
    gained = trial.rejected.ownership - (trial.swapped or trial.chosen).ownership
    near = trial.position.chains_near(trial.other, BESIDE)
    return [chain for chain in near if gained[chain].mean() > _WON]


def small_stones(trial: Trial) -> Iterator[Finding]:
    """All that the other move does is to save or win a few stones, which cut nothing."""
    facts = tactical_facts(trial.position, trial.other)[:1]
    in_atari = [fact.chains for fact in facts if fact.kind not in ("ko", "cut", "connection")]
    stones = named(trial, in_atari[0]) if in_atari else []
    if not 0 < len(stones) <= FEW_STONES or parted_by(trial.position, stones):
        return
    gained = trial.rejected.ownership - trial.chosen.ownership
    others = [
        each for each in trial.position.chains_near(trial.other, _NEARBY) if each[0] not in stones
    ]
    besides = sum(gained[chain].sum() for chain in others if gained[chain].mean() > _NOTICEABLE)
    if besides > _MOST_BESIDES or worth_of_other(trial) > _MOST_FOR_SMALL or not trial.is_better:
        return
    fault = new_fault(trial, "size", Principle.GIVE_UP_SMALL_STONES)
    yield fault.say(But.FEW_STONES, group=stones)


def not_needed(trial: Trial) -> Iterator[Finding]:
    """The stones beside the other move fare the same even if the opponent takes its point."""
    groups = groups_beside(trial, 1)
    if not groups or trial.chosen.ownership[trial.other] <= LIKELY or _won_by_other(trial):
        return
    future = trial.swapped or trial.chosen
    touched = trial.position.chains_near(trial.other, 1, -trial.mover)
    taken = [each for each in touched if not trial.rejected.position.stones.flat[each[0]]]
    for chains in [taken] if taken else [group.chains for group in groups]:
        stones = named(trial, chains)
        if trial.colors[stones[0]] != trial.mover and is_dead(stones, future):
            fault = new_fault(trial, "size", Principle.LEAVE_DEAD_STONES, future.local_line(stones))
            fault.claims.append(Claim("dies", future.moves, stones))
            fault.aim = Aim.CAPTURES if taken else Aim.WINS, {"group": stones}
            yield fault.say(But.CAUGHT_ALREADY, group=stones)
    ours = [named(trial, group.chains) for group in groups if group.color == trial.mover]
    is_a_fight = any(abs(trial.rejected.ownership_of(each)) < SURE for each in touched)
    if (
        is_a_fight
        or tactical_facts(trial.position, trial.other)
        or worth_of_other(trial) > _MOST_FOR_SMALL
    ):
        return
    if (
        ours
        and FEW_STONES < len(ours[0]) <= _LARGEST_IN_DOUBT
        and all(is_settled(each, future, 1) for each in ours)
    ):
        fault = new_fault(trial, "size", Principle.TRUST_LIVING_GROUPS, future.local_line(ours[0]))
        fault.claims.append(Claim("lives", future.moves, ours[0]))
        fault.aim = Aim.DEFENDS, {"group": ours[0]}
        yield fault.say(But.ALIVE_ALREADY, group=ours[0])


def no_gain(trial: Trial) -> Iterator[Finding]:
    """The other move is worth no more than a pass."""
    if abs(worth_of_other(trial)) <= LITTLE_WORTH:
        around = [trial.other, *trial.position.neighbours(trial.other)]
        is_own = trial.idle.ownership[around].min() > SURE
        principle = Principle.TRUST_LIVING_GROUPS if is_own else Principle.BIGGEST_FIRST
        yield new_fault(trial, "size", principle).say(But.OWN_TERRITORY if is_own else But.NO_GAIN)


def all_settled(trial: Trial) -> Iterator[Finding]:
    """The stones around the other move are safe, on both sides, whoever plays there."""
    chains = trial.position.chains_near(trial.other, BESIDE)
    futures = (trial.chosen, trial.rejected, trial.idle)
    are_safe = all(each.ownership_of(chain) >= SURE for chain in chains for each in futures)
    is_border = len({trial.colors[chain[0]] for chain in chains}) > 1
    if trial.is_better and is_border and are_safe and worth_of_other(trial) <= _MOST_FOR_SMALL:
        yield new_fault(trial, "size").say(But.ALL_SETTLED)


def in_the_open(trial: Trial) -> Iterator[Finding]:
    """The other move is in no fight: beside one strong wall, or in the centre too early."""
    position = trial.position
    near = groups_beside(trial, CLEAR)
    if not trial.is_better or position.chains_near(trial.other, 1):
        return
    if len(near) == 1 and len(near[0].stones) >= _THICK:
        stones = named(trial, near[0].chains)
        if trial.chosen.ownership_of(stones) >= SURE:
            fault = new_fault(trial, "framework", Principle.AWAY_FROM_STRENGTH)
            yield fault.say(But.NEAR_THICKNESS, first=stones)
    is_higher = position.line_of(trial.other) > _HIGHEST_SIDE >= position.line_of(trial.move)
    if not near and is_higher and _is_early(trial):
        yield new_fault(trial, "size", Principle.CORNERS_FIRST).say(But.IN_THE_CENTRE)
