"""The self-play loop: play, train, rate. A run lives in a folder, and running it again resumes it.

Each stage works out what is left to do from what is on disk, so a kill repeats no game and no step: the games
of a generation have fixed numbers, and the steps due follow from the number of positions.
"""

import functools
import math
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path

from kaname.arena.duel import duel
from kaname.cluster import Cluster
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.files import exclusive
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.net.native_file import save_network
from kaname.threads import usable_cores
from kaname.train.recipe import Recipe
from kaname.train.selfplay.episode import (
    Episode,
    append_to_log,
    read_log,
    start_position,
    usual_start,
)
from kaname.train.selfplay.generate import play_games, play_games_on
from kaname.train.selfplay.history import Generation, History
from kaname.train.selfplay.replay import Replay
from kaname.train.selfplay.workers import Workers
from kaname.train.trainer import Trainer, new_network

FIRST, LATEST, STATE, LOG, PLOT = (
    "first.safetensors",
    "latest.safetensors",
    "run.json",
    "games.jsonl",
    "elo.png",
)
_CATCHING_UP = (
    2  # a larger network takes this many steps for each of the smaller's, until it is level
)


class SelfPlay:
    """`start` is a network to go on from. `clock` measures the budget."""

    def __init__(
        self,
        recipe: Recipe,
        folder: Path,
        *,
        start: Network | None = None,
        device: str = "cpu",
        threads: int | None = None,
        cluster: Cluster | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if not (recipe.run.minutes or recipe.selfplay.generations):
            raise KanameError("the recipe needs a budget: run.minutes or selfplay.generations")
        self.recipe, self.folder, self._start = recipe, folder, start
        self._device, self._threads, self._cluster, self._clock = device, threads, cluster, clock
        self._replay = Replay(recipe.selfplay.window, recipe.selfplay.search_value)
        self._played: set[int] = set()
        self._trainers: dict[int, Trainer] = {}

    @property
    def share_done(self) -> float:
        minutes, generations = self.recipe.run.minutes, self.recipe.selfplay.generations
        by_time = (self._clock() - self._zero) / 60 / minutes if minutes else 0
        return min(
            max(by_time, (len(self.history.generations) - 1) / generations if generations else 0),
            1.0,
        )

    def run(self, watch: Callable[[str, float], object] = lambda *_: None) -> History:
        """Whole generations, until the budget is spent."""
        with exclusive(self.folder), ExitStack() as stack:
            self._open()
            self._play = play_games
            if self._cluster:
                self._play = functools.partial(play_games_on, self._cluster)
            elif (cores := self._threads or usable_cores()) > 1:
                self._play = stack.enter_context(closing(Workers(cores))).play
            if (
                len(self.history.generations) > 1
            ):  # a kill may have come between a generation and its publishing
                self._publish()
            while self.share_done < 1:
                self._generation(watch)
        return self.history

    def _open(self) -> None:
        if (self.folder / STATE).exists():
            self.history = History.load(self.folder / STATE)
            self.recipe.check_resumes(self.history.recipe, self.folder, ("selfplay", "size"))
            self.history.recipe = asdict(self.recipe)
        else:
            first = self._start or new_network(self.recipe)
            first.check_fits(start_position(usual_start(self.recipe)).shape)
            for name in (FIRST, LATEST):
                save_network(first, self.folder / name)
            self.history = History(
                asdict(self.recipe), [Generation(0, 0, 0, 0.0, 0.0, first.parameters)]
            )
            self.history.started_from = first.name if self._start else ""
            self.history.save(self.folder / STATE)
        for episode in read_log(self.folder / LOG) if (self.folder / LOG).exists() else ():
            self._remember(episode)
        self._zero = self._clock() - self.history.generations[-1].seconds

    def _generation(self, watch: Callable[[str, float], object]) -> None:
        last, wanted = self.history.generations[-1], self.recipe.selfplay

        def tell(doing: str) -> None:
            watch(
                f"Generation {last.number + 1}, {len(self._played):,} games, Elo {last.elo:+.0f}: {doing}",
                self.share_done,
            )

        def keep(episode: Episode) -> None:
            append_to_log(self.folder / LOG, episode)
            self._remember(episode)
            tell("playing")

        numbers = [
            number
            for number in range(last.games, last.games + wanted.games)
            if number not in self._played
        ]
        effort = self._play(self._network(self.history.best), self.recipe, numbers, keep)
        began = time.process_time()
        tell("training")
        network, losses = self._train()
        number = last.number + 1
        save_network(network, self._path(number), half=True)
        tell("rating")
        results = self._rate(number)
        won, lost = results[str(self.history.best)]
        spent = last.core_seconds + time.process_time() - began + effort.total
        totals = (
            last.games + wanted.games,
            self._replay.seen,
            round(spent, 2),
            round(self._clock() - self._zero, 2),
        )
        accepted = won >= wanted.gating * (won + lost)
        self.history.add(
            Generation(
                number,
                *totals,
                network.parameters,
                self._steps_due(),
                accepted,
                results,
                losses,
                asdict(effort),
            )
        )
        self.history.save(self.folder / STATE)
        self._publish()

    def _remember(self, episode: Episode) -> None:
        if episode.number not in self._played:
            self._played.add(episode.number)
            self._replay.add(episode)

    def _steps_due(self) -> int:
        last = self.history.generations[-1]
        return last.steps + math.ceil(
            (self._replay.seen - last.positions)
            * self.recipe.selfplay.reuse
            / self.recipe.run.batch
        )

    def _train(self) -> tuple[Network, dict[str, float]]:
        """Take the steps that are due. A larger network trains alongside, and takes over once its loss is as low."""
        history, wanted = self.history, self.recipe.selfplay
        due = self._steps_due()
        trainer = self._trainer(history.grown)
        count = max(due - trainer.progress.steps, 0) if len(self._replay) else 0
        losses = self._steps(trainer, count)
        if (
            count
            and history.grown < len(wanted.grow)
            and len(self._played) >= history.grown_at + wanted.grow_after
        ):
            larger = self._trainer(history.grown + 1)
            larger_losses = self._steps(larger, _CATCHING_UP * count)
            if larger_losses["total"] <= losses["total"]:
                larger.progress.steps = due
                larger.save()
                del self._trainers[history.grown]
                history.grown, history.grown_at, trainer, losses = (
                    history.grown + 1,
                    len(self._played),
                    larger,
                    larger_losses,
                )
        return trainer.network(), losses

    def _steps(self, trainer: Trainer, count: int) -> dict[str, float]:
        """Returns the mean losses."""
        if not count:
            return {}
        for _ in range(count):
            trainer.step(self.share_done)
        trainer.games, trainer.progress.seconds = len(self._played), self._clock() - self._zero
        report = trainer.report(drawn=False)
        trainer.save()
        return {
            name.removeprefix("loss/"): round(value, 4)
            for name, value in report.items()
            if name.startswith("loss/")
        }

    def _trainer(self, stage: int) -> Trainer:
        if stage not in self._trainers:
            recipe, start = self.recipe, None
            if stage:
                blocks, channels = recipe.selfplay.grow[stage - 1]
                pooling = list(range(3, blocks + 1, 2)) if recipe.network.pooling_blocks else []
                recipe = replace(
                    recipe,
                    network=replace(
                        recipe.network, blocks=blocks, channels=channels, pooling_blocks=pooling
                    ),
                )
            elif self.history.started_from:
                start = replace(self._network(0), name=self.history.started_from)
            folder = self.folder / f"training-{stage + 1}"
            self._trainers[stage] = Trainer(
                recipe,
                self._replay,
                folder,
                start=start,
                device=self._device,
                threads=self._threads,
            )
        return self._trainers[stage]

    def _rate(self, number: int) -> dict[str, list[float]]:
        """Against the network that played the games, and against an older one, which steadies the scale."""
        wanted, start = self.recipe.selfplay, start_position(usual_start(self.recipe))
        opponents, results = sorted({self.history.best, number * 2 // 3}), {}
        ours = Engine(self._network(number), threads=self._threads)
        for other in opponents:
            games = 2 * max(wanted.rating_games // 2 // (1 if wanted.gating else len(opponents)), 1)
            engines = ours, Engine(self._network(other), threads=self._threads)
            tally = duel(
                engines, start, games, wanted.rating_visits, [self.recipe.run.seed, number, other]
            )
            results[str(other)] = [tally.score * games, (1 - tally.score) * games]
        return results

    def _publish(self) -> None:
        save_network(self._network(self.history.best), self.folder / LATEST)
        self.history.plot(self.folder / PLOT)

    def _path(self, generation: int) -> Path:
        return (
            self.folder / "generations" / f"{generation:05}.safetensors"
            if generation
            else self.folder / FIRST
        )

    def _network(self, generation: int) -> Network:
        return read_network(self._path(generation))
