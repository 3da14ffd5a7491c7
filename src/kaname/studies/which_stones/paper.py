"""Burwick and Ewig: their network, the stones that motivate its moves, and its filters."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypedDict

import numpy as np
from matplotlib.axes import Axes

from kaname.engine import Engine
from kaname.explain import explain_move
from kaname.explain.filters import FilterViewer, gallery_html
from kaname.files import write_file
from kaname.games.go import Position
from kaname.net.graph import Network
from kaname.studies.measures import Tops, accuracies
from kaname.studies.panels import plot_panels
from kaname.studies.study import Header, Study, of_size
from kaname.studies.which_stones.diamond import (
    DiamondFilter,
    DiamondShowing,
    best_showing,
    diamonds,
    find_filter,
    movers_view,
)
from kaname.train.data.games import GameSet
from kaname.train.trainer import Trainer
from kaname.variants import GO
from kaname.words import gettext


@dataclass(frozen=True)
class Plan:
    """The size of a run."""

    steps: int
    test_positions: int
    filter_positions: int
    filters: int  # of each layer, at most
    batch: int = 64


NAME = "which-stones"
PLANS = {
    "quick": Plan(steps=40, test_positions=300, filter_positions=100, filters=4),
    "default": Plan(steps=4000, test_positions=10_000, filter_positions=3000, filters=48),
    "full": Plan(
        steps=20_000, test_positions=40_000, filter_positions=60_000, filters=48, batch=750
    ),
}
_PAPER = Tops(top1=0.35, top3=0.55, top5=0.64)
_HELD_OUT_SHARE = 0.12
_VALIDATION_SHARE = 0.04  # of all the games, so that 8% are left to test on
_STEPS_A_REPORT = 20
_MOST_REPORTS = 16
_TESTED_FOR_EACH_VALIDATED = 8  # positions, for a point of the curve
_CHECKPOINT_SECONDS = 180  # a checkpoint of this network is large
_POSITIONS_AT_ONCE = 4096
_PAPERS_FILTER_LAYER = 2
_MIDDLE_GAME = range(31, 100)  # move numbers
_MOST_CANDIDATES = 200


class Split(TypedDict):
    """How many games each part has."""

    training: int
    validation: int
    test: int


class CurvePoint(Tops):
    """Accuracy on the validation games, after training on so many `positions`."""

    positions: float


class LayerSearch(TypedDict):
    """Both searches for a diamond's filter, in one layer."""

    layer: int
    diamond: DiamondFilter
    showing: DiamondShowing


class Results(Header):
    """`accuracy` is that of the network trained "here", the "bundled" one and the "paper"."""

    games: Split
    accuracy: dict[str, Tops]
    curve: list[CurvePoint]
    layers: list[LayerSearch]


def _split(games: GameSet) -> tuple[GameSet, GameSet, GameSet]:
    """Training, validation and test games. Of a mere handful, all stand in for an empty part."""
    training, held_out = games.split(_HELD_OUT_SHARE)
    test, validation = held_out.split(_VALIDATION_SHARE)
    return training, validation or games, test or games


def _curve(trainer: Trainer) -> list[CurvePoint]:
    return [
        {
            "positions": report["positions"],
            "top1": report["held_out/top1"],
            "top3": report["held_out/top3"],
            "top5": report["held_out/top5"],
        }
        for report in trainer.progress.reports
    ]


def _sample(games: GameSet, count: int) -> list[Position]:
    positions = []
    for part, (rows, plies) in games.spread(count, _POSITIONS_AT_ONCE):
        positions += [part.position(row, ply) for row, ply in zip(rows, plies, strict=True)]
    return positions


def _write_figure_1(study: Study, engine: Engine, positions: list[Position]) -> None:
    """As in the paper, two moves that the network foresaw, with the stones that motivate them."""
    candidates = [each for each in positions if len(each.moves) in _MIDDLE_GAME][:_MOST_CANDIDATES]
    if not candidates:
        return
    befores = [after.initial().replay(after.moves[:-1])[0] for after in candidates]
    moves = [after.moves[-1][1] for after in candidates]
    priors = engine.evaluate([before.lifted() for before in befores]).priors
    chances = priors[np.arange(len(moves)), moves]
    likeliest = np.argsort(-chances, kind="stable")
    for letter, index in zip("ab", likeliest, strict=False):
        explanation = explain_move(engine, befores[index], moves[index])
        write_file(study.folder / f"figure-1{letter}.svg", explanation.to_svg())


