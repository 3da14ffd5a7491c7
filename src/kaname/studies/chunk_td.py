"""Cable: passive TD learning over chunks of the board, and what mending each fault is worth."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kaname.arena.players import PlayerSpec
from kaname.games.go import Position
from kaname.net.graph import Network
from kaname.patterns.chunk_learning import learn_chunks
from kaname.patterns.chunks import ALL_HABITS, NO_HABITS, Mend, with_habits
from kaname.studies.gnu_go import PlayedGame, distinct_games, gnu_go
from kaname.studies.matches import (
    MatchResults,
    Pair,
    Pairs,
    draw_scores,
    nine_by_nine,
    pair_lines,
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
    training_games: int  # which all differ
    trials: int
    games: int  # a pair


NAME = "chunk-td"
PLANS = {
    "quick": Plan(level=0, training_games=6, trials=5, games=2),
    "default": Plan(level=1, training_games=400, trials=50, games=40),
    "full": Plan(level=1, training_games=5000, trials=50, games=100),
}
_KOMI = 5.5
_RANDOM = PlayerSpec("random", "random")
_PAPERS = "the paper's"
_MENDED = "mended"
_UNTAUGHT = {_PAPERS: "the paper's, untaught", _MENDED: "mended, untaught"}
_HABIT_NAMES = {
    Mend.TAKES_BEST_LEGAL: "the best legal move",
    Mend.AVOIDS_SETTLED: "avoiding settled points",
    Mend.PASSES: "passing",
}


class Results(Header):
    """`chunks` counts those that each agent has seen.

    In `mends` each variation plays a random player. In `learning` each agent plays a twin that has
    learnt nothing.
    """

    chunks: dict[str, int]
    match: MatchResults
    mends: Pairs
    learning: Pairs


def _learn(
    lessons: list[PlayedGame], trials: int, *, mended: bool, by_block: bool = False
) -> Network:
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
    conditions = nine_by_nine(study, komi=_KOMI, opening_moves=2)
    lessons = distinct_games(study, "lessons", program, conditions, plan.training_games)
    papers = study.network("chunk-td-paper", _learn, lessons, plan.trials, mended=False)
    by_block = study.network(
        "chunk-td-by-block", _learn, lessons, plan.trials, mended=False, by_block=True
    )
    mended = study.network("chunk-td", _learn, lessons, plan.trials, mended=True)
    variations = _variations(papers, by_block, mended)
    agents = {name: player(name, agent) for name, agent in variations.items()}

    def against(stage: str, name: str, opponent: PlayerSpec) -> Pair:
        folder = f"{stage}/{list(agents).index(name)}"
        match = round_robin(study, folder, [agents[name], opponent], conditions, plan.games)
        return match["pairs"][0]

    mends = [against("mends", name, _RANDOM) for name in agents]
    learning = [against("learning", name, agents[twin]) for name, twin in _UNTAUGHT.items()]
    players = [program, agents[_MENDED], agents[_PAPERS], _RANDOM]
    match = round_robin(study, "agents", players, conditions, plan.games)
    results: Results = {
        **study.header(NAME, plan),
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
    agents = results["match"]["pairs"] + results["learning"]["pairs"]
    plot_panels(folder / "chunk-td.png", 1, lambda axes: draw_scores(axes, agents, "The agents"))
    mends = results["mends"]["pairs"]
    plot_panels(
        folder / "chunk-td-mends.png", 1, lambda axes: draw_scores(axes, mends, "Each mend apart")
    )


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    lines = pair_lines(results["match"]["pairs"])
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
