"""Sets of points as three 64-bit words.

A row takes 14 bits: the spare one keeps a shift from wrapping round to the next row.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from kaname.games.blockgo.pieces import POINTS, SIZE, STARS
from kaname.jit import helper, widen
from kaname.jit.internals import trailing_zeros

Bits = tuple[np.uint64, np.uint64, np.uint64]
WORDS = 3
WORD_BITS = 64
ROW = SIZE + 1


def bit_of(point: int) -> int:
    """A point's place among all the bits, for Python code."""
    return point + point // SIZE


def _set_of(points: Iterable[int]) -> Bits:
    whole = sum(1 << bit_of(point) for point in points)
    upper, first = divmod(whole, 2**WORD_BITS)
    third, second = divmod(upper, 2**WORD_BITS)
    return np.uint64(first), np.uint64(second), np.uint64(third)


NOTHING = _set_of(())
BOARD = _set_of(range(POINTS))
STAR_POINTS = _set_of(STARS)


@intrinsic
def _ones(_typing_context: Any, _word: Any) -> Any:
    """How many bits of a word are set, in one instruction."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


@helper
def both(a: Bits, b: Bits) -> Bits:
    """The intersection."""
    return a[0] & b[0], a[1] & b[1], a[2] & b[2]


@helper
def either(a: Bits, b: Bits) -> Bits:
    """The union."""
    return a[0] | b[0], a[1] | b[1], a[2] | b[2]


@helper
def without(a: Bits, b: Bits) -> Bits:
    """The members of `a` that are not in `b`."""
    return a[0] & ~b[0], a[1] & ~b[1], a[2] & ~b[2]


@helper
def count(a: Bits) -> int:
    """How many members the set has."""
    return _ones(a[0]) + _ones(a[1]) + _ones(a[2])


@helper
def back(a: Bits, steps: int) -> Bits:
    """Each member moved towards the top left by 1 to 63 bits."""
    shift = np.uint64(steps)
    carry = np.uint64(WORD_BITS - steps)
    return (a[0] >> shift) | (a[1] << carry), (a[1] >> shift) | (a[2] << carry), a[2] >> shift


@helper
def forward(a: Bits, steps: int) -> Bits:
    """Each member moved towards the bottom right by 1 to 63 bits."""
    shift = np.uint64(steps)
    carry = np.uint64(WORD_BITS - steps)
    return a[0] << shift, (a[1] << shift) | (a[0] >> carry), (a[2] << shift) | (a[1] >> carry)


@helper
def beside(a: Bits) -> Bits:
    """The points that a line joins to a member. They may be members themselves."""
    left_and_right = either(back(a, widen(1)), forward(a, widen(1)))
    above_and_below = either(back(a, widen(ROW)), forward(a, widen(ROW)))
    return both(either(left_and_right, above_and_below), BOARD)


@helper
def flood(seeds: Bits, room: Bits) -> Bits:
    """The part of `room` that is connected to the seeds in it."""
    reached = both(seeds, room)
    size = -1
    while count(reached) != size:
        size = count(reached)
        reached = either(reached, both(beside(reached), room))
    return reached


@helper
def word_and_mask(point: int) -> tuple[int, np.uint64]:
    """Which word holds a point, and that word with the point's bit alone set."""
    bit = point + point // SIZE
    return bit // WORD_BITS, np.uint64(1) << np.uint64(bit % WORD_BITS)


@helper
def holds(a: Bits, point: int) -> bool:
    """Is the point a member?"""
    word, mask = word_and_mask(point)
    return bool(a[word] & mask)


@helper
def first_point(a: Bits) -> int:
    """Of a set that is not empty."""
    if a[0]:
        word = 0
    elif a[1]:
        word = 1
    else:
        word = 2
    bit = WORD_BITS * word + widen(trailing_zeros(a[word]))
    return bit - bit // ROW


@helper
def rest(a: Bits) -> Bits:
    """All but the first member."""
    one = np.uint64(1)
    if a[0]:
        return a[0] & (a[0] - one), a[1], a[2]
    if a[1]:
        return a[0], a[1] & (a[1] - one), a[2]
    return a[0], a[1], a[2] & (a[2] - one)
