"""Networks with random weights, in the two families that Kaname trains."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kaname.games.leaves import Shape
from kaname.jit import Array
from kaname.net.graph import Network
from kaname.net.layers import POOLED_STATISTICS

BELIEF_RADIUS = 100  # the belief output has a logit for each whole margin up to this, either way
POLICY, REPLY, SOFT_POLICY = range(3)  # the order of their channels in the policy and pass outputs
_VALUE_OUTPUTS = {"value": 3, "score": 3, "belief": 2 * BELIEF_RADIUS + 1}  # their channels
_HEAD_CHANNELS = 32
_VALUE_HIDDEN = 96
_STONE_PLANES = (1, 2)  # own and opposing

# A gain is a factor on the spread of starting weights. At 1, a layer keeps its input's variance.
_STEM_GAIN = 1.5
_HALF_GAIN = 0.5
_FAINT_GAIN = 0.2  # for outputs, and for pooled biases
_DENSE_GAIN = 0.3
_MEAN_GAIN = 5.0
_STRAY_SHARE = 0.1  # of that spread, for an output's weights from other points than its own


class _Builder:
    """Adds layers with random weights to a network. Each method returns the last layer's name."""

    def __init__(self, name: str, shape: Shape, seed: int) -> None:
        self.network = Network(name, shape.planes, shape.features, game=shape.game)
        self.random = np.random.default_rng(seed)
        self._channels = {"planes": shape.planes, "features": shape.features}

    def add(self, op: str, channels: int, /, *inputs: str, **parts: Any) -> str:
        name = self.network.add(op, *inputs, **parts)
        self._channels[name] = channels
        return name

    def draw_kernel(
        self, source: str, size: tuple[int, int], channels: int, gain: float = 1.0
    ) -> Array:
        """He's initialisation: [rows, columns, the source's channels, `channels`]."""
        rows, columns = size
        inputs = self._channels[source]
        deviation = gain * (2 / (rows * columns * inputs)) ** 0.5
        return self.random.normal(0, deviation, (rows, columns, inputs, channels))

    def conv(self, source: str, channels: int, *, size: int = 1, gain: float = 1.0) -> str:
        weight = self.draw_kernel(source, (size, size), channels, gain)
        return self.add("conv", channels, source, weight=weight, pad=size // 2)

    def biased(self, source: str, scale: float = 1.0, **options: Any) -> str:
        channels = self._channels[source]
        scales = np.full(channels, scale)
        biases = np.zeros(channels)
        return self.add("affine", channels, source, scale=scales, bias=biases, **options)

    def activated(self, source: str, scale: float = 1.0, name: str = "") -> str:
        return self.add("relu", self._channels[source], self.biased(source, scale), name=name)

    def sum(self, first: str, second: str, name: str = "") -> str:
        return self.add("add", self._channels[first], first, second, name=name)

    def pooled(self, source: str, third: str) -> str:
        return self.add("pool", POOLED_STATISTICS * self._channels[source], source, third=third)

    def conv_with_pooled_bias(self, source: str, channels: int, *, size: int) -> tuple[str, str]:
        """A convolution that also hears of the whole board. Also returns the pooled vector."""
        to_pool = self.activated(self.conv(source, _HEAD_CHANNELS, size=size))
        pooled = self.pooled(to_pool, "max")
        bias = self.conv(pooled, channels, gain=_FAINT_GAIN)
        local = self.conv(source, channels, size=size)
        return self.activated(self.sum(local, bias)), pooled


def residual(
    shape: Shape,
    blocks: int,
    channels: int,
    pooling_blocks: Sequence[int],
    seed: int = 0,
    *,
    planes: Sequence[int] = (),
    policy_by: str = "form",
) -> Network:
    """A pre-activation residual network for any board size. It sees the given `planes`, or all.

    `pooling_blocks` count from 1. With none, the policy of the board's points is not pooled either.

    It has no normalisation: each block is scaled at the start so that variance stays put, which
    trains as well at this depth, with any batch size, and in less time on a CPU.
    """
    build = _Builder(f"b{blocks}c{channels}", shape, seed)
    build.network.policy_by = policy_by
    stream = _stem(build, channels, planes)
    for number in range(1, blocks + 1):
        entry = build.activated(stream, _rescaling(blocks_before=number - 1))
        if number in pooling_blocks:
            narrower = max(channels - _HEAD_CHANNELS, _HEAD_CHANNELS)
            middle, _ = build.conv_with_pooled_bias(entry, narrower, size=3)
        else:
            middle = build.activated(build.conv(entry, channels, size=3))
        change = build.conv(middle, channels, size=3, gain=_HALF_GAIN)
        stream = build.sum(change, stream, name=f"block{number}")
    trunk = build.activated(stream, _rescaling(blocks_before=blocks))
    _policy_head(build, trunk, shape, is_pooled=bool(pooling_blocks))
    _value_head(build, trunk)
    return build.network


def _rescaling(blocks_before: int) -> float:
    """What undoes the variance that earlier blocks have added to the stream."""
    return (1 + blocks_before * _HALF_GAIN**2) ** -0.5


def _stem(build: _Builder, channels: int, planes: Sequence[int]) -> str:
    from_features = build.conv("features", channels, gain=_HALF_GAIN)
    seen = "planes"
    if planes:
        seen = build.add("select", len(planes), "planes", channels=list(planes), border=False)
    from_planes = build.conv(seen, channels, size=3, gain=_STEM_GAIN)
    return build.sum(from_planes, from_features, name="stem")


def _policy_head(build: _Builder, trunk: str, shape: Shape, *, is_pooled: bool) -> None:
    outputs = build.network.outputs
    hidden, pooled = build.conv_with_pooled_bias(trunk, _HEAD_CHANNELS, size=1)
    if not is_pooled:
        hidden = build.activated(build.conv(trunk, _HEAD_CHANNELS))
    channels = int(build.network.move_channels(shape).max()) + 1
    if channels == 1:  # wider policies go without a reply and a soft policy
        channels = len((POLICY, REPLY, SOFT_POLICY))
    outputs["policy"] = build.conv(hidden, channels, gain=_FAINT_GAIN)
    for_pass = build.activated(build.conv(pooled, _HEAD_CHANNELS, gain=_HALF_GAIN))
    outputs["pass"] = build.conv(for_pass, channels, gain=_FAINT_GAIN)


def _value_head(build: _Builder, trunk: str) -> None:
    outputs = build.network.outputs
    spatial = build.activated(build.conv(trunk, _HEAD_CHANNELS))
    # A mean over the board barely moves when the lead does. Magnified, and beside komi, it is
    # learnt far sooner.
    magnified = build.biased(build.pooled(spatial, "size"), _MEAN_GAIN)
    from_board = build.conv(magnified, _VALUE_HIDDEN, gain=1 / _MEAN_GAIN)
    from_features = build.conv("features", _VALUE_HIDDEN, gain=_HALF_GAIN)
    hidden = build.activated(build.sum(from_board, from_features))
    for role, channels in _VALUE_OUTPUTS.items():
        outputs[role] = build.biased(build.conv(hidden, channels, gain=_FAINT_GAIN))
    outputs["ownership"] = build.conv(spatial, 1, gain=_FAINT_GAIN)


def plain(
    shape: Shape,
    layers: Sequence[Sequence[int]],
    disconnection: float = 0.0,
    seed: int = 0,
    *,
    planes: Sequence[int] = (),
    gain: float = 1.0,
) -> Network:
    """Convolutions of (size, channels, padding), then a fully connected policy, for one board size.

    It sees `planes`, by default own and opposing stones, on a board grown by a ring, and a plane of
    the ring. `disconnection` is the share of kernels between the first two layers that are zero for
    good. `gain` is a fixed factor on the outputs.
    """
    build = _Builder("plain", shape, seed)
    build.network.board = (shape.width, shape.height)
    seen = list(planes or _STONE_PLANES)
    source = build.add("select", len(seen) + 1, "planes", channels=seen, border=True)
    height = shape.height + 2
    width = shape.width + 2
    for number, (size, channels, pad) in enumerate(layers, 1):
        weight = build.draw_kernel(source, (size, size), channels)
        masked = number == 2 and disconnection > 0
        if masked:
            _disconnect(weight, disconnection, build.random)
        product = build.add("conv", channels, source, weight=weight, pad=pad, masked=masked)
        source = build.activated(product, name=f"layer{number}")
        growth = 2 * pad - size + 1
        height = max(height + growth, 1)
        width = max(width + growth, 1)

    weight = build.draw_kernel(source, (height, width), shape.points, _DENSE_GAIN / gain)
    if (height, width) == (shape.height, shape.width):
        # Each output starts by reading its own point, which saves hours.
        own_point = np.eye(shape.points).reshape(height, width, 1, -1)
        reading = build.draw_kernel(source, (1, 1), channels=1, gain=1 / gain)
        weight = _STRAY_SHARE * weight + own_point * reading
    policy = build.biased(build.add("conv", shape.points, source, weight=weight, pad=0))
    if gain != 1:
        policy = build.biased(policy, gain, frozen=True)
    build.network.outputs["policy"] = policy
    return build.network


def _disconnect(weight: Array, share: float, random: np.random.Generator) -> None:
    """Zero, in place, the kernels of a random `share` of the pairs of input and output channel."""
    rows, columns, inputs, outputs = weight.shape
    pairs = inputs * outputs
    cut = random.permutation(pairs)[: round(share * pairs)]
    weight.reshape(rows * columns, pairs)[:, cut] = 0
