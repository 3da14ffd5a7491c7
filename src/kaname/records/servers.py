"""What the servers' formats share: each becomes the SGF tree that says the same."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kaname.errors import RecordError
from kaname.games.points import check_size, handicap_points
from kaname.records.sgf import Node, point_value

PASS = (-1, -1)
_DATE = re.compile(r"([0-9]{4})[-/.]?([0-9]{1,2})[-/.]?([0-9]{1,2})")


class ServerMove(NamedTuple):
    """A move as read, not yet known to be on the board."""

    color: str  # "B" or "W"
    point: tuple[int, int]  # column and row, from 0 at the top left; or PASS


def build_tree(
    size: int,
    properties: dict[str, str],
    moves: Iterable[ServerMove],
    *,
    handicap: int = 0,
    stones: Iterable[ServerMove] = (),
) -> Node:
    """A game without variations. Empty properties are left out.

    `handicap` stones go on the usual points, and `stones` are set up where they say.
    """
    check_size(size, size)
    root = Node({"SZ": [str(size)]})
    for name, value in properties.items():
        if value:
            root.properties[name] = [value]
    if handicap > 1:
        points = handicap_points(handicap, size, size)  # the servers place them as GTP does
        root.properties["HA"] = [str(handicap)]
        root.properties["AB"] = [point_value(point, size, size) for point in points]
    for stone in stones:
        value = _value(stone, size, "a set-up stone")
        root.properties.setdefault(f"A{stone.color}", []).append(value)
    node = root
    for number, move in enumerate(moves, 1):
        node = node.add_child({move.color: [_value(move, size, f"move {number}")]})
    return root


def _value(move: ServerMove, size: int, which: str) -> str:
    if move.point == PASS:
        return ""
    column, row = move.point
    if not (0 <= column < size and 0 <= row < size):
        raise RecordError(f"{which} is off the {size}x{size} board")
    return point_value(row * size + column, size, size)


def iso_date(text: str) -> str:
    """From a text that starts like 20240309, 2024-3-9 or 2024/03/09. Empty if it does not."""
    date = _DATE.match(text)
    if not date:
        return ""
    year, month, day = date.groups()
    return f"{year}-{month:0>2}-{day:0>2}"


def note_truncation(moves_read: int, warnings: list[str]) -> None:
    """Warn that the file is cut short, or refuse it if no move is left."""
    if not moves_read:
        raise RecordError("the file is truncated before the first move")
    warnings.append(f"the file is truncated; {moves_read} moves could be read")
