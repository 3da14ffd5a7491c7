"""3x3 convolutions: transform each patch, multiply at each of its 49 places, and transform back."""

from kaname.backends.cpu.kernels.matmul import FOOTER_ROWS, ROW_GROUP, multiply, multiply_int16
from kaname.backends.cpu.kernels.narrow import ROW_EXTRA, narrow_to_int16
from kaname.backends.cpu.kernels.processor import CACHE_LINE, LANES, PANEL
from kaname.backends.cpu.kernels.step import finish
from kaname.backends.cpu.kernels.transforms import (
    PATCH,
    PLACES,
    TILE,
    note_address,
    restore_tile,
    transform_patch,
)
from kaname.jit import Struct, helper, long_kernel, widen

SMALL_SCRATCH = 1024  # comes first: the table of a patch's addresses, or one restored tile
SKEW = CACHE_LINE  # keeps the 49 matrices from sharing cache sets
_INT16_FOOTER = FOOTER_ROWS[16]


def tiles_on(height: int, width: int) -> int:
    """How many tiles cover a board."""
    return ((height + TILE - 1) // TILE) * ((width + TILE - 1) // TILE)


count_tiles = helper(tiles_on)


def winograd_scratch(tiles: int, stride: int) -> int:
    """The words that `winograd` needs. `stride` is the larger of the input's and the output's."""
    return SMALL_SCRATCH + (PLACES + 1) * ((tiles + ROW_GROUP) * stride + SKEW)


def integer_winograd_scratch(tiles: int, stride: int) -> int:
    """The words that `integer_winograd` needs."""
    row_size = stride // 2 + ROW_EXTRA
    return SMALL_SCRATCH + PLACES * (stride + (tiles + ROW_GROUP) * (row_size + PANEL) + 2 * SKEW)


@helper
def note_square(step: Struct, board: int, stride: int, top: int, left: int, side: int) -> None:
    """List the addresses of a square of points, on the board at address `board`."""
    for y in range(top, top + side):
        for x in range(left, left + side):
            is_inside = 0 <= y < step.height and 0 <= x < step.width
            address = board + (y * step.width + x) * stride if is_inside else step.zeros
            note_address(step.scratch, (y - top) * side + x - left, address)


@helper
def transform_tile(step: Struct, tile: int, target: int, spacing: int) -> None:
    """The patch round a tile, counted across boards, as 49 rows that are `spacing` apart."""
    tiles = count_tiles(step.height, step.width)
    across = (step.width + TILE - 1) // TILE
    board = step.source + tile // tiles * step.height * step.width * step.stride
    top = tile % tiles // across * TILE
    left = tile % across * TILE
    note_square(step, board, step.stride, top - 1, left - 1, widen(PATCH))
    for channel in range(0, step.stride, LANES):
        transform_patch(step.scratch, channel, target + channel, spacing)


@helper
def _restore(step: Struct, boards: int, products: int, slot: int, first: int, count: int) -> None:
    """Write `count` channels from `first`, out of 49 matrices [tiles, count], `slot` apart."""
    tile = step.scratch
    lanes = widen(LANES)
    for board in range(boards):
        for top in range(0, step.height, TILE):
            for left in range(0, step.width, TILE):
                rows = min(TILE, step.height - top)
                columns = min(TILE, step.width - left)
                corner = top * step.width + left
                for channel in range(first, first + count, LANES):
                    restore_tile(products, slot, tile, LANES)
                    finish(step, tile, lanes, TILE * lanes, rows, columns, board, corner, channel)
                    products += LANES


@long_kernel
def winograd(step: Struct, boards: int) -> None:
    """In float32. The weights are [49, panel, channels, PANEL]."""
    stride = step.stride
    out_stride = step.out_stride
    tiles = boards * count_tiles(step.height, step.width)
    slot = (tiles + ROW_GROUP) * max(stride, out_stride) + SKEW
    # Each product overwrites the input of the one before, which is still in the cache.
    products = step.scratch + SMALL_SCRATCH
    patches = products + slot

    for tile in range(tiles):
        transform_tile(step, tile, patches + tile * stride, slot)
    for place in range(PLACES):
        left = patches + place * slot
        weights = step.weights + place * step.channels * out_stride
        result = products + place * slot
        multiply(left, stride, tiles, step.channels, weights, out_stride, result, out_stride)
    _restore(step, boards, products, slot, widen(0), out_stride)


@long_kernel
def integer_winograd(step: Struct, boards: int) -> None:
    """In int16. The weights are [panel, 49, words and footer, PANEL].

    Each patch is narrowed while it is in the first-level cache, and each panel of products is
    restored before the next is made, so that the whole stays in the second.
    """
    tiles = boards * count_tiles(step.height, step.width)
    words = step.stride // 2
    row_size = words + ROW_EXTRA
    patch_slot = (tiles + ROW_GROUP) * row_size + SKEW
    product_slot = (tiles + ROW_GROUP) * PANEL + SKEW
    one_patch = step.scratch + SMALL_SCRATCH
    patches = one_patch + PLACES * step.stride
    products = patches + PLACES * patch_slot

    for tile in range(tiles):
        transform_tile(step, tile, one_patch, step.stride)
        narrow_to_int16(
            one_patch, widen(PLACES), step.stride, patches + tile * row_size, patch_slot
        )
    weights = step.weights
    panel = widen(PANEL)
    for column in range(0, step.out_stride, PANEL):
        for place in range(PLACES):
            left = patches + place * patch_slot
            result = products + place * product_slot
            multiply_int16(left, row_size, tiles, words, weights, panel, result, panel)
            weights += (words + _INT16_FOOTER) * PANEL
        _restore(step, boards, products, product_slot, column, panel)
