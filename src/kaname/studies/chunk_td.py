"""Cable: passive TD learning over chunks of the board, and the same with its faults mended."""

import shlex
import shutil
from dataclasses import dataclass
from typing import TypedDict

from matplotlib.axes import Axes

from kaname.arena.players import PlayerSpec
from kaname.arena.rating import Tally
from kaname.errors import KanameError
from kaname.net.graph import Network
from kaname.patterns.chunk_learning import learn_chunks
from kaname.records import Record, load
from kaname.studies.matches import (
    MatchResults,
    Pair,
    draw_scores,
    nine_by_nine,
    pair_lines,
    pair_of,
    play,
    player,
    round_robin,
)
from kaname.studies.study import Header, Study


@dataclass(frozen=True)
class Plan:
    """The size of a run. The agents learn from the games at both komis."""

    level: int  # GNU Go's
    komi_0_games: int
    training_games: int  # at komi 5.5
    trials: int
    games: int  # a pair


PLANS = {
    "quick": Plan(level=0, komi_0_games=2, training_games=4, trials=5, games=2),
    "default": Plan(level=1, komi_0_games=100, training_games=300, trials=50, games=40),
    "full": Plan(level=10, komi_0_games=1000, training_games=5000, trials=50, games=400),
}
_KOMI = 5.5
_PAPERS_BLACK_WINS = (72.3, 56.2)  # per cent, at komi 0 and 5.5


class BlacksShare(Pair):
    """Black's results when GNU Go plays itself, and how many of those games differ."""

    distinct: int


class BlacksShares(TypedDict):
    """One for each komi."""

    pairs: list[BlacksShare]


class Results(Header):
    """`chunks` counts those that each agent has seen."""

    black: BlacksShares
    chunks: dict[str, int]
    match: MatchResults


@dataclass(frozen=True)
class _Lesson:
    record: Record
    winner: float  # a colour, or 0 for a draw


def _gnu_go(level: int) -> str:
    """Its command line, in which a match fills in the seed."""
    program = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
    if not program:
        raise KanameError("this study needs GNU Go: install gnugo")
    options = f"--mode gtp --level {level} --chinese-rules --never-resign --seed {{seed}}"
    return f"{shlex.quote(program)} {options}"


def _self_play(study: Study, command: str, komi: float, games: int) -> list[_Lesson]:
    twins = [PlayerSpec("one", command), PlayerSpec("other", command)]
    conditions = nine_by_nine(study, komi=komi, opening_moves=0)
    match = play(study, f"komi-{komi}", twins, conditions, games)
    return [
        _Lesson(load(match.folder / game.file), winner=2 * game.points(game.black) - 1)
        for game in sorted(match.games, key=lambda game: game.round)
    ]


def _blacks_share(lessons: list[_Lesson], komi: float) -> BlacksShare:
    tally = Tally.of(lesson.winner for lesson in lessons)
    distinct = {tuple(lesson.record.moves) for lesson in lessons}
    return {**pair_of("Black", f"White with komi {komi}", tally), "distinct": len(distinct)}


def _learn(lessons: list[_Lesson], trials: int, *, mended: bool) -> Network:
    games = [(lesson.record.positions(), lesson.winner) for lesson in lessons]
    return learn_chunks(games, mended, trials)


def run(study: Study, plan: Plan) -> Results:
    """GNU Go plays itself, both agents learn from its games, and then all play all."""
    gnu_go = _gnu_go(plan.level)
    without_komi = _self_play(study, gnu_go, 0, plan.komi_0_games)
    with_komi = _self_play(study, gnu_go, _KOMI, plan.training_games)
    lessons = without_komi + with_komi
    agents = {
        "mended": study.network("chunk-td", _learn, lessons, plan.trials, mended=True),
        "the paper's": study.network("chunk-td-paper", _learn, lessons, plan.trials, mended=False),
    }
    players = [
        PlayerSpec("GNU Go", gnu_go),
        *(player(name, agent) for name, agent in agents.items()),
        PlayerSpec("random", "random"),
    ]
    conditions = nine_by_nine(study, komi=_KOMI, opening_moves=2)
    results: Results = {
        **study.header(plan),
        "black": {"pairs": [_blacks_share(without_komi, 0), _blacks_share(with_komi, _KOMI)]},
        "chunks": {name: len(agent.tables["chunks"]) for name, agent in agents.items()},
        "match": round_robin(study, "agents", players, conditions, plan.games),
    }

    def draw(left: Axes, right: Axes) -> None:
        draw_scores(left, results["black"]["pairs"], "GNU Go against itself", _PAPERS_BLACK_WINS)
        draw_scores(right, results["match"]["pairs"], "The agents")

    study.plot("chunk-td", 2, draw)
    study.report(results)
    return results


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    lines = pair_lines(results["black"]["pairs"]) + pair_lines(results["match"]["pairs"])
    for rating in results["match"]["ratings"]:
        lines.append(f"{rating['player']} takes {1000 * rating['seconds_a_move']:.1f} ms a move")
    return lines
