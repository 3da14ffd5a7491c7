"""Distillation: batches labelled by a stronger network, on the CPU kernels or a torch device.

They are tensors on the teacher's device, since its hints are too large to carry back and forth.
"""

import uuid
from collections import deque
from typing import Any, NamedTuple

import numpy as np
import torch

from kaname.backends.choice import BackendChoice
from kaname.backends.taps import LayerReader
from kaname.backends.torch.backend import TorchBackend
from kaname.cluster import Cluster
from kaname.errors import KanameError
from kaname.games.leaves import LEAD, LOSS, SCORE, SCORE_SQUARED, WIN, Leaves
from kaname.games.points import BLACK, check_size
from kaname.net.graph import Network
from kaname.train.batches import HINT, Batch, inputs_of, turned
from kaname.train.games import GameSet, Size
from kaname.train.losses import Tensors, as_tensors
from kaname.train.networks import layer_channels
from kaname.train.recipe import TeacherRecipe
from kaname.train.scouts import SEEDS, Ground, Scout, ScoutTeam

_POINTS_A_GPU_BATCH = 512 * 19 * 19
_LEAST_CHOICE = 8  # a label is reused only when the window holds so many for each one drawn
_JOBS_A_CORE = 2  # ordered ahead on a cluster


class Teacher:
    """A network whose outputs are the targets. `hints` are [our block, its block] pairs.

    `idle_cores` are those of the `threads` that it leaves for other work, by running on a device.
    """

    def __init__(
        self, network: Network, hints: list[list[int]], threads: int, backend: BackendChoice
    ) -> None:
        self.taps = {f"block{ours}": f"block{theirs}" for ours, theirs in hints}
        channels = layer_channels(network)
        taps = list(self.taps.values())
        missing = sorted(set(taps) - channels.keys())
        if missing:
            raise KanameError(f"teacher.hints: {network.name} has no {missing[0]}")
        self.hint_channels = {ours: channels[theirs] for ours, theirs in self.taps.items()}
        self._reader: LayerReader | TorchBackend
        if backend.device == "cpu":
            self._reader = LayerReader(network, taps, threads, precision=backend.precision)
            self.device = torch.device("cpu")
            self.idle_cores = 0
        else:
            self._reader = TorchBackend(
                network,
                backend.precision,
                backend.device,
                taps=taps,
                points_a_batch=_POINTS_A_GPU_BATCH,
            )
            self.device = self._reader.device
            self.idle_cores = threads - 1

    def label(self, leaves: Leaves, size: Size) -> Tensors:
        """Evaluate `leaves`, and return their inputs and targets."""
        layers = self._reader.read(leaves.shape(*size), leaves)
        hints = {HINT + ours: layers[theirs] for ours, theirs in self.taps.items()}
        batch = inputs_of(leaves, size) | _targets_for_mover(leaves)
        return as_tensors(batch, self.device) | as_tensors(hints, self.device)


def _targets_for_mover(leaves: Leaves) -> Batch:
    """An evaluation is for Black, and a batch is for the player to move."""
    values = leaves.values
    player = leaves.facts["player"].astype(np.float32)
    is_black = (player == BLACK)[:, None]
    win_and_loss = np.where(is_black, values[:, [WIN, LOSS]], values[:, [LOSS, WIN]])
    no_result = np.maximum(1 - win_and_loss.sum(1), 0)
    variance = np.maximum(values[:, SCORE_SQUARED] - values[:, SCORE] ** 2, 0)
    return {
        "policy": leaves.priors,
        "value": np.column_stack([win_and_loss, no_result]),
        "lead": values[:, LEAD] * player,
        "score": values[:, SCORE] * player,
        "deviation": np.sqrt(variance),
        "ownership": leaves.ownership * player[:, None],
    }


