"""Training batches, and the source that makes them from game records.

A batch maps names to arrays with a row a position, all for the player to move. A target that is missing,
or NaN in a row, is not trained.

    planes [height, width, planes], features, legal [moves]      the input
    policy [moves], reply [moves]                                distributions; all zeros if unknown
    value [3]                                                    win, loss, no result
    advantage                                                    a factor on the policy's loss (REINFORCE)
    lead, score, deviation                                       points
    ownership [points]                                           -1 to 1
    hint:LAYER [points, channels]                                a teacher's features, for our LAYER to imitate
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

import numpy as np

from kaname.games.leaves import Layout, Leaves, stone_layout
from kaname.jit import Array
from kaname.train.games import GameSet, Picks, Size

Batch = dict[str, Array]
HINT = "hint:"
_CHUNK = 1024


class Source(Protocol):
    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch: ...

    @property
    def sizes(self) -> dict[Size, float]:
        """How often to draw each size, in any unit."""


def inputs_of(leaves: Leaves, size: Size) -> Batch:
    planes = leaves.planes.reshape(len(leaves.facts), size[1], size[0], -1)
    return {"planes": planes, "features": leaves.features, "legal": leaves.legal}


def turned(batch: Batch, random: np.random.Generator, layout: Layout | None = None) -> Batch:
    """Each position under a symmetry of its own. The layout is Go's unless given."""
    count, height, width, _ = batch["planes"].shape
    layout = layout or stone_layout(width, height, batch["features"].shape[1])
    tables = {"planes": layout.places, "ownership": layout.places, "features": layout.features}
    tables |= dict.fromkeys(("legal", "policy", "reply"), layout.moves)
    chosen, result = random.integers(len(layout.places), size=count), dict(batch)
    for name in batch.keys() & tables.keys():
        flat = batch[name].reshape(count, width * height, -1) if name == "planes" else batch[name]
        order = tables[name][chosen] + flat.shape[1] * np.arange(count)[:, None]
        result[name] = (
            flat.reshape(-1, *flat.shape[2:]).take(order.ravel(), 0).reshape(batch[name].shape)
        )
    return result


def outcomes(win: Array) -> Array:
    """The `value` target from the mover's share of the win."""
    return np.stack([win, 1 - win, 0 * win], 1).clip(0, 1).astype(np.float32)


def from_records(games: GameSet, picks: Picks) -> Batch:
    leaves, played = games.describe(picks)
    rows, player = games.table[picks[0]], leaves.facts["player"]
    batch = inputs_of(leaves, (int(rows["width"][0]), int(rows["height"][0])))
    for name, moves in zip(("policy", "reply"), played.T, strict=True):
        batch[name] = (np.arange(leaves.legal.shape[1]) == moves[:, None]).astype(np.float32)
    batch["legal"] |= batch["policy"] > 0  # records do break ko rules
    batch["value"] = outcomes((rows["winner"] * player + 1) / 2)
    batch["lead"] = batch["score"] = rows["margin"] * player
    return batch


class RecordSource:
    def __init__(self, games: GameSet, symmetric: bool) -> None:
        self._games, self._symmetric = games.by_size, symmetric
        self.sizes = {size: float(each.positions) for size, each in self._games.items()}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        batch = from_records(self._games[size], self._games[size].draw(random, count))
        return turned(batch, random) if self._symmetric else batch


class StoredSource:
    """Batches of one size, kept in memory with a bit for each plane, legal move and move played.

    It draws far faster than planes are built, which matters when the network is tiny.
    """

    _BITS = ("planes", "legal", "policy", "reply")

    def __init__(self, batches: Iterable[Batch], symmetric: bool) -> None:
        self._symmetric, parts = symmetric, defaultdict(list)
        for batch in batches:
            self._forms = {
                name: (batch[name].shape[1:], batch[name].dtype)
                for name in batch.keys() & self._BITS
            }
            for name, values in batch.items():
                flat = values.reshape(len(values), -1)
                parts[name].append(np.packbits(flat > 0, axis=1) if name in self._BITS else values)
        self._columns = {name: np.concatenate(each) for name, each in parts.items()}
        (height, width, _), self.rows = self._forms["planes"][0], len(self._columns["planes"])
        self.sizes = {(width, height): float(self.rows)}

    @staticmethod
    def of_records(games: GameSet, symmetric: bool) -> "StoredSource":
        return StoredSource((from_records(*part) for part in games.spread(None, _CHUNK)), symmetric)

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        rows = random.integers(self.rows, size=count)
        batch = {name: values[rows] for name, values in self._columns.items()}
        for name, (form, kind) in self._forms.items():
            bits = np.unpackbits(batch[name], axis=1, count=math.prod(form))
            batch[name] = bits.reshape(count, *form).astype(kind, copy=False)
        return turned(batch, random) if self._symmetric else batch
