"""Distillation: batches labelled by a stronger network, run on the CPU kernels."""

import uuid
from collections import deque
from typing import Any, NamedTuple

import numpy as np

from kaname.backends.taps import LayerReader
from kaname.cluster import Cluster
from kaname.errors import KanameError
from kaname.games.leaves import LEAD, LOSS, SCORE, SCORE_SQUARED, WIN, Leaves
from kaname.games.points import BLACK, check_size
from kaname.games.protocol import describe_all
from kaname.net.graph import Network
from kaname.train.batches import HINT, Batch, inputs_of, turned
from kaname.train.games import GameSet, Size
from kaname.train.networks import layer_channels
from kaname.train.recipe import TeacherRecipe
from kaname.train.wander import Wanderer

_LEAST_CHOICE = 8  # a label is reused only when the window holds so many for each one drawn
_JOBS_A_CORE = 2  # ordered ahead on a cluster
_SEEDS = 2**62


class Teacher:
    """A network whose outputs are the targets. `hints` are [our block, its block] pairs."""

    def __init__(self, network: Network, hints: list[list[int]], threads: int) -> None:
        self.taps = {f"block{ours}": f"block{theirs}" for ours, theirs in hints}
        channels = layer_channels(network)
        missing = sorted(set(self.taps.values()) - channels.keys())
        if missing:
            raise KanameError(f"teacher.hints: {network.name} has no {missing[0]}")
        self.hint_channels = {ours: channels[theirs] for ours, theirs in self.taps.items()}
        self._reader = LayerReader(network, list(self.taps.values()), threads)

    def label(self, inputs: Batch, leaves: Leaves) -> Batch:
        """`inputs` with their targets. It evaluates `leaves`, which hold the same planes."""
        _, height, width, _ = inputs["planes"].shape
        layers = self._reader.read(leaves.shape(width, height), leaves)
        hints = {HINT + ours: layers[theirs] for ours, theirs in self.taps.items()}
        return inputs | _targets_for_mover(leaves) | hints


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
        self._columns: Batch = {}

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
    """Positions from `games`, and from games that wander off them, as the teacher sees them."""

    def __init__(self, teacher: Teacher, games: GameSet, recipe: TeacherRecipe) -> None:
        self._teacher = teacher
        self._recipe = recipe
        asked_for = {(side, side): float(weight) for side, weight in recipe.sizes if weight}
        self.sizes = asked_for or games.positions_by_size()
        for size in self.sizes:
            check_size(*size)
        self._wanderers = {size: Wanderer(games, size) for size in self.sizes}
        self._windows = {size: _Window(recipe.window) for size in self.sizes}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        """Freshly labelled positions, followed by as many older ones as `reuse` asks for."""
        window = self._windows[size]
        least_fresh = max(round(count / self._recipe.reuse), 1)
        reused = min(count - least_fresh, len(window) // _LEAST_CHOICE)
        fresh = self._fresh(size, count - reused, random)
        batch = fresh
        if reused:
            old = window.draw(reused, random)
            if not self._teacher.taps:  # a teacher's inner features do not turn with the board
                old = turned(old, random)
            batch = {name: np.concatenate([fresh[name], old[name]]) for name in fresh}
        if self._recipe.reuse > 1:
            window.add(fresh)
        return batch

    def _fresh(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        wanderer = self._wanderers[size]
        wandering = int(random.binomial(count, self._recipe.wander_share))
        positions = wanderer.take(wandering, random)
        positions += [wanderer.recorded(random) for _ in range(count - wandering)]
        leaves = describe_all(positions)

        # The positions are turned before they are labelled, for the sake of hints. The moves' own
        # numbers ride along in the policy's place, to turn the teacher's policy back afterwards.
        move_numbers = np.tile(np.arange(leaves.legal.shape[1]), (count, 1))
        inputs = turned(inputs_of(leaves, size) | {"policy": move_numbers}, random)
        moves_shown = inputs.pop("policy")
        planes = inputs["planes"].reshape(leaves.planes.shape)
        leaves = leaves._replace(planes=planes, legal=inputs["legal"])
        batch = self._teacher.label(inputs, leaves)

        upright_priors = np.empty_like(leaves.priors)
        np.put_along_axis(upright_priors, moves_shown, leaves.priors, 1)
        wanderer.advance(leaves._replace(priors=upright_priors), random)
        return batch


class _Order(NamedTuple):
    """One batch for a cluster to label."""

    size: Size
    positions: int
    seed: int


class ClusterSource:
    """Each core of a cluster runs a `TeacherSource` of its own."""

    def __init__(
        self,
        cluster: Cluster,
        network: Network,
        games: GameSet,
        recipe: TeacherRecipe,
        sizes: dict[Size, float],
    ) -> None:
        self.sizes = sizes
        self._cluster = cluster
        self._run = uuid.uuid4().hex
        self._network = cluster.share(network)
        self._games = cluster.share(games)
        self._recipe = recipe
        self._jobs: dict[Size, deque[Any]] = {size: deque() for size in sizes}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        """The oldest of the batches that were ordered before they were needed."""
        jobs = self._jobs[size]
        cores = self._cluster.cores * self.sizes[size] / sum(self.sizes.values())
        while len(jobs) < 1 + _JOBS_A_CORE * cores:
            order = _Order(size, count, seed=int(random.integers(_SEEDS)))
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
        teacher = Teacher(network, recipe.hints, threads=1)
        _on_this_worker[run] = TeacherSource(teacher, games, recipe)
    random = np.random.default_rng(order.seed)
    return _on_this_worker[run].batch(order.size, order.positions, random)
