"""Training batches, and the source that makes them from game records.

A batch maps names to arrays with a row a position, all for the player to move. A target that is missing,
or NaN in a row, is not trained.

    planes [height, width, planes], features, legal [moves]      the input
    policy [moves], reply [moves]                                distributions; all zeros if unknown
    value [3]                                                    win, loss, no result
    lead, score, deviation                                       points
    ownership [points]                                           -1 to 1
    hint:LAYER [points, channels]                                a teacher's features, for our LAYER to imitate
"""

from typing import Protocol

import numpy as np

from kaname.games.leaves import Leaves, symmetries
from kaname.jit import Array
from kaname.train.games import GameSet, Picks, Size

Batch = dict[str, Array]
HINT = "hint:"
_BY_POINT = ("planes", "legal", "policy", "reply", "ownership")


class Source(Protocol):
    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch: ...

    @property
    def sizes(self) -> dict[Size, float]:
        """How often to draw each size, in any unit."""


def inputs_of(leaves: Leaves, size: Size) -> Batch:
    planes = leaves.planes.reshape(len(leaves.facts), size[1], size[0], -1)
    return {"planes": planes, "features": leaves.features, "legal": leaves.legal}


def turned(batch: Batch, random: np.random.Generator) -> Batch:
    """Each position under a symmetry of its own."""
    count, height, width, _ = batch["planes"].shape
    tables = symmetries(width, height)
    shown = tables[random.integers(len(tables), size=count)]
    with_pass = np.pad(shown, ((0, 0), (0, 1)), constant_values=width * height)
    result = dict(batch)
    for name in batch.keys() & _BY_POINT:
        flat = batch[name].reshape(count, width * height, -1) if name == "planes" else batch[name]
        order = with_pass[:, : flat.shape[1]] + flat.shape[1] * np.arange(count)[:, None]
        result[name] = flat.reshape(-1, *flat.shape[2:]).take(order.ravel(), 0).reshape(batch[name].shape)
    return result


def from_records(games: GameSet, picks: Picks) -> Batch:
    leaves, played = games.describe(picks)
    rows, player = games.table[picks[0]], leaves.facts["player"]
    batch = inputs_of(leaves, (int(rows["width"][0]), int(rows["height"][0])))
    for name, moves in zip(("policy", "reply"), played.T, strict=True):
        batch[name] = (np.arange(leaves.legal.shape[1]) == moves[:, None]).astype(np.float32)
    batch["legal"] |= batch["policy"] > 0  # records do break ko rules
    win = (rows["winner"] * player + 1) / 2
    batch["value"] = np.stack([win, 1 - win, 0 * win], 1)
    batch["lead"] = batch["score"] = rows["margin"] * player
    return batch


class RecordSource:
    def __init__(self, games: GameSet, symmetric: bool) -> None:
        self._games, self._symmetric = games.by_size, symmetric
        self.sizes = {size: float(each.positions) for size, each in self._games.items()}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        batch = from_records(self._games[size], self._games[size].draw(random, count))
        return turned(batch, random) if self._symmetric else batch
