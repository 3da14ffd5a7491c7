"""The matrix product behind every convolution, dense layer and attention head.

The right-hand matrix is packed in panels of PANEL columns, [panel, depth, PANEL]. The micro-kernel holds a
tile of TILE_ROWS x PANEL sums in registers, and fetches the next panel from memory while it works.
"""

from itertools import chain
from typing import Any

from numba import types
from numba.extending import intrinsic

from kaname.backends.cpu.simd import (
    INT64,
    LANES,
    PANEL,
    TILE_ROWS,
    Emitter,
    Generated,
    Value,
    generated,
    padded,
)
from kaname.jit import Array, helper, widen
from kaname.jit.internals import cgutils

ROW_GROUP = 4  # a product may read and write up to this many rows past its last
_CACHE_LINE = 16


def pack(matrices: Array, packed: Array) -> None:
    """[..., depth, columns] into zeroed `packed`, as [..., panel, depth, PANEL]."""
    *leading, depth, columns = matrices.shape
    panels = packed.reshape(*leading, padded(columns) // PANEL, depth, PANEL)
    for index, start in enumerate(range(0, columns, PANEL)):
        panels[..., index, :, : columns - start] = matrices[..., start : start + PANEL]


def _tile_kernel(rows: int, gradient: bool = False) -> Any:
    """The `gradient` form reads the left matrix transposed, and adds to the result."""

    def emit(out: Emitter, *arguments: Value) -> None:
        left, left_stride, right, depth, result, result_stride, ahead, ahead_stride = arguments
        builder, columns = out.builder, range(0, PANEL, LANES)
        row_step, depth_step = (INT64(1), left_stride) if gradient else (left_stride, INT64(1))
        left_rows = [out.at(out.pointer(left), row_step, row) for row in range(rows)]
        right, result, ahead = out.pointer(right), out.pointer(result), out.pointer(ahead)
        places = [
            [out.at(out.at(result, result_stride, row), column) for column in columns]
            for row in range(rows)
        ]
        starts = [
            [out.load(place) if gradient else out.constant(0) for place in row] for row in places
        ]
        sums = [[cgutils.alloca_once_value(builder, start) for start in row] for row in starts]
        with cgutils.for_range(builder, depth) as loop:
            out.prefetch(out.at(ahead, builder.mul(loop.index, ahead_stride)))
            weights = [
                out.load(out.at(out.at(right, loop.index, PANEL), column)) for column in columns
            ]
            for left_row, row_sums in zip(left_rows, sums, strict=True):
                factor = out.splat(
                    builder.load(out.at(left_row, builder.mul(loop.index, depth_step)))
                )
                for weight, total in zip(weights, row_sums, strict=True):
                    builder.store(out.multiply_add(factor, weight, builder.load(total)), total)
        for place, total in zip(chain(*places), chain(*sums), strict=True):
            out.store(place, builder.load(total))

    @intrinsic
    def tile(_: Any, a: Any, b: Any, c: Any, d: Any, e: Any, f: Any, g: Any, h: Any) -> Generated:
        return generated(types.none(*[types.int64] * 8), emit)

    return tile


_full_tile, _short_tile = _tile_kernel(TILE_ROWS), _tile_kernel(ROW_GROUP)
_gradient_tile = _tile_kernel(TILE_ROWS, gradient=True)


@helper
def multiply(
    left: int, stride: int, rows: int, depth: int, right: int, columns: int, result: int
) -> None:
    """result [rows, columns] = left [rows, depth] times packed `right`. `columns` is a multiple of PANEL."""
    tiles = (rows + TILE_ROWS - 1) // TILE_ROWS
    ahead_stride = min((PANEL + tiles - 1) // tiles, _CACHE_LINE)
    for column in range(0, columns, PANEL):
        panel = right + column * depth
        ahead, row = panel + PANEL * depth, widen(0)
        while row < rows:
            source, target = left + row * stride, result + row * columns + column
            if rows - row > ROW_GROUP:
                _full_tile(source, stride, panel, depth, target, columns, ahead, ahead_stride)
            else:
                _short_tile(source, stride, panel, depth, target, columns, ahead, ahead_stride)
            row, ahead = row + TILE_ROWS, ahead + ahead_stride * depth


@helper
def add_transposed_product(
    left: int, rows: int, depth: int, right: int, columns: int, result: int
) -> None:
    """result [rows, columns] += left [depth, rows] transposed, times packed `right`. May spoil TILE_ROWS more rows."""
    for column in range(0, columns, PANEL):
        panel = right + column * depth
        for row in range(0, rows, TILE_ROWS):
            _gradient_tile(
                left + row, rows, panel, depth, result + row * columns + column, columns, panel, 0
            )
