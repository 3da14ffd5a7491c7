"""A grid of stones as text or SVG. It knows no rules: each overlay is a map from point to value."""

import textwrap
from collections.abc import Mapping
from html import escape

from kaname.games.points import BLACK, COLUMNS, EMPTY, WHITE, star_points
from kaname.jit import Array

# Blue against vermilion survives every common colour blindness; solid against dashed survives grey print.
SUPPORT, OPPOSE = "#0a6fd0", "#d5480a"
_UNIT = 32
Window = tuple[range, range]  # rows and columns


def as_text(stones: Array) -> str:
    height, width = stones.shape
    marks = {BLACK: "X", WHITE: "O", EMPTY: "."}
    lines = ["   " + " ".join(COLUMNS[:width])]
    lines += [
        f"{height - row:2} " + " ".join(marks[stone] for stone in stones[row])
        for row in range(height)
    ]
    return "\n".join(lines)


def as_svg(
    stones: Array,
    *,
    last: int | None = None,
    proposed: tuple[int, int] | None = None,
    heat: Mapping[int, float] | None = None,
    caption: str = "",
    window: Window | None = None,
) -> str:
    """`proposed` is a (colour, point) not yet played. `heat` runs from -1, opposing, to 1, supporting."""
    height, width = stones.shape
    text = textwrap.wrap(caption, int(4.8 * max(width, 9)))
    box_width = (max(width, 9) if text else width) + 1.4
    box_height = height + 1.4 + (0.55 * len(text) + 1 if text else 0)
    box = (-1.3, -1.3, box_width + 0.1, box_height)
    rows, columns = window or (range(height), range(width))
    if window:
        box = (columns.start - 0.55, rows.start - 0.55, len(columns) + 0.1, len(rows) + 0.1)
    shown = [row * width + column for row in rows for column in columns]

    def disc(point: int, radius: float, style: str) -> str:
        return f'<circle cx="{point % width}" cy="{point // width}" r="{radius:.2f}" {style}/>'

    def label(x: float, y: float, text: str, anchor: str = "middle", fill: str = "#5c4720") -> str:
        place = (
            f'transform="translate({x} {y}) scale(.03)"'  # some viewers round a tiny font size up
        )
        return f'<text {place} font-size="12" text-anchor="{anchor}" fill="{fill}">{escape(text)}</text>'

    fills = {BLACK: 'fill="#1c1c1e"', WHITE: 'fill="#fafaf7" stroke="#6b6455" stroke-width=".025"'}
    lines = [
        f"M{max(columns.start - 0.5, 0):g} {y}H{min(columns.stop - 0.5, width - 1):g}" for y in rows
    ]
    lines += [
        f"M{x} {max(rows.start - 0.5, 0):g}V{min(rows.stop - 0.5, height - 1):g}" for x in columns
    ]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box[0]:g} {box[1]:g} {box[2]:g} {box[3]:g}" '
        f'width="{box[2] * _UNIT:.0f}" height="{box[3] * _UNIT:.0f}" font-family="sans-serif">',
        '<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" rx=".2" fill="#ecd5a2"/>'.format(*box),
        f'<path d="{"".join(lines)}" stroke="#5c4720" stroke-width=".03" stroke-linecap="square"/>',
        *(
            disc(point, 0.09, 'fill="#5c4720"')
            for point in star_points(width, height)
            if point in shown
        ),
        *(label(column, -0.72, COLUMNS[column]) for column in columns if not window),
        *(label(-0.9, row + 0.13, str(height - row)) for row in rows if not window),
        *(
            disc(point, 0.47, fills[stones.flat[point]])
            for point in shown
            if stones.flat[point] != EMPTY
        ),
    ]
    for point, value in (heat or {}).items():
        color, dashes = (SUPPORT, "none") if value > 0 else (OPPOSE, ".17 .1")
        ring = f'stroke="{color}" stroke-width="{0.05 + 0.14 * abs(value):.2f}" stroke-dasharray="{dashes}"'
        parts.append(
            disc(point, 0.42, f'fill="{color}" fill-opacity="{0.35 * abs(value):.2f}" {ring}')
        )
    if last is not None and last < stones.size:
        ink = "#fff" if stones.flat[last] == BLACK else "#111"
        parts.append(disc(last, 0.22, f'fill="none" stroke="{ink}" stroke-width=".06"'))
    if proposed is not None and proposed[1] < stones.size:
        parts.append(disc(proposed[1], 0.47, f'{fills[proposed[0]]} opacity=".8"'))
        ink = "#fff" if proposed[0] == BLACK else "#111"
        parts.append(label(proposed[1] % width, proposed[1] // width + 0.13, "\u2605", fill=ink))
    if text:
        parts += [
            label(-0.5, height + 0.2 + 0.55 * row, line, "start", "#2b2110")
            for row, line in enumerate(text)
        ]
        parts.append(
            label(-0.5, height + 0.35 + 0.55 * len(text), "solid: motivates it", "start", SUPPORT)
        )
        parts.append(
            label(
                3.4,
                height + 0.35 + 0.55 * len(text),
                "dashed: calls for play elsewhere",
                "start",
                OPPOSE,
            )
        )
    return "".join(parts) + "</svg>"
