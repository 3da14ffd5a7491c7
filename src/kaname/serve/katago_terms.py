"""The number check of the app's routes."""

from typing import Any

from kaname.serve.numbers import parse_number, parse_whole_number


def number(value: Any, name: str, least: float, most: float, *, whole: bool = False) -> Any:
    """Raises KanameError, about `name`, unless `value` is a number within the limits."""
    parse = parse_whole_number if whole else parse_number
    return parse(value, name, least, most)
