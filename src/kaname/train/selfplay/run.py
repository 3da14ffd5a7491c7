"""The self-play loop: play, train, rate. A run lives in a folder, and running it again resumes it.

Each part works out what is left to do from what is on disk, so a kill repeats no game and no step:
a generation's games have fixed numbers, and the steps due follow from the number of positions.
"""

import functools
import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from kaname.arena.duel import duel
from kaname.backends.choice import BackendChoice
from kaname.backends.torch.devices import open_device
from kaname.cluster import Cluster
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.files import exclusive
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.net.native_file import save_network
from kaname.threads import usable_cores
from kaname.train.networks import grown_recipe, new_network
from kaname.train.recipe import Recipe
from kaname.train.selfplay.episode import (
    Episode,
    append_to_log,
    read_log,
    start_position,
    usual_start,
)
from kaname.train.selfplay.generate import Effort, PlayGames, play_games, play_games_on
from kaname.train.selfplay.history import Generation, History, Results
from kaname.train.selfplay.replay import Replay
from kaname.train.selfplay.workers import Workers, worker_count
from kaname.train.trainer import Trainer, share_spent

# In a run's folder:
FIRST = "first.safetensors"
LATEST = "latest.safetensors"
STATE = "run.json"
LOG = "games.jsonl"
PLOT = "elo.png"

_CATCHING_UP = 2  # a larger network takes so many steps for each of the smaller's, until level

Watch = Callable[[str, float], object]  # hears what is being done, and the share of the budget gone