def _search_layer(
    study: Study, network: Network, layer: int, positions: list[Position], filters: int
) -> LayerSearch:
    """Also writes a gallery of each filter's nine best positions, as the paper's Figure 3."""
    viewer = FilterViewer(network, layer, study.threads)
    diamond = find_filter(viewer, positions, filters)
    examples = list(viewer.examples(positions, filters, study.progress))
    name = "figure-3" if layer == _PAPERS_FILTER_LAYER else f"figure-3-layer-{layer}"
    write_file(study.folder / f"{name}.html", gallery_html(viewer, iter(examples)))
    if diamond:
        nine = examples[diamond["filter"]]
        windows = [movers_view(each.position)[np.ix_(*each.window)] for each in nine]
        diamond["among_the_nine"] = len([window for window in windows if diamonds(window).any()])
    return {"layer": layer, "diamond": diamond, "showing": best_showing(examples)}


def run(study: Study, plan: Plan, games: GameSet) -> Results:
    """Train on the 19x19 games among `games`, and draw the paper's Figures 1 and 3."""
    training, validation, test = _split(of_size(games, (19, 19)))
    reports = min(plan.steps // _STEPS_A_REPORT + 1, _MOST_REPORTS)
    settings = {
        "run.minutes": 0,
        "run.steps": plan.steps,
        "run.batch": plan.batch,
        "run.reports": reports,
        "run.checkpoint_seconds": _CHECKPOINT_SECONDS,
        "data.validation_positions": plan.test_positions // _TESTED_FOR_EACH_VALIDATED,
    }
    recipe = study.recipe("which-stones", settings)
    trainer = study.trainer("training", recipe, training, held_out=validation)
    network = study.network("which-stones", study.finish, "which-stones", trainer)

    networks = {"here": network, "bundled": GO.open_network("bundled")}
    accuracy = study.remembered("accuracy", accuracies, study, networks, test, plan.test_positions)
    positions = _sample(test, plan.filter_positions)
    layers = [
        _search_layer(study, network, layer, positions, plan.filters)
        for layer in range(1, len(recipe.network.layers) + 1)
    ]
    _write_figure_1(study, study.engine(network), positions)

    results: Results = {
        **study.header(NAME, plan),
        "games": {"training": len(training), "validation": len(validation), "test": len(test)},
        "accuracy": {**accuracy, "paper": _PAPER},
        "curve": _curve(trainer),
        "layers": layers,
    }
    study.report(results)
    plot(results, study.folder)
    return results


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""
    plot_panels(folder / "which-stones.png", 1, lambda axes: _draw_curve(axes, results["curve"]))


def _draw_curve(axes: Axes, curve: list[CurvePoint]) -> None:
    positions = [point["positions"] for point in curve]
    tops: tuple[Literal["top1", "top3", "top5"], ...] = ("top1", "top3", "top5")
    for index, top in enumerate(tops):
        color = f"C{index}"
        axes.plot(positions, [100 * point[top] for point in curve], ".-", color=color, label=top)
        axes.axhline(100 * _PAPER[top], color=color, linestyle=":")
    axes.set_ymargin(0.15)  # or the highest dotted line may lie on the frame
    axes.set(
        title="Validation games; dotted is the paper's end",
        xlabel="positions trained on",
        ylabel="moves predicted, %",
        ylim=(0, None),
    )


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    lines = [
        gettext(
            "{name}: top-1 {top1:.1%}, top-3 {top3:.1%}, top-5 {top5:.1%}",
            name=name,
            top1=tops["top1"],
            top3=tops["top3"],
            top5=tops["top5"],
        )
        for name, tops in results["accuracy"].items()
    ]
    for search in results["layers"]:
        lines.append(gettext("Layer {layer}:", layer=search["layer"]))
        lines += [f"  {line}" for line in _search_lines(search)]
    return lines


def _search_lines(search: LayerSearch) -> list[str]:
    lines = []
    found = search["diamond"]
    if found:
        lines.append(
            gettext(
                "Filter {filter} answers a diamond by {deviations:.1f} "
                "deviations; {among_the_nine} of its nine best show one",
                filter=found["filter"],
                deviations=found["deviations"],
                among_the_nine=found["among_the_nine"],
            )
        )
    showing = search["showing"]
    if showing["examples"]:
        count = showing["examples"]
        lines.append(
            gettext(
                "{count} of filter {filter}'s nine best rest on a diamond",
                count=count,
                filter=showing["filter"],
            )
        )
    else:
        lines.append(gettext("No filter's nine best rest on a diamond"))
    return lines
