"""KataGo's ablation (the survey's Table 1) on 7x7.

Each run of self-play lacks one technique, and has as many visits of search to spend as the others.
The runs of one seed play each other, and the full method's younger networks, whose ratings turn Elo
into a factor of work. Several seeds show how much of a difference is the luck of training.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypedDict

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.rating import ratings
from kaname.arrays import Array
from kaname.studies.alphago.self_play_runs import STUDY_SETTINGS, FinishedRun, RoundRobin, self_play
from kaname.studies.panels import plot_panels
from kaname.studies.results import OUR_COLOR, PAPERS_COLOR, Interval
from kaname.studies.seeds import over_seeds
from kaname.studies.study import Header, Settings, Study, without_losses
from kaname.train.recipe import Recipe, SelfPlayRecipe
from kaname.train.selfplay.episode import start_position, usual_start
from kaname.words import N_, gettext


@dataclass(frozen=True)
class Plan:
    """The size of each run, and of each seed's round robin."""

    seeds: int
    generations: int
    channels: int
    generation_games: int  # for the full method; a run whose moves cost more plays fewer
    games: int  # a pair
    visits: int = 64

    @property
    def fast_visits(self) -> int:
        """For the cheap moves of self-play, and for the round robin."""
        return self.visits // 4

    @property
    def younger(self) -> list[int]:
        """When the full method is rated too: after an eighth, a quarter and a half of its run."""
        return sorted({self.generations // part for part in (2, 4, 8)} - {0})


NAME = "katago-ablation"
PLANS = {
    "quick": Plan(seeds=2, generations=2, channels=32, generation_games=6, games=4, visits=16),
    "default": Plan(seeds=2, generations=8, channels=32, generation_games=48, games=20),
    "full": Plan(seeds=5, generations=16, channels=32, generation_games=48, games=30),
}


@dataclass(frozen=True)
class Ablation:
    """One run: how it differs from the full method, and its row of Table 1 if it has one."""

    name: str
    papers_elo: int | None = None
    papers_factor: float | None = None
    settings: Settings = field(default_factory=dict)
    preset: str = "katago"

    @property
    def stage(self) -> str:
        """Its name, as a file can have it."""
        return self.name.replace(" ", "-")


_FULL_METHODS_ELO = 1329
_SCORE_TARGETS = ("ownership", "lead", "score", "belief", "belief_cdf")
_STONES_AND_HISTORY = [0, 1, 2, 6, 9, 10, 11, 12, 13]  # planes; 6 is the ko ban
ABLATIONS = (
    Ablation(N_("full method"), _FULL_METHODS_ELO, 1.0),
    Ablation(N_("no playout cap randomisation"), 1242, 1.37, {"selfplay.full_share": 1}),
    Ablation(N_("no forced playouts or pruning"), 1276, 1.25, {"selfplay.forced_playouts": 0}),
    Ablation(N_("no global pooling"), 1153, 1.60, {"network.pooling_blocks": []}),
    Ablation(N_("no opponent-reply target"), 1255, 1.30, without_losses("reply")),
    Ablation(N_("no ownership or score targets"), 1139, 1.65, without_losses(*_SCORE_TARGETS)),
    Ablation(N_("no Go-specific planes"), 1168, 1.55, {"network.planes": _STONES_AND_HISTORY}),
    Ablation(N_("zero"), preset="zero"),
)


class AblationRow(TypedDict):
    """Means over the seeds. `elo` and the `paper`'s are from the full method.

    `radius` is that of a 95% interval over seeds, of which it takes two. `factor` is how many times
    the work the run needs to equal the full method. `seconds` are the processor's.
    """

    name: str
    games: int
    positions: int
    seconds: float
    elo: int
    radius: int | None
    elo_by_seed: list[float]
    paper: int | None
    factor: float | None
    factor_interval: Interval | None
    papers_factor: float | None


class Rung(TypedDict):
    """The full method after some generations, and its mean Elo from its end."""

    generations: int
    elo: float


class Results(Header):
    """`points[i][j]` is what run i scored against run j, over all seeds; the ladder's come last."""

    runs: list[AblationRow]
    ladder: list[Rung]
    points: list[list[float]]


def _mean_visits(wanted: SelfPlayRecipe) -> float:
    return wanted.full_share * wanted.visits + (1 - wanted.full_share) * wanted.fast_visits


def recipe_of(study: Study, plan: Plan, ablation: Ablation, seed: int) -> Recipe:
    """A run's recipe, with as many games as the full method's visits would pay for."""
    shared: Settings = STUDY_SETTINGS | {
        "network.blocks": 4,
        "network.channels": plan.channels,
        "optimizer.decay_share": 0,  # so that a younger network is just a shorter run
        "run.batch": 64,
        "run.seed": study.seed * plan.seeds + seed,
        "selfplay.generations": plan.generations,
        "selfplay.visits": plan.visits,
        "selfplay.fast_visits": plan.fast_visits,
    }
    full = study.recipe("katago", shared)
    recipe = study.recipe(ablation.preset, shared | ablation.settings)
    games = plan.generation_games * _mean_visits(full.selfplay) / _mean_visits(recipe.selfplay)
    return replace(recipe, selfplay=replace(recipe.selfplay, games=max(round(games), 1)))


def _one_seed(study: Study, plan: Plan, seed: int) -> tuple[list[FinishedRun], Array]:
    """A run for each of the ABLATIONS, and the points of their round robin."""
    recipes = {each.stage: recipe_of(study, plan, each, seed) for each in ABLATIONS}
    runs = {name: self_play(study, f"seed-{seed}/{name}", each) for name, each in recipes.items()}
    networks = {name: each.network(plan.generations) for name, each in runs.items()}
    full = ABLATIONS[0].stage
    networks |= {f"{full}-{number}": runs[full].network(number) for number in plan.younger}
    start = start_position(usual_start(recipes[full]))
    round_robin = RoundRobin(study, start, plan.games, plan.fast_visits)
    return list(runs.values()), round_robin.points(f"seed-{seed}/points", networks)


def slow_down(elo: float, ladder: Sequence[Rung]) -> float | None:
    """The whole budget, over the part of it after which the full method had this Elo.

    Elo is taken to be linear in the logarithm of the work, between the rungs and past the outermost
    ones. A ladder that does not rise at each rung gives None.
    """
    elos = np.array([rung["elo"] for rung in ladder])
    work = np.log([rung["generations"] for rung in ladder])
    if len(ladder) == 1 or (np.diff(elos) <= 0).any():
        return None
    upper = np.clip(np.searchsorted(elos, elo), 1, len(ladder) - 1)
    slope = (work[upper] - work[upper - 1]) / (elos[upper] - elos[upper - 1])
    reached_at = work[upper] + slope * (elo - elos[upper])
    return float(np.exp(work[-1] - reached_at))


def _row(
    ablation: Ablation, runs: list[FinishedRun], elos: Array, ladder: list[Rung]
) -> AblationRow:
    """`runs` and their `elos` are one for each seed."""
    estimate = over_seeds(elos.tolist())
    ends = [each.history.last for each in runs]
    row: AblationRow = {
        "name": ablation.name,
        "games": round(np.mean([end.games for end in ends])),
        "positions": round(np.mean([end.positions for end in ends])),
        "seconds": float(np.mean([end.core_seconds for end in ends])),
        "elo": round(estimate["mean"]),
        "radius": None,
        "elo_by_seed": estimate["by_seed"],
        "paper": None if ablation.papers_elo is None else ablation.papers_elo - _FULL_METHODS_ELO,
        "factor": slow_down(estimate["mean"], ladder),
        "factor_interval": None,
        "papers_factor": ablation.papers_factor,
    }
    if estimate["interval"]:
        low, high = estimate["interval"]
        row["radius"] = round((high - low) / 2)
        least = slow_down(high, ladder)
        most = slow_down(low, ladder)
        if least is not None and most is not None:
            row["factor_interval"] = (least, most)
    return row


def run(study: Study, plan: Plan) -> Results:
    """Train each of the ABLATIONS with each seed, and rate them against the first."""
    runs, points = zip(*(_one_seed(study, plan, seed) for seed in range(plan.seeds)), strict=True)
    elos = np.array([ratings(each, anchor=0)[0] for each in points])  # [seeds, players]
    rung_elos = [*elos[:, len(ABLATIONS) :].mean(0).tolist(), 0.0]
    ladder: list[Rung] = [
        {"generations": number, "elo": elo}
        for number, elo in zip([*plan.younger, plan.generations], rung_elos, strict=True)
    ]
    rows = [
        _row(ablation, [of_seed[number] for of_seed in runs], elos[:, number], ladder)
        for number, ablation in enumerate(ABLATIONS)
    ]
    results: Results = {
        **study.header(NAME, plan),
        "runs": rows,
        "ladder": ladder,
        "points": np.sum(points, axis=0).tolist(),
    }
    study.report(results)
    plot(results, study.folder)
    return results


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""
    plot_panels(
        folder / "katago-ablation.png", 1, lambda axes: _draw_ratings(axes, results["runs"])
    )


def _draw_ratings(axes: Axes, runs: list[AblationRow]) -> None:
    names = [each["name"] for each in runs]
    elos = [each["elo"] for each in runs]
    radii = [each["radius"] or 0 for each in runs]
    papers = np.array([each["paper"] for each in runs], float)  # None becomes NaN, and is not drawn
    label = "here, with 95% over seeds"
    axes.errorbar(elos, names, xerr=radii, fmt="o", color=OUR_COLOR, capsize=3, label=label)
    axes.plot([each["elo_by_seed"] for each in runs], names, "x", color=OUR_COLOR, alpha=0.4)
    axes.plot(papers, names, "D", color=PAPERS_COLOR, markersize=5, label="the paper, on 19x19")
    axes.set(xlabel="Elo from the full method; a cross is one seed")
    axes.invert_yaxis()


def _line(row: AblationRow) -> str:
    elo = f"{row['elo']:+d}"
    if row["radius"]:
        elo += f" ± {row['radius']}"
    parts = [
        gettext(
            "{name}: Elo {elo} after {games:,} games",
            name=gettext(row["name"]),
            elo=elo,
            games=row["games"],
        )
    ]
    if row["factor_interval"] and row["radius"]:
        least, most = row["factor_interval"]
        parts.append(
            gettext(
                "factor {factor:.2f} ({least:.2f} to {most:.2f})",
                factor=row["factor"],
                least=least,
                most=most,
            )
        )
    elif row["factor"] is not None:
        parts.append(gettext("factor {factor:.2f}", factor=row["factor"]))
    if row["papers_factor"] is not None:
        parts.append(gettext("Table 1 has {papers_factor:.2f}", papers_factor=row["papers_factor"]))
    return "; ".join(parts)


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    return [_line(each) for each in results["runs"]]
