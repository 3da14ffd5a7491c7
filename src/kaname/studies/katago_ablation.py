"""KataGo's ablation (the survey's Table 1) on 7x7: each run has the same processor time, and then all play all."""

import itertools
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.duel import duel
from kaname.arena.rating import ratings
from kaname.net.loading import read_network
from kaname.studies.common import OURS, Json, Study
from kaname.train.selfplay.episode import start_position, usual_start
from kaname.train.selfplay.run import LATEST, SelfPlay


@dataclass(frozen=True)
class Plan:
    minutes: float  # of one core, a run
    channels: int
    generation_games: int
    games: int  # a pair
    visits: int = 64


PLANS = {
    "quick": Plan(0.02, 32, 6, 4, 16),
    "default": Plan(2.2, 32, 48, 60),
    "full": Plan(60, 64, 128, 200, 120),
}
_NO_SCORE = dict.fromkeys(
    ("loss.ownership", "loss.lead", "loss.score", "loss.belief", "loss.belief_cdf"), 0
)
# The settings of each run, and the paper's Elo for it.
RUNS: dict[str, tuple[Json, int | None]] = {
    "full method": ({}, 1329),
    "full method, another seed": ({}, None),
    "no playout cap randomisation": ({"selfplay.full_share": 1}, 1242),
    "no forced playouts or pruning": ({"selfplay.forced_playouts": 0}, 1276),
    "no global pooling": ({"network.pooling_blocks": []}, 1153),
    "no opponent-reply target": ({"loss.reply": 0}, 1255),
    "no ownership or score targets": (_NO_SCORE, 1139),
    "no Go-specific planes": ({"network.planes": [0, 1, 2, 6, 9, 10, 11, 12, 13]}, 1168),
    "zero": ({}, None),
}


def run(study: Study, plan: Plan) -> Json:
    engines, games = [], list[Json]()
    with tempfile.TemporaryDirectory() as scratch:  # so that no run pays for compiling the kernels
        trial = {
            "network.blocks": 1,
            "network.channels": 32,
            "selfplay.games": 1,
            "selfplay.rating_games": 2,
        }
        trial |= {
            "run.minutes": 0,
            "selfplay.generations": 1,
            "selfplay.visits": 4,
            "selfplay.full_share": 1,
        }
        SelfPlay(study.recipe("katago", trial), Path(scratch), threads=1).run()
    for number, (name, (settings, _)) in enumerate(RUNS.items()):
        shared: Json = {
            "network.blocks": 4,
            "network.channels": plan.channels,
            "run.minutes": plan.minutes,
            "run.batch": 64,
        }
        shared |= {
            "selfplay.visits": plan.visits,
            "selfplay.fast_visits": plan.visits // 4,
            "selfplay.grow": [],
        }
        shared |= {
            "selfplay.games": plan.generation_games,
            "selfplay.rating_games": 2,
            "selfplay.rating_visits": 1,
        }
        shared |= {"run.seed": study.seed + (number == 1)} | (
            {} if name == "zero" else {"network.pooling_blocks": [3]}
        )
        recipe, folder = (
            study.recipe("zero" if name == "zero" else "katago", shared | settings),
            study.work / f"run-{number + 1}",
        )
        selfplay = SelfPlay(recipe, folder, threads=1, clock=time.process_time)
        last = selfplay.run(
            lambda doing, share: study.progress(f"Run {len(games) + 1}. {doing}", share)
        ).generations[-1]
        games.append({"games": last.games, "positions": last.positions, "seconds": last.seconds})
        engines.append(study.engine(read_network(folder / LATEST)))

    def round_robin() -> list[list[float]]:
        points, pairs = (
            np.zeros((len(RUNS), len(RUNS))),
            list(itertools.combinations(range(len(RUNS)), 2)),
        )
        for done, (one, other) in enumerate(pairs):
            study.progress("Playing", done / len(pairs))
            start, seed = start_position(usual_start(recipe)), [study.seed, one, other]
            score = duel(
                [engines[one], engines[other]], start, plan.games, plan.visits // 4, seed
            ).score
            points[one, other], points[other, one] = score * plan.games, (1 - score) * plan.games
        return points.tolist()

    points = study.remembered("points", round_robin)
    runs = [
        {
            "name": name,
            **played,
            "elo": round(elo),
            "radius": round(radius),
            "paper": paper and paper - 1329,
        }
        for (name, (_, paper)), played, elo, radius in zip(
            RUNS.items(), games, *ratings(np.array(points), 0), strict=True
        )
    ]

    def draw(axes: Axes) -> None:
        elo, radius, paper = np.array(
            [(each["elo"], each["radius"], each["paper"]) for each in runs], float
        ).T
        axes.errorbar(
            elo,
            list(RUNS),
            xerr=radius,
            fmt="o",
            color=OURS,
            capsize=3,
            label="here, with 95% of the games' noise",
        )
        axes.plot(paper, list(RUNS), "D", color="#333", markersize=5, label="the paper, on 19x19")
        axes.set(xlabel="Elo from the full method")
        axes.invert_yaxis()

    study.plot("katago-ablation", 1, draw)
    return study.report(plan, {"runs": runs, "points": points})


def summary(results: Json) -> list[str]:
    return [
        "{name}: Elo {elo:+d} \u00b1 {radius}, after {games:,} games".format(**each)
        for each in results["runs"]
    ]
