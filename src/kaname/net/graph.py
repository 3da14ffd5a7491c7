"""A network as data: a list of layers, each reading earlier ones, and their weights.

Every tensor is [batch, height, width, channels]. A vector is a 1x1 board, so a dense layer is a convolution.
The inputs are named "planes" and "features".

    op               weights                          does
    conv             weight [h, w, in, out]           convolution, zero-padded by option `pad`
    affine           scale, bias                      per channel; a folded batch norm
    relu mish silu
    add mul                                           two inputs; add spreads a vector over the board
    pool                                              mean, mean by size, then `third`: "max", or "size" squared
    rms                                               divides by the root mean square of a point, or if
                                                      `spatial` of the board; option `epsilon`
    attention        frequencies [kv_heads, pairs, 2] query, key, value; option `heads`; rotary positions
    select                                            keeps `channels`; with `border`, grows the board by a ring
                                                      and marks the ring on a new last channel
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from kaname.errors import NetworkError
from kaname.games.leaves import Shape
from kaname.jit import Array

ACTIVATIONS = ("relu", "mish", "silu")
MAX_CHANNELS, MAX_LAYERS = 4096, 20_000
_INPUT_COUNTS = {"add": 2, "mul": 2, "attention": 3}
WEIGHT_NAMES = {"conv": ("weight",), "affine": ("scale", "bias"), "attention": ("frequencies",)}


@dataclass(frozen=True)
class Layer:
    name: str
    op: str
    inputs: tuple[str, ...]
    options: dict[str, Any] = field(default_factory=dict)


class Extent(NamedTuple):
    height: int
    width: int
    channels: int

    @property
    def points(self) -> int:
        return self.height * self.width


@dataclass
class Network:
    """`outputs` maps roles to layers. All are for the player to move, and only "policy" is required.

    policy     a logit a point in channel 0, or as one vector; see `move_channels` for moves of several points
    pass       the pass logit in channel 0
    value      logits of win, loss and no result
    score      mean score, its deviation, lead, and optionally time left and two short-term errors
    ownership  before tanh

    A player that learnt without a network has `tables` and no layers. One with both mixes them.
    """

    name: str
    planes: int
    features: int
    layers: list[Layer] = field(default_factory=list)
    weights: dict[str, Array] = field(default_factory=dict)  # "layer/part", float32
    outputs: dict[str, str] = field(default_factory=dict)
    version: int = 8  # KataGo's model version, which says how to read the score output
    score_scales: tuple[float, ...] = (20.0, 20.0, 20.0, 40.0, 0.25, 30.0)
    board: tuple[int, int] | None = None  # (width, height), if a fully connected layer fixes it
    training: dict[str, Any] = field(default_factory=dict)
    game: str = "go"
    policy_by: str = "form"
    tables: dict[str, Array] = field(default_factory=dict)  # for `kaname.patterns`
    search: dict[str, float] = field(
        default_factory=dict
    )  # the search settings that it is meant for

    def __repr__(self) -> str:
        return f"<Network {self.name}, {self.parameters:,} parameters>"

    @property
    def parameters(self) -> int:
        return sum(weight.size for weight in self.weights.values())

    def add(self, op: str, *inputs: str, name: str = "", **parts: Any) -> str:
        """Append a layer and return its name. Arrays among `parts` are its weights, the rest its options."""
        name = name or f"{op}{len(self.layers)}"
        for part in WEIGHT_NAMES.get(op, ()):
            self.weights[f"{name}/{part}"] = np.asarray(parts.pop(part), np.float32)
        self.layers.append(Layer(name, op, inputs, parts))
        return name

    def weight(self, layer: Layer, part: str) -> Array:
        return self.weights[f"{layer.name}/{part}"]

    def layers_for(self, wanted: list[str]) -> list[Layer]:
        """The layers that `wanted` ones depend on, in order."""
        needed = set(wanted)
        for layer in reversed(self.layers):
            if layer.name in needed:
                needed.update(layer.inputs)
        return [layer for layer in self.layers if layer.name in needed]

    def extents(self, width: int, height: int) -> dict[str, Extent]:
        """Every tensor's size. This is also the check that makes a network safe to hand to the kernels."""
        if self.board not in (None, (width, height)):
            raise NetworkError("{} plays only on {}x{}".format(self.name, *self.board or ()))
        if len(self.layers) > MAX_LAYERS:
            raise NetworkError(f"more than {MAX_LAYERS} layers")
        known = {
            "planes": Extent(height, width, self.planes),
            "features": Extent(1, 1, self.features),
        }
        for layer in self.layers:
            try:
                _require(
                    layer.name not in known and len(layer.inputs) == _INPUT_COUNTS.get(layer.op, 1)
                )
                extent = self._extent(layer, *(known[name] for name in layer.inputs))
                _require(all(type(size) is int and size > 0 for size in extent))
                _require(extent.channels <= MAX_CHANNELS and max(extent[:2]) <= 64)
            except (KeyError, ValueError, TypeError, ZeroDivisionError):
                raise NetworkError(
                    f"layer {layer.name!r} does not fit the layers before it"
                ) from None
            known[layer.name] = extent
        if self.layers or self.outputs:
            self._check_outputs(known)
        return known

    def move_channels(self, shape: Shape) -> Array:
        """[moves, cells]. A move's logit is the sum over its cells of the policy in this channel, where the pass
        output stands for a missing cell. There is a channel for each "form" of piece, or for each "cell" of one."""
        layout = shape.layout
        by_form, by_cell = np.meshgrid(
            layout.forms, np.arange(layout.cells.shape[1]), indexing="ij"
        )
        return np.ascontiguousarray(by_cell if self.policy_by == "cell" else by_form, np.int32)

    def check_fits(self, shape: Shape) -> None:
        if self.game != shape.game:
            raise NetworkError(f"{self.name} is a network for {self.game}, not for {shape.game}")
        known, needed = self.extents(shape.width, shape.height), self.move_channels(shape).max() + 1
        if self.layers and needed > 1:
            policy, passing = (
                known.get(self.outputs.get(role, ""), Extent(0, 0, 0))
                for role in ("policy", "pass")
            )
            if policy.points != shape.points or min(policy.channels, passing.channels) < needed:
                raise NetworkError(f"{self.name}: the policy output has the wrong size")
        if (self.planes, self.features) != (shape.planes, shape.features):
            raise NetworkError(
                f"{self.name} takes {self.planes} input planes, and this game has {shape.planes}"
            )

    def _check_outputs(self, known: dict[str, Extent]) -> None:
        board = known["planes"]
        least_channels = {"pass": 1, "value": 3, "score": 3}
        for role in ("policy", *self.outputs):
            extent = known.get(self.outputs.get(role, ""))
            if extent is None:
                fits = False
            elif role in least_channels:
                fits = extent.points == 1 and extent.channels >= least_channels[role]
            elif role in ("policy", "ownership"):
                fits = extent[:2] == board[:2] or extent == (1, 1, board.points)
            else:
                fits = True
            if not fits:
                raise NetworkError(f"the {role} output is missing or has the wrong size")

    def _extent(self, layer: Layer, first: Extent, *others: Extent) -> Extent:
        height, width, channels = first
        options = layer.options
        match layer.op:
            case "conv":
                rows, columns, inputs, outputs = self.weight(layer, "weight").shape
                _require(inputs == channels and options["pad"] >= 0)
                growth = 2 * options["pad"] + 1
                return Extent(height + growth - rows, width + growth - columns, outputs)
            case "affine":
                _require(
                    self.weight(layer, "scale").shape
                    == self.weight(layer, "bias").shape
                    == (channels,)
                )
            case "add" | "mul":
                _require(
                    others[0] == first or (layer.op == "add" and others[0] == (1, 1, channels))
                )
            case "pool":
                _require(options["third"] in ("max", "size"))
                return Extent(1, 1, 3 * channels)
            case "rms":
                _require(options["epsilon"] > 0 and options["spatial"] in (False, True))
            case "attention":
                (key, value), heads = others, options["heads"]
                groups, pairs, axes = self.weight(layer, "frequencies").shape
                _require(key[:2] == value[:2] == first[:2] and axes == 2 and heads % groups == 0)
                _require(channels == heads * 2 * pairs and key.channels == groups * 2 * pairs)
                _require(value.channels % groups == 0)
                return Extent(height, width, value.channels // groups * heads)
            case "select":
                _require(
                    all(type(kept) is int and 0 <= kept < channels for kept in options["channels"])
                )
                ring = int(bool(options["border"]))
                return Extent(height + 2 * ring, width + 2 * ring, len(options["channels"]) + ring)
            case _:
                _require(layer.op in ACTIVATIONS)
        return first


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
