"""KataGo's ablation (the survey's Table 1) on 7x7.

Each run of self-play lacks one technique, and has as many visits of search to spend as the others.
As it grows, it plays the same few opponents as every other run. The area under that curve is far
steadier than its end, and is set against the full method's with the same seed.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypedDict

import numpy as np
from matplotlib.axes import Axes

from kaname.arrays import Array
from kaname.net.graph import Network
from kaname.studies.alphago.self_play_runs import STUDY_SETTINGS, QuickGames, self_play
from kaname.studies.panels import plot_panels
from kaname.studies.results import OUR_COLOR, PAPERS_COLOR
from kaname.studies.seeds import MeanOverSeeds, estimate_text, over_seeds
from kaname.studies.study import Header, Settings, Study, without_losses
from kaname.train.recipe import Recipe, SelfPlayRecipe
from kaname.train.selfplay.episode import start_position, usual_start
from kaname.words import N_, gettext


@dataclass(frozen=True)
class Plan:
    """The size of each run, and of its measure."""

    seeds: int
    generations: int
    channels: int
    generation_games: int  # for the full method; a run whose moves cost more plays fewer
    games: int  # against each opponent, for a point of a curve
    visits: int = 64
    stride: int = 2  # generations between the points of a curve

    @property
    def fast_visits(self) -> int:
        """For the cheap moves of self-play, and for measuring."""
        return self.visits // 4

    @property
    def full_methods_generations(self) -> int:
        """It goes on for half as long again, so that a run that beats it gets a factor too."""
        return self.generations * 3 // 2


NAME = "katago-ablation"
PLANS = {
    "quick": Plan(
        seeds=2, generations=2, channels=32, generation_games=6, games=2, visits=16, stride=1
    ),
    "default": Plan(seeds=2, generations=8, channels=32, generation_games=48, games=8),
    "full": Plan(seeds=20, generations=16, channels=32, generation_games=48, games=8),
}
_OPPONENTS = 4
_GREATEST_FACTOR = 16
_FACTORS_TRIED = 400


@dataclass(frozen=True)
class Ablation:
    """One run: how it differs from the full method, and its row of Table 1 if it has one."""

    name: str
    papers_factor: float | None = None
    settings: Settings = field(default_factory=dict)
    preset: str = "katago"

    @property
    def stage(self) -> str:
        """Its name, as a file can have it."""
        return self.name.replace(" ", "-")


_SCORE_TARGETS = ("ownership", "lead", "score", "belief", "belief_cdf")
_STONES_AND_HISTORY = [0, 1, 2, 6, 9, 10, 11, 12, 13]  # planes; 6 is the ko ban
_FULL_METHOD = Ablation(N_("full method"), 1.0)
ABLATIONS = (
    _FULL_METHOD,
    Ablation(N_("no playout cap randomisation"), 1.37, {"selfplay.full_share": 1}),
    Ablation(N_("no forced playouts or pruning"), 1.25, {"selfplay.forced_playouts": 0}),
    Ablation(N_("no global pooling"), 1.60, {"network.pooling_blocks": []}),
    Ablation(N_("no opponent-reply target"), 1.30, without_losses("reply")),
    Ablation(N_("no ownership or score targets"), 1.65, without_losses(*_SCORE_TARGETS)),
    Ablation(N_("no Go-specific planes"), 1.55, {"network.planes": _STONES_AND_HISTORY}),
    Ablation(N_("zero"), preset="zero"),
)


class Measured(TypedDict):
    """One run. `curve` is its score against the opponents, from generation 0 at the plan's stride.

    `seconds` are the processor's.
    """

    games: int
    seconds: float
    curve: list[float]


class AblationRow(TypedDict):
    """Means over the seeds. `gain` is in the area under the curve, over the full method's.

    `factor` is how many times the work the run needs to equal the full method. Each end of its
    95% interval is None if it lies beyond what the full method's curve can show.
    """

    name: str
    games: int
    seconds: float
    curve: list[tuple[int, float]]  # generations, and the score
    gain: MeanOverSeeds
    factor: float | None
    factor_interval: tuple[float | None, float | None] | None
    papers_factor: float | None


class Results(Header):
    """A row for each of the ABLATIONS."""

    runs: list[AblationRow]


def _mean_visits(wanted: SelfPlayRecipe) -> float:
    return wanted.full_share * wanted.visits + (1 - wanted.full_share) * wanted.fast_visits


def recipe_of(study: Study, plan: Plan, ablation: Ablation, seed: int) -> Recipe:
    """A run's recipe, with as many games as the full method's visits would pay for."""
    is_full_method = ablation is _FULL_METHOD
    generations = plan.full_methods_generations if is_full_method else plan.generations
    shared: Settings = STUDY_SETTINGS | {
        "network.blocks": 4,
        "network.channels": plan.channels,
        "optimizer.decay_share": 0,  # so that a younger network is just a shorter run
        "run.batch": 64,
        "run.seed": study.seed * (plan.seeds + 1) + seed,
        "selfplay.generations": generations,
        "selfplay.visits": plan.visits,
        "selfplay.fast_visits": plan.fast_visits,
    }
    full = study.recipe("katago", shared)
    recipe = study.recipe(ablation.preset, shared | ablation.settings)
    games = plan.generation_games * _mean_visits(full.selfplay) / _mean_visits(recipe.selfplay)
    return replace(recipe, selfplay=replace(recipe.selfplay, games=max(round(games), 1)))


def _opponents(study: Study, plan: Plan) -> list[Network]:
    """The full method at even stages of a run that has a seed of its own."""
    finished = self_play(study, "opponents", recipe_of(study, plan, _FULL_METHOD, seed=0))
    stages = np.linspace(0, plan.full_methods_generations, _OPPONENTS + 1)[1:]
    return [finished.network(round(stage)) for stage in stages]


def _measure(
    study: Study, plan: Plan, ablation: Ablation, seed: int, opponents: list[Network]
) -> Measured:
    stage = f"seed-{seed}/{ablation.stage}"
    recipe = recipe_of(study, plan, ablation, seed)
    finished = self_play(study, stage, recipe)
    start = start_position(usual_start(recipe_of(study, plan, _FULL_METHOD, seed)))
    quick_games = QuickGames(study, start, plan.games, plan.fast_visits)
    curve = [
        quick_games.score(f"{stage}-curve/{generation}", finished.network(generation), opponents)
        for generation in range(0, recipe.selfplay.generations + 1, plan.stride)
    ]
    end = finished.history.last
    return {"games": end.games, "seconds": end.core_seconds, "curve": curve}


def area(curve: Array, steps: int, factor: float = 1) -> float:
    """The mean height of a curve over its first `steps`, if it rose `factor` times more slowly."""
    heights = np.interp(np.arange(steps + 1) / factor, np.arange(len(curve)), curve)
    return float(np.trapezoid(heights) / steps)


def slow_down(gain: float, curve: Array, steps: int) -> float | None:
    """How many times more slowly `curve` must rise for its area to change by `gain`.

    None if that needs more of the curve than there is, or no slowness is enough.
    """
    least_factor = steps / (len(curve) - 1)
    factors = np.geomspace(_GREATEST_FACTOR, least_factor, _FACTORS_TRIED)
    rising = np.maximum.accumulate(curve)  # a dip is the luck of a few games
    gains = [area(rising, steps, factor) - area(rising, steps) for factor in factors]
    if not gains[0] < gain < gains[-1]:
        return None
    return float(np.interp(gain, gains, factors))


def _row(plan: Plan, ablation: Ablation, runs: list[Measured], full: list[Measured]) -> AblationRow:
    """`runs`, and those of the `full` method, are one for each seed."""
    steps = plan.generations // plan.stride
    curves = np.array([each["curve"] for each in runs])
    full_curves = np.array([each["curve"] for each in full])
    pairs = zip(curves, full_curves, strict=True)
    gain = over_seeds([area(ours, steps) - area(theirs, steps) for ours, theirs in pairs])
    full_curve = full_curves.mean(0)
    factor_interval = None
    if gain["interval"]:
        low, high = gain["interval"]
        factor_interval = (slow_down(high, full_curve, steps), slow_down(low, full_curve, steps))
    scores = curves.mean(0).tolist()
    return {
        "name": ablation.name,
        "games": round(np.mean([each["games"] for each in runs])),
        "seconds": float(np.mean([each["seconds"] for each in runs])),
        "curve": [(step * plan.stride, score) for step, score in enumerate(scores)],
        "gain": gain,
        "factor": slow_down(gain["mean"], full_curve, steps),
        "factor_interval": factor_interval,
        "papers_factor": ablation.papers_factor,
    }


def run(study: Study, plan: Plan) -> Results:
    """Train each of the ABLATIONS with each seed, and set them against the first."""
    opponents = _opponents(study, plan)
    by_seed = [
        [_measure(study, plan, ablation, seed, opponents) for ablation in ABLATIONS]
        for seed in range(1, plan.seeds + 1)  # 0 is the opponents'
    ]
    full = [of_seed[0] for of_seed in by_seed]
    rows = [
        _row(plan, ablation, [of_seed[number] for of_seed in by_seed], full)
        for number, ablation in enumerate(ABLATIONS)
    ]
    results: Results = {**study.header(NAME, plan), "runs": rows}
    study.report(results)
    plot(results, study.folder)
    return results


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""

    def draw(left: Axes, right: Axes) -> None:
        _draw_curves(left, results["runs"])
        _draw_factors(right, results["runs"][1:])

    plot_panels(folder / "katago-ablation.png", 2, draw)


def _draw_curves(axes: Axes, runs: list[AblationRow]) -> None:
    for each in runs:
        generations, scores = np.array(each["curve"]).T
        axes.plot(generations, 100 * scores, ".-", label=each["name"])
    axes.set(title="Against fixed opponents", xlabel="generations", ylabel="score, %")
    axes.set_ylim(0, 100)


def _draw_factors(axes: Axes, runs: list[AblationRow]) -> None:
    names = [each["name"] for each in runs]
    # None becomes NaN, and is not drawn.
    factors = np.array([each["factor"] for each in runs], float)
    papers = np.array([each["papers_factor"] for each in runs], float)
    ends = np.array([each["factor_interval"] or (None, None) for each in runs], float)
    errors = np.abs(ends.T - factors)
    label = "here, with 95% over seeds"
    axes.errorbar(factors, names, xerr=errors, fmt="o", color=OUR_COLOR, capsize=3, label=label)
    axes.plot(papers, names, "D", color=PAPERS_COLOR, markersize=5, label="the paper, on 19x19")
    axes.axvline(1, color="grey", linewidth=0.8)
    axes.set(title="Work to equal the full method", xlabel="factor")
    axes.invert_yaxis()


def _factor_text(factor: float | None) -> str:
    return "?" if factor is None else f"{factor:.2f}"


def _line(row: AblationRow) -> str:
    least, most = row["factor_interval"] or (None, None)
    line = gettext(
        "{name}: area {gain}; factor {factor} ({least} to {most})",
        name=gettext(row["name"]),
        gain=estimate_text(row["gain"], "+.1%"),
        factor=_factor_text(row["factor"]),
        least=_factor_text(least),
        most=_factor_text(most),
    )
    if row["papers_factor"] is None:
        return line
    papers = gettext("Table 1 has {papers_factor:.2f}", papers_factor=row["papers_factor"])
    return f"{line}; {papers}"


def summary(results: Results) -> list[str]:
    """Lines for the terminal, one for each run but the full method."""
    return [_line(each) for each in results["runs"][1:]]
