"""What a network is shown: KataGo's version 7 inputs, less the planes of its clean-up phases.

Planes: 0 on the board; 1, 2 own and opposing stones; 3 to 5 one, two and three liberties; 6 ko bans;
9 to 13 the last five moves; 14 to 16 laddered chains now, one and two moves ago; 17 ataris that start a
working ladder; 18, 19 own and opposing area.
Features: 0 to 4 passes among the last five moves; 5 komi; 6, 7 ko rule; 8 suicide; 9, 10 territory scoring;
14 a pass would end the game; 18 komi parity.
"""

import numpy as np

from kaname.games.go.area import AREAS, find_areas
from kaname.games.go.board import (
    CELLS,
    NOWHERE,
    STRIDE,
    WALL,
    cell_of,
    cells_in_use,
    liberties,
    point_of,
    scramble,
)
from kaname.games.go.ladder import PLIES, PLY, read_chain
from kaname.games.go.state import (
    KO,
    POSITIONAL,
    SIMPLE,
    STATE,
    advance,
    has_passed_here,
    judge,
    keep_board,
    survey,
)
from kaname.games.leaves import (
    AGREED,
    LEAD,
    LOSS,
    ONGOING,
    SCORE,
    SCORE_SQUARED,
    SCORED,
    WIN,
    Leaves,
)
from kaname.games.points import BLACK, EMPTY, MAX_SIZE, WHITE
from kaname.jit import Array, Struct, helper, kernel, long_kernel, widen

PLANES, FEATURES = 22, 19
LADDER_PLANE, LADDER_ATARI_PLANE = 14, 17

_LADDERED, _ATARI_BY = 1, (2, 4)  # White, Black
_LADDERS = np.dtype([("key", np.uint64), ("marks", np.int8, MAX_SIZE**2)], align=True)
WORKSPACE = np.dtype(
    [("state", STATE), ("areas", AREAS), ("plies", PLY, PLIES), ("ladders", _LADDERS, 8191)],
    align=True,
)


@helper
def _stone_planes(state: Struct, legal: Array, planes: Array) -> None:
    board = state.board
    for point in range(len(planes)):
        for plane in range(PLANES):
            planes[point, plane] = 0
        planes[point, 0] = 1
        cell = cell_of(board, point)
        if board.color[cell] != EMPTY:
            planes[point, 1 if board.color[cell] == state.player else 2] = 1
            if 1 <= liberties(board, cell) <= 3:
                planes[point, 2 + liberties(board, cell)] = 1
        elif not legal[point] and judge(state, cell, state.player) >= KO:
            planes[point, 6] = 1


@helper
def _read_ladders(work: Struct, board: Struct) -> Struct:
    """A leaf's two earlier boards were nearly always leaves themselves, so their ladders are remembered."""
    key = scramble(board.hash + np.uint64((board.ko * 32 + board.width) * 32 + board.height))
    known = work.ladders[key % np.uint64(len(work.ladders))]
    if known.key != key:
        known.key = key
        for point in range(board.width * board.height):
            known.marks[point] = 0
        for head in range(1, cells_in_use(board)):
            if board.head[head] == head:
                caught, first, second = read_chain(work.plies, board, head)
                stone = head
                for _ in range(board.size[head] * caught):
                    known.marks[point_of(board, stone)] |= _LADDERED
                    stone = board.next[stone]
                for atari in (first, second):
                    if atari != NOWHERE:
                        known.marks[point_of(board, atari)] |= _ATARI_BY[
                            widen(board.color[head] == WHITE)
                        ]
    return known


@helper
def _history_planes(work: Struct, shown: int, planes: Array, features: Array) -> None:
    state = work.state
    for age in range(shown):
        if state.recent[age] == NOWHERE:
            features[age] = 1
        else:
            planes[point_of(state.board, state.recent[age]), 9 + age] = 1
    for age in range(3):
        if age <= shown:
            board = (
                state.board if age == 0 else state.previous if age == 1 else state.before_previous
            )
            marks, atari = (
                _read_ladders(work, board).marks,
                _ATARI_BY[widen(state.player == BLACK)] * (age == 0),
            )
            for point in range(len(planes)):
                planes[point, LADDER_PLANE + age] = marks[point] & _LADDERED
                planes[point, LADDER_ATARI_PLANE] |= marks[point] & atari != 0
        else:
            for point in range(len(planes)):
                planes[point, LADDER_PLANE + age] = planes[point, LADDER_PLANE + age - 1]


