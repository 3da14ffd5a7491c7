"""What a number of games can show. A game counts as one observation, since its moves hang together.

Intervals are at 95%. With too few games there is no interval, no trend and no habit.
"""

import math
import statistics
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from kaname.arena.rating import Tally

LEAST_GAMES = 5  # for an interval or a habit, and in each half of a trend
LEAST_GAMES_WITH_HABIT = 3
HABIT_IN_ONE_OF = 5  # games
_NORMAL_QUANTILE = statistics.NormalDist().inv_cdf(0.975)
_DECIMALS = 2

Interval = tuple[float, float]


class Trend(Struct, frozen=True):
    """The later half of some games against the earlier half, in points lost a move."""

    games: int
    earlier: float
    later: float
    interval: Interval  # of the change
    direction: Literal["better", "worse"] | None  # None if the interval includes no change


def t_quantile(freedom: int) -> float:
    """Student's t for 95%, by Fisher's expansion. From 4 degrees of freedom it is within 0.01."""
    z = _NORMAL_QUANTILE
    first = (z**3 + z) / 4
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3


def loss_interval(losses: Sequence[float], moves: Sequence[int]) -> Interval | None:
    """For the points lost a move over some games, given each one's loss in all and its moves."""
    games = len(losses)
    if games < LEAST_GAMES:
        return None
    mean = sum(losses) / sum(moves)
    surpluses = [loss - mean * count for loss, count in zip(losses, moves, strict=True)]
    error = statistics.stdev(surpluses) * math.sqrt(games) / sum(moves)
    margin = t_quantile(games - 1) * error
    return _rounded(max(mean - margin, 0.0), mean + margin)


def trend_of(losses: Sequence[float]) -> Trend | None:
    """From each game's points lost a move, the oldest first. None with too few games.

    This is Welch's test, with the degrees of freedom of the smaller half.
    """
    half = len(losses) // 2
    if half < LEAST_GAMES:
        return None
    halves = (losses[:half], losses[half:])
    earlier, later = map(statistics.fmean, halves)
    error = math.sqrt(sum(statistics.variance(each) / len(each) for each in halves))
    margin = t_quantile(half - 1) * error
    low, high = _rounded(later - earlier - margin, later - earlier + margin)
    direction: Literal["better", "worse"] | None = None
    if high < 0:
        direction = "better"
    elif low > 0:
        direction = "worse"
    return Trend(len(losses), *_rounded(earlier, later), (low, high), direction)


def share_interval(games_with: int, games: int) -> Interval:
    """Wilson's, for the share of games in which something happens."""
    return _rounded(*Tally(wins=games_with, draws=0, losses=games - games_with).interval)


def is_habit(games_with: int, games: int) -> bool:
    """Do the games show that this comes up in at least one game of `HABIT_IN_ONE_OF`?"""
    if games < LEAST_GAMES or games_with < LEAST_GAMES_WITH_HABIT:
        return False
    least_share, _ = share_interval(games_with, games)
    return least_share >= 1 / HABIT_IN_ONE_OF


def _rounded(first: float, second: float) -> tuple[float, float]:
    return round(first, _DECIMALS), round(second, _DECIMALS)
