"""Mitsuoka and Takeda: how many kernels a small 9x9 network can do without, and what that saves."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import numpy as np
from matplotlib.axes import Axes

from kaname.studies.dropconnect import pruning
from kaname.studies.dropconnect.runs import Design, Run, Runs
from kaname.studies.dropconnect.speed import LayerTiming, timing
from kaname.studies.matches import (
    MatchResults,
    draw_scores,
    nine_by_nine,
    pair_lines,
    player,
    round_robin,
)
from kaname.studies.panels import plot_panels
from kaname.studies.seeds import MeanOverSeeds, estimate_text, over_seeds
from kaname.studies.study import Header, Settings, Study, of_size
from kaname.train.data.games import GameSet
from kaname.words import gettext

NAME = "dropconnect"
_PAPERS_GAMES = 8606
_PAPERS_TRAINING_GAMES = 7500
_SHALLOW = 2  # layers
_DEEP = 4
_COLORS = {_SHALLOW: "C0", _DEEP: "C1"}


@dataclass(frozen=True)
class Plan:
    """The size of a run."""

    most_games: int
    epochs: float
    ratios: tuple[float, ...]  # of kernels cut, from the least
    seeds: int  # at the two ends
    large_board_steps: int
    games: int  # a pair
    visits: int
    pruning: pruning.Plan
    deep_stride: int = 1  # four layers are tried at every so many of the ratios

    @property
    def ends(self) -> tuple[float, float]:
        """The least and the greatest ratio."""
        return self.ratios[0], self.ratios[-1]


_TENTHS = tuple(tenths / 10 for tenths in range(10))
PLANS = {
    "quick": Plan(
        most_games=150,
        epochs=0.5,
        ratios=(0, 0.9),
        seeds=1,
        large_board_steps=10,
        games=2,
        visits=4,
        pruning=pruning.PLANS["quick"],
    ),
    "default": Plan(
        most_games=_PAPERS_GAMES,
        epochs=2,
        ratios=_TENTHS,
        seeds=3,
        large_board_steps=600,
        games=40,
        visits=24,
        pruning=pruning.PLANS["default"],
        deep_stride=3,
    ),
    "full": Plan(
        most_games=_PAPERS_GAMES,
        epochs=30,
        ratios=_TENTHS,
        seeds=3,
        large_board_steps=2000,
        games=100,
        visits=24,
        pruning=pruning.PLANS["full"],
    ),
}

# What the paper leaves to future work. The planes add liberties, ko, two moves and ladders.
_MORE_PLANES: Settings = {"network.planes": [1, 2, 3, 4, 5, 6, 9, 10, 14, 17]}
_CROSS_ENTROPY: Settings = {"loss.kind": "cross-entropy"}
_ADAMW: Settings = {
    "optimizer.kind": "adamw",
    "optimizer.rate": 0.003,
    "optimizer.decay_share": 0.5,
}
_ALL_THREE = _MORE_PLANES | _CROSS_ENTROPY | _ADAMW
_LARGE_BOARD = _ALL_THREE | {"network.size": 19, "optimizer.rate": 0.001}
_IMPROVED = Design("all three", settings=_ALL_THREE)


class Positions(TypedDict):
    """How many the 9x9 games hold."""

    training: int
    test: int


class Cost(MeanOverSeeds):
    """The top-1 accuracy that is lost between the least ratio and the greatest."""

    layers: int


class Results(Header):
    """`runs` are the paper's networks. In `search`, three networks give a search its priors."""

    positions: Positions
    runs: list[Run]
    costs: list[Cost]
    future_work: list[Run]
    search: MatchResults
    pruning: list[pruning.Pruned]
    microseconds: list[LayerTiming]


def _split(games: GameSet, most: int) -> tuple[GameSet, GameSet]:
    """Training and test games, in their order and in the paper's proportions."""
    count = min(len(games), most)
    first_test = count * _PAPERS_TRAINING_GAMES // _PAPERS_GAMES
    order = np.arange(len(games))
    return games.where(order < first_test), games.where((order >= first_test) & (order < count))


def _papers_designs(plan: Plan) -> list[Design]:
    """The two ends come first, since they say most about a run that is stopped early."""
    designs = []
    for layers, ratios in ((_SHALLOW, plan.ratios), (_DEEP, plan.ratios[:: plan.deep_stride])):
        for ratio in ratios:
            seeds = plan.seeds if ratio in plan.ends else 1
            designs += [Design("paper", layers, ratio, seed) for seed in range(seeds)]
    return sorted(designs, key=lambda design: (design.ratio not in plan.ends, design.seed))


def _cost_of_cutting(runs: list[Run], layers: int, plan: Plan) -> Cost:
    alike = [each for each in runs if each["layers"] == layers]
    top1 = {(each["ratio"], each["seed"]): each["top1"] for each in alike}
    least, most = plan.ends
    losses = [top1[least, seed] - top1[most, seed] for seed in range(plan.seeds)]
    return {"layers": layers, **over_seeds(losses)}


def _future_work(runs: Runs, plan: Plan, games: GameSet) -> list[Run]:
    designs = [
        Design("more planes", settings=_MORE_PLANES),
        Design("cross-entropy", settings=_CROSS_ENTROPY),
        Design("AdamW", settings=_ADAMW),
        _IMPROVED,
        Design("all three", ratio=plan.ratios[-1], settings=_ALL_THREE),
    ]
    found = [runs.on_small_board(design) for design in designs]
    if (19, 19) in games.by_size:
        for ratio in plan.ends:
            design = Design("19x19", ratio=ratio, settings=_LARGE_BOARD)
            found.append(runs.on_large_board(design, games.by_size[19, 19], plan.large_board_steps))
    return found


