"""Three ways to convolve: Winograd for 3x3, a plain product for 1x1, and a direct sum for the rest."""

from kaname.backends.cpu.matmul import ROW_GROUP, multiply
from kaname.backends.cpu.simd import LANES, fill, load, peek, splat, store
from kaname.backends.cpu.step import finish, finish_points
from kaname.backends.cpu.winograd import PATCH, TILE, note_address, restore_tile, transform_patch
from kaname.jit import Struct, helper, widen

MATMUL_ROWS = 96
SMALL_SCRATCH = 1024  # the table of a patch's addresses, or one restored tile
SKEW = 16  # keeps the 49 matrices from sharing cache sets


def winograd_scratch(height: int, width: int, stride: int, boards: int) -> int:
    rows = boards * -(-height // TILE) * -(-width // TILE)
    return SMALL_SCRATCH + (PATCH * PATCH + 1) * ((rows + ROW_GROUP) * stride + SKEW)


@helper
def note_square(step: Struct, board: int, stride: int, top: int, left: int, side: int) -> None:
    """List the addresses of a square of points on the board at address `board`, at the start of the scratch."""
    for y in range(top, top + side):
        for x in range(left, left + side):
            inside = 0 <= y < step.height and 0 <= x < step.width
            address = board + (y * step.width + x) * stride if inside else step.zeros
            note_address(step.scratch, (y - top) * side + x - left, address)


@helper
def transform_patches(step: Struct, boards: int, target: int, slot: int) -> None:
    """The source, as 49 matrices [tiles, stride] that lie `slot` apart."""
    for board in range(boards):
        source = step.source + board * step.height * step.width * step.stride
        for top in range(-1, step.height - 1, TILE):
            for left in range(-1, step.width - 1, TILE):
                note_square(step, source, step.stride, top, left, widen(PATCH))
                for channel in range(0, step.channels, LANES):
                    transform_patch(step.scratch, channel, target + channel, slot)
                target += step.stride


@helper
def winograd(step: Struct, boards: int) -> None:
    height, width, stride, out_stride, small = (
        step.height,
        step.width,
        step.stride,
        step.out_stride,
        step.scratch,
    )
    rows = boards * ((height + TILE - 1) // TILE) * ((width + TILE - 1) // TILE)
    slot = (rows + ROW_GROUP) * max(stride, out_stride) + SKEW
    # Each product overwrites the input of the one before, which is still in the cache.
    products = small + SMALL_SCRATCH
    patches = products + slot
    transform_patches(step, boards, patches, slot)
    for index in range(PATCH * PATCH):
        weights = step.weights + index * step.channels * out_stride
        multiply(
            patches + index * slot,
            stride,
            rows,
            step.channels,
            weights,
            out_stride,
            products + index * slot,
        )
    at, lanes = products, widen(LANES)
    for board in range(boards):
        for top in range(0, height, TILE):
            for left in range(0, width, TILE):
                tall, wide = min(TILE, height - top), min(TILE, width - left)
                for channel in range(0, out_stride, LANES):
                    restore_tile(at + channel, slot, small, LANES)
                    finish(
                        step,
                        small,
                        lanes,
                        TILE * lanes,
                        tall,
                        wide,
                        board,
                        top * width + left,
                        channel,
                    )
                at += out_stride


@helper
def pointwise_product(step: Struct, boards: int) -> None:
    points = step.height * step.width
    for first in range(0, boards * points, MATMUL_ROWS):
        stop = min(first + MATMUL_ROWS, boards * points)
        source = step.source + first * step.stride
        multiply(
            source,
            step.stride,
            stop - first,
            step.channels,
            step.weights,
            step.out_stride,
            step.scratch,
        )
        for board in range(first // points, (stop - 1) // points + 1):
            start = max(first, board * points)
            count = min(stop, (board + 1) * points) - start
            finish_points(
                step, step.scratch + (start - first) * step.out_stride, board, start % points, count
            )


@helper
def direct(step: Struct, boards: int) -> None:
    """Spreads each input that is not zero. Input planes are mostly zeros, so this beats a dense product."""
    out_height, out_width, out_stride, sums = (
        step.out_height,
        step.out_width,
        step.out_stride,
        step.scratch,
    )
    kernel_height, kernel_width, pad = step.kernel_height, step.kernel_width, step.pad
    line = kernel_width * out_stride
    for board in range(boards):
        fill(sums, out_height * out_width * out_stride, 0.0)
        for point in range(step.height * step.width):
            # The kernel is stored turned about, so that its taps and their outputs both run forwards.
            top, left = (
                point // step.width + pad - kernel_height + 1,
                point % step.width + pad - kernel_width + 1,
            )
            first, stop = (
                max(-left, 0) * out_stride,
                min(kernel_width, out_width - left) * out_stride,
            )
            source = step.source + (board * step.height * step.width + point) * step.stride
            for channel in range(step.channels):
                if peek(source + channel) == 0:
                    continue
                factor = splat(peek(source + channel))
                for row in range(max(-top, 0), min(kernel_height, out_height - top)):
                    weights = step.weights + (channel * kernel_height + row) * line
                    at = sums + ((top + row) * out_width + left) * out_stride
                    for index in range(first, stop, LANES):
                        store(at + index, load(at + index) + factor * load(weights + index))
        finish_points(step, sums, board, widen(0), out_height * out_width)
