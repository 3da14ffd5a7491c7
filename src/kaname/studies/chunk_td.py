"""Cable: passive TD learning over chunks of the board, and what mending each fault is worth."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.players import PlayerSpec
from kaname.arena.rating import Tally
from kaname.games.go import Position
from kaname.net.graph import Network
from kaname.patterns.chunk_learning import learn_chunks
from kaname.patterns.chunks import ALL_HABITS, NO_HABITS, Mend, with_habits
from kaname.studies.gnu_go import Lesson, distinct_games, gnu_go
from kaname.studies.matches import (
    MatchResults,
    Pair,
    Pairs,
    draw_scores,
    nine_by_nine,
    pair_lines,
    pair_of,
    play,
    player,
    round_robin,
)
from kaname.studies.panels import plot_panels
from kaname.studies.study import Header, Study
from kaname.words import gettext


@dataclass(frozen=True)
class Plan:
    """The size of a run."""

    level: int  # GNU Go's
    komi_0_games: int  # from the empty board, to find Black's share
    komi_games: int  # likewise at komi 5.5
    training_games: int  # which all differ
    trials: int
    games: int  # a pair


NAME = "chunk-td"
PLANS = {
    "quick": Plan(level=0, komi_0_games=2, komi_games=4, training_games=6, trials=5, games=2),
    "default": Plan(
        level=1, komi_0_games=100, komi_games=100, training_games=400, trials=50, games=40
    ),
    "full": Plan(
        level=1, komi_0_games=200, komi_games=400, training_games=5000, trials=50, games=100
    ),
}
_KOMI = 5.5
_PAPERS_BLACK_WINS = (72.3, 56.2)  # per cent, at komi 0 and 5.5
_RANDOM = PlayerSpec("random", "random")
_PAPERS = "the paper's"
_MENDED = "mended"
_UNTAUGHT = {_PAPERS: "the paper's, untaught", _MENDED: "mended, untaught"}
_HABIT_NAMES = {
    Mend.TAKES_BEST_LEGAL: "the best legal move",
    Mend.AVOIDS_SETTLED: "avoiding settled points",
    Mend.PASSES: "passing",
}


class BlacksShare(Pair):
    """Black's results when GNU Go plays itself, and how many of those games differ."""

    distinct: int


class BlacksShares(TypedDict):
    """One for each komi."""

    pairs: list[BlacksShare]


class Results(Header):
    """`chunks` counts those that each agent has seen.

    In `mends` each variation plays a random player. In `learning` each agent plays a twin that has
    learnt nothing.
    """

    black: BlacksShares
    chunks: dict[str, int]
    match: MatchResults
    mends: Pairs
    learning: Pairs


def _blacks_share(study: Study, program: PlayerSpec, komi: float, games: int) -> BlacksShare:
    twins = [replace(program, name=name) for name in ("one", "other")]
    conditions = nine_by_nine(study, komi=komi, opening_moves=0)
    played = play(study, f"komi-{komi}", twins, conditions, games).games
    tally = Tally.of(game.points(game.black) - 1 / 2 for game in played)
    distinct = {game.fingerprint for game in played}
    return {**pair_of("Black", f"White with komi {komi}", tally), "distinct": len(distinct)}


def _learn(lessons: list[Lesson], trials: int, *, mended: bool, by_block: bool = False) -> Network:
    start = Position(9, rules="chinese", komi=_KOMI)
    games = (
        (itertools.accumulate(lesson["moves"], Position.play, initial=start), lesson["winner"])
        for lesson in lessons
    )
    return learn_chunks(games, mended, trials, by_block=by_block)


def _untaught(agent: Network) -> Network:
    """With every chunk worth the same, so that it chooses at random within its habits."""
    utilities = np.zeros_like(agent.tables["utilities"])
    return replace(agent, tables=agent.tables | {"utilities": utilities})


def _variations(papers: Network, by_block: Network, mended: Network) -> dict[str, Network]:
    """The paper's agent with each mend alone, and the mended one with each taken away."""
    agents = {
        _UNTAUGHT[_PAPERS]: _untaught(papers),
        _PAPERS: papers,
        "the paper's, learnt by block": by_block,
    }
    for habit, name in _HABIT_NAMES.items():
        agents[f"only {name}"] = with_habits(papers, habit)
    agents["only larger chunks"] = with_habits(mended, NO_HABITS)
    for habit, name in _HABIT_NAMES.items():
        agents[f"all but {name}"] = with_habits(mended, ALL_HABITS & ~habit)
    agents["all but larger chunks"] = with_habits(papers, ALL_HABITS)
    return agents | {_MENDED: mended, _UNTAUGHT[_MENDED]: _untaught(mended)}


def run(study: Study, plan: Plan) -> Results:
    """GNU Go plays itself, the agents learn from its games, and then they are measured."""
    program = gnu_go(plan.level)
    lessons = distinct_games(study, program, _KOMI, plan.training_games)
    papers = study.network("chunk-td-paper", _learn, lessons, plan.trials, mended=False)
    by_block = study.network(
        "chunk-td-by-block", _learn, lessons, plan.trials, mended=False, by_block=True
    )
    mended = study.network("chunk-td", _learn, lessons, plan.trials, mended=True)
    variations = _variations(papers, by_block, mended)
    agents = {name: player(name, agent) for name, agent in variations.items()}
    conditions = nine_by_nine(study, komi=_KOMI, opening_moves=2)

    def against(stage: str, name: str, opponent: PlayerSpec) -> Pair:
        folder = f"{stage}/{list(agents).index(name)}"
        match = round_robin(study, folder, [agents[name], opponent], conditions, plan.games)
        return match["pairs"][0]

    mends = [against("mends", name, _RANDOM) for name in agents]
    learning = [against("learning", name, agents[twin]) for name, twin in _UNTAUGHT.items()]
    players = [program, agents[_MENDED], agents[_PAPERS], _RANDOM]
    match = round_robin(study, "agents", players, conditions, plan.games)
    shares = [
        _blacks_share(study, program, 0, plan.komi_0_games),
        _blacks_share(study, program, _KOMI, plan.komi_games),
    ]
    results: Results = {
        **study.header(NAME, plan),
        "black": {"pairs": shares},
        "chunks": {name: len(variations[name].tables["chunks"]) for name in (_MENDED, _PAPERS)},
        "match": match,
        "mends": {"pairs": mends},
        "learning": {"pairs": learning},
    }
    study.report(results)
    plot(results, study.folder)
    return results


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""

    def draw(left: Axes, right: Axes) -> None:
        draw_scores(left, results["black"]["pairs"], "GNU Go against itself", _PAPERS_BLACK_WINS)
        draw_scores(right, results["match"]["pairs"] + results["learning"]["pairs"], "The agents")

    plot_panels(folder / "chunk-td.png", 2, draw)
    mends = results["mends"]["pairs"]
    plot_panels(
        folder / "chunk-td-mends.png", 1, lambda axes: draw_scores(axes, mends, "Each mend apart")
    )


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    lines = pair_lines(results["black"]["pairs"]) + pair_lines(results["match"]["pairs"])
    lines += pair_lines(results["learning"]["pairs"])
    lines += [
        gettext("Each mend apart:"),
        *(f"  {line}" for line in pair_lines(results["mends"]["pairs"])),
    ]
    for rating in results["match"]["ratings"]:
        lines.append(
            gettext(
                "{player} takes {time:.1f} ms a move",
                player=rating["player"],
                time=1000 * rating["seconds_a_move"],
            )
        )
    return lines
