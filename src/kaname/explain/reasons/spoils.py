"""What the move comes to: the stones that are the stronger or weaker for it, and the territory."""

import numpy as np

from kaname.arrays import Array
from kaname.explain.reasons.finding import Finding
from kaname.explain.reasons.futures import Future
from kaname.explain.reasons.stakes import Stake
from kaname.explain.reasons.steps import BESIDE
from kaname.explain.reasons.trial import Trial
from kaname.games.points import EMPTY
from kaname.words.reasons import Say

_REACH = 3  # lines from the move
# In ownership.
_HELD = 0.55
_LEAST_SHIFT = 0.25
_SETTLED = 0.7
_WEAK = 0.55
_CLEAR_SWING = 0.4
# Of the gain.
_LEAST_FOR_STONES = 1 / 3
_LEAST_FOR_TERRITORY = 1 / 3
_LEAST_POINTS = 1.2
_CORE = 8  # points, that give a stretch of territory its name


def say_strength(finding: Finding, stake: Stake) -> None:
    """Of stones that are in no danger either way."""
    is_weak = stake.is_group and stake.low < _WEAK
    if stake.is_ours:
        message = Say.SETTLES if is_weak and stake.high >= _SETTLED else Say.THAT_HELPS
    else:
        message = Say.KEEPS_WEAK if is_weak else Say.THAT_WEAKENS
    _, last = finding.said[-1]
    if message in (Say.SETTLES, Say.KEEPS_WEAK) or last.get("group") != stake.stones:
        finding.say(message, group=stake.stones)


def earned(trial: Trial, stakes: list[Stake], weak: Stake | None) -> list[Stake]:
    """The stakes that count and are the move's doing, after the `weak` one that it is for."""
    counting = [
        each
        for each in stakes
        if (each.is_group or each.swing >= _CLEAR_SWING)
        and each.points >= _LEAST_FOR_STONES * trial.gain
    ]
    candidates = [weak, *counting] if weak else counting
    return [each for each in candidates if not each.is_safe and each.credit]


def say_stones(finding: Finding, stakes: list[Stake]) -> None:
    """The first of each side's, of `stakes` that the move has earned."""
    ours = [each for each in stakes if each.is_ours][:1]
    theirs = [each for each in stakes if not each.is_ours][:1]
    finding.effects += filter(None, (each.credit for each in ours + theirs))
    if ours and theirs:
        finding.say(Say.TWO_JOBS, first=ours[0].stones, second=theirs[0].stones)
    elif stakes:
        say_strength(finding, stakes[0])


def say_territory(trial: Trial, finding: Finding, stones: list[int] | None = None) -> None:
    """The empty points by the move, or by the `stones`, that it wins, if they count."""
    position = trial.position
    is_near = position.zone_near([trial.move], _REACH) | position.zone_near(stones or [], BESIDE)
    is_won = is_near & (trial.colors == EMPTY) & (trial.outlook.shift >= _LEAST_SHIFT)
    is_made = is_won & _is_territory(trial.chosen, 1)
    is_denied = is_won & _is_territory(trial.rejected, -1)
    made, denied = (trial.outlook.shift[each].sum() for each in (is_made, is_denied))
    if max(made, denied) < max(_LEAST_POINTS, _LEAST_FOR_TERRITORY * trial.gain):
        return
    if made < denied / 2:
        finding.say(Say.DENIES, region=_stretch(trial, is_denied))
    elif trial.outlook.shift[is_made & is_denied].sum() >= made / 2:
        finding.say(Say.TAKES_OVER, region=_stretch(trial, is_made), opposing=-trial.mover)
    else:
        finding.say(Say.MAKES_TERRITORY, region=_stretch(trial, is_made))


def _is_territory(future: Future, sign: int) -> Array:
    """[points]: the mover's (1) or the opponent's (-1), and still so when the line ends."""
    ending = future.ending
    is_held = np.minimum(sign * future.ownership, sign * ending.ownership) >= _HELD
    return is_held & (ending.position.stones.ravel() == EMPTY)


def _stretch(trial: Trial, zone: Array) -> int | tuple[int, int]:
    """The ends of the weightiest points that lie together, or the point that they are around."""
    position = trial.position
    weights = zone * trial.outlook.shift
    heaviest = np.argsort(-weights, kind="stable")[:_CORE].tolist()
    core = [each for each in heaviest if weights[each] and position.is_near(heaviest[:1], each)]
    pairs = [(first, second) for first in core for second in core if first < second]
    if not pairs:
        return core[0]
    first, second = max(pairs, key=lambda pair: position.distance(pair[:1], pair[1]))
    return (first, second) if position.distance([first], second) > BESIDE else core[0]
