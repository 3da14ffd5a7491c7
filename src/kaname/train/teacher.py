"""Distillation: batches labelled by a stronger network, run on the CPU kernels."""

import uuid
from collections import deque
from typing import Any

import numpy as np

from kaname.backends.taps import LayerReader
from kaname.cluster import Cluster
from kaname.errors import KanameError
from kaname.games.leaves import LEAD, LOSS, SCORE, SCORE_SQUARED, WIN, Leaves
from kaname.games.points import BLACK, check_size
from kaname.games.protocol import describe_all
from kaname.jit import Array
from kaname.net.graph import Network
from kaname.train.batches import HINT, Batch, inputs_of, turned
from kaname.train.games import GameSet, Size
from kaname.train.recipe import TeacherRecipe
from kaname.train.wander import Wanderer


class Teacher:
    def __init__(self, network: Network, hints: list[list[int]], threads: int) -> None:
        self.network, self.taps = (
            network,
            {f"block{ours}": f"block{theirs}" for ours, theirs in hints},
        )
        extents = network.extents(*network.board or (9, 9))
        if missing := sorted(set(self.taps.values()) - extents.keys()):
            raise KanameError(f"teacher.hints: {network.name} has no {missing[0]}")
        self.hint_channels = {ours: extents[theirs].channels for ours, theirs in self.taps.items()}
        self._reader = LayerReader(network, list(self.taps.values()), threads)

    def label(self, inputs: Batch, leaves: Leaves) -> Batch:
        """Evaluates `leaves`, whose planes are those of `inputs`."""
        _, height, width, _ = inputs["planes"].shape
        shape = leaves.shape(width, height)
        found = self._reader.read(shape, leaves)
        hints = {HINT + ours: found[theirs] for ours, theirs in self.taps.items()}
        values, player = leaves.values, leaves.facts["player"].astype(np.float32)
        outcomes = np.where(
            (player == BLACK)[:, None], values[:, [WIN, LOSS]], values[:, [LOSS, WIN]]
        )
        targets = {
            "policy": leaves.priors,
            "value": np.column_stack([outcomes, np.maximum(1 - outcomes.sum(1), 0)]),
            "lead": values[:, LEAD] * player,
            "score": values[:, SCORE] * player,
            "deviation": np.sqrt(np.maximum(values[:, SCORE_SQUARED] - values[:, SCORE] ** 2, 0)),
            "ownership": leaves.ownership * player[:, None],
        }
        return inputs | targets | hints


class _Window:
    """The latest labelled positions of one size."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._added, self._columns = capacity, 0, dict[str, Array]()

    def __len__(self) -> int:
        return min(self._added, self._capacity)

    def add(self, batch: Batch) -> None:
        rows = (self._added + np.arange(len(batch["planes"]))) % self._capacity
        for name, values in batch.items():
            if name not in self._columns:
                self._columns[name] = np.zeros((self._capacity, *values.shape[1:]), values.dtype)
            self._columns[name][rows] = values
        self._added += len(rows)

    def draw(self, count: int, random: np.random.Generator) -> Batch:
        rows = random.integers(len(self), size=count)
        return {name: values[rows] for name, values in self._columns.items()}


class TeacherSource:
    def __init__(self, teacher: Teacher, games: GameSet, recipe: TeacherRecipe) -> None:
        self._teacher, self._recipe = teacher, recipe
        self.sizes = {(side, side): float(weight) for side, weight in recipe.sizes if weight}
        self.sizes = self.sizes or {
            size: float(each.positions) for size, each in games.by_size.items()
        }
        for size in self.sizes:
            check_size(*size)
        self._wanderers = {size: Wanderer(games, size) for size in self.sizes}
        self._windows = {size: _Window(recipe.window) for size in self.sizes}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        window = self._windows[size]
        reused = min(count - max(round(count / self._recipe.reuse), 1), len(window) // 8)
        fresh = self._fresh(size, count - reused, random)
        old = window.draw(reused, random) if reused else {}
        if self._recipe.reuse > 1:
            window.add(fresh)
        if old and not self._teacher.taps:  # a teacher's inner features do not turn with the board
            old = turned(old, random)
        return (
            {name: np.concatenate([values, old[name]]) for name, values in fresh.items()}
            if old
            else fresh
        )

    def _fresh(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        wanderer = self._wanderers[size]
        positions = wanderer.take(int(random.binomial(count, self._recipe.wander_share)), random)
        positions += [wanderer.recorded(random) for _ in range(count - len(positions))]
        leaves = describe_all(positions)
        # Turned before labelling. The moves' own numbers ride along, to turn the teacher's policy back.
        inputs = turned(
            inputs_of(leaves, size) | {"policy": np.indices(leaves.legal.shape)[1]}, random
        )
        shown = inputs.pop("policy")
        leaves = leaves._replace(
            planes=inputs["planes"].reshape(leaves.planes.shape), legal=inputs["legal"]
        )
        batch, upright = self._teacher.label(inputs, leaves), np.empty_like(leaves.priors)
        np.put_along_axis(upright, shown, leaves.priors, 1)
        wanderer.advance(leaves._replace(priors=upright), random)
        return batch


_on_this_worker: dict[str, TeacherSource] = {}


def _label_remotely(
    run: str,
    network: Network,
    games: GameSet,
    recipe: TeacherRecipe,
    size: Size,
    count: int,
    seed: int,
) -> Batch:
    if run not in _on_this_worker:
        _on_this_worker.clear()
        _on_this_worker[run] = TeacherSource(Teacher(network, recipe.hints, 1), games, recipe)
    return _on_this_worker[run].batch(size, count, np.random.default_rng(seed))


class ClusterSource:
    """Each core of a cluster runs a TeacherSource of its own, and batches are ordered before they are needed."""

    def __init__(
        self,
        cluster: Cluster,
        network: Network,
        games: GameSet,
        recipe: TeacherRecipe,
        sizes: dict[Size, float],
    ) -> None:
        self._cluster, self.sizes = cluster, sizes
        self._shared = uuid.uuid4().hex, cluster.share(network), cluster.share(games), recipe
        self._ordered: dict[Size, deque[Any]] = {size: deque() for size in sizes}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        ordered, ahead = (
            self._ordered[size],
            self._cluster.cores * self.sizes[size] / sum(self.sizes.values()),
        )
        while len(ordered) < 1 + 2 * ahead:
            ordered.append(
                self._cluster.start(
                    _label_remotely, *self._shared, size, count, int(random.integers(2**62))
                )
            )
        return {
            name: values.copy() for name, values in self._cluster.result(ordered.popleft()).items()
        }
