"""5x5 convolutions for training, by Winograd's F(3x3, 5x5): 49 products for 9 outputs, not 225.

The patches, and the layout of the weights and their gradients, are those of a 3x3 convolution.
"""

from kaname.backends.cpu.kernels.matmul import ROW_GROUP, add_transposed_product, multiply
from kaname.backends.cpu.kernels.processor import LANES, PANEL, TILE_ROWS
from kaname.backends.cpu.kernels.step import finish
from kaname.backends.cpu.kernels.transforms import (
    PATCH,
    PLACES,
    WIDE_TILE,
    restore_wide_tile,
    transform_patch,
    transform_wide_tile_gradient,
)
from kaname.backends.cpu.kernels.winograd import SKEW, SMALL_SCRATCH, note_square
from kaname.jit import Struct, helper, long_kernel, widen

_PAD = (PATCH - WIDE_TILE) // 2


@helper
def _count_tiles(step: Struct, boards: int) -> int:
    down = (step.height + WIDE_TILE - 1) // WIDE_TILE
    across = (step.width + WIDE_TILE - 1) // WIDE_TILE
    return boards * down * across


@helper
def _transform_patches(step: Struct, boards: int, target: int, slot: int) -> None:
    """The source, as 49 matrices [tiles, channels] that are `slot` apart."""
    for board in range(boards):
        source = step.source + board * step.height * step.width * step.stride
        for top in range(0, step.height, WIDE_TILE):
            for left in range(0, step.width, WIDE_TILE):
                note_square(step, source, step.stride, top - _PAD, left - _PAD, widen(PATCH))
                for channel in range(0, step.stride, LANES):
                    transform_patch(step.scratch, channel, target + channel, slot)
                target += step.stride


@helper
def _restore_wide(step: Struct, boards: int, products: int, slot: int) -> None:
    """Write the target, out of 49 matrices [tiles, out channels] that are `slot` apart."""
    tile = step.scratch
    lanes = widen(LANES)
    row_size = WIDE_TILE * lanes
    for board in range(boards):
        for top in range(0, step.height, WIDE_TILE):
            for left in range(0, step.width, WIDE_TILE):
                rows = min(WIDE_TILE, step.height - top)
                columns = min(WIDE_TILE, step.width - left)
                corner = top * step.width + left
                for channel in range(0, step.out_stride, LANES):
                    restore_wide_tile(products, slot, tile, LANES)
                    finish(step, tile, lanes, row_size, rows, columns, board, corner, channel)
                    products += LANES


@long_kernel
def wide_winograd(step: Struct, boards: int) -> None:
    """As `winograd`, for a 5x5 kernel."""
    stride = step.stride
    out_stride = step.out_stride
    tiles = _count_tiles(step, boards)
    slot = (tiles + ROW_GROUP) * max(stride, out_stride) + SKEW
    products = step.scratch + SMALL_SCRATCH
    patches = products + slot

    _transform_patches(step, boards, patches, slot)
    for place in range(PLACES):
        left = patches + place * slot
        weights = step.weights + place * step.channels * out_stride
        result = products + place * slot
        multiply(left, stride, tiles, step.channels, weights, out_stride, result, out_stride)
    _restore_wide(step, boards, products, slot)


@long_kernel
def add_wide_weight_gradient(step: Struct, boards: int) -> None:
    """As `add_weight_gradient`, for a 5x5 kernel."""
    stride = step.stride
    out_stride = step.out_stride
    tiles = _count_tiles(step, boards)
    slot = tiles * max(stride, out_stride) + SKEW
    patches = step.scratch + SMALL_SCRATCH
    gradients = patches + PLACES * slot

    _transform_patches(step, boards, patches, slot)
    tile = widen(0)
    for board in range(boards):
        later = step.target + board * step.height * step.width * out_stride
        for top in range(0, step.height, WIDE_TILE):
            for left in range(0, step.width, WIDE_TILE):
                note_square(step, later, out_stride, top, left, widen(WIDE_TILE))
                for channel in range(0, out_stride, LANES):
                    packed = gradients + (channel // PANEL * tiles + tile) * PANEL + channel % PANEL
                    transform_wide_tile_gradient(step.scratch, channel, packed, slot)
                tile += 1
    for place in range(PLACES):
        result = step.weights + place * (stride + TILE_ROWS) * out_stride
        offset = place * slot
        add_transposed_product(
            patches + offset, stride, tiles, gradients + offset, out_stride, result
        )
