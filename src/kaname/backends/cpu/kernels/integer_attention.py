"""Self-attention with both products in int16, for heads whose sizes are whole panels.

A block of queries goes from rotation to result while its scores are in the first-level cache. A
row's weights run up to a fixed top, and a column of values has a fixed total size, so no sum can
overflow.
"""

import math

import numpy as np

from kaname.backends.cpu.kernels.attention import NO_SCORE
from kaname.backends.cpu.kernels.emitter import FLOATS, Emitter, Value, instruction
from kaname.backends.cpu.kernels.matmul import ROW_GROUP, multiply_int16
from kaname.backends.cpu.kernels.memory import padded
from kaname.backends.cpu.kernels.narrow import (
    LARGEST_INT16,
    ROW_EXTRA,
    TINY,
    narrow_to_int16,
    pack_int16,
)
from kaname.backends.cpu.kernels.processor import LANES, PANEL
from kaname.backends.cpu.kernels.simd import (
    VECTOR,
    fill,
    lane_max,
    lane_sum,
    load,
    maximum,
    peek,
    poke,
    prefetch_rows,
    quick_exp2,
    splat,
    store,
)
from kaname.backends.cpu.kernels.step import finish_points
from kaname.jit import Struct, helper, long_kernel, widen

_QUERIES = 24  # a multiple of every register tile's rows
_BLOCK = _QUERIES + ROW_GROUP
# Rounding adds up to 2,048 to a column's size, and (12,000 + 2) * (176,000 + 2,048) is under 2^31.
_TOP_WEIGHT = 12_000
_COLUMN_SIZE = 176_000
_LOG2_E = math.log2(math.e)


def integer_attention_scratch(points: int, key_size: int, value_size: int, out_stride: int) -> int:
    """The words that `integer_attention` needs. This allows for floats where it has int16."""
    span = padded(points) + PANEL
    for_board = span * (key_size + value_size + out_stride)
    for_block = (_BLOCK + PANEL) * 2 * (span + key_size + ROW_EXTRA)
    return for_board + for_block


