"""A fast policy for Go, in the manner of AlphaGo's: the 3x3 pattern, a few tactics, and nearness to the last moves."""

from collections.abc import Iterable

import numpy as np

from kaname.errors import NetworkError
from kaname.games.go.board import (
    BOARD,
    CELLS,
    NOWHERE,
    STEPS,
    STRIDE,
    WALL,
    cell_of,
    first_contact,
    liberties,
    place,
    put,
    touching,
)
from kaname.games.leaves import Leaves, Shape
from kaname.games.points import EMPTY, MAX_SIZE
from kaname.jit import Array, Struct, helper, long_kernel, per_thread, widen
from kaname.patterns.mm import NO_FEATURE, NO_TEAM, RIVALS, draw_rivals, fit_gammas, next_random

# Where each group's features start. A pattern is two bits for each neighbour, clockwise from the top left.
_CAPTURE, _ESCAPE, _SELF_ATARI, _ATARI, _LINE, _NEAR_LAST, _NEAR_BEFORE, _PATTERN = (
    1,
    4,
    7,
    10,
    12,
    17,
    33,
    49,
)
FEATURES, _MEMBERS, _FARTHEST = _PATTERN + 4**8, 8, 15
_RING = (-STRIDE - 1, -STRIDE, 1 - STRIDE, 1, STRIDE + 1, STRIDE, STRIDE - 1, -1)
_GAPS = np.abs(np.indices((MAX_SIZE + 1,) * 2))
_DISTANCE = np.minimum(_GAPS.sum(0) + _GAPS.max(0), _FARTHEST)
_OWN, _OPPOSING, _KO, _LAST, _BEFORE, _KOMI = (
    1,
    2,
    6,
    9,
    10,
    5,
)  # planes, and a feature, of kaname.games.go.planes
_WORK = np.dtype(
    [
        ("start", BOARD),
        ("board", BOARD),
        ("last", np.int64),
        ("before", np.int64),
        ("team", np.int32, _MEMBERS),
        ("cells", np.int32, CELLS),
        ("totals", np.float64, CELLS),
    ],
    align=True,
)


@helper
def _set_up(work: Struct, width: int, planes: Array) -> None:
    """The mover's stones become colour 1."""
    board = work.board
    board.width, board.height, board.ko = width, len(planes) // width, NOWHERE
    for cell in range(CELLS):
        board.color[cell], board.head[cell] = WALL, NOWHERE
    for point in range(len(planes)):
        board.color[cell_of(board, point)] = EMPTY
    work.last = work.before = NOWHERE
    for point in range(len(planes)):
        cell = cell_of(board, point)
        if planes[point, _OWN] or planes[point, _OPPOSING]:
            put(board, cell, widen(1 if planes[point, _OWN] else -1))
        board.ko = cell if planes[point, _KO] else board.ko
        work.last, work.before = (
            cell if planes[point, _LAST] else work.last,
            cell if planes[point, _BEFORE] else work.before,
        )


@helper
def _is_eye(board: Struct, cell: int, color: int) -> bool:
    """Walled in by the player's own stones, none in atari, with too few opposing diagonals to be false."""
    for step in STEPS:
        if board.color[cell + step] != WALL and (
            board.color[cell + step] != color or liberties(board, cell + step) == 1
        ):
            return False
    hostile = walls = 0
    for step in (-STRIDE - 1, 1 - STRIDE, STRIDE + 1, STRIDE - 1):
        hostile, walls = (
            hostile + (board.color[cell + step] == -color),
            walls | (board.color[cell + step] == WALL),
        )
    return hostile + walls < 2


