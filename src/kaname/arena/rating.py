"""From results to Elo, with 95% intervals, and a sequential test."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from kaname.jit import Array

_Z = 1.96
_ELO_A_NAT = 400 / math.log(10)
SPRT_BOUND = math.log(0.95 / 0.05)  # both error rates are 5%


def elo(score: float) -> float:
    return (
        _ELO_A_NAT * math.log(score / (1 - score))
        if 0 < score < 1
        else math.copysign(math.inf, score - 0.5)
    )


@dataclass(frozen=True)
class Tally:
    wins: int
    draws: int
    losses: int

    @staticmethod
    def of(margins: Iterable[float]) -> "Tally":
        signs = [(margin > 0) - (margin < 0) for margin in map(float, margins)]
        return Tally(signs.count(1), signs.count(0), signs.count(-1))

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "score": self.score, "interval": self.interval}

    def __str__(self) -> str:
        return "{:.1%} of {} ({:.1%} to {:.1%})".format(self.score, self.games, *self.interval)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's. It takes no credit for draws or for paired openings, so it errs on the wide side."""
        games, score = self.games, self.score
        centre, radius = (
            score + _Z**2 / (2 * games),
            _Z * math.sqrt(score * (1 - score) / games + (_Z / games) ** 2 / 4),
        )
        low, high = ((centre + side * radius) / (1 + _Z**2 / games) for side in (-1, 1))
        return low if score > 0 else 0.0, high if score < 1 else 1.0

    def log_likelihood_ratio(self, null_elo: float, alternative_elo: float) -> float:
        """Wald's statistic, with a draw as half a win and half a loss."""
        null, alternative = (
            1 / (1 + math.exp(-each / _ELO_A_NAT)) for each in (null_elo, alternative_elo)
        )
        won = self.wins + self.draws / 2
        return won * math.log(alternative / null) + (self.games - won) * math.log(
            (1 - alternative) / (1 - null)
        )


def ratings(points: Array, anchor: int | None = None) -> tuple[Array, Array]:
    """Bradley-Terry Elo, and each interval's radius. `points[i, j]` is what i scored against j.

    Both are from the `anchor` player, or else from the mean. Each pair that met is given one drawn game more,
    which keeps a perfect score finite.
    """
    won = points + 0.5 * (points + points.T > 0)
    games, strength = won + won.T, np.zeros(len(points))
    for _ in range(100):
        expected = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        information = games * expected * (1 - expected)
        covariance = np.linalg.pinv(
            np.diag(information.sum(1)) - information, rcond=1e-10, hermitian=True
        )
        change = covariance @ (won - games * expected).sum(1)
        strength += change / max(np.abs(change).max(), 1)
        if np.abs(change).max() < 1e-9:
            break
    variance, zero = np.diag(covariance), strength.mean()
    if anchor is not None:
        variance, zero = variance + variance[anchor] - 2 * covariance[anchor], strength[anchor]
    return _ELO_A_NAT * (strength - zero), _Z * _ELO_A_NAT * np.sqrt(variance.clip(0))
