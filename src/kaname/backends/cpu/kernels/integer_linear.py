"""1x1 convolutions in int16 or int8, alone or as a transformer's feed-forward block.

With an `epsilon`, each input point is divided by its root mean square. That costs little, since it
only changes the row's step.
"""

import math

import numpy as np

from kaname.backends.cpu.kernels.matmul import ROW_GROUP, WORD_BITS, multiply_int8, multiply_int16
from kaname.backends.cpu.kernels.narrow import (
    ROW_EXTRA,
    narrow_to_int8,
    narrow_to_int16,
    sum_of_squares,
)
from kaname.backends.cpu.kernels.processor import LANES
from kaname.backends.cpu.kernels.simd import load, minimum, peek, poke, quick_exp2, splat, store
from kaname.backends.cpu.kernels.step import finish_points, writes_unchanged
from kaname.jit import Struct, helper, long_kernel

_ROWS = 24  # points at a time, so that they are in the cache from start to finish
_BLOCK = _ROWS + ROW_GROUP
_LOG2_E = math.log2(math.e)
_LARGEST_POWER = 60


def integer_linear_scratch(stride: int, hidden_stride: int, out_stride: int) -> int:
    """The words that either kernel needs."""
    return _BLOCK * (out_stride + 3 * hidden_stride + max(stride, hidden_stride) + ROW_EXTRA)


@helper
def _narrow(step: Struct, source: int, rows: int, channels: int, target: int) -> int:
    """Returns the words in a row."""
    words = channels * step.bits // WORD_BITS
    if step.bits == 8:
        narrow_to_int8(source, rows, channels, target, words + ROW_EXTRA)
    else:
        narrow_to_int16(source, rows, channels, target, words + ROW_EXTRA)
    return words


@helper
def _narrow_input(step: Struct, first: int, rows: int, target: int) -> int:
    source = step.source + first * step.stride
    words = _narrow(step, source, rows, step.stride, target)
    if step.epsilon > 0:
        for row in range(rows):
            squares = sum_of_squares(source + row * step.stride, step.stride)
            mean_square = squares / np.float32(step.channels) + np.float32(step.epsilon)
            factor = np.float32(1) / np.sqrt(mean_square)
            row_end = target + row * (words + ROW_EXTRA) + words
            poke(row_end, peek(row_end) * factor)
            poke(row_end + 1, peek(row_end + 1) * factor)
    return words


@helper
def _multiply(  # noqa: PLR0917
    step: Struct, left: int, rows: int, words: int, weights: int, columns: int, result: int
) -> None:
    if step.bits == 8:
        multiply_int8(left, words + ROW_EXTRA, rows, words, weights, columns, result, columns)
    else:
        multiply_int16(left, words + ROW_EXTRA, rows, words, weights, columns, result, columns)


@helper
def _apply_gates(pairs: int, rows: int, channels: int, target: int) -> None:
    """pairs [rows, 2, channels] into [rows, channels]: silu of the first, times the second."""
    for row in range(rows):
        for channel in range(0, channels, LANES):
            value = load(pairs + 2 * row * channels + channel)
            gate = load(pairs + (2 * row + 1) * channels + channel)
            decay = quick_exp2(minimum(value * splat(-_LOG2_E), splat(_LARGEST_POWER)))
            store(target + row * channels + channel, value * gate / (splat(1) + decay))


@long_kernel
def integer_linear(step: Struct, boards: int) -> None:
    """One product; or with a `hidden_stride`, a gated one first, whose result is never stored."""
    points = boards * step.height * step.width
    hidden_stride = step.hidden_stride
    results = step.scratch
    pairs = results + _BLOCK * step.out_stride
    hidden = pairs + _BLOCK * 2 * hidden_stride
    narrowed = hidden + _BLOCK * hidden_stride
    for first in range(0, points, _ROWS):
        rows = min(_ROWS, points - first)
        words = _narrow_input(step, first, rows, narrowed)
        if hidden_stride:
            _multiply(step, narrowed, rows, words, step.hidden_weights, 2 * hidden_stride, pairs)
            _apply_gates(pairs, rows, hidden_stride, hidden)
            words = _narrow(step, hidden, rows, hidden_stride, narrowed)
        if writes_unchanged(step):
            target = step.target + first * step.out_stride
            _multiply(step, narrowed, rows, words, step.weights, step.out_stride, target)
        else:
            _multiply(step, narrowed, rows, words, step.weights, step.out_stride, results)
            finish_points(step, results, first, first + rows)
