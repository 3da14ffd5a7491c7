"""A step is one layer together with the pointwise layers after it, which are applied as it writes.

    x = the layer's result + `vector` + `residual`        stored at `raw`
    y = activation(x * `scale` + `bias`) * `gate`         stored at `target`

An address of 0 leaves its part out. Tensors are [boards, points, stride]: each point's channels are
padded with zeros to a multiple of PANEL.
"""

import numpy as np

from kaname.backends.cpu.kernels.processor import LANES
from kaname.backends.cpu.kernels.simd import Vector, exp, load, maximum, splat, store
from kaname.jit import Struct, helper, widen

IDENTITY = 0
RELU = 1
MISH = 2
SILU = 3
_POINTS_AT_ONCE = 8

_INTEGER_FIELDS = (
    "kernel",  # the address of its code
    "scratch",
    "zeros",  # read in place of points off the board
    # The layer's input and output
    *("source", "height", "width", "channels", "stride"),
    *("out_height", "out_width", "out_channels", "out_stride"),
    # What is applied as it writes
    *("vector", "residual", "raw", "scale", "bias", "activation", "gate", "target"),
    # Convolutions
    *("weights", "kernel_height", "kernel_width", "pad", "bits"),
    # Attention, whose `source` is the queries
    *("keys", "key_stride", "values", "value_stride", "heads", "groups", "rotations"),
    # A feed-forward block's first product
    *("hidden_weights", "hidden_stride"),
    "takes_maximum",  # pooling's third part
    "is_spatial",  # a norm is over the whole board
)
STEP = np.dtype([*((name, np.int64) for name in _INTEGER_FIELDS), ("epsilon", np.float64)])


@helper
def _smooth_activation(value: Vector, activation: int) -> Vector:
    grown = exp(value)
    if activation == SILU:
        return value * grown / (grown + splat(1))
    # tanh(softplus(x)) with one exponential
    squared = grown * (grown + splat(2))
    return value * squared / (squared + splat(2))


@helper
def finish(  # noqa: PLR0917
    step: Struct,
    source: int,
    stride: int,
    line: int,
    rows: int,
    columns: int,
    board: int,
    point: int,
    channel: int,
) -> None:
    """Write one vector of channels for a block of points whose corner is `point`.

    The block's results are `stride` apart, and `line` from one row to the next.
    """
    # Held in locals, or they would be read again after every write.
    residual = step.residual
    raw = step.raw
    gate = step.gate
    target = step.target
    activation = step.activation
    out_stride = step.out_stride
    out_line = step.out_width * out_stride

    vector = load(step.vector + board * out_stride + channel) if step.vector else splat(0)
    scale = load(step.scale + channel) if step.scale else splat(1)
    bias = load(step.bias + channel) if step.bias else splat(0)
    corner = board * step.out_height * out_line + point * out_stride + channel
    for row in range(rows):
        for column in range(columns):
            at = corner + row * out_line + column * out_stride
            value = load(source + row * line + column * stride) + vector
            if residual:
                value = value + load(residual + at)
            if raw:
                store(raw + at, value)
            value = value * scale + bias
            if activation == RELU:
                value = maximum(value, splat(0))
            elif activation != IDENTITY:
                value = _smooth_activation(value, activation)
            if gate:
                value = value * load(gate + at)
            store(target + at, value)


@helper
def finish_points(step: Struct, source: int, first: int, stop: int) -> None:
    """Write source [points, stride] to the points from `first` to `stop`, counted across boards."""
    points = step.out_height * step.out_width
    stride = step.out_stride
    while first < stop:
        board = first // points
        point = first % points
        count = min(_POINTS_AT_ONCE, stop - first, points - point)
        for channel in range(0, stride, LANES):
            finish(step, source + channel, stride, stride, widen(1), count, board, point, channel)
        first += count
        source += count * stride


@helper
def writes_unchanged(step: Struct) -> bool:
    """Is nothing applied as it writes? Then a product can go straight to the target."""
    return not (step.vector or step.residual or step.scale or step.activation or step.gate)


@helper
def finish_board(step: Struct, source: int, board: int) -> None:
    """Write a whole board."""
    points = step.out_height * step.out_width
    finish_points(step, source, board * points, (board + 1) * points)