def _as_priors(study: Study, plan: Plan, runs: Runs) -> MatchResults:
    designs = {
        "whole": Design("paper"),
        "cut": Design("paper", ratio=plan.ratios[-1]),
        "improved": _IMPROVED,
    }
    players = []
    for name, design in designs.items():
        network = study.network(name, runs.network, design)
        players.append(player(name, network, visits=plan.visits))
    return round_robin(study, "search", players, nine_by_nine(study), plan.games)


def run(study: Study, plan: Plan, games: GameSet, strong: str) -> Results:
    """It needs games on 9x9, and uses any on 19x19. `strong` names the network to prune."""
    training, test = _split(of_size(games, (9, 9)), plan.most_games)
    runs = Runs(study, training, test, plan.epochs)
    papers_runs = [runs.on_small_board(design) for design in _papers_designs(plan)]
    results: Results = {
        **study.header(NAME, plan),
        "positions": {"training": training.positions, "test": test.positions},
        "runs": papers_runs,
        "costs": [_cost_of_cutting(papers_runs, layers, plan) for layers in (_SHALLOW, _DEEP)],
        "future_work": _future_work(runs, plan, games),
        "search": _as_priors(study, plan, runs),
        "pruning": pruning.run(study, plan.pruning, strong, training, test),
        "microseconds": [
            study.remembered(f"timing-{ratio:g}", timing, study, ratio) for ratio in plan.ratios
        ],
    }
    study.report(results)
    plot(results, study.folder)
    return results


def _top1_by_ratio(runs: list[Run]) -> tuple[list[float], list[float]]:
    return [each["ratio"] for each in runs], [100 * each["top1"] for each in runs]


def _draw_figure_3(axes: Axes, runs: list[Run]) -> None:
    for layers, color in _COLORS.items():
        alike = [each for each in runs if each["layers"] == layers]
        alike.sort(key=lambda each: each["ratio"])
        first_seed = [each for each in alike if each["seed"] == 0]
        other_seeds = [each for each in alike if each["seed"] > 0]
        axes.plot(*_top1_by_ratio(first_seed), "o-", color=color, label=f"{layers} layers")
        axes.plot(*_top1_by_ratio(other_seeds), "x", color=color)
    title = "Figure 3; crosses are other seeds"
    axes.set(title=title, xlabel="ratio of disconnection", ylabel="top-1, %", ylim=(0, None))


def _draw_figure_4(axes: Axes, runs: list[Run], ratios: tuple[float, ...]) -> None:
    for each in runs:
        if each["ratio"] in ratios and each["seed"] == 0:
            epochs, top1 = np.array(each["curve"], float).T
            style = ".:" if each["ratio"] > 0 else ".-"
            label = f"{each['layers']} layers, {each['ratio']:.0%} cut"
            axes.plot(epochs, 100 * top1, style, color=_COLORS[each["layers"]], label=label)
    axes.set(title="Figure 4", xlabel="epochs", ylabel="top-1, %", ylim=(0, None))


def _draw_speed_ups(axes: Axes, timings: list[LayerTiming]) -> None:
    ratios = [each["ratio"] for each in timings]
    layer = np.array([each["layer"] for each in timings])
    network = np.array([each["network"] for each in timings])
    axes.plot(ratios, layer[0] / layer, "o-", label="the masked layer")
    axes.plot(ratios, network[0] / network, "o-", label="the whole network")
    axes.set(title="Time saved", xlabel="ratio of disconnection", ylabel="speed-up", ylim=(0, None))


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""
    ratios = [each["ratio"] for each in results["runs"]]

    def paper(left: Axes, right: Axes) -> None:
        _draw_figure_3(left, results["runs"])
        _draw_figure_4(right, results["runs"], (min(ratios), max(ratios)))

    def further(left: Axes, right: Axes) -> None:
        _draw_speed_ups(left, results["microseconds"])
        draw_scores(right, results["search"]["pairs"], "As the prior of a search with rollouts")

    plot_panels(folder / "dropconnect-paper.png", 2, paper)
    plot_panels(folder / "dropconnect-further.png", 2, further)
    pruning.plot(results["pruning"], folder)


def summary(results: Results) -> list[str]:
    """Lines for the terminal. Of several seeds, only the first is shown."""
    lines = []
    for each in results["runs"] + results["future_work"]:
        if each["seed"] == 0:
            lines.append(
                gettext(
                    "{name}, {layers} layers, {ratio:.0%} cut: top-1 {top1:.1%}",
                    name=each["name"],
                    layers=each["layers"],
                    ratio=each["ratio"],
                    top1=each["top1"],
                )
            )
    for cost in results["costs"]:
        lost = estimate_text(cost, "+.1%")
        lines.append(
            gettext(
                "With {layers} layers, the greatest cut costs {lost}",
                layers=cost["layers"],
                lost=lost,
            )
        )
    for timed in results["microseconds"]:
        lines.append(
            gettext(
                "{ratio:.0%} cut: {layer:.1f} microseconds of {network:.1f}",
                ratio=timed["ratio"],
                layer=timed["layer"],
                network=timed["network"],
            )
        )
    return lines + pair_lines(results["search"]["pairs"]) + pruning.summary(results["pruning"])
