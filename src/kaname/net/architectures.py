"""Networks with random weights, in the two families that Kaname trains."""

from collections.abc import Sequence

import numpy as np

from kaname.games.leaves import Shape
from kaname.net.graph import Network

BELIEF_RADIUS = 100  # the belief output has a logit for each whole margin up to this, either way
POLICY, REPLY, SOFT_POLICY = range(3)  # the order of their channels in the policy and pass outputs
_HEAD_CHANNELS, _VALUE_HIDDEN = 32, 96
_MEAN_GAIN = 5.0


class _Builder:
    def __init__(self, name: str, shape: Shape, seed: int) -> None:
        self.network = Network(name, shape.planes, shape.features, game=shape.game)
        self.random = np.random.default_rng(seed)
        self.channels = {"planes": shape.planes, "features": shape.features}

    def add(self, op: str, channels: int, /, *inputs: str, **parts: object) -> str:
        name = self.network.add(op, *inputs, **parts)  # type: ignore[arg-type]
        self.channels[name] = channels
        return name

    def weight(
        self, source: str, rows: int, columns: int, channels: int, gain: float
    ) -> np.ndarray:
        inputs = self.channels[source]
        return self.random.normal(
            0, gain * (2 / (rows * columns * inputs)) ** 0.5, (rows, columns, inputs, channels)
        )

    def conv(self, source: str, size: int, channels: int, gain: float = 1.0) -> str:
        return self.add(
            "conv",
            channels,
            source,
            weight=self.weight(source, size, size, channels, gain),
            pad=size // 2,
        )

    def biased(self, source: str, scale: float = 1.0) -> str:
        channels = self.channels[source]
        return self.add(
            "affine", channels, source, scale=np.full(channels, scale), bias=np.zeros(channels)
        )

    def activated(self, source: str, scale: float = 1.0) -> str:
        return self.add("relu", self.channels[source], self.biased(source, scale))

    def sum(self, first: str, second: str, name: str = "") -> str:
        return self.add("add", self.channels[first], first, second, name=name)

    def pooled(self, source: str, third: str) -> str:
        return self.add("pool", 3 * self.channels[source], source, third=third)

    def conv_with_pooled_bias(self, source: str, size: int, channels: int) -> tuple[str, str]:
        pooled = self.pooled(self.activated(self.conv(source, size, _HEAD_CHANNELS)), "max")
        bias = self.conv(pooled, 1, channels, 0.2)
        return self.activated(self.sum(self.conv(source, size, channels), bias)), pooled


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

    It has no normalisation: each block is scaled at the start so that variance stays put, which trains as well
    at this depth, with any batch size, and in less time on a CPU.
    """
    build = _Builder(f"b{blocks}c{channels}", shape, seed)
    from_features = build.conv("features", 1, channels, 0.5)
    seen = (
        build.add("select", len(planes), "planes", channels=list(planes), border=False)
        if planes
        else "planes"
    )
    stream = build.sum(build.conv(seen, 3, channels, 1.5), from_features, "stem")
    for block in range(1, blocks + 1):
        entry = build.activated(stream, (1 + (block - 1) / 4) ** -0.5)
        if block in pooling_blocks:
            middle, _ = build.conv_with_pooled_bias(
                entry, 3, max(channels - _HEAD_CHANNELS, _HEAD_CHANNELS)
            )
        else:
            middle = build.activated(build.conv(entry, 3, channels))
        stream = build.sum(build.conv(middle, 3, channels, 0.5), stream, f"block{block}")
    trunk, outputs = build.activated(stream, (1 + blocks / 4) ** -0.5), build.network.outputs
    hidden, pooled = build.conv_with_pooled_bias(trunk, 1, _HEAD_CHANNELS)
    hidden = hidden if pooling_blocks else build.activated(build.conv(trunk, 1, _HEAD_CHANNELS))
    build.network.policy_by = policy_by
    width = int(build.network.move_channels(shape).max()) + 1
    width *= 3 if width == 1 else 1  # wide policies go without a reply and a soft policy
    outputs["policy"] = build.conv(hidden, 1, width, 0.2)
    outputs["pass"] = build.conv(
        build.activated(build.conv(pooled, 1, _HEAD_CHANNELS, 0.5)), 1, width, 0.2
    )
    spatial = build.activated(build.conv(trunk, 1, _HEAD_CHANNELS))
    # A mean over the board barely moves when the lead does. Magnified, and beside komi, it is learnt far sooner.
    means = build.conv(
        build.biased(build.pooled(spatial, "size"), _MEAN_GAIN), 1, _VALUE_HIDDEN, 1 / _MEAN_GAIN
    )
    summary = build.sum(means, build.conv("features", 1, _VALUE_HIDDEN, 0.5))
    hidden = build.activated(summary)
    for role, size in (("value", 3), ("score", 3), ("belief", 2 * BELIEF_RADIUS + 1)):
        outputs[role] = build.biased(build.conv(hidden, 1, size, 0.2))
    outputs["ownership"] = build.conv(spatial, 1, 1, 0.2)
    return build.network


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

    It sees `planes`, by default own and opposing stones, on a board grown by a ring, and a plane of the ring.
    `disconnection` is the share of kernels between the first two layers that are zero for good. `gain` is a fixed
    factor on the outputs.
    """
    build = _Builder("plain", shape, seed)
    build.network.board = (shape.width, shape.height)
    kept = list(planes or (1, 2))
    source = build.add("select", len(kept) + 1, "planes", channels=kept, border=True)
    height, width = shape.height + 2, shape.width + 2
    for index, (size, channels, pad) in enumerate(layers):
        weight, masked = (
            build.weight(source, size, size, channels, 1.0),
            index == 1 and disconnection > 0,
        )
        if masked:
            kernels = weight.reshape(size * size, -1)
            kernels[
                :,
                build.random.permutation(kernels.shape[1])[
                    : round(disconnection * kernels.shape[1])
                ],
            ] = 0
        product = build.biased(
            build.add("conv", channels, source, weight=weight, pad=pad, masked=masked)
        )
        source = build.add("relu", channels, product, name=f"layer{index + 1}")
        height, width = (max(side + 2 * pad - size + 1, 1) for side in (height, width))
    weight = build.weight(source, height, width, shape.points, 0.3 / gain)
    if (height, width) == (
        shape.height,
        shape.width,
    ):  # each output starts by reading its own point, which saves hours
        weight = 0.1 * weight + np.eye(shape.points).reshape(height, width, 1, -1) * build.weight(
            source, 1, 1, 1, 1 / gain
        )
    dense = build.add("conv", shape.points, source, weight=weight, pad=0)
    output = build.biased(dense)
    if gain != 1:
        output = build.network.add(
            "affine",
            output,
            scale=np.full(shape.points, gain),
            bias=np.zeros(shape.points),
            frozen=True,
        )
    build.network.outputs["policy"] = output
    return build.network
