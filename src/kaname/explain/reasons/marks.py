"""Which stones a reason shows as being at stake, and in what order."""

import math

import numpy as np

from kaname.explain.reasons.finding import Finding
from kaname.explain.reasons.trial import LOCAL, Trial

_ABOUT_NO_STONES = ("too low", "empty corner", "no gain")
_LEAST_SWING = 0.03  # in ownership, for a chain that the finding does not name
_MOST_OF_THE_FIGHT = 2  # such chains
_UNSETTLED = 0.7  # a fate nearer to 0 than this
# How teachers' marks go with each of these, fitted on the games that are not held out.
_FOR_MOVE = 0.5  # nearness, as the logarithm of the distance
_FOR_OTHER = 0.5
_FOR_NEARER = 0.5
_FOR_SWING = 1.7
_FOR_SIZE = 0.6
_FOR_OWN = 0.5
_FOR_DOUBT = 1.7


def stones_at_stake(trial: Trial, finding: Finding) -> list[int]:
    """The finding's weightiest chain, those most affected in the same fight, then its others."""
    if finding.kind in _ABOUT_NO_STONES:
        return []
    named = set(finding.stones)
    ranked = sorted(trial.chains, key=lambda chain: -_stake(trial, chain))
    own = [chain for chain in ranked if not named.isdisjoint(chain)]
    affected = [chain for chain in ranked if chain in own or _is_affected(trial, chain)]
    chains = own[:1] + affected[:_MOST_OF_THE_FIGHT] + own
    return list(dict.fromkeys(stone for chain in chains for stone in chain))


def _swing(trial: Trial, chain: list[int]) -> float:
    return abs(float(trial.outlook.shift[chain].mean()))


def _is_affected(trial: Trial, chain: list[int]) -> bool:
    is_near = any(trial.is_near(chain, move, LOCAL + 1) for move in (trial.move, trial.other))
    is_unsettled = abs(trial.fate(trial.rejected, chain)) < _UNSETTLED
    return is_near and (is_unsettled or _swing(trial, chain) >= _LEAST_SWING)


def _stake(trial: Trial, chain: list[int]) -> float:
    def remoteness(move: int) -> float:
        if move == trial.position.pass_move:
            return 0.0
        rows, columns = np.divmod([move, *chain], trial.position.width)
        return math.log(np.hypot(rows[1:] - rows[0], columns[1:] - columns[0]).min())

    from_move = remoteness(trial.move)
    from_other = remoteness(trial.other) if trial.has_other else from_move
    is_ours = trial.colors[chain[0]] == trial.mover
    terms = (
        -_FOR_MOVE * from_move,
        -_FOR_OTHER * from_other,
        -_FOR_NEARER * min(from_move, from_other),
        _FOR_SWING * math.sqrt(_swing(trial, chain)),
        _FOR_SIZE * math.log(len(chain)),
        _FOR_OWN if is_ours else 0.0,
        -_FOR_DOUBT * abs(trial.fate(trial.rejected, chain)),
    )
    return sum(terms)
