"""One register tile's product, over and over: the fastest that this processor can multiply."""

from kaname.backends.cpu.kernels.matmul import multiply, multiply_int8, multiply_int16
from kaname.backends.cpu.kernels.narrow import ROW_EXTRA
from kaname.backends.cpu.kernels.processor import PANEL, TILE_ROWS
from kaname.jit import long_kernel, widen

_DEPTH = 160  # words: as deep as the first-level cache allows
_ROW_SIZE = _DEPTH + ROW_EXTRA
SPIN_MEMORY = (TILE_ROWS + PANEL) * _ROW_SIZE + TILE_ROWS * PANEL
WORD_PRODUCTS_A_SPIN = TILE_ROWS * PANEL * _DEPTH


@long_kernel
def spin(memory: int, bits: int, times: int) -> None:
    """`memory` is the address of SPIN_MEMORY zeros."""
    right = memory + TILE_ROWS * _ROW_SIZE
    result = right + PANEL * _ROW_SIZE
    stride = widen(_ROW_SIZE)
    rows = widen(TILE_ROWS)
    depth = widen(_DEPTH)
    columns = widen(PANEL)
    for _ in range(times):
        if bits == 8:
            multiply_int8(memory, stride, rows, depth, right, columns, result, columns)
        elif bits == 16:
            multiply_int16(memory, stride, rows, depth, right, columns, result, columns)
        else:
            multiply(memory, stride, rows, depth, right, columns, result, columns)
