"""KataGo's ablation (the survey's Table 1) on 7x7.

Each run of self-play lacks one technique and has the same processor time. Then all play all.
"""

import itertools
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.duel import duel
from kaname.arena.rating import ratings
from kaname.engine import Engine
from kaname.games.protocol import Game
from kaname.net.loading import read_network
from kaname.studies.results import OUR_COLOR, PAPERS_COLOR
from kaname.studies.study import Header, Settings, Study, without_losses
from kaname.train.recipe import Recipe
from kaname.train.selfplay.episode import start_position, usual_start
from kaname.train.selfplay.run import LATEST, SelfPlay


@dataclass(frozen=True)
class Plan:
    """The size of each run, and of the round robin."""

    minutes: float  # of one core, a run
    channels: int
    generation_games: int
    games: int  # a pair
    visits: int = 64

    @property
    def fast_visits(self) -> int:
        """For the cheap moves of self-play, and for the round robin."""
        return self.visits // 4


PLANS = {
    "quick": Plan(minutes=0.02, channels=32, generation_games=6, games=4, visits=16),
    "default": Plan(minutes=2.2, channels=32, generation_games=48, games=60),
    "full": Plan(minutes=60, channels=64, generation_games=128, games=200, visits=120),
}


@dataclass(frozen=True)
class Ablation:
    """One run: how it differs from the full method, and its Elo in the paper if it is there."""

    name: str
    papers_elo: int | None = None
    settings: Settings = field(default_factory=dict)
    preset: str = "katago"
    seed_offset: int = 0


_FULL_METHODS_ELO = 1329
_SCORE_TARGETS = ("ownership", "lead", "score", "belief", "belief_cdf")
_STONES_AND_HISTORY = [0, 1, 2, 6, 9, 10, 11, 12, 13]  # planes; 6 is the ko ban
ABLATIONS = (
    Ablation("full method", _FULL_METHODS_ELO),
    Ablation("full method, another seed", seed_offset=1),
    Ablation("no playout cap randomisation", 1242, {"selfplay.full_share": 1}),
    Ablation("no forced playouts or pruning", 1276, {"selfplay.forced_playouts": 0}),
    Ablation("no global pooling", 1153, {"network.pooling_blocks": []}),
    Ablation("no opponent-reply target", 1255, without_losses("reply")),
    Ablation("no ownership or score targets", 1139, without_losses(*_SCORE_TARGETS)),
    Ablation("no Go-specific planes", 1168, {"network.planes": _STONES_AND_HISTORY}),
    Ablation("zero", preset="zero"),
)
_WARM_UP: Settings = {
    "network.blocks": 1,
    "network.channels": 32,
    "run.minutes": 0,
    "selfplay.games": 1,
    "selfplay.rating_games": 2,
    "selfplay.generations": 1,
    "selfplay.visits": 4,
    "selfplay.full_share": 1,
}


class Effort(TypedDict):
    """What a run got through in its time."""

    games: int
    positions: int
    seconds: float


class Run(Effort):
    """`elo` and the `paper`'s are from the full method. `radius` is that of a 95% interval."""

    name: str
    elo: int
    radius: int
    paper: int | None


class Results(Header):
    """`points[i][j]` is what run i scored against run j."""

    runs: list[Run]
    points: list[list[float]]


def _on_one_core(study: Study, recipe: Recipe, folder: Path) -> SelfPlay:
    return SelfPlay(
        recipe,
        folder,
        precision=study.backend.precision,
        device=study.backend.device,
        threads=1,
        clock=time.process_time,
    )


def _warm_up(study: Study) -> None:
    """So that no run pays for compiling the kernels."""
    with tempfile.TemporaryDirectory() as scratch:
        _on_one_core(study, study.recipe("katago", _WARM_UP), Path(scratch)).run()


