"""KataGo's network files, model versions 8 to 17, as text or with binary weights.

A file is a stream of words: each layer gives its name, its sizes, then its weights. Networks that take
a player's rank as input (the human-imitation ones) are left out.
"""

import re

import numpy as np

from kaname.errors import NetworkError
from kaname.jit import Array
from kaname.net.graph import ACTIVATIONS, MAX_CHANNELS, Network

VERSIONS = range(8, 18)
_WORD = re.compile(rb"\s*(\S{1,200})")
_BINARY = re.compile(rb"\s*@BIN@")
_MAX_NESTING = 8


def _blend_policies(weight: Array) -> Array:
    """From version 12 there is a second, optimistic policy. KataGo reports the two mixed 4 to 1."""
    return weight if weight.shape[3] < 2 else 0.8 * weight[..., :1] + 0.2 * weight[..., 1:2]


class _Words:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0
        self._binary = b"@BIN@" in data[:4096]

    def word(self) -> str:
        found = _WORD.match(self._data, self._at)
        if not found:
            raise EOFError
        self._at = found.end()
        return found[1].decode("ascii")

    def sizes(self, count: int) -> list[int]:
        values = [int(self.word()) for _ in range(count)]
        if not all(0 <= value <= MAX_CHANNELS for value in values):
            raise ValueError
        return values

    def reserved(self, count: int) -> None:
        if any(self.sizes(count)):
            raise NetworkError("it uses a KataGo feature that Kaname does not support")

    def floats(self, *shape: int) -> Array:
        count = int(np.prod(shape))
        values = self._binary_floats(count) if self._binary else self._text_floats(count)
        if not np.isfinite(values).all():
            raise ValueError
        return values.reshape(shape)

    def _binary_floats(self, count: int) -> Array:
        found = _BINARY.match(self._data, self._at)
        self._at = (found.end() if found else self._at) + 4 * count
        if self._at > len(self._data):
            raise EOFError
        if not found:
            raise ValueError
        return np.frombuffer(self._data, "<f4", count, found.end()).copy()

    def _text_floats(self, count: int) -> Array:
        window = self._data[self._at : self._at + 40 * count + 200]
        words = window.split(None, count)
        if len(words) < count:
            raise EOFError
        self._at += len(window) - (len(words.pop()) if len(words) > count else 0)
        return np.array(list(map(float, words)), np.float32)


