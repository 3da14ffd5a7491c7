"""KataGo's settings files, and the limits of the settings that both protocols read."""

from collections.abc import Iterable
from pathlib import Path

from kaname.errors import KanameError
from kaname.files import read_bytes

NO_TIME_LIMIT = 1e20  # seconds: KataGo's way to say so
ANALYSIS_WIDENING = 0.04  # KataGo's `wideRootNoise`, unless it is set
MAX_WIDENING = 5
_MAX_BYTES = 1 << 20


def read_config(files: Iterable[Path], overrides: Iterable[str]) -> dict[str, str]:
    """Files of `key = value` lines, then `key=value,key=value` overrides. The last value holds."""
    items = []
    for file in files:
        text = read_bytes(file, KanameError, _MAX_BYTES).decode("utf-8-sig", "replace")
        for line in text.splitlines():
            item, _, _comment = line.partition("#")
            items.append(item)
    for override in overrides:
        items += override.split(",")

    config = {}
    for item in items:
        if "=" in item:
            key, value = item.split("=", 1)
            config[key.strip()] = value.strip()
    return config
