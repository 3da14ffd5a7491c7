"""What a network is shown, and `Game.describe` for Block Go. `pieces` names the features."""

import numpy as np

from kaname.arrays import Array
from kaname.games.blockgo.bits import Bits, count, first_point, rest
from kaname.games.blockgo.pieces import (
    HAND,
    IS_BLUE,
    OTHER_HAND,
    OWN_HAND,
    PASS,
    PIECES,
    PIECES_LEFT,
    POINTS,
    SIZE,
)
from kaname.games.blockgo.state import (
    BLUE,
    RED,
    SIDES,
    STATE,
    advance,
    count_up,
    coverable,
    footholds,
    has_ended,
    key_of,
    list_moves,
    stones_of,
    territories,
)
from kaname.games.leaves import LEAD, LOSS, ONGOING, SCORE, SCORE_SQUARED, SCORED, WIN, Leaves
from kaname.games.points import BLACK, WHITE
from kaname.jit import Struct, helper, long_kernel, widen
from kaname.jit.linking import ONE, array_at

# The paper's planes. Of a pair, the first is the mover's and the second the opponent's.
_STONES = 0  # a pair
_EMPTY = 2
_EDGE = 3
_FIRST_PIECE = 4  # and then the second piece placed, up to the seventeenth
_ONES = 21  # and then a plane of zeros
PAPER_PLANES = 23

# Three more pairs.
_COVERABLE = 23
_TERRITORY = 25
_FOOTHOLDS = 27
PLANES = 29

_PIECES_SHOWN = _ONES - _FIRST_PIECE
_FULL_HAND = sum(HAND)

# One thread's scratch memory.
WORKSPACE = np.dtype([("state", STATE), ("moves", np.int32, PASS + 1)], align=True)


@helper
def _mark(planes: Array, plane: int, points: Bits) -> None:
    for _ in range(count(points)):
        planes[first_point(points), plane] = 1
        points = rest(points)


@helper
def _fill_planes(state: Struct, planes: Array) -> None:
    """`planes` is [POINTS, PLANES]."""
    for point in range(POINTS):
        for plane in range(PLANES):
            planes[point, plane] = 0
        planes[point, _ONES] = 1
        row, column = divmod(point, SIZE)
        if min(row, column) == 0 or max(row, column) == SIZE - 1:
            planes[point, _EDGE] = 1
        order = state.order[point]
        if order == 0:
            planes[point, _EMPTY] = 1
        elif order <= _PIECES_SHOWN:
            planes[point, _FIRST_PIECE + order - 1] = 1

    territory = territories(stones_of(state, widen(RED)), stones_of(state, widen(BLUE)))
    for offset in range(SIDES):
        side = (state.side + offset) % SIDES
        _mark(planes, _STONES + offset, stones_of(state, side))
        _mark(planes, _COVERABLE + offset, coverable(state, side))
        _mark(planes, _TERRITORY + offset, territory[side])
        _mark(planes, _FOOTHOLDS + offset, footholds(state, side))


@helper
def _fill_features(state: Struct, features: Array) -> None:
    left = 0
    for piece in range(len(PIECES)):
        own = state.hands[state.side, piece]
        other = state.hands[1 - state.side, piece]
        features[OWN_HAND + piece] = own
        features[OTHER_HAND + piece] = other
        left += own + other
    features[IS_BLUE] = 1 if state.side == BLUE else -1
    features[PIECES_LEFT] = left / _FULL_HAND


@helper
def _fill_result(state: Struct, values: Array, ownership: Array) -> None:
    score = count_up(state, ownership)
    values[WIN] = 1.0 if score > 0 else 0.0  # the komi leaves no draw
    values[LOSS] = 1 - values[WIN]
    values[SCORE] = score
    values[LEAD] = score
    values[SCORE_SQUARED] = score * score


@long_kernel
def describe_paths(  # noqa: PLR0917
    workspace: int, root: int, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int
) -> None:
    """Describe the end of each row's path from the STATE at the address `root`."""
    work = array_at(workspace, ONE, WORKSPACE)[0]
    roots = array_at(root, ONE, STATE)
    for row in range(start, stop):
        work.state = roots[0]
        state = work.state
        for depth in range(lengths[row]):
            advance(state, widen(paths[row, depth]))

        for move in range(PASS + 1):
            leaves.legal[row, move] = False
        for index in range(list_moves(state, work.moves)):
            leaves.legal[row, work.moves[index]] = True
        _fill_planes(state, leaves.planes[row])
        _fill_features(state, leaves.features[row])

        is_scored = lengths[row] > 0 and has_ended(state)
        facts = leaves.facts[row]
        facts.key = key_of(state)
        facts.context = 0
        facts.player = BLACK if state.side == RED else WHITE
        facts.can_void = False
        facts.status = SCORED if is_scored else ONGOING
        facts.wanted = not is_scored
        if is_scored:
            _fill_result(state, leaves.values[row], leaves.ownership[row])
