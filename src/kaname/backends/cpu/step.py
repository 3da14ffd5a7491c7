"""A step is one layer together with the pointwise layers after it, which are applied as it writes.

    x = the layer's result + `vector` + `residual`        stored at `raw`
    y = activation(x * `scale` + `bias`) * `gate`         stored at `target`

An address of 0 leaves its part out. Each point's channels are padded to a multiple of PANEL with zeros.
"""

import numpy as np

from kaname.backends.cpu.simd import LANES, Vector, exp, load, maximum, splat, store
from kaname.jit import Struct, helper, widen

WINOGRAD, MATMUL, DIRECT, POINTWISE, POOL, RMS, ATTENTION, SELECT, SPARSE = range(9)
IDENTITY, RELU, MISH, SILU = range(4)

_FIELDS = (
    "kind",
    *("source", "height", "width", "channels", "stride"),
    *("out_height", "out_width", "out_channels", "out_stride"),
    *("weights", "kernel_height", "kernel_width", "pad"),
    *("vector", "residual", "raw", "scale", "bias", "activation", "gate", "target"),
    *("keys", "key_stride", "values", "value_stride", "heads", "groups"),
    "variant",  # pool: the third part is the maximum; rms: over the whole board
    "scratch",
    "zeros",
)
STEP = np.dtype([*((name, np.int64) for name in _FIELDS), ("epsilon", np.float64)])


@helper
def _smooth_activation(value: Vector, activation: int) -> Vector:
    grown = exp(value)
    if activation == SILU:
        return value * grown / (grown + splat(1))
    # tanh(softplus(x)) with one exponential
    squared = grown * (grown + splat(2))
    return value * squared / (squared + splat(2))


@helper
def finish(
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
    """Write one vector of channels for a block of points. Sources are `stride` apart, and `line` a row."""
    residual, raw, gate, target, activation = (
        step.residual,
        step.raw,
        step.gate,
        step.target,
        step.activation,
    )
    out_stride, out_line = step.out_stride, step.out_width * step.out_stride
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
def finish_points(step: Struct, source: int, board: int, first: int, count: int) -> None:
    """Write all channels of consecutive points, from a source laid out like the target."""
    stride, one = step.out_stride, widen(1)
    for done in range(0, count, 8):
        for channel in range(0, stride, LANES):
            at = source + done * stride + channel
            finish(
                step, at, stride, stride, one, min(8, count - done), board, first + done, channel
            )
