"""Runs a table of steps, and holds the kernels of the small layers."""

import numpy as np

from kaname.backends.cpu.attention import attention
from kaname.backends.cpu.convolution import direct, pointwise_product, winograd
from kaname.backends.cpu.simd import LANES, fill, lane_sum, load, maximum, peek, poke, splat, store
from kaname.backends.cpu.sparse import sparse
from kaname.backends.cpu.step import (
    ATTENTION,
    DIRECT,
    MATMUL,
    POOL,
    RMS,
    SELECT,
    SPARSE,
    WINOGRAD,
    finish_points,
)
from kaname.jit import Array, Struct, helper, long_kernel, widen


@helper
def _pool(step: Struct, source: int) -> None:
    points, channels = step.height * step.width, step.channels
    size = (np.sqrt(points) - 14) / 10
    sums, peaks = step.scratch + step.out_stride, step.scratch + step.out_stride + LANES
    fill(step.scratch, step.out_stride, 0.0)
    for first in range(0, channels, LANES):
        total, peak = splat(0), load(source + first)
        for point in range(points):
            value = load(source + point * step.stride + first)
            total, peak = total + value, maximum(peak, value)
        store(sums, total)
        store(peaks, peak)
        for lane in range(min(LANES, channels - first)):
            mean, at = peek(sums + lane) / points, step.scratch + first + lane
            poke(at, mean)
            poke(at + channels, mean * size)
            poke(
                at + 2 * channels,
                peek(peaks + lane) if step.variant else mean * (size * size - 0.1),
            )


@helper
def _rms(step: Struct, source: int) -> None:
    points = step.height * step.width
    together = points if step.variant else 1
    for start in range(0, points * step.stride, together * step.stride):
        squares = splat(0)
        for index in range(start, start + together * step.stride, LANES):
            squares = squares + load(source + index) * load(source + index)
        factor = splat(1 / np.sqrt(lane_sum(squares) / (together * step.channels) + step.epsilon))
        for index in range(start, start + together * step.stride, LANES):
            store(step.scratch + index, load(source + index) * factor)


@helper
def _select(step: Struct, source: int) -> None:
    ring = step.pad
    fill(step.scratch, step.out_height * step.out_width * step.out_stride, 0.0)
    for point in range(step.out_height * step.out_width):
        y, x = point // step.out_width - ring, point % step.out_width - ring
        at = step.scratch + point * step.out_stride
        if 0 <= y < step.height and 0 <= x < step.width:
            for index in range(step.out_channels - ring):
                channel = widen(peek(step.weights + index))
                poke(at + index, peek(source + (y * step.width + x) * step.stride + channel))
        else:
            poke(at + step.out_channels - 1, 1.0)


@long_kernel
def run_steps(steps: Array, boards: int) -> None:
    for index in range(len(steps)):
        step = steps[index]
        if step.kind == WINOGRAD:
            winograd(step, boards)
        elif step.kind == MATMUL:
            pointwise_product(step, boards)
        elif step.kind == DIRECT:
            direct(step, boards)
        elif step.kind == SPARSE:
            sparse(step, boards)
        elif step.kind == ATTENTION:
            attention(step, boards)
        else:
            for board in range(boards):
                source, result = (
                    step.source + board * step.height * step.width * step.stride,
                    step.scratch,
                )
                if step.kind == POOL:
                    _pool(step, source)
                elif step.kind == RMS:
                    _rms(step, source)
                elif step.kind == SELECT:
                    _select(step, source)
                else:
                    result = source
                finish_points(step, result, board, widen(0), step.out_height * step.out_width)
