"""Sets of points as three 64-bit words. A row takes 14 bits: the spare one keeps a shift from wrapping round."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from kaname.games.blockgo.pieces import POINTS, SIZE, STARS
from kaname.jit import helper, widen
from kaname.jit.internals import trailing_zeros

Bits = tuple[np.uint64, np.uint64, np.uint64]
ROW = SIZE + 1


def bit_of(point: int) -> int:
    return point + point // SIZE


def _constant(points: Any) -> Bits:
    whole = sum(1 << bit_of(point) for point in points)
    return np.uint64(whole % 2**64), np.uint64((whole >> 64) % 2**64), np.uint64(whole >> 128)


NOTHING, BOARD, STAR_POINTS = _constant(()), _constant(range(POINTS)), _constant(STARS)


@intrinsic
def _ones(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _context, builder, _signature, words: builder.ctpop(
        words[0]
    )


@helper
def both(a: Bits, b: Bits) -> Bits:
    return a[0] & b[0], a[1] & b[1], a[2] & b[2]


@helper
def either(a: Bits, b: Bits) -> Bits:
    return a[0] | b[0], a[1] | b[1], a[2] | b[2]


@helper
def without(a: Bits, b: Bits) -> Bits:
    return a[0] & ~b[0], a[1] & ~b[1], a[2] & ~b[2]


@helper
def count(a: Bits) -> int:
    return _ones(a[0]) + _ones(a[1]) + _ones(a[2])


@helper
def back(a: Bits, steps: int) -> Bits:
    """Each member moved towards the top left by 1 to 63 bits."""
    near, far = np.uint64(steps), np.uint64(64 - steps)
    return a[0] >> near | a[1] << far, a[1] >> near | a[2] << far, a[2] >> near


@helper
def forward(a: Bits, steps: int) -> Bits:
    near, far = np.uint64(steps), np.uint64(64 - steps)
    return a[0] << near, a[1] << near | a[0] >> far, a[2] << near | a[1] >> far


@helper
def beside(a: Bits) -> Bits:
    one, row = widen(1), widen(ROW)
    return both(
        either(either(back(a, one), forward(a, one)), either(back(a, row), forward(a, row))), BOARD
    )


@helper
def flood(seeds: Bits, room: Bits) -> Bits:
    """The part of `room` that is connected to the seeds in it."""
    reached, size = both(seeds, room), -1
    while count(reached) != size:
        size = count(reached)
        reached = either(reached, both(beside(reached), room))
    return reached


@helper
def holds(a: Bits, point: int) -> bool:
    bit = point + point // SIZE
    return bool(a[bit >> 6] >> np.uint64(bit & 63) & np.uint64(1))


@helper
def first_point(a: Bits) -> int:
    """Of a set that is not empty."""
    word = 0 if a[0] else 1 if a[1] else 2
    bit = 64 * word + widen(trailing_zeros(a[word]))
    return bit - bit // ROW


@helper
def rest(a: Bits) -> Bits:
    """All but the first member."""
    one = np.uint64(1)
    if a[0]:
        return a[0] & (a[0] - one), a[1], a[2]
    return (a[0], a[1] & (a[1] - one), a[2]) if a[1] else (a[0], a[1], a[2] & (a[2] - one))
