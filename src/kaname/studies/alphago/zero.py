"""AlphaGo Zero's claim on 9x9: from random weights, self-play alone makes a strong player.

It learns with KataGo's methods, which take no games or advice from people either, since Zero's own
need several times the work. Then it plays GNU Go at its best level.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.rating import ratings
from kaname.net.native_file import SUFFIX, save_network
from kaname.studies.alphago.self_play_runs import STUDY_SETTINGS, FinishedRun, QuickGames, self_play
from kaname.studies.gnu_go import gnu_go
from kaname.studies.matches import MatchResults, nine_by_nine, pair_lines, player, round_robin
from kaname.studies.panels import plot_panels
from kaname.studies.results import OUR_COLOR
from kaname.studies.study import Header, Study
from kaname.train.recipe import Recipe
from kaname.words import gettext


@dataclass(frozen=True)
class Plan:
    """The size of a run."""

    generations: int
    generation_games: int
    blocks: int
    channels: int
    visits: int  # of a full search in self-play
    rating_games: int  # for each pair of the curve's networks
    level: int  # GNU Go's
    match_games: int
    match_visits: int

    @property
    def fast_visits(self) -> int:
        """For the cheap moves of self-play, and for the curve's games."""
        return max(self.visits // 5, 1)


NAME = "zero"
PLANS = {
    "quick": Plan(
        generations=2,
        generation_games=4,
        blocks=2,
        channels=32,
        visits=10,
        rating_games=2,
        level=0,
        match_games=2,
        match_visits=8,
    ),
    "default": Plan(
        generations=16,
        generation_games=64,
        blocks=6,
        channels=64,
        visits=100,
        rating_games=20,
        level=10,
        match_games=20,
        match_visits=400,
    ),
    "full": Plan(
        generations=112,
        generation_games=64,
        blocks=6,
        channels=64,
        visits=100,
        rating_games=30,
        level=10,
        match_games=100,
        match_visits=400,
    ),
}
_CURVE_SHARES = (0, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1)  # of the generations


class EloPoint(TypedDict):
    """A generation's Elo over the random weights, and the radius of its 95% interval."""

    generation: int
    games: int
    core_seconds: float
    elo: int
    radius: int


class Results(Header):
    """In `match`, the last network plays GNU Go."""

    curve: list[EloPoint]
    match: MatchResults


def _recipe(study: Study, plan: Plan) -> Recipe:
    board = nine_by_nine(study)
    settings = {
        "network.blocks": plan.blocks,
        "network.channels": plan.channels,
        "selfplay.size": board.size,
        "selfplay.komi": board.komi,
        "selfplay.generations": plan.generations,
        "selfplay.games": plan.generation_games,
        "selfplay.visits": plan.visits,
        "selfplay.fast_visits": plan.fast_visits,
    }
    return study.recipe("katago", STUDY_SETTINGS | settings)


def _curve(study: Study, plan: Plan, learnt: FinishedRun) -> list[EloPoint]:
    """All play all, which overstates progress less than a chain of matches between neighbours."""
    numbers = sorted({round(share * plan.generations) for share in _CURVE_SHARES})
    networks = {str(number): learnt.network(number) for number in numbers}
    games = QuickGames(study, nine_by_nine(study).start, plan.rating_games, plan.fast_visits)
    elos, radii = ratings(games.points("points", networks), anchor=0)
    return [
        {
            "generation": number,
            "games": learnt.history.generations[number].games,
            "core_seconds": learnt.history.generations[number].core_seconds,
            "elo": round(elo),
            "radius": round(radius),
        }
        for number, elo, radius in zip(numbers, elos, radii, strict=True)
    ]


def run(study: Study, plan: Plan) -> Results:
    """Learn on one thread, rate some generations, and play GNU Go.

    With more `generations` it goes on from where it ended, and is measured again.
    """
    opponent = gnu_go(plan.level)  # first, to refuse a missing one before any work
    learnt = self_play(study, "self-play", _recipe(study, plan))
    network = learnt.network(plan.generations)
    save_network(network, study.folder / f"zero{SUFFIX}")
    players = [player("self-taught", network, visits=plan.match_visits), opponent]
    stage = f"match-{plan.generations}"
    results: Results = {
        **study.header(NAME, plan),
        "curve": _curve(study, plan, learnt),
        "match": round_robin(study, stage, players, nine_by_nine(study), plan.match_games),
    }
    study.report(results)
    plot(results, study.folder)
    return results


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""
    plot_panels(folder / "zero.png", 1, lambda axes: _draw_curve(axes, results["curve"]))


def _draw_curve(axes: Axes, curve: list[EloPoint]) -> None:
    games = [point["games"] for point in curve]
    elos = np.array([point["elo"] for point in curve])
    radii = np.array([point["radius"] for point in curve])
    axes.fill_between(games, elos - radii, elos + radii, alpha=0.2, label="95% interval")
    axes.plot(games, elos, "o-", color=OUR_COLOR)
    axes.set(title="Self-play on 9x9", xlabel="games played", ylabel="Elo over random weights")


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    lines = [
        gettext(
            "After {games:,} games: Elo {elo:+d} ± {radius}",
            games=point["games"],
            elo=point["elo"],
            radius=point["radius"],
        )
        for point in results["curve"][1:]
    ]
    return lines + pair_lines(results["match"]["pairs"])