def _recipe(study: Study, plan: Plan, ablation: Ablation) -> Recipe:
    settings: Settings = {
        "network.blocks": 4,
        "network.channels": plan.channels,
        "run.minutes": plan.minutes,
        "run.batch": 64,
        "run.seed": study.seed + ablation.seed_offset,
        "selfplay.visits": plan.visits,
        "selfplay.fast_visits": plan.fast_visits,
        "selfplay.grow": [],
        "selfplay.games": plan.generation_games,
        "selfplay.rating_games": 2,
        "selfplay.rating_visits": 1,
    }
    if ablation.preset == "katago":
        settings["network.pooling_blocks"] = [3]
    return study.recipe(ablation.preset, settings | ablation.settings)


def _self_play(study: Study, recipe: Recipe, number: int) -> tuple[Engine, Effort]:
    folder = study.work / f"run-{number}"
    self_play = _on_one_core(study, recipe, folder)
    history = self_play.run(lambda doing, share: study.progress(f"Run {number}. {doing}", share))
    last = history.generations[-1]
    effort = Effort(games=last.games, positions=last.positions, seconds=last.seconds)
    return study.engine(read_network(folder / LATEST)), effort


def _round_robin(study: Study, plan: Plan, engines: list[Engine], start: Game) -> list[list[float]]:
    points = np.zeros((len(engines), len(engines)))
    pairs = list(itertools.combinations(range(len(engines)), 2))
    for done, (one, other) in enumerate(pairs):
        study.progress("Playing", done / len(pairs))
        seed = [study.seed, one, other]
        tally = duel([engines[one], engines[other]], start, plan.games, plan.fast_visits, seed)
        points[one, other] = tally.score * plan.games
        points[other, one] = (1 - tally.score) * plan.games
    return points.tolist()


def _rated(efforts: list[Effort], points: list[list[float]]) -> list[Run]:
    elos, radii = ratings(np.array(points), anchor=0)
    runs: list[Run] = []
    for ablation, effort, elo, radius in zip(ABLATIONS, efforts, elos, radii, strict=True):
        paper = None if ablation.papers_elo is None else ablation.papers_elo - _FULL_METHODS_ELO
        runs.append(
            {
                "name": ablation.name,
                **effort,
                "elo": round(elo),
                "radius": round(radius),
                "paper": paper,
            }
        )
    return runs


def run(study: Study, plan: Plan) -> Results:
    """Train each of the ABLATIONS on one thread, and rate them against the first."""
    _warm_up(study)
    recipes = [_recipe(study, plan, ablation) for ablation in ABLATIONS]
    engines = []
    efforts = []
    for number, recipe in enumerate(recipes, 1):
        engine, effort = _self_play(study, recipe, number)
        engines.append(engine)
        efforts.append(effort)
    start = start_position(usual_start(recipes[-1]))
    points = study.remembered("points", _round_robin, study, plan, engines, start)
    results: Results = {**study.header(plan), "runs": _rated(efforts, points), "points": points}
    study.plot("katago-ablation", 1, lambda axes: _draw_ratings(axes, results["runs"]))
    study.report(results)
    return results


def _draw_ratings(axes: Axes, runs: list[Run]) -> None:
    names = [each["name"] for each in runs]
    elos = [each["elo"] for each in runs]
    radii = [each["radius"] for each in runs]
    papers = np.array([each["paper"] for each in runs], float)  # None becomes NaN, and is not drawn
    label = "here, with 95% of the games' noise"
    axes.errorbar(elos, names, xerr=radii, fmt="o", color=OUR_COLOR, capsize=3, label=label)
    axes.plot(papers, names, "D", color=PAPERS_COLOR, markersize=5, label="the paper, on 19x19")
    axes.set(xlabel="Elo from the full method")
    axes.invert_yaxis()


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    return [
        f"{each['name']}: Elo {each['elo']:+d} ± {each['radius']}, after {each['games']:,} games"
        for each in results["runs"]
    ]
