"""The settings that a config file gives for every query, and `overrideSettings` for one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from kaname.games.points import BLACK
from kaname.serve.katago.config import (
    ANALYSIS_WIDENING,
    MAX_WIDENING,
    NO_TIME_LIMIT,
    lower_limit,
    parse_side,
    read_config,
)
from kaname.serve.numbers import parse_number, parse_whole_number

MAX_VISITS = 2**60
_USUAL_VISITS = 500


@dataclass(frozen=True)
class Settings:
    """How long each turn is searched, and from whose side it is reported."""

    visits: int | None = None
    playouts: int | None = None  # a second limit on visits
    seconds: float = NO_TIME_LIMIT
    side: int | None = BLACK  # None for the player to move
    widening: float = ANALYSIS_WIDENING

    @property
    def goal(self) -> int:
        """The visits at which a search ends."""
        return lower_limit(self.visits, self.playouts) or _USUAL_VISITS

    @staticmethod
    def from_config(files: list[Path], overrides: list[str]) -> "Settings":
        """From KataGo's `-config` and `-override-config`, most of whose keys are passed over."""
        # A file that says nothing means the side to move. With none, follow KataGo's example file.
        defaults = Settings(side=None) if files else Settings(side=BLACK)
        settings, _ = defaults.overridden(read_config(files, overrides))
        return settings

    def overridden(self, given: Mapping[str, object]) -> tuple["Settings", list[str]]:
        """With the values `given` under KataGo's names. Also returns the keys that are unknown."""
        settings = self
        unknown = []
        for key, value in given.items():
            changed = settings._with(key, value)
            if changed is None:
                unknown.append(key)
            else:
                settings = changed
        return settings, unknown

    def _with(self, key: str, value: object) -> "Settings | None":
        match key:
            case "maxVisits":
                return replace(self, visits=parse_whole_number(value, key, 1, MAX_VISITS))
            case "maxPlayouts":
                return replace(self, playouts=parse_whole_number(value, key, 1, MAX_VISITS))
            case "maxTime":
                return replace(self, seconds=parse_number(value, key, 0, NO_TIME_LIMIT))
            case "wideRootNoise":
                return replace(self, widening=parse_number(value, key, 0, MAX_WIDENING))
            case "reportAnalysisWinratesAs":
                return replace(self, side=parse_side(value, key))
            case _:
                return None
