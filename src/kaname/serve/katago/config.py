"""KataGo's settings files, and the values of the settings that both protocols read."""

from collections.abc import Iterable
from pathlib import Path

from kaname.errors import KanameError
from kaname.files import read_bytes
from kaname.games.points import BLACK, WHITE

NO_TIME_LIMIT = 1e20  # seconds: KataGo's way to say so
ANALYSIS_WIDENING = 0.04  # KataGo's `wideRootNoise`, unless it is set
MAX_WIDENING = 5
_MAX_BYTES = 1 << 20
_COLORS = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}
_PLAYER_TO_MOVE = ("sidetomove", "e")  # KataGo writes E, for empty, where no colour is chosen


def read_config(files: Iterable[Path], overrides: Iterable[str]) -> dict[str, str]:
    """Files of `key = value` lines, then `key=value,key=value` overrides.

    A key's last value holds, and the keys are in the order of those values.
    """
    items = []
    for file in files:
        text = read_bytes(file, KanameError, _MAX_BYTES).decode("utf-8-sig", "replace")
        for line in text.splitlines():
            item, _, _comment = line.partition("#")
            items.append(item)
    for override in overrides:
        items += override.split(",")

    config: dict[str, str] = {}
    for item in items:
        if "=" in item:
            key, value = item.split("=", 1)
            config.pop(key.strip(), None)
            config[key.strip()] = value.strip()
    return config


def parse_side(value: object, name: str) -> int | None:
    """BLACK or WHITE, or None for whoever is to move. Raises KanameError about `name`."""
    text = str(value).lower()
    if text in _PLAYER_TO_MOVE:
        return None
    if text not in _COLORS:
        raise KanameError(f"{name} must be one of BLACK, WHITE, SIDETOMOVE")
    return _COLORS[text]


def lower_limit(visits: int | None, playouts: int | None) -> int | None:
    """`maxVisits` and `maxPlayouts` are set apart, and both hold. None is no limit."""
    limits = [limit for limit in (visits, playouts) if limit is not None]
    return min(limits, default=None)
