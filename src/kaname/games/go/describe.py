"""Turning a search's paths into rows of leaves: `Game.describe` for Go."""

import numpy as np

from kaname.arrays import Array
from kaname.games.go.board import CELLS, COLORS, NOWHERE, STRIDE, cell_of, liberties, scramble
from kaname.games.go.planes import WORKSPACE, fill_inputs
from kaname.games.go.state import PASSES_TO_END, SIMPLE, STATE, advance, keep_board, survey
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
from kaname.games.points import EMPTY
from kaname.jit import Struct, helper, long_kernel, widen
from kaname.jit.linking import ONE, array_at

_EARLIER_BOARDS = 2  # that a state keeps
_CONTEXT_RADIUS = 2
_COLOR_OFFSET = 2  # turns a point's colour into 1, 2 or 3
_ATARI_FLAG = 4


@helper
def _context(state: Struct) -> np.uint64:
    """A hash of the last two moves, and of the 5x5 square around the last as it was before."""
    centre = state.recent[0]
    if state.recent_count < 2 or centre == NOWHERE:
        return np.uint64(0)
    board = state.previous
    cells = (centre * CELLS + state.recent[1]) * CELLS + board.ko
    key = scramble(np.uint64(cells * COLORS + state.player + 1))

    top = max(centre // STRIDE - _CONTEXT_RADIUS, 1)
    bottom = min(centre // STRIDE + _CONTEXT_RADIUS, board.height)
    left = max(centre % STRIDE - _CONTEXT_RADIUS, 1)
    right = min(centre % STRIDE + _CONTEXT_RADIUS, board.width)
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            cell = row * STRIDE + column
            code = board.color[cell] + _COLOR_OFFSET
            if board.color[cell] != EMPTY and liberties(board, cell) == 1:
                code += _ATARI_FLAG
            key = scramble(key + np.uint64(code))
    return key


@helper
def _fill_result(work: Struct, values: Array, ownership: Array) -> None:
    """Count the game by `work.areas`."""
    score = -work.state.komi
    for point in range(len(ownership)):
        ownership[point] = work.areas.owner[cell_of(work.state.board, point)]
        score += ownership[point]
    if score == 0:
        values[WIN] = 0.5
    else:
        values[WIN] = 1.0 if score > 0 else 0.0
    values[LOSS] = 1 - values[WIN]
    values[SCORE] = score
    values[LEAD] = score
    values[SCORE_SQUARED] = score * score


@helper
def _describe_row(work: Struct, is_root: bool, leaves: Leaves, row: int) -> None:
    state = work.state
    facts = leaves.facts[row]
    facts.key = survey(state, leaves.legal[row])
    facts.context = _context(state)
    facts.player = state.player
    facts.can_void = state.territory or state.ko_rule == SIMPLE
    if is_root or state.passes < PASSES_TO_END:
        facts.status = ONGOING
    elif state.dead_by_agreement or state.territory:
        facts.status = AGREED
    else:
        facts.status = SCORED
    facts.wanted = facts.status != SCORED

    fill_inputs(work, leaves.legal[row], leaves.planes[row], leaves.features[row])
    if facts.status == SCORED:
        _fill_result(work, leaves.values[row], leaves.ownership[row])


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
            if depth >= lengths[row] - _EARLIER_BOARDS:
                keep_board(state)
            advance(state, cell_of(state.board, widen(paths[row, depth])), state.player)
        _describe_row(work, lengths[row] == 0, leaves, row)
