"""Game clocks, and how much of one to spend on a move."""

import math
from dataclasses import dataclass, replace
from typing import Literal

System = Literal["none", "absolute", "byoyomi", "canadian", "fischer"]
LAG = 0.15  # seconds kept back from each move, for the last batch and the way to the server

# Plan for a game that goes on until the board is nearly full: time left over is cheap, and a loss
# on time is not.
_FEWEST_MOVES_LEFT = 12
_MOVES_AN_EMPTY_POINT = 0.4
_PERIOD_SHARE = 0.9  # of overtime or an increment, that a move may use
_FISCHER_SHARE = 0.5  # of the time saved up, that one move may use


@dataclass(frozen=True)
class Clock:
    """One player's time, in seconds. It never changes: `told` and `spent` return the next one."""

    system: System = "none"
    main: float = 0.0
    period: float = 0.0  # the length of an overtime period, or Fischer's increment
    count: int = 0  # byo-yomi periods left, or stones a Canadian period
    period_left: float = 0.0  # of an overtime period that has begun, or else 0
    stones_left: int = 0  # of a Canadian period that has begun
    most: float | None = None  # Fischer's cap on the time saved up
    most_a_move: float | None = None  # Fischer's cap on one move

    def told(self, seconds: float, count: int) -> "Clock":
        """After GTP's `time_left`, whose count is 0 in main time."""
        is_main_time = count == 0 or self.system in ("absolute", "fischer")
        if is_main_time:
            system = "absolute" if self.system == "none" else self.system
            return replace(self, system=system, main=seconds, period_left=0.0, stones_left=0)
        if self.system == "byoyomi":
            return replace(self, main=0.0, count=count, period_left=min(seconds, self.period))
        return replace(
            self,
            system="canadian",
            main=0.0,
            count=self.count or count,
            period_left=seconds,
            stones_left=count,
        )

    def spent(self, seconds: float) -> "Clock":
        """After a move, for controllers that never send `time_left`."""
        main = max(self.main - seconds, 0.0)
        overtime = seconds - self.main
        if self.system == "fischer":
            return replace(self, main=min(main + self.period, self.most or math.inf))
        if self.system == "canadian" and overtime > 0:
            return self._spent_in_canadian_period(overtime)
        if self.system == "byoyomi":
            return replace(self, main=main, period_left=0.0)  # each move has a whole period
        return replace(self, main=main)

    def budget(self, empty_points: int, lag: float = LAG) -> float | None:
        """Seconds to think, or None with no clock."""
        if self.system == "none":
            return None
        moves_left = _FEWEST_MOVES_LEFT + _MOVES_AN_EMPTY_POINT * empty_points
        seconds = self.main / moves_left
        if self.system == "byoyomi" and self.count:
            seconds += _PERIOD_SHARE * (self.period_left or self.period)
        elif self.system == "canadian" and self.stones_left:
            seconds = _PERIOD_SHARE * self.period_left / self.stones_left
        elif self.system == "canadian" and self.count:
            seconds += _PERIOD_SHARE * self.period / self.count
        elif self.system == "fischer":
            seconds += _PERIOD_SHARE * self.period
            seconds = min(seconds, _FISCHER_SHARE * self.main, self.most_a_move or math.inf)
        return max(seconds - lag, 0.0)

    def _spent_in_canadian_period(self, seconds: float) -> "Clock":
        is_new_period = not self.stones_left
        time_left = self.period if is_new_period else self.period_left
        stones_left = self.count if is_new_period else self.stones_left
        return replace(
            self, main=0.0, period_left=max(time_left - seconds, 0.0), stones_left=stones_left - 1
        )
