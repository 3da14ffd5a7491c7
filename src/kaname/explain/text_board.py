"""A Go board in a terminal. Brackets say the same as colours, for readers without them."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from kaname.games.go import Position
from kaname.games.points import BLACK, COLUMNS, EMPTY, WHITE

Colour = tuple[int, int, int]  # red, green, blue
WOOD = (222, 188, 125)
BLUE = (10, 111, 208)
RED = (213, 72, 10)

_INKS = {BLACK: "#000000", WHITE: "#ffffff", EMPTY: "#5c4720"}
_COLOURED_GLYPHS = {BLACK: "\u25cf", WHITE: "\u25cf", EMPTY: "."}
_PLAIN_GLYPHS = {BLACK: "X", WHITE: "O", EMPTY: "."}


@dataclass(frozen=True)
class Mark:
    """How one point is drawn. A `label` of one character stands for a move by `color`."""

    brackets: str = "  "
    paper: Colour = WOOD
    label: str = ""
    color: int = BLACK


def tinted(tint: Colour, share: float) -> Colour:
    """The board's colour, so much of the way to `tint`."""
    red, green, blue = (
        round(wood + share * (full - wood)) for wood, full in zip(WOOD, tint, strict=True)
    )
    return red, green, blue


def print_board(
    console: Console,
    position: Position,
    marks: Mapping[int, Mark],
    window: tuple[slice, slice] = (slice(None), slice(None)),
) -> None:
    """The rows and columns in the `window`, with their names."""
    has_colour = console.color_system is not None and not console.no_color
    glyphs = _COLOURED_GLYPHS if has_colour else _PLAIN_GLYPHS
    rows = range(position.height)[window[0]]
    columns = range(position.width)[window[1]]
    stones = position.stones.ravel().tolist()
    console.print("   " + "".join(f" {COLUMNS[column]} " for column in columns))
    for row in rows:
        line = Text(f"{position.height - row:2} ")
        for column in columns:
            point = row * position.width + column
            line.append(_cell(stones[point], marks.get(point, Mark()), glyphs))
        console.print(line, soft_wrap=True)


def _cell(stone: int, mark: Mark, glyphs: dict[int, str]) -> Text:
    ink = f"bold {_INKS[mark.color]}" if mark.label else _INKS[stone]
    red, green, blue = mark.paper
    glyph = mark.label or glyphs[stone]
    return Text(glyph.join(mark.brackets), style=f"{ink} on rgb({red},{green},{blue})")
