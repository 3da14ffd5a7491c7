"""The kernels that training needs besides those of play. Channel counts are multiples of PANEL."""

from kaname.backends.cpu.kernels.matmul import add_transposed_product
from kaname.backends.cpu.kernels.processor import LANES, PANEL, TILE_ROWS
from kaname.backends.cpu.kernels.simd import if_positive, load, maximum, splat, store
from kaname.backends.cpu.kernels.transforms import PLACES, TILE, transform_tile_gradient
from kaname.backends.cpu.kernels.winograd import (
    SKEW,
    SMALL_SCRATCH,
    count_tiles,
    note_square,
    transform_tile,
)
from kaname.jit import Struct, long_kernel, widen


@long_kernel
def add_weight_gradient(step: Struct, boards: int) -> None:
    """For a Winograd step whose `target` holds the output's gradient, add to `weights` that of the
    transformed weights, as [49, channels + TILE_ROWS, out channels]. It needs twice the scratch.
    """
    stride = step.stride
    out_stride = step.out_stride
    tiles = boards * count_tiles(step.height, step.width)
    slot = tiles * max(stride, out_stride) + SKEW
    patches = step.scratch + SMALL_SCRATCH
    gradients = patches + PLACES * slot

    tile = widen(0)
    for board in range(boards):
        later = step.target + board * step.height * step.width * out_stride
        for top in range(0, step.height, TILE):
            for left in range(0, step.width, TILE):
                transform_tile(step, tile, patches + tile * stride, slot)
                note_square(step, later, out_stride, top, left, widen(TILE))
                for channel in range(0, out_stride, LANES):
                    packed = gradients + (channel // PANEL * tiles + tile) * PANEL + channel % PANEL
                    transform_tile_gradient(step.scratch, channel, packed, slot)
                tile += 1
    for place in range(PLACES):
        result = step.weights + place * (stride + TILE_ROWS) * out_stride
        offset = place * slot
        add_transposed_product(
            patches + offset, stride, tiles, gradients + offset, out_stride, result
        )


@long_kernel
def affine_relu(size: int, channels: int, source: int, scale: int, bias: int, result: int) -> None:
    """result = max(source * scale + bias, 0), over `size` floats with the channels last."""
    for point in range(0, size, channels):
        for channel in range(0, channels, LANES):
            value = load(source + point + channel) * load(scale + channel) + load(bias + channel)
            store(result + point + channel, maximum(splat(0), value))


@long_kernel
def affine_relu_gradient(  # noqa: PLR0917
    size: int, channels: int, source: int, scale: int, bias: int, later: int, result: int, sums: int
) -> None:
    """From `later`, the output's gradient: the source's into `result`, and the scale's and the
    bias's added to `sums` [2, channels].
    """
    for point in range(0, size, channels):
        for channel in range(0, channels, LANES):
            value = load(source + point + channel)
            factor = load(scale + channel)
            before_relu = value * factor + load(bias + channel)
            gradient = if_positive(before_relu, load(later + point + channel))
            store(result + point + channel, gradient * factor)
            store(sums + channel, load(sums + channel) + gradient * value)
            store(sums + channels + channel, load(sums + channels + channel) + gradient)
