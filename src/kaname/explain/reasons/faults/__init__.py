"""Why the other move achieves little where it is: it fails, is not needed, or is small."""

from collections.abc import Callable, Iterator
from itertools import chain as one_after_another

from kaname.explain.reasons.faults import failing, small, turn
from kaname.explain.reasons.finding import Finding
from kaname.explain.reasons.steps import BESIDE
from kaname.explain.reasons.trial import Trial

Check = Callable[[Trial], Iterator[Finding]]


def find(trial: Trial, fight: Finding | None) -> Finding | None:
    """The first fault that holds. The story of a `fight` may have blamed the other move already."""
    effects = fight.effects if fight else []
    is_pass = trial.move == trial.position.pass_move
    is_blamed = any(effect.move == trial.other for effect in effects)
    if is_blamed or not trial.has_other or not (trial.is_no_worse or is_pass):
        return None
    at_stake = [stone for effect in effects for stone in effect.stones]
    is_same_fight = trial.is_same_fight or trial.position.is_near(at_stake, trial.other, BESIDE)
    checks: list[Check] = [failing.self_atari, failing.lost_ladder, failing.wrong_atari]
    checks += [small.too_low, failing.dead_stones, failing.heavy, failing.backfire]
    if is_same_fight:
        checks += _in_the_same_fight(trial, fight, at_stake)
    else:
        checks += _elsewhere(fight)
    fault = next(one_after_another.from_iterable(check(trial) for check in checks), None)
    if fault and fight and not is_same_fight:  # what happens to the stones is the lesson
        fault.points = min(fault.points, fight.points)
    return fault


def _in_the_same_fight(trial: Trial, fight: Finding | None, at_stake: list[int]) -> list[Check]:
    checks: list[Check] = []
    if set(at_stake).isdisjoint(failing.left_in_atari(trial)):  # or else the fight tells of them
        checks.append(failing.ignored_atari)
    if not fight:
        checks += [failing.wasted_cut, failing.bad_atari, turn.wrong_order, turn.bad_exchange]
        checks.append(failing.empty_triangle)
    return checks


def _elsewhere(fight: Finding | None) -> list[Check]:
    checks: list[Check] = [failing.punished, small.not_needed, failing.wasted_cut]
    checks += [small.small_stones, small.no_gain]
    if not fight:
        checks += [turn.bad_exchange, small.in_the_open, turn.needless_answer]
    return [*checks, small.all_settled]
