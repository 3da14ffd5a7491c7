"""The kernels that training needs besides those of play. Channel counts are multiples of PANEL."""

from kaname.backends.cpu.convolution import SKEW, SMALL_SCRATCH, note_square, transform_patches
from kaname.backends.cpu.matmul import add_transposed_product
from kaname.backends.cpu.simd import (
    LANES,
    PANEL,
    TILE_ROWS,
    if_positive,
    load,
    maximum,
    splat,
    store,
)
from kaname.backends.cpu.winograd import PATCH, TILE, transform_tile_gradient
from kaname.jit import Array, long_kernel, widen


@long_kernel
def add_weight_gradient(steps: Array, boards: int) -> None:
    """For a Winograd step whose `target` holds the output's gradient, add that of the transformed weights to
    `weights`, as [49, channels + TILE_ROWS, out channels]. Needs twice the step's usual scratch."""
    step = steps[0]
    height, width, out_stride = step.height, step.width, step.out_stride
    rows = boards * ((height + TILE - 1) // TILE) * ((width + TILE - 1) // TILE)
    patches, slot = step.scratch + SMALL_SCRATCH, rows * max(step.stride, out_stride) + SKEW
    tiles, row = patches + PATCH * PATCH * slot, 0
    transform_patches(step, boards, patches, slot)
    for board in range(boards):
        for top in range(0, height, TILE):
            for left in range(0, width, TILE):
                note_square(
                    step,
                    step.target + board * height * width * out_stride,
                    out_stride,
                    top,
                    left,
                    widen(TILE),
                )
                for channel in range(0, out_stride, LANES):
                    packed = tiles + (channel // PANEL * rows + row) * PANEL + channel % PANEL
                    transform_tile_gradient(step.scratch, channel, packed, slot)
                row += 1
    for index in range(PATCH * PATCH):
        result = step.weights + index * (step.stride + TILE_ROWS) * out_stride
        add_transposed_product(
            patches + index * slot, step.stride, rows, tiles + index * slot, out_stride, result
        )


@long_kernel
def affine_relu(size: int, channels: int, source: int, scale: int, bias: int, result: int) -> None:
    for point in range(0, size, channels):
        for channel in range(0, channels, LANES):
            value = load(source + point + channel) * load(scale + channel) + load(bias + channel)
            store(result + point + channel, maximum(splat(0), value))


@long_kernel
def affine_relu_gradient(
    size: int, channels: int, source: int, scale: int, bias: int, later: int, result: int, sums: int
) -> None:
    """From `later`, the output's gradient: the source's into `result`, the scale's and bias's into `sums`."""
    for point in range(0, size, channels):
        for channel in range(0, channels, LANES):
            value, factor = load(source + point + channel), load(scale + channel)
            gradient = if_positive(
                value * factor + load(bias + channel), load(later + point + channel)
            )
            store(result + point + channel, gradient * factor)
            store(sums + channel, load(sums + channel) + gradient * value)
            store(sums + channels + channel, load(sums + channels + channel) + gradient)
