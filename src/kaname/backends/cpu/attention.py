"""Self-attention over the points of a board, with rotary positions and shared key heads."""

import numpy as np

from kaname.backends.cpu.matmul import ROW_GROUP, multiply
from kaname.backends.cpu.simd import (
    LANES,
    PANEL,
    exp,
    fill,
    lane_max,
    lane_sum,
    load,
    maximum,
    padded,
    peek,
    poke,
    splat,
    store,
)
from kaname.backends.cpu.step import finish_points
from kaname.jit import Array, Struct, helper, widen

_QUERIES = 24  # at a time, so that their scores stay in the first-level cache


def rotations(frequencies: Array, height: int, width: int) -> Array:
    """[key heads, points, pairs, cosine and sine]."""
    rows, columns = np.divmod(np.arange(height * width), width)
    angles = (
        columns[:, None] * frequencies[:, None, :, 0] + rows[:, None] * frequencies[:, None, :, 1]
    )
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def attention_scratch(points: int, key_size: int, value_size: int, out_stride: int) -> int:
    span, wide = padded(points), padded(value_size)
    return span * (key_size + wide + out_stride) + (_QUERIES + ROW_GROUP) * (
        span + padded(key_size) + wide + 1
    )


@helper
def _rotate(
    source: int, turns: int, size: int, target: int, spacing: int, factor: np.float32
) -> None:
    for pair in range(0, size, 2):
        first, second = peek(source + pair) * factor, peek(source + pair + 1) * factor
        cosine, sine = peek(turns + pair), peek(turns + pair + 1)
        poke(target + pair * spacing, first * cosine - second * sine)
        poke(target + (pair + 1) * spacing, first * sine + second * cosine)


@helper
def _exponentiate(scores: int, count: int, span: int) -> np.float32:
    """The softmax of a row, but for the division. Returns what to multiply by."""
    for index in range(count, span):
        poke(scores + index, -1e30)
    highest, total = load(scores), splat(0)
    for index in range(0, span, LANES):
        highest = maximum(highest, load(scores + index))
    highest = splat(lane_max(highest))
    for index in range(0, span, LANES):
        weight = exp(load(scores + index) - highest)
        store(scores + index, weight)
        total = total + weight
    return np.float32(1) / lane_sum(total)


@helper
def attention(step: Struct, boards: int) -> None:
    points, out_stride, sharing = (
        step.height * step.width,
        step.out_stride,
        step.heads // step.groups,
    )
    key_size, value_size = step.channels // step.heads, step.out_channels // step.heads
    span, wide = (points + PANEL - 1) // PANEL * PANEL, (value_size + PANEL - 1) // PANEL * PANEL
    keys = step.scratch
    values = keys + span * key_size
    results = values + span * wide
    scores = results + span * out_stride
    mixed = scores + (_QUERIES + ROW_GROUP) * span
    queries = mixed + (_QUERIES + ROW_GROUP) * wide
    shares = queries + (_QUERIES + ROW_GROUP) * key_size
    sharpness = np.float32(1 / np.sqrt(key_size))
    fill(keys, scores - keys, 0.0)
    for board in range(boards):
        for head in range(step.heads):
            group = head // sharing
            turns = step.weights + group * points * key_size
            for point in range(points if head % sharing == 0 else 0):
                key = step.keys + (board * points + point) * step.key_stride + group * key_size
                column = keys + point // PANEL * PANEL * key_size + point % PANEL
                _rotate(
                    key, turns + point * key_size, key_size, column, widen(PANEL), np.float32(1)
                )
                value = (
                    step.values + (board * points + point) * step.value_stride + group * value_size
                )
                for panel in range(0, value_size, PANEL):
                    for index in range(min(PANEL, value_size - panel)):
                        poke(
                            values + panel * points + point * PANEL + index,
                            peek(value + panel + index),
                        )
            for first in range(0, points, _QUERIES):
                count = min(_QUERIES, points - first)
                for row in range(count):
                    query = (
                        step.source + (board * points + first + row) * step.stride + head * key_size
                    )
                    turn = turns + (first + row) * key_size
                    _rotate(query, turn, key_size, queries + row * key_size, widen(1), sharpness)
                multiply(queries, key_size, count, key_size, keys, span, scores)
                for row in range(count):
                    poke(shares + row, _exponentiate(scores + row * span, points, span))
                multiply(scores, span, count, points, values, wide, mixed)
                for row in range(count):
                    target, share = (
                        results + (first + row) * out_stride + head * value_size,
                        peek(shares + row),
                    )
                    for index in range(value_size):
                        poke(target + index, peek(mixed + row * wide + index) * share)
        finish_points(step, results, board, widen(0), points)
