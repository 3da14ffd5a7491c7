"""Numbers and truth values as clients send them: as JSON's own, or as text."""

import math

from kaname.errors import KanameError


def parse_number(value: object, name: str, least: float, most: float) -> float:
    """Raises KanameError, about `name`, unless `value` is a number within the limits."""
    number = _as_float(value)
    if not least <= number <= most:
        raise KanameError(f"{name} must be a number from {least:g} to {most:g}")
    return number


def parse_whole_number(value: object, name: str, least: float, most: float) -> int:
    """As `parse_number`, with no fraction. 30.0 and "3e1" are whole."""
    number = _as_float(value)
    if not (least <= number <= most and number.is_integer()):
        raise KanameError(f"{name} must be a whole number from {least:g} to {most:g}")
    return int(number)


def parse_boolean(value: object, name: str) -> bool:
    """Raises KanameError, about `name`, unless `value` is true or false, in either case."""
    text = str(value).lower()
    if text not in ("true", "false"):
        raise KanameError(f"{name} must be true or false")
    return text == "true"


def _as_float(value: object) -> float:
    """NaN, which is within no limits, for whatever is not a number."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return math.nan
    try:
        return float(value)
    except (ValueError, OverflowError):
        return math.nan