class _Reader:
    """Each method reads one part of the file, adds its layers, and returns the name of the last."""

    def __init__(self, words: _Words, network: Network) -> None:
        self.words, self.network, self.add = words, network, network.add

    def kernel(self) -> Array:
        self.words.word()
        *shape, row_dilation, column_dilation = self.words.sizes(6)
        if (row_dilation, column_dilation) != (1, 1):
            raise NetworkError("dilated convolutions are not supported")
        return self.words.floats(*shape)

    def matrix(self) -> Array:
        self.words.word()
        return self.words.floats(1, 1, *self.words.sizes(2))

    def conv(self, source: str, weight: Array) -> str:
        return self.add("conv", source, weight=weight, pad=len(weight) // 2)

    def dense(self, source: str) -> str:
        product = self.conv(source, self.matrix())
        self.words.word()
        bias = self.words.floats(*self.words.sizes(1))
        return self.add("affine", product, scale=np.ones_like(bias), bias=bias)

    def activation(self, source: str) -> str:
        self.words.word()
        kind = (
            self.words.word().removeprefix("ACTIVATION_").lower()
            if self.network.version >= 11
            else "relu"
        )
        if kind not in (*ACTIVATIONS, "identity"):
            raise NetworkError(f"the activation {kind!r} is not supported")
        return source if kind == "identity" else self.add(kind, source)

    def norm_and_activation(self, source: str) -> str:
        words = self.words
        words.word()
        (channels,), epsilon, (has_scale, has_bias) = (
            words.sizes(1),
            float(words.word()),
            words.sizes(2),
        )
        mean, variance = words.floats(channels), words.floats(channels)
        if not (variance + epsilon > 0).all():
            raise ValueError
        scale = (words.floats(channels) if has_scale else 1.0) / np.sqrt(variance + epsilon)
        bias = (words.floats(channels) if has_bias else 0.0) - scale * mean
        return self.activation(self.add("affine", source, scale=scale, bias=bias))

    def rms_norm(self, source: str, *, at_tip: bool = False) -> str:
        words = self.words
        words.word()
        (channels,), epsilon = words.sizes(1), float(words.word())
        spatial = at_tip and bool(words.sizes(1)[0])
        words.reserved(at_tip)
        scale = words.floats(channels)
        bias = words.floats(channels) if at_tip else np.zeros(channels)
        return self.add(
            "affine",
            self.add("rms", source, epsilon=epsilon, spatial=spatial),
            scale=scale,
            bias=bias,
        )

    def conv_with_pooled_bias(self, source: str) -> tuple[str, str]:
        """Also returns the pooled vector. It is computed first, so that adding it fuses into the convolution."""
        regular = self.kernel()
        pooled = self.add(
            "pool", self.norm_and_activation(self.conv(source, self.kernel())), third="max"
        )
        bias = self.conv(pooled, self.matrix())
        return self.norm_and_activation(self.add("add", self.conv(source, regular), bias)), pooled

    def attention(self, source: str) -> str:
        words = self.words
        heads, groups, key_size, _, rotary, learned = words.sizes(6)
        normed = self.rms_norm(source)
        query_key_value = [self.conv(normed, self.matrix()) for _ in range(3)]
        merge = self.matrix()
        frequencies = np.zeros((groups, key_size // 2, 2))
        if rotary:
            words.word()
            if learned:
                frequencies = words.floats(*words.sizes(3))
            else:  # the first half of the pairs turns with the row, the second with the column
                theta, half = float(words.word()), key_size // 4
                if not theta > 0:
                    raise ValueError
                rates = theta ** (-2 * np.arange(key_size // 2 - half) / (key_size // 2))
                frequencies[:, :half, 1], frequencies[:, half:, 0] = rates[:half], rates
        return self.conv(
            self.add("attention", *query_key_value, heads=heads, frequencies=frequencies), merge
        )

    def feed_forward(self, source: str) -> str:
        if not self.words.sizes(3)[2]:
            raise NetworkError("feed-forward layers without a gate are not supported")
        normed = self.rms_norm(source)
        first = self.matrix()
        gate = self.conv(normed, self.matrix())
        return self.conv(
            self.add("mul", self.add("silu", self.conv(normed, first)), gate), self.matrix()
        )

    def block(self, source: str, nesting: int) -> str:
        kind, _ = self.words.word(), self.words.word()
        if kind == "transformer_attention_block":
            return self.attention(source)
        if kind == "transformer_ffn_block":
            return self.feed_forward(source)
        if kind == "ordinary_block":
            middle = self.norm_and_activation(
                self.conv(self.norm_and_activation(source), self.kernel())
            )
        elif kind == "gpool_block":
            middle, _ = self.conv_with_pooled_bias(self.norm_and_activation(source))
        elif kind == "nested_bottleneck_block" and nesting < _MAX_NESTING:
            (count,) = self.words.sizes(1)
            narrow = self.conv(self.norm_and_activation(source), self.kernel())
            middle = self.norm_and_activation(self.stack(narrow, count, nesting + 1))
        else:
            raise NetworkError(f"blocks of kind {kind[:40]!r} are not supported")
        return self.conv(middle, self.kernel())

    def stack(self, stream: str, count: int, nesting: int) -> str:
        for index in range(count):
            stream = self.add(
                "add",
                self.block(stream, nesting),
                stream,
                name="" if nesting else f"block{index + 1}",
            )
        return stream

    def trunk(self) -> str:
        self.words.word()
        blocks, rms_tip = self.words.sizes(6)[0], 0
        if self.network.version >= 15:
            (rms_tip,) = self.words.sizes(1)
            self.words.reserved(5)
        first = self.kernel()
        from_features = self.conv("features", self.matrix())
        stream = self.stack(
            self.add("add", self.conv("planes", first), from_features, name="stem"), blocks, 0
        )
        return (
            self.activation(self.rms_norm(stream, at_tip=True))
            if rms_tip
            else self.norm_and_activation(stream)
        )

    def policy_head(self, trunk: str) -> None:
        outputs, version = self.network.outputs, self.network.version
        self.words.word()
        if version >= 17:
            self.words.sizes(1)
            self.words.reserved(3)
        hidden, pooled = self.conv_with_pooled_bias(trunk)
        outputs["policy"] = self.conv(hidden, _blend_policies(self.kernel()))
        for_pass = self.activation(self.dense(pooled)) if version >= 15 else pooled
        outputs["pass"] = self.conv(for_pass, _blend_policies(self.matrix()))

    def value_head(self, trunk: str) -> None:
        outputs = self.network.outputs
        self.words.word()
        self.words.reserved(3 if self.network.version >= 17 else 0)
        spatial = self.norm_and_activation(self.conv(trunk, self.kernel()))
        hidden = self.activation(self.dense(self.add("pool", spatial, third="size")))
        outputs["value"], outputs["score"] = self.dense(hidden), self.dense(hidden)
        outputs["ownership"] = self.conv(spatial, self.kernel())


def parse_katago(data: bytes, name: str) -> Network:
    words = _Words(data)
    try:
        words.word()
        version, planes, features = words.sizes(3)
    except (ValueError, EOFError):
        raise NetworkError("not a KataGo or Kaname network") from None
    if version not in VERSIONS:
        raise NetworkError(
            f"model version {version} is not supported, only {VERSIONS[0]} to {VERSIONS[-1]}"
        )
    network = Network(name, planes, features, version=version)
    try:
        if version >= 13:
            network.score_scales = tuple(float(words.word()) for _ in range(7))[1:]
        if version >= 15:
            if words.sizes(2)[0]:
                raise NetworkError("networks that imitate a human rank are not supported")
            words.reserved(6)
        reader = _Reader(words, network)
        trunk = reader.trunk()
        reader.policy_head(trunk)
        reader.value_head(trunk)
    except EOFError:
        raise NetworkError("the file is truncated") from None
    except (ValueError, OverflowError):
        raise NetworkError("the file is damaged") from None
    return network
