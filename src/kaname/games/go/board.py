"""Stones, chains and liberties, with no history.

Kernels address a padded grid of cells, so that every point has four neighbours:

    # # # # #
    # . . . #      the wall on the left of one row is also the wall on the right of the row above
    # . . . #
    # # # # #

A chain is a ring of cells linked by `next`; its `head` cell holds its size and liberties.
"""

import functools

import numpy as np

from kaname.games.points import EMPTY, MAX_SIZE
from kaname.jit import Array, Struct, helper, widen

WALL = 2
STRIDE = MAX_SIZE + 1
CELLS = (MAX_SIZE + 2) * STRIDE + 4
NOWHERE = 0  # a wall cell: no ko, or a pass
STEPS = (-STRIDE, -1, 1, STRIDE)

BOARD = np.dtype(
    [
        ("hash", np.uint64),
        ("width", np.int64),
        ("height", np.int64),
        ("ko", np.int64),
        ("color", np.int8, CELLS),
        ("head", np.int16, CELLS),
        ("next", np.int16, CELLS),
        ("size", np.int16, CELLS),
        ("liberties", np.int16, CELLS),
    ],
    align=True,
)


@functools.cache
def cells_of_points(width: int, height: int) -> Array:
    return (np.arange(1, height + 1)[:, None] * STRIDE + np.arange(1, width + 1)).ravel()


@helper
def scramble(value: np.uint64) -> np.uint64:
    """The SplitMix64 finaliser: every input bit affects every output bit."""
    value += np.uint64(0x9E3779B97F4A7C15)
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@helper
def stone_hash(cell: int, color: int) -> np.uint64:
    return scramble(np.uint64(cell * 4 + color + 1))


@helper
def cell_of(board: Struct, point: int) -> int:
    row = point // board.width
    return NOWHERE if row == board.height else (row + 1) * STRIDE + point - row * board.width + 1


@helper
def point_of(board: Struct, cell: int) -> int:
    return (cell // STRIDE - 1) * board.width + cell % STRIDE - 1


@helper
def cells_in_use(board: Struct) -> int:
    """All later cells are wall."""
    return (board.height + 1) * STRIDE + 1


@helper
def liberties(board: Struct, cell: int) -> int:
    return board.liberties[board.head[cell]]


@helper
def first_contact(board: Struct, cell: int, step: int) -> bool:
    """Is `step` the first way from `cell` to that neighbour's chain? This counts a chain once, unmarked."""
    head = board.head[cell + step]
    for earlier in STEPS:
        if earlier == step:
            break
        if board.head[cell + earlier] == head:
            return False
    return True


@helper
def _recount(board: Struct, head: int) -> None:
    count, stone = 0, head
    for _ in range(board.size[head]):
        for step in STEPS:
            if board.color[stone + step] == EMPTY and first_contact(board, stone + step, -step):
                count += 1
        stone = board.next[stone]
    board.liberties[head] = count


@helper
def _join(board: Struct, kept: int, lost: int) -> None:
    stone = lost
    for _ in range(board.size[lost]):
        board.head[stone] = kept
        stone = board.next[stone]
    board.next[kept], board.next[lost] = board.next[lost], board.next[kept]
    board.size[kept] += board.size[lost]


@helper
def _capture(board: Struct, head: int) -> int:
    color, stone = board.color[head], head
    for _ in range(board.size[head]):
        board.color[stone], board.head[stone] = EMPTY, NOWHERE
        board.hash ^= stone_hash(stone, color)
        for step in STEPS:
            if board.color[stone + step] == -color and first_contact(board, stone, step):
                board.liberties[board.head[stone + step]] += 1
        stone = board.next[stone]
    return board.size[head]


@helper
def put(board: Struct, cell: int, color: int) -> None:
    """Add a stone to an empty cell, capturing nothing."""
    board.color[cell], board.head[cell], board.next[cell], board.size[cell] = color, cell, cell, 1
    board.hash ^= stone_hash(cell, color)
    for step in STEPS:
        other = widen(board.head[cell + step])
        if board.color[cell + step] == color and other != board.head[cell]:
            _join(board, other, widen(board.head[cell]))
        elif board.color[cell + step] == -color and first_contact(board, cell, step):
            board.liberties[other] -= 1
    _recount(board, widen(board.head[cell]))


@helper
def place(board: Struct, cell: int, color: int) -> int:
    """Play on an empty cell. Returns the number of stones captured, negative for a suicide."""
    put(board, cell, color)
    captured, last = 0, NOWHERE
    for step in STEPS:
        if board.color[cell + step] == -color and liberties(board, cell + step) == 0:
            captured += _capture(board, widen(board.head[cell + step]))
            last = cell + step
    head = widen(board.head[cell])
    board.ko = (
        last if captured == 1 and board.size[head] == 1 and board.liberties[head] == 1 else NOWHERE
    )
    return -_capture(board, head) if board.liberties[head] == 0 else captured


@helper
def touching(board: Struct, cell: int, color: int) -> int:
    count = 0
    for step in STEPS:
        count += board.color[cell + step] == color
    return count


@helper
def is_suicide(board: Struct, cell: int, color: int) -> bool:
    for step in STEPS:
        there = board.color[cell + step]
        if there == EMPTY:
            return False
        if there != WALL and (liberties(board, cell + step) == 1) == (there == -color):
            return False
    return True


@helper
def hash_after(board: Struct, cell: int, color: int) -> np.uint64:
    """The hash that `place` would leave."""
    suicide = is_suicide(board, cell, color)
    doomed = color if suicide else -color
    result = board.hash if suicide else board.hash ^ stone_hash(cell, color)
    for step in STEPS:
        stone = cell + step
        if (
            board.color[stone] == doomed
            and liberties(board, stone) == 1
            and first_contact(board, cell, step)
        ):
            for _ in range(board.size[board.head[stone]]):
                result ^= stone_hash(stone, doomed)
                stone = board.next[stone]
    return result
