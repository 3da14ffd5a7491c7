"""The one training loop. A run lives in a folder, and running it again resumes it."""

import functools
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from kaname.backends.choice import BackendChoice
from kaname.backends.torch.backend import Compiling
from kaname.backends.torch.devices import open_device
from kaname.cluster import Cluster
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.net.catalogue import find_network
from kaname.net.graph import Network
from kaname.net.loading import name_of, read_network
from kaname.net.native_file import save_network
from kaname.people import HumanModel
from kaname.train import curves
from kaname.train.accuracy import TOPS, human_accuracy, playable, prediction_accuracy
from kaname.train.checkpoint import TrainingProgress, load_checkpoint, save_checkpoint
from kaname.train.data.batches import AnyBatch, BatchSource, RecordSource
from kaname.train.data.games import GameSet
from kaname.train.data.ranked import RankedSource, split_by_player
from kaname.train.data.steps import StepBatches
from kaname.train.distill.teacher import ClusterSource, Teacher, TeacherSource, fresh_labels
from kaname.train.learning import processes
from kaname.train.learning.learner import Learner
from kaname.train.networks import sample_board, starting_network
from kaname.train.recipe import Recipe
from kaname.variants import GO
from kaname.words import gettext

# In a run's folder:
NETWORK = "network.safetensors"
CHECKPOINT = "checkpoint.safetensors"
CURVES = "curves.png"
LOGS = "logs"

_FINAL_RATE = 0.02  # of the full rate


def share_spent(*budgets: tuple[float, float]) -> float:
    """From 0 to 1, for the furthest gone of some (spent, limit) pairs. A limit of 0 is none."""
    shares = [spent / limit for spent, limit in budgets if limit]
    return min(max(shares, default=0.0), 1.0)


def resumed_start(folder: Path) -> Network | None:
    """If the run in `folder` went on from a given network, a `start` with which it resumes."""
    if not ((folder / CHECKPOINT).exists() and (folder / NETWORK).exists()):
        return None
    network = read_network(folder / NETWORK)
    origin = network.training.get("started_from")
    if not isinstance(origin, dict):
        return None
    network.name = origin.pop("name", network.name)
    network.training = origin
    return network


