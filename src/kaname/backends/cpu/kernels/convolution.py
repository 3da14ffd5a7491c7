"""Convolutions other than 3x3, in float32: a product for 1x1, and a direct sum for the rest."""

from kaname.backends.cpu.kernels.matmul import multiply
from kaname.backends.cpu.kernels.processor import LANES
from kaname.backends.cpu.kernels.simd import fill, load, peek, splat, store
from kaname.backends.cpu.kernels.step import finish_board, finish_points
from kaname.jit import Struct, long_kernel

MATMUL_ROWS = 96


@long_kernel
def linear(step: Struct, boards: int) -> None:
    """A 1x1 convolution, or a dense layer. The weights are [panel, channels, PANEL]."""
    points = boards * step.height * step.width
    width = step.out_stride
    for first in range(0, points, MATMUL_ROWS):
        rows = min(MATMUL_ROWS, points - first)
        source = step.source + first * step.stride
        multiply(source, step.stride, rows, step.channels, step.weights, width, step.scratch, width)
        finish_points(step, step.scratch, first, first + rows)


@long_kernel
def direct(step: Struct, boards: int) -> None:
    """Spreads each input that is not zero. Input planes are mostly zeros, so this beats a product.

    The weights are [channels, rows, columns, out_stride], turned about so that a kernel's taps and
    their outputs both run forwards.
    """
    points = step.height * step.width
    out_height = step.out_height
    out_width = step.out_width
    out_stride = step.out_stride
    kernel_height = step.kernel_height
    kernel_width = step.kernel_width
    sums = step.scratch
    for board in range(boards):
        fill(sums, out_height * out_width * out_stride, 0.0)
        for point in range(points):
            top = point // step.width + step.pad - kernel_height + 1
            left = point % step.width + step.pad - kernel_width + 1
            first = max(-left, 0) * out_stride
            stop = min(kernel_width, out_width - left) * out_stride
            source = step.source + (board * points + point) * step.stride
            for channel in range(step.channels):
                if peek(source + channel) == 0:
                    continue
                factor = splat(peek(source + channel))
                for row in range(max(-top, 0), min(kernel_height, out_height - top)):
                    taps = (
                        step.weights + (channel * kernel_height + row) * kernel_width * out_stride
                    )
                    at = sums + ((top + row) * out_width + left) * out_stride
                    for index in range(first, stop, LANES):
                        store(at + index, load(at + index) + factor * load(taps + index))
        finish_board(step, sums, board)