@helper
def _nearness(first: int, cell: int, other: int) -> int:
    rows, columns = abs(cell // STRIDE - other // STRIDE), abs(cell % STRIDE - other % STRIDE)
    return NO_FEATURE if other == NOWHERE else first + _DISTANCE[rows, columns]


@helper
def _find_team(work: Struct, cell: int, color: int) -> bool:
    """Fill `work.team` for an empty cell. Returns False for a suicide."""
    board, team = work.board, work.team
    free = captured = rescued = joined = threatened = pattern = (
        0  # `free` may count a liberty twice
    )
    for step in STEPS:
        there = board.color[cell + step]
        if there == EMPTY:
            free += 1
        elif there != WALL and first_contact(board, cell, step):
            spare, size = liberties(board, cell + step) - 1, board.size[board.head[cell + step]]
            if there == color:
                free, joined, rescued = free + spare, joined + size, rescued + size * (spare == 0)
            else:
                captured, threatened = (
                    captured + size * (spare == 0),
                    max(threatened, size * (spare == 1)),
                )
    for step in _RING:
        pattern = 4 * pattern + (board.color[cell + step] * color & 3)
    row, column, is_safe = cell // STRIDE, cell % STRIDE, free > 1 or captured > 0
    team[0], team[1] = (
        _PATTERN + pattern,
        _LINE + min(row, column, board.height + 1 - row, board.width + 1 - column, 5) - 1,
    )
    team[2] = _CAPTURE + min(captured, 3) - 1 if captured else NO_FEATURE
    team[3] = _ESCAPE + min(rescued, 3) - 1 if rescued and is_safe else NO_FEATURE
    team[4] = NO_FEATURE if is_safe else _SELF_ATARI + min(joined, 2)
    team[5] = _ATARI + min(threatened, 2) - 1 if threatened else NO_FEATURE
    team[6], team[7] = (
        _nearness(widen(_NEAR_LAST), cell, work.last),
        _nearness(widen(_NEAR_BEFORE), cell, work.before),
    )
    return free + captured > 0


@helper
def _strength(work: Struct, gammas: Array, cell: int, color: int) -> float:
    if (
        cell == work.board.ko
        or _is_eye(work.board, cell, color)
        or not _find_team(work, cell, color)
    ):
        return 0.0
    strength = 1.0
    for member in range(_MEMBERS):
        strength *= gammas[work.team[member]]
    return strength


@helper
def _draw_move(work: Struct, gammas: Array, color: int, seed: Array) -> int:
    board, count, total = work.board, 0, 0.0
    for row in range(1, board.height + 1):
        for cell in range(row * STRIDE + 1, row * STRIDE + board.width + 1):
            strength = _strength(work, gammas, cell, color) if board.color[cell] == EMPTY else 0.0
            if strength > 0:
                total += strength
                work.cells[count], work.totals[count] = cell, total
                count += 1
    target, index = next_random(seed) * total, 0
    while index < count - 1 and work.totals[index] <= target:
        index += 1
    return widen(work.cells[index] if count else NOWHERE)


@long_kernel
def _play_out(
    work: Struct,
    gammas: Array,
    width: int,
    leaves: Leaves,
    rows: Array,
    seeds: Array,
    scores: Array,
    owners: Array,
) -> int:
    """Returns the number of moves played."""
    board, played = work.board, 0
    for index in range(len(rows)):
        row, seed = rows[index], seeds[index : index + 1]
        _set_up(work, width, leaves.planes[row])
        work.start, last, before, player = board, work.last, work.before, leaves.facts[row].player
        for rollout in range(scores.shape[1]):
            work.board, work.last, work.before = work.start, last, before
            color, passes = widen(1), 0
            for _ in range(3 * owners.shape[1]):
                cell = _draw_move(work, gammas, color, seed)
                board.ko, passes = NOWHERE, passes + 1 if cell == NOWHERE else 0
                if passes == 2:
                    break
                if cell != NOWHERE:
                    place(board, cell, color)
                work.before, work.last, color, played = work.last, cell, -color, played + 1
            score = np.float64(np.rint(40 * leaves.features[row, _KOMI])) / 2
            for point in range(owners.shape[1]):
                cell = cell_of(board, point)
                near = widen(touching(board, cell, widen(1)) > 0) - widen(
                    touching(board, cell, widen(-1)) > 0
                )
                owner = near if board.color[cell] == EMPTY else widen(board.color[cell])
                score, owners[index, point] = score + owner, owners[index, point] + player * owner
            scores[index, rollout] = player * score
    return played


@long_kernel
def _weigh(
    work: Struct, gammas: Array, width: int, leaves: Leaves, rows: Array, strengths: Array
) -> None:
    for index in range(len(rows)):
        _set_up(work, width, leaves.planes[rows[index]])
        for point in range(strengths.shape[1] - 1):
            if leaves.legal[rows[index], point]:
                strengths[index, point] = _strength(
                    work, gammas, cell_of(work.board, point), widen(1)
                )


@long_kernel
def _find_teams(
    work: Struct, width: int, leaves: Leaves, winners: Array, seed: Array, teams: Array
) -> None:
    for row in range(len(teams)):
        _set_up(work, width, leaves.planes[row])
        count = 0
        for point in range(leaves.planes.shape[1]):
            if leaves.legal[row, point]:
                work.cells[count] = point
                count += 1
        for index in range(draw_rivals(work.cells, count, widen(winners[row]), seed)):
            _find_team(work, cell_of(work.board, widen(work.cells[index])), widen(1))
            for member in range(_MEMBERS):
                teams[row, index, member] = work.team[member]


def _upright() -> Array:
    """[FEATURES]: one feature for all the turns and mirror images of a pattern."""
    ring = np.arange(4**8)[:, None] >> 2 * np.arange(8) & 3
    images = [
        np.roll(each, 2 * turns, 1)
        for each in (ring, np.roll(ring[:, ::-1], -1, 1))
        for turns in range(4)
    ]
    least = np.min([(image << 2 * np.arange(8)).sum(1) for image in images], axis=0)
    return np.concatenate([np.arange(_PATTERN), _PATTERN + least]).astype(np.int32)


def fit_tables(examples: Iterable[tuple[Shape, Leaves, Array]], seed: int = 0) -> dict[str, Array]:
    """From positions and the moves played in them. Passes are left out."""
    upright, parts, state = _upright(), [], np.array([seed + 1], np.uint64)
    for shape, leaves, moves in examples:
        useful = (moves < shape.points) & leaves.legal[np.arange(len(moves)), moves]
        teams = np.full((int(useful.sum()), RIVALS + 1, _MEMBERS), NO_TEAM, np.int32)
        _find_teams(
            per_thread(_WORK),
            shape.width,
            Leaves(*(column[useful] for column in leaves)),
            moves[useful].astype(int),
            state,
            teams,
        )
        parts.append(np.where(teams == NO_TEAM, teams, upright[teams]))
    gammas = fit_gammas(
        np.concatenate(parts), FEATURES, [range(member, member + 1) for member in range(_MEMBERS)]
    )
    return {"gammas": gammas[upright].astype(np.float32)}


class GoPolicy:
    """With no table of gammas, every move that fills no eye is as good as another."""

    def __init__(self, tables: dict[str, Array]) -> None:
        self._gammas = np.array(tables.get("gammas", np.ones(FEATURES)), np.float32)
        if (
            self._gammas.shape != (FEATURES,)
            or not ((self._gammas > 1e-20) & (self._gammas < 1e20)).all()
        ):
            raise NetworkError("its table of gammas is damaged")
        self.moves_played = 0

    def strengths(self, shape: Shape, leaves: Leaves, rows: Array) -> Array:
        strengths = np.zeros((len(rows), shape.moves))
        _weigh(per_thread(_WORK), self._gammas, shape.width, leaves, rows, strengths)
        return strengths

    def play_out(
        self, shape: Shape, leaves: Leaves, rows: Array, seeds: Array, scores: Array, owners: Array
    ) -> None:
        self.moves_played += _play_out(
            per_thread(_WORK), self._gammas, shape.width, leaves, rows, seeds, scores, owners
        )
