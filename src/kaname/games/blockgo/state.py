"""The rules. Side 0 is Red, who counts as Black everywhere else, and side 1 is Blue."""

import numpy as np

from kaname.games.blockgo.bits import (
    BOARD,
    NOTHING,
    ROW,
    STAR_POINTS,
    Bits,
    back,
    beside,
    both,
    count,
    either,
    first_point,
    flood,
    holds,
    rest,
    without,
)
from kaname.games.blockgo.pieces import (
    CELLS,
    FORM_OF_MOVE,
    FORMS,
    KOMI,
    PASS,
    PIECE_OF_FORM,
    PIECES,
    POINTS,
    SIZE,
)
from kaname.jit import Array, Struct, helper, kernel, widen

STATE = np.dtype(
    [
        ("stones", np.uint64, (2, 3)),
        ("hands", np.int64, (2, len(PIECES))),
        ("side", np.int64),
        ("placed", np.int64),
        ("order", np.int8, POINTS),  # which piece covers each point, from 1
    ],
    align=True,
)
FORM_COUNT = len(FORMS)
# A form is placed by its anchor, its first cell. These are the bits from there to its others; 0 for none.
REACH = np.array(
    [[row * ROW + column - form[0][1] for row, column in (form * 4)[1:4]] for form in FORMS]
)
MOVE_AT = np.zeros((FORM_COUNT, POINTS), np.int32)
MOVE_AT[FORM_OF_MOVE[:PASS], CELLS[:PASS, 0]] = range(PASS)


@helper
def stones_of(state: Struct, side: int) -> Bits:
    return state.stones[side, 0], state.stones[side, 1], state.stones[side, 2]


@helper
def empty_points(state: Struct) -> Bits:
    return without(BOARD, either(stones_of(state, widen(0)), stones_of(state, widen(1))))


@helper
def footholds(state: Struct, side: int) -> Bits:
    """The empty points of which a piece must cover one."""
    return both(either(STAR_POINTS, beside(stones_of(state, side))), empty_points(state))


@helper
def anchors(state: Struct, side: int, form: int, empty: Bits, held: Bits) -> Bits:
    """Where `form` may go. `held` is the side's footholds."""
    if state.hands[side, PIECE_OF_FORM[form]] == 0:
        return NOTHING
    fits, touches = empty, held
    for cell in range(3 if REACH[form, 0] else 0):
        fits, touches = (
            both(fits, back(empty, REACH[form, cell])),
            either(touches, back(held, REACH[form, cell])),
        )
    return both(fits, touches)


@helper
def can_place(state: Struct, side: int) -> bool:
    empty, held = empty_points(state), footholds(state, side)
    for form in range(FORM_COUNT):  # noqa: SIM110 (kernels have no generators)
        if count(anchors(state, side, form, empty, held)):
            return True
    return False


@kernel
def has_ended(state: Struct) -> bool:
    return not (can_place(state, state.side) or can_place(state, 1 - state.side))


@kernel
def list_moves(state: Struct, moves: Array) -> int:
    """Put the legal moves at the start of `moves` [PASS + 1], in order, and return how many there are."""
    empty, held, found = empty_points(state), footholds(state, state.side), 0
    moves[0] = PASS
    for form in range(FORM_COUNT):
        places = anchors(state, state.side, form, empty, held)
        for _ in range(count(places)):
            moves[found], places = MOVE_AT[form, first_point(places)], rest(places)
            found += 1
    return max(found, 1)


@helper
def add_stone(state: Struct, side: int, point: int) -> None:
    bit = point + point // SIZE
    state.stones[side, bit >> 6] |= np.uint64(1) << np.uint64(bit & 63)


@kernel
def advance(state: Struct, move: int) -> None:
    if move != PASS:
        state.hands[state.side, PIECE_OF_FORM[FORM_OF_MOVE[move]]] -= 1
        state.placed += 1
        for index in range(4):
            if CELLS[move, index] != POINTS:
                add_stone(state, state.side, widen(CELLS[move, index]))
                state.order[CELLS[move, index]] = state.placed
    state.side = 1 - state.side


@helper
def territories(red: Bits, blue: Bits) -> tuple[Bits, Bits]:
    empty = without(BOARD, either(red, blue))
    near_red, near_blue = flood(beside(red), empty), flood(beside(blue), empty)
    return without(near_red, near_blue), without(near_blue, near_red)


@helper
def _dead(stones: Bits, living: Bits, enemies: Bits, living_enemies: Bits) -> Bits:
    """Stones that reach no territory of their own, but do reach opposing stones that reach some."""
    return without(both(stones, flood(beside(living_enemies), without(BOARD, enemies))), living)


@kernel
def count_up(state: Struct, owners: Array) -> float:
    """Red's margin. `owners` [POINTS] gets 1 for Red's territory and living stones, and -1 for Blue's."""
    red, blue = stones_of(state, widen(0)), stones_of(state, widen(1))
    red_land, blue_land = territories(red, blue)
    living_red, living_blue = (
        both(red, flood(red_land, without(BOARD, blue))),
        both(blue, flood(blue_land, without(BOARD, red))),
    )
    dead_red, dead_blue = (
        _dead(red, living_red, blue, living_blue),
        _dead(blue, living_blue, red, living_red),
    )
    red, blue = without(red, dead_red), without(blue, dead_blue)
    red_land, blue_land = territories(red, blue)
    for point in range(len(owners)):
        owners[point] = widen(holds(either(red, red_land), point)) - widen(
            holds(either(blue, blue_land), point)
        )
    return count(red_land) + count(dead_blue) - count(blue_land) - count(dead_red) - KOMI


@kernel
def key_of(state: Struct) -> np.uint64:
    key = np.uint64(state.side + 1)
    for side in range(2):
        hand = 0
        for piece in range(len(PIECES)):
            hand = 3 * hand + state.hands[side, piece]
        for word in (*stones_of(state, side), np.uint64(hand)):
            for _ in range(2):
                key = (key + word) * np.uint64(0xBF58476D1CE4E5B9)
                key ^= key >> np.uint64(31)
    return key