@helper
def _rule_features(state: Struct, features: Array) -> None:
    board, komi = state.board, state.komi
    points = board.width * board.height
    if (
        state.territory
    ):  # territory scoring is area scoring in which each stone played costs a point
        komi += state.white_prisoners - state.black_prisoners
        for point in range(points):
            komi += board.color[cell_of(board, point)]
        features[9] = features[10] = 1
    own_komi = min(max(-state.player * komi, -points - 20.0), points + 20.0)
    features[5] = own_komi / 20
    if state.ko_rule != SIMPLE:
        features[6], features[7] = 1, 0.5 if state.ko_rule == POSITIONAL else -0.5
    features[8] = state.suicide
    if not state.territory:  # a triangle wave that rises through each komi that allows a draw
        phase = (own_komi - points % 2) % 2.0
        features[18] = phase if phase < 0.5 else 1 - phase if phase < 1.5 else phase - 2


@helper
def _context(state: Struct) -> np.uint64:
    """The last two moves, and the 5x5 square around the last as it was before."""
    if state.recent_count < 2 or state.recent[0] == NOWHERE:
        return np.uint64(0)
    board, centre = state.previous, state.recent[0]
    key = scramble(
        np.uint64(((centre * CELLS + state.recent[1]) * CELLS + board.ko) * 4 + state.player + 1)
    )
    for row in range(max(centre // STRIDE - 2, 1), min(centre // STRIDE + 2, board.height) + 1):
        for column in range(max(centre % STRIDE - 2, 1), min(centre % STRIDE + 2, board.width) + 1):
            cell = row * STRIDE + column
            in_atari = board.color[cell] != EMPTY and liberties(board, cell) == 1
            key = scramble(key + np.uint64(board.color[cell] + WALL + 4 * in_atari))
    return key


@helper
def _fill_result(work: Struct, values: Array, ownership: Array) -> None:
    score = -work.state.komi
    for point in range(len(ownership)):
        ownership[point] = work.areas.owner[cell_of(work.state.board, point)]
        score += ownership[point]
    values[WIN] = 1.0 if score > 0 else 0.0 if score < 0 else 0.5
    values[LOSS] = 1 - values[WIN]
    values[SCORE], values[LEAD], values[SCORE_SQUARED] = score, score, score * score


@helper
def _describe_row(work: Struct, is_root: bool, leaves: Leaves, row: int) -> None:
    state, facts = work.state, leaves.facts[row]
    planes, features = leaves.planes[row], leaves.features[row]
    facts.key, facts.context = survey(state, leaves.legal[row]), _context(state)
    facts.player, facts.can_void = state.player, state.territory or state.ko_rule == SIMPLE
    facts.status = ONGOING
    if state.passes >= 2 and not is_root:
        facts.status = AGREED if state.dead_by_agreement or state.territory else SCORED
    facts.wanted = facts.status != SCORED
    for index in range(FEATURES):
        features[index] = 0
    _stone_planes(state, leaves.legal[row], planes)
    _rule_features(state, features)
    if not state.territory:
        find_areas(work.areas, state.board, state.suicide)
        for point in range(len(planes)):
            owner = work.areas.owner[cell_of(state.board, point)]
            if owner != EMPTY:
                planes[point, 18 if owner == state.player else 19] = 1
    if facts.status == SCORED:
        _fill_result(work, leaves.values[row], leaves.ownership[row])
    # Shown a pass under area rules, the network expects every stone to count as alive.
    cycling = has_passed_here(state)
    hidden = state.passes >= 2 or (
        state.passes == 1 and state.dead_by_agreement and not (state.territory or cycling)
    )
    features[14] = (state.passes > 0 or cycling) and not hidden
    _history_planes(work, 0 if hidden else state.recent_count, planes, features)


@long_kernel
def describe_paths(
    work: Struct, root: Struct, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int
) -> None:
    for row in range(start, stop):
        work.state = root
        state = work.state
        for depth in range(lengths[row]):
            if depth >= lengths[row] - 2:
                keep_board(state)
            advance(state, cell_of(state.board, widen(paths[row, depth])), state.player)
        _describe_row(work, lengths[row] == 0, leaves, row)


@kernel
def mark_areas(areas: Struct, state: Struct) -> None:
    find_areas(areas, state.board, state.suicide)
