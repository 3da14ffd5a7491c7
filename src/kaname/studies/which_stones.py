"""Burwick and Ewig: their network, its accuracy, the stones that motivate its moves, and its filters."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from kaname.explain import explain_move
from kaname.explain.filters import FilterViewer, gallery_html
from kaname.files import write_file
from kaname.games.go import Position
from kaname.jit import Array
from kaname.studies.common import Json, Study, of_size
from kaname.train.accuracy import TOPS, prediction_accuracy
from kaname.train.games import GameSet
from kaname.variants import GO


@dataclass(frozen=True)
class Plan:
    steps: int  # of 64 positions
    test_positions: int
    filter_positions: int
    filters: int


PLANS = {
    "quick": Plan(40, 300, 100, 4),
    "default": Plan(4000, 10_000, 3000, 32),
    "full": Plan(240_000, 200_000, 30_000, 32),
}
PAPER = {"top1": 0.35, "top3": 0.55, "top5": 0.64}
_LAYER, _OFFSET = 2, 2


def diamonds(stones: Array) -> Array:
    """[height, width]: the empty points with four stones of colour -1 around them."""
    ring = np.pad(stones == -1, 1)
    return (stones == 0) & ring[:-2, 1:-1] & ring[2:, 1:-1] & ring[1:-1, :-2] & ring[1:-1, 2:]


def _diamond_filter(viewer: FilterViewer, positions: list[Position], most: int) -> Json:
    """The filter and offset whose response near an opposing diamond stands furthest above its usual one."""
    positions = [each.lifted() for each in positions if diamonds(each.stones * each.to_move).any()][
        :400
    ]
    if not positions:
        return {}
    responses = viewer.responses(positions).reshape(len(positions), 19, 19, -1)[..., :most]
    scores = np.pad(
        (responses - responses.mean((0, 1, 2))) / (responses.std((0, 1, 2)) + 1e-9),
        [(0, 0), *[(_OFFSET, _OFFSET)] * 2, (0, 0)],
    )
    boards, rows, columns = np.array(
        [diamonds(each.stones * each.to_move) for each in positions]
    ).nonzero()
    side = range(2 * _OFFSET + 1)
    means = np.array(
        [
            [scores[boards, rows + down, columns + across].mean(0) for across in side]
            for down in side
        ]
    )
    down, across, best = (int(index) for index in np.unravel_index(means.argmax(), means.shape))
    return {
        "filter": best,
        "offset": [down - _OFFSET, across - _OFFSET],
        "deviations": float(means.max()),
        "diamonds": len(boards),
    }


def run(study: Study, plan: Plan, games: GameSet) -> Json:
    training, others = (everything := of_size(games, (19, 19))).split(0.12)
    test, validation = others.split(0.04)
    test, validation = (
        each if len(each) else everything for each in (test, validation)
    )  # only in a handful of games
    recipe = study.recipe(
        "which-stones",
        {"run.minutes": 0, "run.steps": plan.steps, "run.reports": min(plan.steps // 20 + 1, 12)},
    )
    trainer = study.trainer("training", recipe, training, held_out=validation)
    network = study.network("which-stones", lambda: study.finish("the network", trainer))
    engines = {"here": study.engine(network), "bundled": study.engine(GO.open_network("bundled"))}
    accuracy = study.remembered(
        "accuracy",
        lambda: {
            name: prediction_accuracy(each, test, plan.test_positions)
            for name, each in engines.items()
        },
    )
    positions = [
        part.position(*pick)
        for part, picks in test.spread(plan.filter_positions, 4096)
        for pick in zip(*picks, strict=True)
    ]
    viewer = FilterViewer(network, _LAYER, study.threads)
    diamond, filters = (
        _diamond_filter(viewer, positions, plan.filters),
        list(viewer.examples(positions, plan.filters, study.progress)),
    )
    write_file(study.folder / "figure-3.html", gallery_html(viewer, iter(filters)))
    if diamond:
        shown = [
            (each.position.stones * each.position.to_move)[np.ix_(*each.window)]
            for each in filters[diamond["filter"]]
        ]
        diamond["among_the_nine"] = sum(bool(diamonds(each).any()) for each in shown)
    # As in the paper, two moves that the network foresaw.
    candidates = [
        (each.initial().replay(each.moves[:-1])[0], each.moves[-1][1])
        for each in positions
        if 30 < len(each.moves) < 100
    ][:200]
    guesses = (
        engines["here"].evaluate([before.lifted() for before, _ in candidates]).priors
        if candidates
        else np.zeros((0, 1))
    )
    likeliest = sorted(zip(guesses, candidates, strict=True), key=lambda each: -each[0][each[1][1]])
    for letter, (_, (before, move)) in zip("ab", likeliest, strict=False):
        write_file(
            study.folder / f"figure-1{letter}.svg",
            explain_move(engines["here"], before, move).to_svg(),
        )
    curve = [
        {"positions": each["positions"]} | {f"top{top}": each[f"held_out/top{top}"] for top in TOPS}
        for each in trainer.progress.reports
    ]

    def draw(axes: Axes) -> None:
        for color, (top, papers) in enumerate(PAPER.items()):
            axes.plot(
                [each["positions"] for each in curve],
                [100 * each[top] for each in curve],
                ".-",
                color=f"C{color}",
                label=top,
            )
            axes.axhline(100 * papers, color=f"C{color}", linestyle=":")
        axes.set(
            title="Validation games; dotted is the paper's end",
            xlabel="positions trained on",
            ylabel="moves predicted, %",
            ylim=(0, None),
        )

    study.plot("which-stones", 1, draw)
    split = {"training": len(training), "validation": len(validation), "test": len(test)}
    return study.report(
        plan,
        {
            "games": split,
            "accuracy": accuracy | {"paper": PAPER},
            "curve": curve,
            "diamond": diamond,
        },
    )


def summary(results: Json) -> list[str]:
    lines = [
        "{}: top-1 {top1:.1%}, top-3 {top3:.1%}, top-5 {top5:.1%}".format(name, **each)
        for name, each in results["accuracy"].items()
    ]
    text = "Filter {filter} answers a diamond by {deviations:.1f} deviations; {among_the_nine} of its nine best show one"
    return lines + [text.format(**found) for found in [results["diamond"]] if found]
