"""A convolution that skips the kernels a mask has cut, so that its cost falls with their number.

Vectors run along the board here, not along the channels, so each channel is first copied to a
padded plane. The weights are a list for each output channel: its length, then for each kernel its
input channel and its taps.
"""

from kaname.backends.cpu.kernels.processor import LANES
from kaname.backends.cpu.kernels.simd import fill, load, peek, poke, splat, store
from kaname.backends.cpu.kernels.step import finish_board
from kaname.jit import Struct, helper, long_kernel, widen

_RUN = 4 * LANES  # places summed at once
_SPARE_PLANES = 3  # for the sums, and for runs that go past an end


def sparse_scratch(padded_points: int, channels: int, out_points: int, out_stride: int) -> int:
    """The words that `sparse` needs."""
    return out_points * out_stride + (channels + _SPARE_PLANES) * (padded_points + _RUN)


@helper
def _sum_kernels(step: Struct, weights: int, planes: int, plane_size: int, sums: int) -> int:
    """One output channel. Returns where the next one's weights start."""
    line = step.width + 2 * step.pad
    kernels = widen(peek(weights))
    for start in range(0, step.out_height * line, _RUN):
        first = second = third = fourth = splat(0)
        at = weights + 1
        for _ in range(kernels):
            corner = planes + widen(peek(at)) * plane_size + start
            for row in range(corner, corner + step.kernel_height * line, line):
                for source in range(row, row + step.kernel_width):
                    at += 1
                    tap = splat(peek(at))
                    first = first + tap * load(source)
                    second = second + tap * load(source + LANES)
                    third = third + tap * load(source + 2 * LANES)
                    fourth = fourth + tap * load(source + 3 * LANES)
            at += 1
        store(sums + start, first)
        store(sums + start + LANES, second)
        store(sums + start + 2 * LANES, third)
        store(sums + start + 3 * LANES, fourth)
    return weights + 1 + kernels * (1 + step.kernel_height * step.kernel_width)


@long_kernel
def sparse(step: Struct, boards: int) -> None:
    """For kernels of any size."""
    line = step.width + 2 * step.pad
    plane_size = line * (step.height + 2 * step.pad)
    results = step.scratch
    sums = results + step.out_height * step.out_width * step.out_stride
    planes = sums + plane_size + _RUN
    fill(results, planes - results + step.channels * plane_size + _RUN + LANES, 0.0)

    for board in range(boards):
        for row in range(step.height):
            for column in range(step.width):
                point = (board * step.height + row) * step.width + column
                source = step.source + point * step.stride
                place = planes + (row + step.pad) * line + column + step.pad
                for channel in range(step.channels):
                    poke(place + channel * plane_size, peek(source + channel))
        weights = step.weights
        for channel in range(step.out_channels):
            weights = _sum_kernels(step, weights, planes, plane_size, sums)
            for row in range(step.out_height):
                for column in range(step.out_width):
                    target = results + (row * step.out_width + column) * step.out_stride
                    poke(target + channel, peek(sums + row * line + column))
        finish_board(step, results, board)
