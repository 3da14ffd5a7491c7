"""What the servers' formats, GIB and NGF, share: each becomes the SGF tree that says the same."""

from collections.abc import Iterable
from typing import NamedTuple

from kaname.errors import RecordError
from kaname.games.points import check_size, handicap_points
from kaname.records.sgf import Node, point_value

PASS = (-1, -1)


class ServerMove(NamedTuple):
    """A move as read, not yet known to be on the board."""

    color: str  # "B" or "W"
    point: tuple[int, int]  # column and row, from 0 at the top left; or PASS


def build_tree(
    size: int, handicap: int, properties: dict[str, str], moves: Iterable[ServerMove]
) -> Node:
    """A game without variations. Empty properties are left out."""
    check_size(size, size)
    root = Node({"SZ": [str(size)]})
    for name, value in properties.items():
        if value:
            root.properties[name] = [value]
    if handicap > 1:
        stones = handicap_points(handicap, size, size)  # the servers place them as GTP does
        root.properties["HA"] = [str(handicap)]
        root.properties["AB"] = [point_value(stone, size, size) for stone in stones]
    node = root
    for number, move in enumerate(moves, 1):
        column, row = move.point
        if move.point == PASS:
            value = ""
        elif 0 <= column < size and 0 <= row < size:
            value = point_value(row * size + column, size, size)
        else:
            raise RecordError(f"move {number} is off the {size}x{size} board")
        node = node.add_child({move.color: [value]})
    return root


def note_truncation(moves_read: int, warnings: list[str]) -> None:
    """Warn that the file is cut short, or refuse it if no move is left."""
    if not moves_read:
        raise RecordError("the file is truncated before the first move")
    warnings.append(f"the file is truncated; {moves_read} moves could be read")
