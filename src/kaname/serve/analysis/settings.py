"""The settings that a config file gives for every query, and `overrideSettings` for one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from kaname.errors import KanameError
from kaname.games.points import BLACK, WHITE
from kaname.serve.katago.config import ANALYSIS_WIDENING, MAX_WIDENING, NO_TIME_LIMIT, read_config
from kaname.serve.numbers import parse_number, parse_whole_number

MAX_VISITS = 2**60
_SIDES = {"BLACK": BLACK, "WHITE": WHITE, "SIDETOMOVE": None}


@dataclass(frozen=True)
class Settings:
    """How long each turn is searched, and from whose side it is reported."""

    visits: int = 500
    seconds: float = NO_TIME_LIMIT
    side: int | None = BLACK  # None for the player to move
    widening: float = ANALYSIS_WIDENING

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
            match key:
                case "maxVisits" | "maxPlayouts":
                    visits = parse_whole_number(value, key, 1, MAX_VISITS)
                    settings = replace(settings, visits=visits)
                case "maxTime":
                    settings = replace(settings, seconds=parse_number(value, key, 0, NO_TIME_LIMIT))
                case "wideRootNoise":
                    settings = replace(settings, widening=parse_number(value, key, 0, MAX_WIDENING))
                case "reportAnalysisWinratesAs":
                    settings = replace(settings, side=_parse_side(value, key))
                case _:
                    unknown.append(key)
        return settings, unknown


def _parse_side(value: object, name: str) -> int | None:
    side = str(value).upper()
    if side not in _SIDES:
        raise KanameError(f"{name} must be one of {', '.join(_SIDES)}")
    return _SIDES[side]