class Trainer:
    """Learns from game records, or from any other source of batches.

    `start` is a network to go on from, in place of the recipe's with random weights. `held_out`
    games take the place of the recipe's split. It learns on `device`. A teacher runs there too, or
    on the `cluster` if there is one, at `precision`.
    """

    def __init__(
        self,
        recipe: Recipe,
        data: GameSet | BatchSource,
        folder: Path,
        *,
        start: Network | None = None,
        held_out: GameSet | None = None,
        precision: str = "auto",
        device: str = "cpu",
        threads: int | None = None,
        cluster: Cluster | None = None,
    ) -> None:
        self.recipe = recipe
        self.folder = folder
        self.games = 0  # how many it learns from; whoever feeds it a source keeps count
        self.progress = TrainingProgress(asdict(recipe))
        self._backend = BackendChoice(precision, device)
        self._start = start
        self._held_out = held_out
        self._hints: dict[str, int] = {}
        self._losses: dict[str, list[float]] = defaultdict(list)  # since the last report
        self._threads = threads or processes.cores_for_each()
        torch.set_num_threads(self._threads)

        network = starting_network(recipe, start)
        if isinstance(data, GameSet):
            data = self._source_of(self._training_games(data, network), cluster)
        self.source = data
        for size in self.source.sizes:
            network.extents(*size)  # refuses a board that the network cannot take
        self.learner = Learner(
            network, recipe, open_device(device), self._hints, trained=start is not None
        )
        if (folder / CHECKPOINT).exists():
            self._resume()

    @property
    def share_done(self) -> float:
        """Of the budget, from 0 to 1, over all resumptions."""
        run = self.recipe.run
        minutes = self.progress.seconds / 60
        return share_spent((self.progress.steps, run.steps), (minutes, run.minutes))

    def run(
        self,
        watch: Callable[[dict[str, float]], object] = lambda _: None,
        *,
        pause_after: float = math.inf,
    ) -> Network:
        """Train to the end of the budget, or for `pause_after` minutes more, and save the run.

        `watch` is given each step's losses.
        """
        run = self.recipe.run
        if not (run.steps or run.minutes):
            raise KanameError(gettext("the recipe needs a budget: run.steps or run.minutes"))
        pause_at = self.progress.seconds + 60 * pause_after
        is_pausing = False
        with processes.together(self.learner.device):
            last_step = time.monotonic()
            last_save = last_step
            while self.share_done < 1 and not is_pausing:
                share_before = self.share_done
                losses = self.step(share_before)
                now = time.monotonic()
                # All go by the leader's clock, so that they use one rate and stop at one step.
                seconds = self.progress.seconds + now - last_step
                self.progress.seconds = processes.leaders_value(seconds, self.learner.device)
                last_step = now
                is_pausing = self.progress.seconds >= pause_at
                watch(losses)
                if not processes.is_leader():
                    continue
                reports_due = int(self.share_done * run.reports) - int(share_before * run.reports)
                is_report_due = reports_due > 0 or is_pausing
                if is_report_due:
                    self.report()
                if is_report_due or now - last_save >= run.checkpoint_seconds:
                    self.save()
                    last_save = time.monotonic()
        return self.network()

    def step(self, share_done: float) -> dict[str, float]:
        """One batch, at the rate that is due at that share of the budget. Returns its losses."""
        batch = next(self._batches)
        losses = self.learner.step(batch, self._rate_factor(share_done))
        self.progress.steps += 1
        self.progress.positions += len(batch["planes"]) * processes.count()
        if processes.is_leader():
            for name, value in losses.items():
                self._losses[name].append(value)
        return losses

    def network(self) -> Network:
        """The averaged weights, with the story of their training."""
        progress = self.progress
        recipe = asdict(self.recipe)
        recipe["teacher"]["network"] = name_of(self.recipe.teacher.network)  # and not its path
        recipe["teacher"]["labels"] = Path(self.recipe.teacher.labels).name
        network = self.learner.average.to_network()
        network.training = {
            "recipe": recipe,
            "games": self.games,
            "steps": progress.steps,
            "positions": progress.positions,
            "hours": round(progress.seconds / 3600, 3),
            "last_report": progress.reports[-1] if progress.reports else {},
        }
        if self._start:
            network.training["started_from"] = {"name": self._start.name, **self._start.training}
        return network

    def report(self, *, drawn: bool = True) -> curves.Report:
        """Add a point to the curves: the mean losses since the last, and the held-out accuracy."""
        progress = self.progress
        report: curves.Report = {
            "steps": progress.steps,
            "positions": progress.positions,
            "minutes": progress.seconds / 60,
        }
        for name, values in self._losses.items():
            report[f"loss/{name}"] = float(np.mean(values))
        self._losses.clear()
        if self._held_out:
            accuracy = self._accuracy(self._held_out)
            for top in TOPS:
                report[f"held_out/top{top}"] = accuracy[f"top{top}"]
        progress.reports.append(report)
        if drawn:
            curves.plot_curves(self.folder / CURVES, progress.reports)
        curves.log_report(self.folder / LOGS, report)
        return report

    def save(self) -> None:
        """Write the network and the checkpoint."""
        # The network first: a checkpoint that says the run is finished must have it alongside.
        save_network(self.network(), self.folder / NETWORK)
        save_checkpoint(self.folder / CHECKPOINT, self.progress, self.learner.state())

    def _accuracy(self, games: GameSet) -> dict[str, float]:
        network = self.learner.average.to_network()
        most = self.recipe.data.validation_positions
        if self.recipe.network.human:
            return human_accuracy(HumanModel(network, threads=self._threads), games, most).overall
        engine = Engine(network, threads=self._threads, backend=self._backend)
        return prediction_accuracy(engine, games, most)

    def _training_games(self, games: GameSet, network: Network) -> GameSet:
        """The games that `network` can take, less those that this holds out."""
        side, _ = sample_board(network)
        network.check_fits(GO.start(side).shape)  # a `GameSet` holds records of Go
        games = playable(games, network.board)
        if self._held_out is None:
            split = split_by_player if self.recipe.network.human else GameSet.split
            rest, held_out = split(games, self.recipe.data.validation_share)
            if rest:
                games = rest
                self._held_out = held_out
        self.games = len(games)
        return games

    def _source_of(self, games: GameSet, cluster: Cluster | None) -> BatchSource:
        teaching = self.recipe.teacher
        if self.recipe.network.human:
            if teaching.network:
                raise KanameError(gettext("a human model learns from people, and takes no teacher"))
            return RankedSource(games, self.recipe.data.mix, self.recipe.data.symmetries)
        if not teaching.network:
            return RecordSource(games, self.recipe.data.symmetries)
        network = read_network(find_network(teaching.network))
        run = self.recipe.run
        compiling = Compiling(run.compiled_sizes, fresh_labels(run.batch, teaching))
        teacher = Teacher(network, teaching.hints, self._threads, self._backend, compiling)
        self._hints = teacher.hint_channels
        if cluster:
            return ClusterSource(cluster, network, games, teaching, self._backend.precision)
        return TeacherSource(teacher, games, teaching)

    @functools.cached_property
    def _batches(self) -> Iterator[AnyBatch]:
        """Made at the first step, when the processes have joined and a checkpoint has been read."""
        run = self.recipe.run
        count = max(run.batch // processes.count(), 1)
        batches = StepBatches(self.source, count, run.seed, processes.rank())
        idle_cores = 0 if self._backend.device == "cpu" else self._threads - 1
        if idle_cores and isinstance(self.source, RecordSource | RankedSource):
            return batches.ahead_from_step(self.progress.steps, idle_cores, self.learner.device)
        return batches.from_step(self.progress.steps)

    def _rate_factor(self, share_done: float) -> float:
        """1 at first, and falling in a straight line over the last `decay_share` of the budget."""
        decay_share = self.recipe.optimizer.decay_share
        if not decay_share:
            return 1
        falling = (1 - share_done) / decay_share
        return min(max(falling, _FINAL_RATE), 1)

    def _resume(self) -> None:
        path = self.folder / CHECKPOINT
        self.progress, state = load_checkpoint(path)
        also_fixed = [("optimizer", "kind"), ("teacher", "hints")]
        self.recipe.check_resumes(self.progress.recipe, path, *also_fixed)
        self.progress.recipe = asdict(self.recipe)
        try:
            self.learner.restore(state, self.progress.steps)
        except (RuntimeError, ValueError, KeyError):
            raise KanameError(
                gettext(
                    "{path}: the checkpoint is of another network; use another folder", path=path
                )
            ) from None
        if processes.is_leader():
            for half_written in self.folder.glob(".kaname-*.part"):
                half_written.unlink(missing_ok=True)
