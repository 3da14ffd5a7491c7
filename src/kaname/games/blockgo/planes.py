"""What a network is shown.

Planes 0 to 22 are the paper's: own stones, opposing stones, empty points, the board's edge, the first to the
seventeenth piece placed, ones and zeros. Then, for the mover and for the opponent: 23, 24 the points that a legal
placement covers; 25, 26 territory; 27, 28 footholds. Features: both hands, whether Blue is to move, pieces left.
"""

import numpy as np

from kaname.games.blockgo.bits import NOTHING, Bits, count, either, first_point, forward, rest
from kaname.games.blockgo.pieces import (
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
    FORM_COUNT,
    REACH,
    STATE,
    advance,
    anchors,
    count_up,
    empty_points,
    footholds,
    has_ended,
    key_of,
    list_moves,
    stones_of,
    territories,
)
from kaname.games.leaves import LEAD, LOSS, ONGOING, SCORE, SCORE_SQUARED, SCORED, WIN, Leaves
from kaname.jit import Array, Struct, helper, long_kernel, widen

PLANES, PAPER_PLANES = 29, 23
WORKSPACE = np.dtype([("state", STATE), ("moves", np.int32, PASS + 1)], align=True)


@helper
def _mark(planes: Array, plane: int, points: Bits) -> None:
    for _ in range(count(points)):
        planes[first_point(points), plane], points = 1, rest(points)


@helper
def _coverable(state: Struct, side: int) -> Bits:
    empty, held, covered = empty_points(state), footholds(state, side), NOTHING
    for form in range(FORM_COUNT):
        places = anchors(state, side, form, empty, held)
        covered = either(covered, places)
        for cell in range(3 if REACH[form, 0] else 0):
            covered = either(covered, forward(places, REACH[form, cell]))
    return covered


@helper
def _inputs(state: Struct, planes: Array, features: Array) -> None:
    for point in range(POINTS):
        for plane in range(PLANES):
            planes[point, plane] = 0
        planes[point, 2], planes[point, 21] = state.order[point] == 0, 1
        planes[point, 3] = point // SIZE % (SIZE - 1) == 0 or point % SIZE % (SIZE - 1) == 0
        if 0 < state.order[point] < 18:
            planes[point, 3 + state.order[point]] = 1
    lands, left = territories(stones_of(state, widen(0)), stones_of(state, widen(1))), 0
    for other in range(2):
        side = state.side ^ other
        _mark(planes, other, stones_of(state, side))
        _mark(planes, 23 + other, _coverable(state, side))
        _mark(planes, 25 + other, lands[side])
        _mark(planes, 27 + other, footholds(state, side))
        for piece in range(len(PIECES)):
            features[(OTHER_HAND if other else OWN_HAND) + piece] = state.hands[side, piece]
            left += state.hands[side, piece]
    features[IS_BLUE], features[PIECES_LEFT] = 2 * state.side - 1, left / 9


@long_kernel
def describe_paths(
    work: Struct, root: Struct, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int
) -> None:
    for row in range(start, stop):
        work.state = root
        state, facts, values = work.state, leaves.facts[row], leaves.values[row]
        for depth in range(lengths[row]):
            advance(state, widen(paths[row, depth]))
        for move in range(PASS + 1):
            leaves.legal[row, move] = False
        for index in range(list_moves(state, work.moves)):
            leaves.legal[row, work.moves[index]] = True
        _inputs(state, leaves.planes[row], leaves.features[row])
        facts.key, facts.context, facts.player, facts.can_void = (
            key_of(state),
            0,
            1 - 2 * state.side,
            False,
        )
        facts.status = SCORED if lengths[row] > 0 and has_ended(state) else ONGOING
        facts.wanted = facts.status == ONGOING
        if facts.status == SCORED:
            score = count_up(state, leaves.ownership[row])
            values[WIN], values[LOSS] = score > 0, score < 0
            values[SCORE], values[LEAD], values[SCORE_SQUARED] = score, score, score * score
