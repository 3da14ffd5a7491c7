"""The layers that have no product in them. `kaname.net.graph` says what each computes."""

import numpy as np

from kaname.backends.cpu.kernels.processor import LANES
from kaname.backends.cpu.kernels.simd import fill, lane_sum, load, maximum, peek, poke, splat, store
from kaname.backends.cpu.kernels.step import finish_board, finish_points
from kaname.jit import Struct, long_kernel, widen

# KataGo's pooling tells a network the board's size as (side - 14) / 10, and as its square less 0.1.
MIDDLE_SIDE = 14
SIDE_SCALE = 10
MEAN_SQUARED_SIZE = 0.1


@long_kernel
def copy(step: Struct, boards: int) -> None:
    """Only what is applied as a step writes."""
    finish_points(step, step.source, widen(0), boards * step.height * step.width)


@long_kernel
def pool(step: Struct, boards: int) -> None:
    """Each channel's mean, its mean by size, and its maximum or its mean by size squared."""
    points = step.height * step.width
    channels = step.channels
    size = (np.sqrt(points) - MIDDLE_SIDE) / SIDE_SCALE
    sums = step.scratch + step.out_stride
    peaks = sums + LANES
    for board in range(boards):
        source = step.source + board * points * step.stride
        fill(step.scratch, step.out_stride, 0.0)
        for first in range(0, channels, LANES):
            total = splat(0)
            peak = load(source + first)
            for point in range(points):
                value = load(source + point * step.stride + first)
                total = total + value
                peak = maximum(peak, value)
            store(sums, total)
            store(peaks, peak)
            for lane in range(min(LANES, channels - first)):
                mean = peek(sums + lane) / points
                at = step.scratch + first + lane
                poke(at, mean)
                poke(at + channels, mean * size)
                if step.takes_maximum:
                    poke(at + 2 * channels, peek(peaks + lane))
                else:
                    poke(at + 2 * channels, mean * (size * size - MEAN_SQUARED_SIZE))
        finish_board(step, step.scratch, board)


@long_kernel
def rms_norm(step: Struct, boards: int) -> None:
    """Divide by the root mean square of each point, or of the board."""
    points = step.height * step.width
    together = points if step.is_spatial else 1
    run = together * step.stride
    for board in range(boards):
        source = step.source + board * points * step.stride
        for start in range(0, points * step.stride, run):
            squares = splat(0)
            for index in range(start, start + run, LANES):
                squares = squares + load(source + index) * load(source + index)
            mean_square = lane_sum(squares) / (together * step.channels)
            factor = splat(1 / np.sqrt(mean_square + step.epsilon))
            for index in range(start, start + run, LANES):
                store(step.scratch + index, load(source + index) * factor)
        finish_board(step, step.scratch, board)


@long_kernel
def select(step: Struct, boards: int) -> None:
    """Keep the channels listed at `weights`. A `pad` of 1 adds a ring, marked on a last channel."""
    ring = step.pad
    out_points = step.out_height * step.out_width
    for board in range(boards):
        fill(step.scratch, out_points * step.out_stride, 0.0)
        for point in range(out_points):
            y = point // step.out_width - ring
            x = point % step.out_width - ring
            target = step.scratch + point * step.out_stride
            if 0 <= y < step.height and 0 <= x < step.width:
                source = step.source + ((board * step.height + y) * step.width + x) * step.stride
                for index in range(step.out_channels - ring):
                    poke(target + index, peek(source + widen(peek(step.weights + index))))
            else:
                poke(target + step.out_channels - 1, 1.0)
        finish_board(step, step.scratch, board)
