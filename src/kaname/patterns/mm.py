"""Coulom's minorization-maximization: a move is a team of features, and its strength is the product of their gammas."""

from collections.abc import Sequence

import numpy as np

from kaname.jit import Array, helper, long_kernel

RIVALS = 31  # a fit against this many legal moves, drawn evenly, tends to the same gammas as one against all
NO_FEATURE, NO_TEAM = 0, -1


@helper
def next_random(seed: Array) -> float:
    """From 0 to 1. `seed` is [1] uint64."""
    seed[0] = seed[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.float64(seed[0] >> np.uint64(11)) * 2.0**-53


@helper
def draw_rivals(moves: Array, count: int, winner: int, seed: Array) -> int:
    """Reorder `moves[:count]`, which hold the `winner`, to start with it and its rivals. Returns how many in all."""
    for index in range(count):
        if moves[index] == winner:
            moves[index], moves[0] = moves[0], winner
    kept = min(count, RIVALS + 1)
    for index in range(1, kept):
        other = index + int(next_random(seed) * (count - index))
        moves[index], moves[other] = moves[other], moves[index]
    return kept


@long_kernel
def _expect(
    teams: Array, gammas: Array, first: int, stop: int, strengths: Array, expected: Array
) -> None:
    """Add up the wins that the gammas predict for the features in columns `first` to `stop`."""
    for contest in range(len(teams)):
        total, count = 0.0, 0
        while count < teams.shape[1] and teams[contest, count, 0] != NO_TEAM:
            strength = 1.0
            for member in range(teams.shape[2]):
                strength *= gammas[teams[contest, count, member]]
            strengths[count], total, count = strength, total + strength, count + 1
        for team in range(count):
            for member in range(first, stop):
                expected[teams[contest, team, member]] += strengths[team] / total


def fit_gammas(teams: Array, features: int, groups: Sequence[range], iterations: int = 20) -> Array:
    """`teams` [contests, teams, members] int32 has the winner first, and NO_TEAM after the last.

    `groups` are runs of members that share features. Each feature is given one win and one loss against gamma 1.
    """
    if teams.size and not (teams.min() >= NO_TEAM and teams.max() < features):
        raise ValueError("a team has an unknown feature")
    gammas, strengths = np.ones(features), np.zeros(teams.shape[1])
    wins = [np.bincount(teams[:, 0, group].ravel(), minlength=features) for group in groups]
    for _ in range(iterations):
        for group, won in zip(groups, wins, strict=True):
            expected = np.zeros(features)
            _expect(teams, gammas, group.start, group.stop, strengths, expected)
            met = expected > 0
            met[NO_FEATURE] = False
            # Team-mates move at once here, so each takes only its share of the step.
            gammas[met] *= ((won + 1) / (expected + 2 * gammas / (gammas + 1)))[met] ** (
                1 / len(group)
            )
    return gammas
