"""Colours and coordinates.

A point is `row * width + column`, from the top left. The move after the last point is the pass.
A colour is also the sign that turns a value for Black into a value for that player.
"""

import re

from kaname.errors import InvalidMoveError, KanameError

BLACK, WHITE, EMPTY = 1, -1, 0
MIN_SIZE, MAX_SIZE = 2, 19
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
LETTER = {BLACK: "B", WHITE: "W"}
COLOR_NAME = {BLACK: "Black", WHITE: "White"}

_POINT = re.compile(r"([A-HJ-Z])([0-9]{1,2})")


def check_size(width: int, height: int) -> None:
    if not (MIN_SIZE <= width <= MAX_SIZE and MIN_SIZE <= height <= MAX_SIZE):
        raise KanameError(f"a {width}x{height} board is not supported: sizes run from 2x2 to 19x19")


def parse_color(color: int | str) -> int:
    text = str(color).lower()
    if text in ("b", "black", "1"):
        return BLACK
    if text in ("w", "white", "-1"):
        return WHITE
    raise InvalidMoveError(f"{color!r} is not a colour")


def point_name(move: int, width: int, height: int) -> str:
    row, column = divmod(move, width)
    return "pass" if row == height else f"{COLUMNS[column]}{height - row}"


def parse_point(text: str, width: int, height: int) -> int:
    name = text.strip().upper()
    if name == "PASS":
        return width * height
    if found := _POINT.fullmatch(name):
        column, row = COLUMNS.index(found[1]), height - int(found[2])
        if column < width and 0 <= row < height:
            return row * width + column
    raise InvalidMoveError(f"{text[:20]!r} is not a point on a {width}x{height} board")


def neighbours(point: int, width: int, height: int) -> list[int]:
    row, column = divmod(point, width)
    steps = (
        (-width, row > 0),
        (-1, column > 0),
        (1, column < width - 1),
        (width, row < height - 1),
    )
    return [point + step for step, inside in steps if inside]


def _star_lines(size: int) -> tuple[int, int, int]:
    edge = 3 if size >= 12 else 2
    return edge, size // 2, size - 1 - edge


def max_fixed_handicap(width: int, height: int) -> int:
    if min(width, height) < 7:
        return 0
    return 9 if width % 2 and height % 2 and min(width, height) > 7 else 4


def handicap_points(stones: int, width: int, height: int) -> list[int]:
    """The fixed placement of GTP 2."""
    if not 2 <= stones <= max_fixed_handicap(width, height):
        raise KanameError(
            f"a handicap of {stones} has no fixed placement on a {width}x{height} board"
        )
    (left, centre, right), (top, middle, bottom) = _star_lines(width), _star_lines(height)
    places = [(left, bottom), (right, top), (left, top), (right, bottom)]
    places += [(left, middle), (right, middle), (centre, bottom), (centre, top)]
    chosen = (
        [*places[: stones - 1], (centre, middle)] if stones > 4 and stones % 2 else places[:stones]
    )
    return [row * width + column for column, row in chosen]


def star_points(width: int, height: int) -> list[int]:
    most = max_fixed_handicap(width, height)
    return (
        handicap_points(min(most, 9 if min(width, height) > 13 else 5), width, height)
        if most
        else []
    )