@instruction(VECTOR, VECTOR, VECTOR)
def _turned(out: Emitter, pairs: Value, turns: Value) -> Value:
    """Each pair of lanes, rotated by the cosine and sine in the same lanes of `turns`."""
    cosines = out.shuffle(turns, (lane & ~1 for lane in range(LANES)))
    sines = out.shuffle(turns, (lane | 1 for lane in range(LANES)))
    partners = out.shuffle(pairs, (lane ^ 1 for lane in range(LANES)))
    signed_sines = out.builder.fmul(sines, FLOATS([-1.0, 1.0] * (LANES // 2)))
    return out.multiply_add(partners, signed_sines, out.builder.fmul(pairs, cosines))


@helper
def _rotate_and_narrow(  # noqa: PLR0917
    source: int, stride: int, turns: int, rows: int, size: int, factor: np.float32, target: int
) -> None:
    """Keys or queries that are `stride` apart, as rows of int16. It works in the space after."""
    row_size = size // 2 + ROW_EXTRA
    rotated = target + (rows + ROW_GROUP) * row_size
    for row in range(rows):
        for index in range(0, size, LANES):
            pairs = load(source + row * stride + index) * splat(factor)
            store(rotated + row * size + index, _turned(pairs, load(turns + row * size + index)))
    narrow_to_int16(rotated, rows, size, target, row_size)


@helper
def _pack_keys(step: Struct, source: int, turns: int, keys: int, spare: int) -> None:
    """As [panel, words and step, PANEL]."""
    points = step.height * step.width
    size = step.channels // step.heads
    words = size // 2
    for first in range(0, points, PANEL):
        rows = min(PANEL, points - first)
        start = source + first * step.key_stride
        _rotate_and_narrow(
            start, step.key_stride, turns + first * size, rows, size, np.float32(1), spare
        )
        panel = keys + first * (words + 1)
        for row in range(rows):
            for word in range(words + 1):
                poke(panel + word * PANEL + row, peek(spare + row * (words + ROW_EXTRA) + word))


@helper
def _pack_values(step: Struct, source: int, span: int, values: int) -> None:
    """As [panel, words and step, PANEL], where a word holds two points that are LANES apart."""
    points = step.height * step.width
    stride = step.value_stride
    words = span // 2
    for channel in range(0, step.out_channels // step.heads, LANES):
        total = splat(TINY)
        largest = splat(0)
        for point in range(points):
            value = load(source + point * stride + channel)
            size = maximum(value, splat(0) - value)
            total = total + size
            largest = maximum(largest, size)
        steps = maximum(total / splat(_COLUMN_SIZE), largest / splat(LARGEST_INT16))
        factor = splat(1) / steps
        column = values + channel // PANEL * PANEL * (words + 1) + channel % PANEL
        for word in range(words):
            point = word + word // LANES * LANES
            at = source + point * stride + channel
            low = load(at if point < points else step.zeros)
            high = load(at + LANES * stride if point + LANES < points else step.zeros)
            store(column + word * PANEL, pack_int16(low * factor, high * factor))
        store(column + words * PANEL, steps)


@helper
def _weigh(scores: int, rows: int, points: int, span: int, weights: int) -> None:
    """The softmax of scores [rows, span + PANEL], which are in bits, as rows of int16."""
    stride = span + PANEL
    words = span // 2
    for row in range(rows):
        fill(scores + row * stride + points, widen(PANEL), NO_SCORE)
    # Each row's highest score waits after its end, so that the next loop need not wait for it.
    for row in range(rows):
        highest = splat(NO_SCORE)
        for at in range(scores + row * stride, scores + row * stride + span, 2 * LANES):
            highest = maximum(highest, maximum(load(at), load(at + LANES)))
        poke(scores + row * stride + span, lane_max(highest))
    top = splat(_TOP_WEIGHT)
    for row in range(rows):
        highest = splat(peek(scores + row * stride + span))
        target = weights + row * (words + ROW_EXTRA)
        total = splat(0)
        for word in range(0, words, LANES):
            at = scores + row * stride + 2 * word
            low = quick_exp2(load(at) - highest)
            high = quick_exp2(load(at + LANES) - highest)
            total = total + (low + high)
            store(target + word, pack_int16(low * top, high * top))
        poke(target + words, np.float32(1 / _TOP_WEIGHT) / lane_sum(total))


@helper
def _prefetch_head(step: Struct, head: int, board: int, first: int, rows: int) -> None:
    """A head's inputs are short runs far apart, which the processor would not fetch in time."""
    points = step.height * step.width
    key_size = step.channels // step.heads
    value_size = step.out_channels // step.heads
    group = head // (step.heads // step.groups)
    point = board * points + first
    queries = step.source + point * step.stride + head * key_size
    keys = step.keys + point * step.key_stride + group * key_size
    values = step.values + point * step.value_stride + group * value_size
    turns = step.rotations + (group * points + first) * key_size
    prefetch_rows(queries, step.stride, rows, key_size)
    prefetch_rows(keys, step.key_stride, rows, key_size)
    prefetch_rows(values, step.value_stride, rows, value_size)
    prefetch_rows(turns, key_size, rows, key_size)


@long_kernel
def integer_attention(step: Struct, boards: int) -> None:
    """A head at a time, and in each a block of queries at a time."""
    points = step.height * step.width
    heads_a_group = step.heads // step.groups
    key_size = step.channels // step.heads
    value_size = step.out_channels // step.heads
    span = (points + PANEL - 1) // PANEL * PANEL
    key_words = key_size // 2
    span_words = span // 2
    sharpness = np.float32(_LOG2_E / np.sqrt(key_size))

    keys = step.scratch
    values = keys + span * (key_words + 1)
    results = values + value_size * (span_words + 1)  # [points, out_stride]
    scores = results + (span + ROW_GROUP) * step.out_stride
    weights = scores + _BLOCK * (span + PANEL)
    queries = weights + _BLOCK * (span_words + ROW_EXTRA)

    for board in range(boards):
        start = board * points
        for head in range(step.heads):
            group = head // heads_a_group
            turns = step.rotations + group * points * key_size
            if head % heads_a_group == 0:
                key_source = step.keys + start * step.key_stride + group * key_size
                value_source = step.values + start * step.value_stride + group * value_size
                _pack_keys(step, key_source, turns, keys, queries)
                _pack_values(step, value_source, span, values)
            for first in range(0, points, _QUERIES):
                rows = min(_QUERIES, points - first)
                source = step.source + (start + first) * step.stride + head * key_size
                target = results + first * step.out_stride + head * value_size
                _rotate_and_narrow(
                    source,
                    step.stride,
                    turns + first * key_size,
                    rows,
                    key_size,
                    sharpness,
                    queries,
                )
                multiply_int16(
                    queries,
                    key_words + ROW_EXTRA,
                    rows,
                    key_words,
                    keys,
                    span,
                    scores,
                    span + PANEL,
                )
                next_head = head + 1
                next_board = board + next_head // step.heads
                _prefetch_head(step, next_head % step.heads, next_board, first, rows)
                _weigh(scores, rows, points, span, weights)
                multiply_int16(
                    weights,
                    span_words + ROW_EXTRA,
                    rows,
                    span_words,
                    values,
                    value_size,
                    target,
                    step.out_stride,
                )
        finish_points(step, results, start, start + points)