class SelfPlay:
    """A run in `folder`. `start` is a network to go on from, and `clock` measures the budget.

    Networks play at `precision` and learn on `device`. They play there too, or on the processors
    of the `cluster` if there is one.
    """

    # These are known once `run` has opened the folder.
    history: History
    _began: float  # by the clock, as if the run had never been stopped

    def __init__(
        self,
        recipe: Recipe,
        folder: Path,
        *,
        start: Network | None = None,
        precision: str = "auto",
        device: str = "cpu",
        threads: int | None = None,
        cluster: Cluster | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if not (recipe.run.minutes or recipe.selfplay.generations):
            raise KanameError("the recipe needs a budget: run.minutes or selfplay.generations")
        self.recipe = recipe
        self.folder = folder
        self._start = start
        self._backend = BackendChoice(precision, device)
        open_device(device)  # to refuse a missing one before anything is written
        self._threads = threads
        self._cluster = cluster
        self._clock = clock
        self._replay = Replay(recipe.selfplay.window, recipe.selfplay.search_value)
        self._played: set[int] = set()  # games' numbers
        self._trainers: dict[int, Trainer] = {}  # by stage

    @property
    def share_done(self) -> float:
        """Of the budget, from 0 to 1, over all resumptions."""
        return share_spent(
            (self._seconds / 60, self.recipe.run.minutes),
            (self.history.last.number, self.recipe.selfplay.generations),
        )

    def run(self, watch: Watch = lambda *_: None) -> History:
        """Whole generations, until the budget is spent."""
        with exclusive(self.folder):
            self._open()
            with self._players() as play:
                if self.history.last.number > 0:
                    self._publish()  # a kill may have come between a generation and this
                while self.share_done < 1:
                    self.history.add(self._next_generation(play, watch))
                    self.history.save(self.folder / STATE)
                    self._publish()
        return self.history

    @property
    def _seconds(self) -> float:
        return self._clock() - self._began

    def _open(self) -> None:
        if (self.folder / STATE).exists():
            self.history = History.load(self.folder / STATE)
            self.recipe.check_resumes(self.history.recipe, self.folder, ("selfplay", "size"))
            self.history.recipe = asdict(self.recipe)
        else:
            self.history = self._new_history()
            self.history.save(self.folder / STATE)
        if (self.folder / LOG).exists():
            for episode in read_log(self.folder / LOG):
                self._remember(episode)
        self._began = self._clock() - self.history.last.seconds

    def _new_history(self) -> History:
        first = self._start or new_network(self.recipe)
        first.check_fits(start_position(usual_start(self.recipe)).shape)
        save_network(first, self.folder / FIRST)
        save_network(first, self.folder / LATEST)
        generation = Generation(
            0, games=0, positions=0, core_seconds=0.0, seconds=0.0, parameters=first.parameters
        )
        started_from = first.name if self._start else ""
        return History(asdict(self.recipe), [generation], started_from)

    @contextmanager
    def _players(self) -> Iterator[PlayGames]:
        cores = self._threads or usable_cores()
        workers = worker_count(cores, self.recipe.selfplay.games, self._backend)
        if self._cluster:
            yield functools.partial(play_games_on, self._cluster, precision=self._backend.precision)
        elif workers > 1:
            with closing(Workers(workers, self._backend)) as team:
                yield team.play
        else:
            yield functools.partial(play_games, backend=self._backend)

    def _next_generation(self, play: PlayGames, watch: Watch) -> Generation:
        last = self.history.last
        number = last.number + 1

        def tell(doing: str) -> None:
            state = f"Generation {number}, {len(self._played):,} games, Elo {last.elo:+.0f}"
            watch(f"{state}: {doing}", self.share_done)

        games = range(last.games, last.games + self.recipe.selfplay.games)
        effort = self._play(play, games, after_each=lambda: tell("playing"))
        playing_ended = time.process_time()

        tell("training")
        steps = self._steps_due()
        network, losses = self._train(steps)
        save_network(network, self._path(number), half=True)

        tell("rating")
        results = self._rate(number)
        won, lost = results[str(self.history.best)]
        core_seconds = effort.total + time.process_time() - playing_ended
        return Generation(
            number=number,
            games=games.stop,
            positions=self._replay.seen,
            core_seconds=round(last.core_seconds + core_seconds, 2),
            seconds=round(self._seconds, 2),
            parameters=network.parameters,
            steps=steps,
            accepted=won >= self.recipe.selfplay.gating * (won + lost),
            results=results,
            losses=losses,
            effort=asdict(effort),
        )

    def _play(self, play: PlayGames, games: range, after_each: Callable[[], None]) -> Effort:
        """Have the best network play those of `games` that the log lacks."""

        def keep(episode: Episode) -> None:
            append_to_log(self.folder / LOG, episode)
            self._remember(episode)
            after_each()

        missing = [number for number in games if number not in self._played]
        return play(self._network(self.history.best), self.recipe, missing, keep)

    def _remember(self, episode: Episode) -> None:
        if episode.number not in self._played:
            self._played.add(episode.number)
            self._replay.add(episode)

    def _steps_due(self) -> int:
        """In the whole run, by the end of this generation."""
        last = self.history.last
        samples = (self._replay.seen - last.positions) * self.recipe.selfplay.reuse
        return last.steps + math.ceil(samples / self.recipe.run.batch)

    def _train(self, steps_due: int) -> tuple[Network, dict[str, float]]:
        """The new network, and its mean losses.

        In time a larger network trains alongside, and it takes over once its loss is as low.
        """
        history = self.history
        trainer = self._trainer(history.grown)
        count = steps_due - trainer.progress.steps
        if count <= 0 or not self._replay:
            return trainer.network(), {}
        losses = self._take_steps(trainer, count)

        wanted = self.recipe.selfplay
        can_grow = history.grown < len(wanted.grow)
        has_waited = len(self._played) >= history.grown_at + wanted.grow_after
        if can_grow and has_waited:
            larger = self._trainer(history.grown + 1)
            larger_losses = self._take_steps(larger, _CATCHING_UP * count)
            if larger_losses["total"] <= losses["total"]:
                larger.progress.steps = steps_due
                larger.save()
                del self._trainers[history.grown]
                history.grown += 1
                history.grown_at = len(self._played)
                return larger.network(), larger_losses
        return trainer.network(), losses

    def _take_steps(self, trainer: Trainer, count: int) -> dict[str, float]:
        """Returns the mean losses."""
        for _ in range(count):
            trainer.step(self.share_done)
        trainer.games = len(self._played)
        trainer.progress.seconds = self._seconds
        report = trainer.report(drawn=False)
        trainer.save()
        names = [name for name in report if name.startswith("loss/")]
        return {name.removeprefix("loss/"): round(report[name], 4) for name in names}

    def _trainer(self, stage: int) -> Trainer:
        """Stage 0 trains the first network, and later stages those of `selfplay.grow`."""
        if stage not in self._trainers:
            start = None
            if stage == 0 and self.history.started_from:
                start = replace(self._network(0), name=self.history.started_from)
            self._trainers[stage] = Trainer(
                grown_recipe(self.recipe, stage),
                self._replay,
                self.folder / f"training-{stage + 1}",
                start=start,
                precision=self._backend.precision,
                device=self._backend.device,
                threads=self._threads,
            )
        return self._trainers[stage]

    def _rate(self, number: int) -> Results:
        """Against the network that played the games, and an older one, which steadies the scale."""
        wanted = self.recipe.selfplay
        older = number * 2 // 3
        opponents = sorted({self.history.best, older})
        pairs = wanted.rating_games // 2  # with each colour once
        if not wanted.gating:  # a gate needs all the games against its one opponent
            pairs //= len(opponents)
        games = 2 * max(pairs, 1)
        start = start_position(usual_start(self.recipe))
        ours = self._engine(number)
        results = {}
        for opponent in opponents:
            theirs = self._engine(opponent)
            seed = [self.recipe.run.seed, number, opponent]
            score = duel([ours, theirs], start, games, wanted.rating_visits, seed).score
            results[str(opponent)] = (score * games, (1 - score) * games)
        return results

    def _engine(self, generation: int) -> Engine:
        return Engine(self._network(generation), threads=self._threads, backend=self._backend)

    def _publish(self) -> None:
        save_network(self._network(self.history.best), self.folder / LATEST)
        self.history.plot(self.folder / PLOT)

    def _path(self, generation: int) -> Path:
        if generation == 0:
            return self.folder / FIRST
        return self.folder / "generations" / f"{generation:05}.safetensors"

    def _network(self, generation: int) -> Network:
        return read_network(self._path(generation))
