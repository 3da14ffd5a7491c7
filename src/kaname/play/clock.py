"""Game clocks, and how much of one to spend on a move."""

import math
from dataclasses import dataclass, replace
from typing import Literal

System = Literal["none", "absolute", "byoyomi", "canadian", "fischer"]
LAG = 0.15  # seconds kept back from each move, for the last batch and the way to the server


@dataclass(frozen=True)
class Clock:
    system: System = "none"
    main: float = 0.0
    period: float = 0.0  # the length of an overtime period, or Fischer's increment
    count: int = 0  # byo-yomi periods left, or stones a Canadian period
    period_left: float = 0.0  # Canadian, once in overtime
    stones_left: int = 0
    most: float | None = None  # Fischer's caps on the time saved up, and on one move
    most_a_move: float | None = None

    def told(self, seconds: float, count: int) -> "Clock":
        """After GTP's `time_left`, whose count is 0 in main time."""
        if count == 0 or self.system in ("absolute", "fischer"):
            return replace(
                self,
                system="absolute" if self.system == "none" else self.system,
                main=seconds,
                stones_left=0,
            )
        if self.system == "byoyomi":
            return replace(
                self, main=0.0, count=count, period=min(seconds, self.period) or self.period
            )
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
        main, over = max(self.main - seconds, 0.0), max(seconds - self.main, 0.0)
        if self.system == "fischer":
            return replace(self, main=min(main + self.period, self.most or math.inf))
        if self.system != "canadian" or not over:
            return replace(self, main=main)
        left, stones = (
            (self.period_left, self.stones_left) if self.stones_left else (self.period, self.count)
        )
        return replace(self, main=0.0, period_left=max(left - over, 0.0), stones_left=stones - 1)

    def budget(self, empty_points: int, lag: float = LAG) -> float | None:
        """Seconds to think, or None with no clock."""
        # As if the game will go on until the board is nearly full: time left over is cheap, and a loss is not.
        moves_left = 12 + 0.4 * empty_points
        share = self.main / moves_left
        if self.system == "none":
            return None
        if self.system == "byoyomi" and self.count:
            share += 0.9 * self.period
        elif self.system == "canadian" and self.stones_left:
            share = 0.9 * self.period_left / self.stones_left
        elif self.system == "canadian" and self.count:
            share += 0.9 * self.period / self.count
        elif self.system == "fischer":
            share = min(share + 0.9 * self.period, 0.5 * self.main, self.most_a_move or math.inf)
        return max(share - lag, 0.0)
