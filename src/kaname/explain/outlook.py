"""What the search expects to differ between two moves. These are estimates, not facts of the rules."""

from dataclasses import dataclass

import numpy as np

from kaname.engine import Engine
from kaname.games.go import Position
from kaname.games.go.regions import connected_sets
from kaname.jit import Array
from kaname.search.analysis import Analysis
from kaname.search.search import Search

_SURE = 0.4  # ownership past which a point is counted as somebody's
_SHIFT = 0.4  # the change in ownership that puts a point in an area
_AREA_NAMES = (
    ("in the upper left", "at the top", "in the upper right"),
    ("on the left", "in the centre", "on the right"),
    ("in the lower left", "at the bottom", "in the lower right"),
)


@dataclass(frozen=True)
class Outcome:
    """The game after one move."""

    lead: float
    ownership: Array  # [points]
    reply: int | None  # the opponent's best answer

    @staticmethod
    def before(analysis: Analysis) -> "Outcome":
        """Of the best move, from the search that chose it."""
        return Outcome(analysis.lead, analysis.ownership.ravel(), None)

    @staticmethod
    def after(analysis: Analysis) -> "Outcome":
        return Outcome(analysis.lead, analysis.ownership.ravel(), analysis.best.index)


@dataclass(frozen=True)
class Outlook:
    """All for the mover: what the first move gains over the second."""

    points: float
    shift: Array  # [points], -2 to 2
    saved: list[int]  # own stones that live with the first move and die with the second
    killed: list[int]  # opposing stones that do the reverse
    area: list[int]  # the connected points that account for most of the gain, if any do
    where: str  # its name, or ""
    reply: int | None  # to the second move


def search_outcomes(
    engine: Engine, position: Position, moves: list[int], visits: int
) -> list[Outcome]:
    searches = [
        Search(position.play(move, strict=False), visits, engine.settings) for move in moves
    ]
    engine.run_all(position.shape, searches)
    return [Outcome.after(search.analysis()) for search in searches]


def _largest_area(position: Position, shift: Array) -> tuple[list[int], str]:
    width, height = position.width, position.height
    areas = (members for members, _ in connected_sets((shift > _SHIFT).reshape(height, width)))
    area = max(
        (members for members in areas if shift[members[0]] > _SHIFT),
        key=lambda m: shift[m].sum(),
        default=[],
    )
    if len(area) < 3 or shift[area].sum() < 0.5 * shift[shift > _SHIFT / 4].sum():
        return [], ""
    row, column = (np.average(axis, weights=shift[area]) + 0.5 for axis in np.divmod(area, width))
    return area, _AREA_NAMES[int(3 * row / height)][int(3 * column / width)]


def compare(position: Position, first: Outcome, second: Outcome) -> Outlook:
    player, stones = position.to_move, position.stones.ravel()
    won = [
        chain
        for chain in position.chains()
        if player * first.ownership[chain].mean() > _SURE
        and player * second.ownership[chain].mean() < -_SURE
    ]
    won.sort(key=len, reverse=True)
    saved, killed = (
        [s for chain in won for s in chain if stones[s] == color] for color in (player, -player)
    )
    shift = player * (first.ownership - second.ownership)
    return Outlook(
        player * (first.lead - second.lead),
        shift,
        saved,
        killed,
        *_largest_area(position, shift),
        second.reply,
    )
