"""The last part of the DropConnect study: does its finding hold for a strong network?"""

import math
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypedDict

from matplotlib.axes import Axes

from kaname.engine import Engine
from kaname.games.go import Position
from kaname.net.graph import Network
from kaname.studies.matches import RatedPair, nine_by_nine, player, round_robin
from kaname.studies.measures import HeldOutTops, accuracy
from kaname.studies.panels import plot_panels
from kaname.studies.results import Interval
from kaname.studies.study import Study
from kaname.train.data.games import GameSet
from kaname.train.fine_tune import pruning_trainer
from kaname.variants import GO
from kaname.words import gettext

_ORIGINAL = "original"
_TIMED_POSITIONS = 6
_TRIES = 10
_CLOCK_TICK = 1e-3  # seconds; a shorter time may read as none
_ELO_SHOWN = 1000  # in place of one that is unbounded


class Cut(NamedTuple):
    """The shares to remove. A cut takes kernels or channels, not both."""

    kernels: float = 0
    channels: float = 0

    @property
    def name(self) -> str:
        """Such as "channels-33"."""
        if self.kernels:
            return f"kernels-{100 * self.kernels:.0f}"
        return f"channels-{100 * self.channels:.0f}"


@dataclass(frozen=True)
class Plan:
    """The size of a run."""

    cuts: tuple[Cut, ...]
    steps: int  # of fine-tuning after each cut, on 32 positions
    test_positions: int
    games: int
    visits: int  # the original's, a move


_CHANNEL_CUTS = (Cut(channels=0.33), Cut(channels=0.67))
# These save a strong network no time, so no fine-tuning could make them pay.
_KERNEL_CUTS = (Cut(kernels=0.5), Cut(kernels=0.9))
PLANS = {
    "quick": Plan((Cut(channels=0.5),), steps=4, test_positions=200, games=2, visits=8),
    "default": Plan(
        _CHANNEL_CUTS + _KERNEL_CUTS, steps=400, test_positions=4000, games=40, visits=64
    ),
    "full": Plan(_CHANNEL_CUTS, steps=31_250, test_positions=20_000, games=200, visits=64),
}


class _AgainstOriginal(TypedDict, total=False):
    """The fields of a `Pair`, which the original's own row lacks."""

    player: str
    opponent: str
    wins: int
    draws: int
    losses: int
    score: float
    interval: Interval


class Pruned(HeldOutTops, _AgainstOriginal):
    """One network against the original. An Elo that is unbounded is None."""

    name: str
    speed: float
    elo: float | None
    elo_interval: list[float | None]


def _fine_tuned(study: Study, strong: str, cut: Cut, games: GameSet, steps: int) -> Network:
    recipe = study.recipe("fine-tune", {"run.minutes": 0, "run.steps": steps, "run.reports": 1})
    trainer = pruning_trainer(
        strong,
        kernels=cut.kernels,
        channels=cut.channels,
        recipe=recipe,
        games=games,
        folder=study.work / cut.name,
        threads=study.threads,
        precision=study.backend.precision,
        device=study.backend.device,
    )
    return study.finish(cut.name, trainer)


def _speeds(
    study: Study, networks: dict[str, Network], positions: list[Position], visits: int
) -> dict[str, float]:
    """Of a whole search, against the original's.

    The networks take turns and each keeps its least processor time, so other work matters little.
    """
    engines = {
        name: Engine(network, threads=1, backend=study.backend)
        for name, network in networks.items()
    }
    best = dict.fromkeys(networks, math.inf)
    for _ in range(_TRIES):
        for name, engine in engines.items():
            engine.reseed(study.seed)  # which forgets the last try's trees
            began = time.process_time()
            for position in positions:
                engine.analyze(position, visits)
            best[name] = min(best[name], max(time.process_time() - began, _CLOCK_TICK))
    return {name: best[_ORIGINAL] / seconds for name, seconds in best.items()}


def _against_original(
    study: Study, plan: Plan, networks: dict[str, Network], name: str, speed: float
) -> RatedPair:
    """At equal time, counted in visits: the pruned network has as many more as it is faster."""
    players = [
        player(name, networks[name], visits=max(round(speed * plan.visits), 1)),
        player(_ORIGINAL, networks[_ORIGINAL], visits=plan.visits),
    ]
    match = round_robin(study, f"{name}-v-original", players, nine_by_nine(study), plan.games)
    return match["pairs"][0]


def run(study: Study, plan: Plan, strong: str, training: GameSet, test: GameSet) -> list[Pruned]:
    """Make each cut to the network that `strong` names. The original's row comes first."""
    networks = {_ORIGINAL: GO.open_network(strong)}
    for cut in plan.cuts:
        networks[cut.name] = study.network(
            cut.name, _fine_tuned, study, strong, cut, training, plan.steps
        )
    timed = test.sample(_TIMED_POSITIONS)
    speeds = study.remembered("speeds", _speeds, study, networks, timed, plan.visits)
    rows = []
    for name, network in networks.items():
        found = study.remembered(
            f"accuracy-{name}", accuracy, study, network, test, plan.test_positions
        )
        row: Pruned = {
            "name": name,
            "speed": speeds[name],
            "elo": 0,
            "elo_interval": [0, 0],
            **found,
        }
        if name != _ORIGINAL:
            row = {**row, **_against_original(study, plan, networks, name, speeds[name])}
        rows.append(row)
    return rows


def plot(rows: list[Pruned], folder: Path) -> None:
    """Draw what `run` returned into `folder`."""

    def draw(left: Axes, right: Axes) -> None:
        _draw_accuracy(left, rows)
        _draw_strength(right, rows)

    plot_panels(folder / "dropconnect-pruning.png", 2, draw)


def _draw_accuracy(axes: Axes, rows: list[Pruned]) -> None:
    for row in rows:
        axes.plot(row["speed"], 100 * row["top1"], "o", label=row["name"])
    axes.set(title="The strong network, pruned", xlabel="speed", ylabel="top-1, %")


def _draw_strength(axes: Axes, rows: list[Pruned]) -> None:
    for row in rows:
        elo = row["elo"]
        if elo is None:  # it won every game, or lost every one
            elo = _ELO_SHOWN if row["wins"] else -_ELO_SHOWN
        low, high = row["elo_interval"]
        below = elo - (-_ELO_SHOWN if low is None else low)
        above = (_ELO_SHOWN if high is None else high) - elo
        axes.errorbar(row["speed"], elo, [[max(below, 0)], [max(above, 0)]], fmt="o", capsize=3)
    axes.set(
        title="Against the original at equal time",
        xlabel="speed",
        ylabel=f"Elo, cut off at {_ELO_SHOWN}",
    )


def summary(rows: list[Pruned]) -> list[str]:
    """Lines for the terminal."""
    return [
        gettext(
            "{name}: {speed:.2f} times the speed, top-1 {top1:.1%}, Elo {elo}",
            name=row["name"],
            speed=row["speed"],
            top1=row["top1"],
            elo=row["elo"],
        )
        for row in rows
    ]
