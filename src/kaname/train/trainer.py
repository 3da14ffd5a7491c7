"""The one training loop. A run lives in a folder, and running it again resumes it."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import distributed

from kaname.cluster import Cluster
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.net.catalogue import find_network
from kaname.net.graph import Network
from kaname.net.loading import name_of, read_network
from kaname.net.native_file import save_network
from kaname.threads import usable_cores
from kaname.train import curves
from kaname.train.accuracy import playable, prediction_accuracy
from kaname.train.batches import RecordSource, Source
from kaname.train.checkpoint import Progress, load_checkpoint, save_checkpoint
from kaname.train.games import GameSet
from kaname.train.learner import Learner
from kaname.train.networks import new_network
from kaname.train.recipe import Recipe
from kaname.train.teacher import ClusterSource, Teacher, TeacherSource
from kaname.variants import GO

NETWORK, CHECKPOINT, CURVES, LOGS = (
    "network.safetensors",
    "checkpoint.safetensors",
    "curves.png",
    "logs",
)
_FINAL_RATE = 0.02  # of the full rate


def is_leader() -> bool:
    """Under torchrun, only the first process writes and prints."""
    return os.environ.get("RANK", "0") == "0"


def _device(name: str) -> torch.device:
    try:
        device = torch.device(f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if name == "cuda" else name)
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError):
        raise KanameError(f"the device {name!r} is not available") from None
    return device


@contextmanager
def _process_group(device: torch.device) -> Iterator[None]:
    together = int(os.environ.get("WORLD_SIZE", 1)) > 1
    if together:
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield
    finally:
        if together:
            distributed.destroy_process_group()


class Trainer:
    """Learns from game records, or from any other source of batches.

    `start` is a network to go on from, in place of the recipe's with random weights. `held_out` games take the
    place of the recipe's split. A teacher runs on the `cluster` if there is one.
    """

    def __init__(
        self,
        recipe: Recipe,
        data: GameSet | Source,
        folder: Path,
        *,
        start: Network | None = None,
        held_out: GameSet | None = None,
        device: str = "cpu",
        threads: int | None = None,
        cluster: Cluster | None = None,
    ) -> None:
        self.recipe, self.folder, self._start, self._held_out = recipe, folder, start, held_out
        self._threads = threads or max(
            usable_cores() // int(os.environ.get("LOCAL_WORLD_SIZE", 1)), 1
        )
        torch.set_num_threads(self._threads)
        network, self.games = start or new_network(recipe), 0
        self._hints: dict[str, int] = {}
        self.source = (
            self._from_records(data, network, cluster) if isinstance(data, GameSet) else data
        )
        for size in self.source.sizes:
            network.extents(*size)
        self.learner = Learner(
            network, recipe, _device(device), self._hints, trained=start is not None
        )
        self.progress = Progress(asdict(recipe))
        self._losses: dict[str, list[float]] = defaultdict(list)
        if (folder / CHECKPOINT).exists():
            self._resume()

    @property
    def share_done(self) -> float:
        run, done = self.recipe.run, self.progress
        return min(
            max(done.steps / (run.steps or np.inf), done.seconds / 60 / (run.minutes or np.inf)),
            1.0,
        )

    def run(self, watch: Callable[[dict[str, float]], object] = lambda _: None) -> Network:
        """Train to the end of the budget. `watch` is given each step's losses."""
        run, progress = self.recipe.run, self.progress
        if not (run.steps or run.minutes):
            raise KanameError("the recipe needs a budget: run.steps or run.minutes")
        with _process_group(self.learner.device):
            clock = saved = time.monotonic()
            while (before := self.share_done) < 1:
                losses = self.step(before)
                now = time.monotonic()
                progress.seconds, clock = self._agreed(progress.seconds + now - clock), now
                watch(losses)
                report_due = int(self.share_done * run.reports) > int(before * run.reports)
                if is_leader() and report_due:
                    self.report()
                if is_leader() and (report_due or now - saved >= run.checkpoint_seconds):
                    self.save()
                    saved = time.monotonic()
        return self.network()

    def network(self) -> Network:
        """The averaged weights, with the story of their training."""
        network, recipe = self.learner.average.to_network(), asdict(self.recipe)
        recipe["teacher"]["network"] = name_of(self.recipe.teacher.network)
        network.training = {
            "recipe": recipe,
            "games": self.games,
            "steps": self.progress.steps,
            "positions": self.progress.positions,
            "hours": round(self.progress.seconds / 3600, 3),
            "last_report": self.progress.reports[-1] if self.progress.reports else {},
        }
        if self._start:
            network.training["started_from"] = {"name": self._start.name, **self._start.training}
        return network

    def step(self, share_done: float) -> dict[str, float]:
        """One batch, at the rate that is due at that share of the budget."""
        run, progress, sizes = self.recipe.run, self.progress, self.source.sizes
        rank, processes = (
            (distributed.get_rank(), distributed.get_world_size())
            if distributed.is_initialized()
            else (0, 1)
        )
        # Seeded by the step, so that a resumed run draws what it would have; one size, so that processes keep pace.
        weights = np.array(list(sizes.values()))
        size = list(sizes)[
            np.random.default_rng([run.seed, progress.steps]).choice(
                len(sizes), p=weights / weights.sum()
            )
        ]
        count = max(run.batch // processes, 1)
        batch = self.source.batch(
            size, count, np.random.default_rng([run.seed, progress.steps, rank + 1])
        )
        decay = self.recipe.optimizer.decay_share
        losses = self.learner.step(
            batch, min(max((1 - share_done) / decay, _FINAL_RATE), 1) if decay else 1
        )
        progress.steps, progress.positions = (
            progress.steps + 1,
            progress.positions + count * processes,
        )
        for name, value in losses.items():
            self._losses[name] += [value] * is_leader()
        return losses

    def _from_records(self, games: GameSet, network: Network, cluster: Cluster | None) -> Source:
        data, teaching = self.recipe.data, self.recipe.teacher
        network.check_fits(GO.start(*(network.board or (9,))[:1]).shape)
        games = playable(games, network.board)
        if self._held_out is None and len((parts := games.split(data.validation_share))[0]):
            games, self._held_out = parts
        self.games = len(games)
        if not teaching.network:
            return RecordSource(games, data.symmetries)
        teacher = Teacher(
            read_network(find_network(teaching.network)), teaching.hints, self._threads
        )
        self._hints, local = teacher.hint_channels, TeacherSource(teacher, games, teaching)
        return (
            ClusterSource(cluster, teacher.network, games, teaching, local.sizes)
            if cluster
            else local
        )

    def _agreed(self, seconds: float) -> float:
        """The leader's clock, so that all processes use one rate and stop at one step."""
        shared = torch.tensor(seconds, dtype=torch.float64)
        if distributed.is_initialized():
            distributed.broadcast(shared := shared.to(self.learner.device), 0)
        return shared.item()

    def report(self, *, drawn: bool = True) -> dict[str, float]:
        """Add a point to the curves."""
        progress = self.progress
        report = {
            "steps": progress.steps,
            "positions": progress.positions,
            "minutes": progress.seconds / 60,
        }
        report |= {f"loss/{name}": float(np.mean(values)) for name, values in self._losses.items()}
        self._losses.clear()
        if self._held_out:
            engine = Engine(self.learner.average.to_network(), threads=self._threads)
            found = prediction_accuracy(
                engine, self._held_out, self.recipe.data.validation_positions
            )
            report |= {
                f"held_out/{name}": value for name, value in found.items() if name != "positions"
            }
        progress.reports.append(report)
        if drawn:
            curves.plot_curves(self.folder / CURVES, progress.reports)
        curves.log_report(self.folder / LOGS, report)
        return report

    def save(self) -> None:
        # The network first: a checkpoint that says the run is finished must have its network beside it.
        save_network(self.network(), self.folder / NETWORK)
        save_checkpoint(self.folder / CHECKPOINT, self.progress, self.learner.state())

    def _resume(self) -> None:
        path = self.folder / CHECKPOINT
        self.progress, state = load_checkpoint(path)
        self.recipe.check_resumes(
            self.progress.recipe, path, ("optimizer", "kind"), ("teacher", "hints")
        )
        self.progress.recipe = asdict(self.recipe)
        try:
            self.learner.restore(state, self.progress.steps)
        except (RuntimeError, ValueError, KeyError):
            raise KanameError(
                f"{path}: the checkpoint is of another network; use another folder"
            ) from None
        for leftover in self.folder.glob(".kaname-*.part") if is_leader() else ():
            leftover.unlink(missing_ok=True)
