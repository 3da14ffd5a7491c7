"""Cable: passive TD learning over chunks of the board from GNU Go's games, and the same with its faults mended."""

import shlex
import shutil
from dataclasses import dataclass

from matplotlib.axes import Axes

from kaname.arena.match import Conditions
from kaname.arena.players import PlayerSpec
from kaname.arena.rating import Tally
from kaname.errors import KanameError
from kaname.patterns.chunks import learn_chunks
from kaname.records import load
from kaname.studies.common import Json, Study, draw_scores, pair_lines, player


@dataclass(frozen=True)
class Plan:
    level: int  # GNU Go's
    komi_0_games: int
    training_games: int  # at komi 5.5
    trials: int
    games: int  # a pair


PLANS = {
    "quick": Plan(0, 2, 4, 5, 2),
    "default": Plan(1, 100, 300, 50, 40),
    "full": Plan(10, 1000, 5000, 50, 400),
}
PAPER = {"0": 72.3, "5.5": 56.2}


def run(study: Study, plan: Plan) -> Json:
    if not (program := shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")):
        raise KanameError("this study needs GNU Go: install gnugo")
    command = f"{shlex.quote(program)} --mode gtp --level {plan.level} --chinese-rules --never-resign --seed {{seed}}"
    twins, shares, records = [PlayerSpec(name, command) for name in ("one", "other")], [], []
    for komi, count in ((0, plan.komi_0_games), (5.5, plan.training_games)):
        match = study.contest(
            f"komi-{komi}", twins, Conditions(9, komi, "chinese", 0, study.seed), count
        )
        found = [
            (load(match.folder / game.file), 2 * game.points(game.black) - 1)
            for game in sorted(match.games, key=lambda game: game.round)
        ]
        distinct = len({tuple(record.moves) for record, _ in found})
        shares.append(
            {
                "player": "Black",
                "opponent": f"White with komi {komi}",
                **Tally.of(winner for _, winner in found).to_json(),
                "distinct": distinct,
            }
        )
        records += found
    agents = {
        name: study.network(
            file,
            learn_chunks,
            [(r.positions(), winner) for r, winner in records],
            name == "mended",
            plan.trials,
        )
        for name, file in (("mended", "chunk-td"), ("the paper's", "chunk-td-paper"))
    }
    players = [
        PlayerSpec("GNU Go", command),
        *(player(name, each) for name, each in agents.items()),
        PlayerSpec("random", "random"),
    ]
    results: Json = {
        "black": {"pairs": shares},
        "chunks": {name: len(each.tables["chunks"]) for name, each in agents.items()},
        "match": study.match(
            "agents", players, Conditions(9, 5.5, "chinese", 2, study.seed), plan.games
        ),
    }

    def draw(black: Axes, matches: Axes) -> None:
        draw_scores(black, shares, "GNU Go against itself", list(PAPER.values()))
        draw_scores(matches, results["match"]["pairs"], "The agents")

    study.plot("chunk-td", 2, draw)
    return study.report(plan, results)


def summary(results: Json) -> list[str]:
    paces = (
        f"{each['player']} takes {1000 * each['seconds_a_move']:.1f} ms a move"
        for each in results["match"]["ratings"]
    )
    return [*pair_lines(results["black"]), *pair_lines(results["match"]), *paces]
