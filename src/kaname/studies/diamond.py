"""The which-stones paper found a filter for the diamond. Is there one in our network?

. O .
O . O
. O .
"""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from kaname.explain.filters import FilterViewer
from kaname.games.go import Position
from kaname.games.points import EMPTY
from kaname.jit import Array

_OPPOSING = -1
_MOST_POSITIONS = 400
_REACH = 2  # how far from a diamond's centre a filter may answer it
_LEAST_DEVIATION = 1e-9


class DiamondFilter(TypedDict, total=False):
    """The filter that answers diamonds most. It is empty if no position had one."""

    filter: int
    offset: list[int]  # down and across, from the diamond's centre
    deviations: float  # above the filter's usual response
    diamonds: int  # that this was measured on
    among_the_nine: int  # of the filter's best positions, those that show a diamond


def movers_view(position: Position) -> Array:
    """[height, width]: 1 for the stones of the side to move, and -1 for the other's."""
    return position.stones * position.to_move


def diamonds(stones: Array) -> Array:
    """[height, width]: the empty points with four opposing stones around them."""
    opposing = np.pad(stones == _OPPOSING, 1)
    above = opposing[:-2, 1:-1]
    below = opposing[2:, 1:-1]
    left = opposing[1:-1, :-2]
    right = opposing[1:-1, 2:]
    return (stones == EMPTY) & above & below & left & right


def _standard_responses(viewer: FilterViewer, positions: list[Position], filters: int) -> Array:
    """[positions, height, width, filters]: in standard deviations from each filter's mean."""
    height, width = positions[0].stones.shape
    every_filter = viewer.responses(positions).reshape(len(positions), height, width, -1)
    responses = every_filter[..., :filters]
    mean = responses.mean((0, 1, 2))
    deviation = responses.std((0, 1, 2))
    return (responses - mean) / (deviation + _LEAST_DEVIATION)


def find_filter(viewer: FilterViewer, positions: Sequence[Position], filters: int) -> DiamondFilter:
    """Of the first `filters`, the one that rises most near a diamond, and where it does."""
    with_diamonds = [position for position in positions if diamonds(movers_view(position)).any()]
    if not with_diamonds:
        return {}
    shown = [position.lifted() for position in with_diamonds[:_MOST_POSITIONS]]
    margin = (_REACH, _REACH)
    responses = np.pad(
        _standard_responses(viewer, shown, filters), [(0, 0), margin, margin, (0, 0)]
    )
    centres = np.array([diamonds(movers_view(position)) for position in shown])
    boards, rows, columns = centres.nonzero()

    side = 2 * _REACH + 1
    means = np.zeros((side, side, responses.shape[-1]), responses.dtype)
    for down, across in np.ndindex(side, side):
        means[down, across] = responses[boards, rows + down, columns + across].mean(0)
    down, across, best = map(int, np.unravel_index(means.argmax(), means.shape))
    return {
        "filter": best,
        "offset": [down - _REACH, across - _REACH],
        "deviations": float(means.max()),
        "diamonds": len(boards),
    }
