"""From every stone's relevance to the few that are worth showing."""

from dataclasses import dataclass

import numpy as np

from kaname.explain.relevance import KEY_CHAINS, Removals
from kaname.jit import Array

_LEAST_SHARE = 0.1  # of the move's probability, for a chain to stand out from the noise
_LEAST_OF_STRONGEST = 0.45
_LEAST_FULL_HEAT = 2 * _LEAST_SHARE  # so that a board of weak effects is not drawn as strong ones
_MOST_OTHER_STONES = 8
_LEAST_PROBABILITY = 1e-12


@dataclass(frozen=True)
class Highlights:
    """The key chains are indices into `Removals.chains`, the strongest first."""

    supporting: list[int]
    opposing: list[int]
    heat: dict[int, float]  # by point, -1 to 1


def choose_highlights(removals: Removals, move: int, scores: Array) -> Highlights:
    """What to show for `move`, given each chain's key score."""
    shares = _shares(scores, float(removals.before[move]))
    supporting = _standing_out(shares)
    opposing = _standing_out(-shares)
    key_stones: dict[int, float] = {}
    for index in supporting + opposing:
        key_stones |= dict.fromkeys(removals.chains[index], float(shares[index]))
    return Highlights(supporting, opposing, _heat(removals, move, key_stones))


def _shares(relevance: Array, probability: float) -> Array:
    """Each change as a share of the larger probability: -1 to 1, however likely the move is."""
    larger = np.maximum(probability, probability - relevance)
    return relevance / np.maximum(larger, _LEAST_PROBABILITY)


def _standing_out(shares: Array) -> list[int]:
    least = max(_LEAST_SHARE, _LEAST_OF_STRONGEST * shares.max(initial=0))
    strongest = np.argsort(-shares, kind="stable")[:KEY_CHAINS].tolist()
    return [index for index in strongest if shares[index] >= least]


def _heat(removals: Removals, move: int, key_stones: dict[int, float]) -> dict[int, float]:
    """The key chains whole, and any other stone that stands out."""
    by_stone, _ = removals.relevance(move, "specific")
    own_shares = _shares(by_stone, float(removals.before[move])).tolist()
    shares = dict(zip(removals.stones, own_shares, strict=True)) | key_stones
    strongest = max(map(abs, shares.values()), default=0.0)
    full_heat = max(strongest, _LEAST_FULL_HEAT)

    shown = [point for point in shares if abs(shares[point]) >= _LEAST_OF_STRONGEST * full_heat]
    others = [point for point in shown if point not in key_stones]
    # Almost any removal can sink an unlikely move. Where many stones seem to stand out, none does.
    if len(others) > _MOST_OTHER_STONES:
        shown = [point for point in shown if point in key_stones]
    return {point: shares[point] / full_heat for point in shown}
