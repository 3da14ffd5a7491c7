"""What the studies share: a folder whose finished stages are remembered, training, matches and plots."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kaname.arena.match import Conditions, Match
from kaname.arena.players import PlayerSpec
from kaname.arena.referee import Referee
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.files import read_bytes, write_file
from kaname.games.protocol import Game, describe_all
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.net.native_file import SUFFIX, save_network
from kaname.patterns.block_policy import BlockPolicy
from kaname.patterns.go_policy import GoPolicy
from kaname.plots import save_figure
from kaname.threads import usable_cores
from kaname.train.batches import Source
from kaname.train.games import GameSet, Size
from kaname.train.recipe import Recipe, load_recipe
from kaname.train.trainer import Trainer
from kaname.variants import variant_named

Json = dict[str, Any]
RESULTS = "results.json"
OURS = "#2b7bc7"
_TIMEOUT = 120


@dataclass
class Study:
    """Work lies in `folder/scale`, so that a study resumes, and a quick run is never mistaken for a longer one."""

    folder: Path
    scale: str
    threads: int | None = None
    seed: int = 0
    progress: Callable[[str, float | None], object] = lambda *_: None

    @property
    def work(self) -> Path:
        return self.folder / f"{self.scale}-{self.seed}"

    def remembered(self, name: str, compute: Callable[..., Any], *arguments: object) -> Any:
        if not (path := self.work / f"{name}.json").exists():
            self.progress(name, None)
            write_file(path, json.dumps(compute(*arguments)))
        try:
            return json.loads(read_bytes(path, KanameError, 1 << 30))
        except ValueError:
            raise KanameError(
                f"{path}: the file is damaged; delete it to redo that stage"
            ) from None

    def network(self, name: str, make: Callable[..., Network], *arguments: object) -> Network:
        """Also left beside the results, for use with `--net`."""
        if not (path := self.work / f"{name}{SUFFIX}").exists():
            self.progress(name, None)
            save_network(make(*arguments), path)
        save_network(network := read_network(path), self.folder / path.name)
        return network

    def recipe(self, preset: str, settings: Mapping[str, object]) -> Recipe:
        return load_recipe(
            preset,
            [
                f"{name}={json.dumps(value)}"
                for name, value in {"run.seed": self.seed, **settings}.items()
            ],
        )

    def trainer(self, name: str, recipe: Recipe, data: GameSet | Source, **options: Any) -> Trainer:
        return Trainer(recipe, data, self.work / name, threads=self.threads, **options)

    def finish(self, name: str, trainer: Trainer) -> Network:
        return trainer.run(lambda _: self.progress(f"Training {name}", trainer.share_done))

    def engine(self, network: Network) -> Engine:
        return Engine(network, threads=self.threads, seed=self.seed)

    def contest(
        self, name: str, players: Sequence[PlayerSpec], conditions: Conditions, games: int
    ) -> Match:
        match = Match(list(players), conditions, self.work / name)
        total, referee = (
            games * len(players) * (len(players) - 1) // 2,
            Referee(Engine(variant_named(conditions.game).open_network("bundled"), threads=1)),
        )
        match.run(
            referee,
            games,
            self.threads or usable_cores(),
            _TIMEOUT,
            lambda _: self.progress(f"Playing {name}", len(match.games) / total),
        )
        return match

    def match(
        self, name: str, players: Sequence[PlayerSpec], conditions: Conditions, games: int
    ) -> Json:
        """Each pair's result and each player's rating."""
        results = self.contest(name, players, conditions, games).results()
        return {
            "pairs": results["pairs"],
            "ratings": results["ratings"],
            "distinct": results["distinct"],
            "forfeits": sum(bool(each["forfeit"]) for each in results["games"]),
        }

    def report(self, plan: Any, results: Json) -> Json:
        results = {
            "format": 1,
            "scale": self.scale,
            "seed": self.seed,
            "plan": asdict(plan),
            **results,
        }
        write_file(self.folder / RESULTS, json.dumps(results, indent=1))
        return results

    def plot(self, name: str, panels: int, draw: Callable[..., object]) -> None:
        """`draw` is given each panel's axes."""
        figure = Figure(figsize=(5.2 * panels + 1, 4), layout="constrained")
        draw(*figure.subplots(1, panels, squeeze=False)[0])
        for axes in figure.axes:
            if axes.get_legend_handles_labels()[0]:
                axes.legend(fontsize="small")
        save_figure(figure, self.folder / f"{name}.png")


def player(name: str, network: Network, **options: float) -> PlayerSpec:
    return PlayerSpec(
        name,
        "kaname:" + ",".join(f"{option}={value}" for option, value in options.items()),
        network,
    )


def of_size(games: GameSet, size: Size) -> GameSet:
    if size not in games.by_size or len(games.by_size[size]) < 8:
        raise KanameError("this study needs at least eight games on {}x{}".format(*size))
    return games.by_size[size]


def seconds_to_play_out(policy: GoPolicy | BlockPolicy, start: Game, games: int) -> float:
    view = start.shape, describe_all([start]), np.zeros(1, int), np.ones(1, np.uint64)
    for count in (0, games):  # the first only compiles
        began = time.thread_time()
        policy.play_out(*view, np.zeros((1, count)), np.zeros((1, start.shape.points), np.float32))
    return time.thread_time() - began


def draw_scores(
    axes: Axes, pairs: Sequence[Json], title: str, papers: Sequence[float] = ()
) -> None:
    """The first player's score in each pair, with its 95% interval."""
    scores, ends = (
        100 * np.array([pair[field] for pair in pairs]) for field in ("score", "interval")
    )
    names = [f"{pair['player']} v {pair['opponent']}" for pair in pairs]
    axes.barh(names, scores, xerr=np.abs(ends.T - scores), color=OURS, alpha=0.7, capsize=3)
    if papers:
        axes.plot(papers, names, "D", color="#333", label="the paper")
    axes.axvline(50, color="grey", linewidth=0.8)
    axes.set(title=title, xlabel="score, %", xlim=(0, 100))
    axes.invert_yaxis()


def pair_lines(match: Json) -> list[str]:
    return [
        "{player} against {opponent}: {score:.1%} of {games} ({interval[0]:.1%} to {interval[1]:.1%})".format(
            **pair, games=pair["wins"] + pair["draws"] + pair["losses"]
        )
        for pair in match["pairs"]
    ]
