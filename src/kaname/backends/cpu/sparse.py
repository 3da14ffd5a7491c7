"""A convolution that skips the kernels a mask has cut, so that its cost falls with their number.

Vectors run along the board here, not along the channels, so each channel is first copied to a padded plane.
The weights are a list for each output channel: its length, then for each kernel its input channel and its taps.
"""

import numpy as np

from kaname.backends.cpu.simd import LANES, fill, load, peek, poke, splat, store
from kaname.backends.cpu.step import finish_points
from kaname.jit import Array, Struct, helper, widen

_RUN = 4 * LANES  # places summed at once


def pack_sparse(weight: Array) -> Array:
    parts: list[Array] = []
    for kernels in weight.reshape(-1, *weight.shape[2:]).T:
        kept = kernels.any(1).nonzero()[0]
        parts += [np.array([len(kept)]), np.column_stack([kept, kernels[kept]]).ravel()]
    return np.concatenate(parts).astype(np.float32)


def sparse_scratch(padded_points: int, channels: int, out_points: int, out_stride: int) -> int:
    return out_points * out_stride + (channels + 3) * (padded_points + _RUN)


@helper
def _sum_kernels(step: Struct, weights: int, planes: int, plane: int, sums: int) -> int:
    """One output channel. Returns where the next one's weights start."""
    line, count = step.width + 2 * step.pad, widen(peek(weights))
    for first in range(0, step.out_height * line, _RUN):
        a = b = c = d = splat(0)
        at = weights + 1
        for _ in range(count):
            corner = planes + widen(peek(at)) * plane + first
            for row in range(corner, corner + step.kernel_height * line, line):
                for source in range(row, row + step.kernel_width):
                    at += 1
                    tap = splat(peek(at))
                    a, b = a + tap * load(source), b + tap * load(source + LANES)
                    c, d = c + tap * load(source + 2 * LANES), d + tap * load(source + 3 * LANES)
            at += 1
        store(sums + first, a)
        store(sums + first + LANES, b)
        store(sums + first + 2 * LANES, c)
        store(sums + first + 3 * LANES, d)
    return weights + 1 + count * (1 + step.kernel_height * step.kernel_width)


@helper
def sparse(step: Struct, boards: int) -> None:
    line, out_points, result = (
        step.width + 2 * step.pad,
        step.out_height * step.out_width,
        step.scratch,
    )
    plane = line * (step.height + 2 * step.pad)
    sums = result + out_points * step.out_stride
    planes = sums + plane + _RUN
    fill(result, planes - result + step.channels * plane + _RUN + LANES, 0.0)
    for board in range(boards):
        for row in range(step.height):
            for column in range(step.width):
                source = (
                    step.source + ((board * step.height + row) * step.width + column) * step.stride
                )
                for channel in range(step.channels):
                    poke(
                        planes + channel * plane + (row + step.pad) * line + column + step.pad,
                        peek(source + channel),
                    )
        weights = step.weights
        for channel in range(step.out_channels):
            weights = _sum_kernels(step, weights, planes, plane, sums)
            for row in range(step.out_height):
                for column in range(step.out_width):
                    poke(
                        result + (row * step.out_width + column) * step.out_stride + channel,
                        peek(sums + row * line + column),
                    )
        finish_points(step, result, board, widen(0), out_points)