class _Window:
    """The latest labelled positions of one size, in a ring."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._added = 0
        self._columns: Tensors = {}

    def __len__(self) -> int:
        return min(self._added, self._capacity)

    def add(self, batch: Tensors) -> None:
        count = min(len(batch["planes"]), self._capacity)
        rows = (self._added + torch.arange(count, device=batch["planes"].device)) % self._capacity
        for name, values in batch.items():
            if name not in self._columns:
                self._columns[name] = values.new_empty(self._capacity, *values.shape[1:])
            self._columns[name][rows] = values[:count]
        self._added += count

    def draw(self, count: int, random: np.random.Generator) -> Tensors:
        drawn = random.integers(len(self), size=count)
        rows = torch.as_tensor(drawn, device=self._columns["planes"].device)
        return {name: values[rows] for name, values in self._columns.items()}


def _sizes_to_draw(games: GameSet, recipe: TeacherRecipe) -> dict[Size, float]:
    asked_for = {(side, side): float(weight) for side, weight in recipe.sizes if weight}
    for size in asked_for:
        check_size(*size)
    return asked_for or games.positions_by_size()


class TeacherSource:
    """Positions from `games`, and from games that wander off them, as the teacher sees them."""

    def __init__(self, teacher: Teacher, games: GameSet, recipe: TeacherRecipe) -> None:
        self._teacher = teacher
        self._recipe = recipe
        self.sizes = _sizes_to_draw(games, recipe)
        self._scouts = {size: self._scout_for(games, size) for size in self.sizes}
        self._windows = {size: _Window(recipe.window) for size in self.sizes}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Tensors:
        """Freshly labelled positions, followed by as many older ones as `reuse` asks for."""
        window = self._windows[size]
        least_fresh = max(round(count / self._recipe.reuse), 1)
        reusable = min(count - least_fresh, len(window) // _LEAST_CHOICE)
        fresh = self._fresh(size, count - reusable, random)
        reused = count - len(fresh["planes"])  # a team may have been asked for more, earlier
        batch = fresh
        if reused:
            old = self._turned_again(window.draw(reused, random), random)
            batch = {name: torch.cat([fresh[name], old[name]]) for name in fresh}
        if self._recipe.reuse > 1:
            window.add(fresh)
        return batch

    def _scout_for(self, games: GameSet, size: Size) -> Scout | ScoutTeam:
        """The sizes share the idle cores by how often they are drawn."""
        ground = Ground(games, size, self._recipe.wander_share)
        cores = round(self._teacher.idle_cores * self.sizes[size] / sum(self.sizes.values()))
        return ScoutTeam(ground, cores) if cores else Scout(ground)

    def _fresh(self, size: Size, count: int, random: np.random.Generator) -> Tensors:
        scout = self._scouts[size]
        leaves = scout.find(count, random)
        batch = self._teacher.label(leaves, size)
        scout.hear(leaves.priors, leaves.values[:, LEAD], random)
        return batch

    def _turned_again(self, old: Tensors, random: np.random.Generator) -> Tensors:
        if self._teacher.taps:  # a teacher's inner features do not turn with the board
            return old
        arrays = {name: values.cpu().numpy() for name, values in old.items()}
        return as_tensors(turned(arrays, random), self._teacher.device)


class _Order(NamedTuple):
    """One batch for a cluster to label."""

    size: Size
    positions: int
    seed: int
    precision: str


class ClusterSource:
    """Each core of a cluster runs a `TeacherSource` of its own."""

    def __init__(
        self,
        cluster: Cluster,
        network: Network,
        games: GameSet,
        recipe: TeacherRecipe,
        precision: str,
    ) -> None:
        self.sizes = _sizes_to_draw(games, recipe)
        self._precision = precision
        self._cluster = cluster
        self._run = uuid.uuid4().hex
        self._network = cluster.share(network)
        self._games = cluster.share(games)
        self._recipe = recipe
        self._jobs: dict[Size, deque[Any]] = {size: deque() for size in self.sizes}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        """The oldest of the batches that were ordered before they were needed."""
        jobs = self._jobs[size]
        cores = self._cluster.cores * self.sizes[size] / sum(self.sizes.values())
        while len(jobs) < 1 + _JOBS_A_CORE * cores:
            order = _Order(size, count, int(random.integers(SEEDS)), self._precision)
            arguments = (self._run, self._network, self._games, self._recipe, order)
            jobs.append(self._cluster.start(_label_remotely, *arguments))
        read_only = self._cluster.result(jobs.popleft())
        return {name: values.copy() for name, values in read_only.items()}


# On a cluster's worker: its source, by the run that it serves. The wandering games live in it.
_on_this_worker: dict[str, TeacherSource] = {}


def _label_remotely(
    run: str, network: Network, games: GameSet, recipe: TeacherRecipe, order: _Order
) -> Batch:
    if run not in _on_this_worker:
        _on_this_worker.clear()
        teacher = Teacher(network, recipe.hints, threads=1, backend=BackendChoice(order.precision))
        _on_this_worker[run] = TeacherSource(teacher, games, recipe)
    random = np.random.default_rng(order.seed)
    batch = _on_this_worker[run].batch(order.size, order.positions, random)
    return {name: values.numpy() for name, values in batch.items()}
