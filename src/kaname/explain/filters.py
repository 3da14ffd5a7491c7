"""What a filter has learned: the positions that excite it most, and the stones that do it (Burwick and Ewig)."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from kaname.backends.taps import LayerReader
from kaname.errors import NetworkError
from kaname.games import diagram
from kaname.games.go import Position
from kaname.games.protocol import describe_all
from kaname.jit import Array
from kaname.net.graph import Network

SHOWN = 9
_CHUNK = 128
_LEAST_HEAT = 0.25


@dataclass(frozen=True)
class Example:
    position: Position
    window: diagram.Window  # the receptive field, cut to the board
    response: float
    relevance: dict[int, float]  # the response lost without each stone in the window


def layer_name(network: Network, number: int) -> str:
    """A residual network's layers are its stem, 0, and its blocks. A plain one's count from 1."""
    names = {layer.name for layer in network.layers}
    numbered = {0: "stem"} if "stem" in names else {}
    numbered |= {
        n: name for n in range(len(names)) for name in (f"block{n}", f"layer{n}") if name in names
    }
    if number not in numbered:
        raise NetworkError(
            f"{network.name} has layers {min(numbered, default=0)} to {max(numbered, default=0)}"
        )
    return numbered[number]


def reach(network: Network, name: str) -> int:
    """How many lines away convolutions let a layer see. Pooling, attention and ladder planes see further."""
    radius = {"planes": 0, "features": 0}
    for layer in network.layers_for([name]):
        growth = len(network.weight(layer, "weight")) // 2 if layer.op == "conv" else 0
        radius[layer.name] = (
            0 if layer.op == "pool" else max(radius[each] for each in layer.inputs) + growth
        )
    return radius[name]


class FilterViewer:
    def __init__(self, network: Network, layer: int, threads: int | None = None) -> None:
        self.network, self.name = network, layer_name(network, layer)
        self.radius, self._extents = reach(network, self.name), functools.cache(network.extents)
        self._reader = LayerReader(network, [self.name], threads, heads=False)

    def responses(self, positions: Sequence[Position]) -> Array:
        """[positions, places, filters]."""
        return self._reader.read(positions[0].shape, describe_all(positions))[self.name]

    def examples(
        self,
        positions: Sequence[Position],
        most: int | None,
        progress: Callable[[str, float], object],
    ) -> Iterator[list[Example]]:
        """For each of the first `most` filters, its strongest responses, at most one from a position."""
        positions, peaks, places = [position.lifted() for position in positions], [], []
        for start in range(0, len(positions), _CHUNK):
            progress("Looking through positions", 0.2 * start / len(positions))
            found = self.responses(positions[start : start + _CHUNK])[:, :, :most]
            peaks.append(found.max(1))
            places.append(found.argmax(1))
        peak, place = np.concatenate(peaks), np.concatenate(places)
        for channel in range(peak.shape[1]):
            progress("Taking stones off", 0.2 + 0.8 * channel / peak.shape[1])
            # A shape that stands for many moves, or in many games, would otherwise fill all nine.
            distinct: dict[bytes, Example] = {}
            for row in np.argsort(-peak[:, channel], kind="stable"):
                position, best = positions[row], int(place[row, channel])
                window = self._window(position, best)
                if (shape := position.stones[np.ix_(*window)].tobytes()) not in distinct:
                    distinct[shape] = self._example(position, window, best, channel)
                if len(distinct) == SHOWN:
                    break
            yield list(distinct.values())

    def _window(self, position: Position, place: int) -> diagram.Window:
        # A layer smaller or larger than the board is centred on it.
        extent = self._extents(position.width, position.height)[self.name]
        row = place // extent.width + (position.height - extent.height) // 2
        column = place % extent.width + (position.width - extent.width) // 2
        return (
            range(max(row - self.radius, 0), min(row + self.radius + 1, position.height)),
            range(max(column - self.radius, 0), min(column + self.radius + 1, position.width)),
        )

    def _example(
        self, position: Position, window: diagram.Window, place: int, channel: int
    ) -> Example:
        grid = position.stones
        stones = [y * position.width + x for y in window[0] for x in window[1] if grid[y, x]]
        whole, *rest = self.responses([position, *(position.lifted([s]) for s in stones)])[
            :, place, channel
        ].tolist()
        return Example(
            position,
            window,
            whole,
            {stone: whole - less for stone, less in zip(stones, rest, strict=True)},
        )


def _figure(example: Example) -> str:
    strongest = max(map(abs, example.relevance.values()), default=0) or 1
    heat = {
        point: value / strongest
        for point, value in example.relevance.items()
        if abs(value) > _LEAST_HEAT * strongest
    }
    stones = example.position.stones * example.position.to_move
    return f"<figure>{diagram.as_svg(stones, heat=heat, window=example.window)}{example.response:.2f}</figure>"


def gallery_html(viewer: FilterViewer, filters: Iterator[list[Example]]) -> str:
    title, side = escape(f"{viewer.network.name}, {viewer.name}"), 2 * viewer.radius + 1
    sections = (
        f"<section><h2>Filter {number}</h2><div>{''.join(map(_figure, examples))}</div></section>"
        for number, examples in enumerate(filters)
    )
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }}
main {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(min(380px, 100%), 1fr)); gap: 8px 32px; }}
section {{ content-visibility: auto; contain-intrinsic-size: 460px; }}
section div {{ display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 6px; }}
figure {{ margin: 0; text-align: center; font-size: 12px; }}
svg {{ display: block; width: 100%; height: auto; aspect-ratio: 1; }}
</style>
<h1>{title}</h1>
<p>The positions that excite each filter most, cut to the {side}x{side} points that its convolutions see. Colours are
swapped so that Black is to move. Without a stone in a solid blue ring the response falls; without one in a dashed
orange ring it rises. The number is the response.</p>
<main>{"".join(sections)}</main></html>
"""
