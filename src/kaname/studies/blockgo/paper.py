"""Yen et al.: MM patterns, five Monte Carlo programs and a network for Block Go.

The programs keep the paper's names. MC has uniform rollouts, H adds the widening rules, DB the
patterns, and DCNN a network's priors; Rand plays at random.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.conditions import Conditions
from kaname.arena.players import PlayerSpec
from kaname.games.blockgo.pieces import SIZE
from kaname.games.points import COLUMNS
from kaname.net.graph import Network
from kaname.patterns.block_fitting import fit_tables, widening_areas
from kaname.patterns.block_policy import BlockPolicy
from kaname.patterns.fast_policy import Tables
from kaname.studies.blockgo.games import GAME, START, Moves, share_predicted, stand_in_games
from kaname.studies.blockgo.networks import Learning, Networks, Transfer, learning_of, transfer
from kaname.studies.matches import MatchResults, draw_scores, pair_lines, player, round_robin
from kaname.studies.measures import seconds_to_play_out
from kaname.studies.panels import plot_panels
from kaname.studies.results import OUR_COLOR, PAPERS_COLOR
from kaname.studies.seeds import estimate_text
from kaname.studies.study import Header, Study
from kaname.variants import variant_named
from kaname.words import N_, gettext


@dataclass(frozen=True)
class Plan:
    """The size of a run."""

    training_games: int
    test_games: int
    steps: int  # for the paper's network, on 128 positions
    transfer_steps: int  # on 32
    seeds: int  # for the transfer
    games: int  # a pair, in the round robin
    visits: int  # a move, in the round robin
    final_games: int
    final_seconds: float  # a move, against the bundled network


NAME = "block-go"
PLANS = {
    "quick": Plan(
        training_games=200,
        test_games=20,
        steps=10,
        transfer_steps=8,
        seeds=1,
        games=2,
        visits=20,
        final_games=2,
        final_seconds=0.02,
    ),
    "default": Plan(
        training_games=12_000,
        test_games=400,
        steps=1200,
        transfer_steps=500,
        seeds=1,
        games=200,
        visits=100,
        final_games=200,
        final_seconds=0.1,
    ),
    "full": Plan(
        training_games=36_000,
        test_games=2000,
        steps=28_750,
        transfer_steps=1000,
        seeds=3,
        games=1000,
        visits=100,
        final_games=200,
        final_seconds=0.1,
    ),
}
# The paper's percentages: moves predicted, by training games; and the scores of its round robin.
_TABLE_1 = {13_000: 8.391, 19_000: 9.872, 25_000: 10.861, 30_000: 11.28, 36_000: 12.572}
_TABLE_3 = (53.5, 68.5, 73.75, 87.5, 60.25, 68.5, 87.5, 59.5, 92.75, 91.25)
# Plain averages of playouts. Their results are too noisy for the refinements that suit a network.
_SEARCH = {
    "exploration": 2.0,
    "visits_per_pending": 4.0,
    "variance_scaling": 0.0,
    "good_child_bias": 0.0,
    "noise_pruning": 0.0,
    "transpositions": 0.0,
    "confidence": 0.0,
}
_RANDOM_PLAYER = PlayerSpec("Rand", "random")
_TIMED_PLAYOUTS_A_GAME = 20  # so that the timing grows with the plan


class PatternFit(TypedDict):
    """A row of Table 1. `patterns` counts every orientation of each."""

    games: int
    patterns: int
    top1: float


class Results(Header):
    """`widening_areas` has the points open to each of the first four pieces.

    `network` is the paper's. `bundled_top1` is as much as can be predicted of the stand-in games,
    whose moves were drawn from that policy.
    """

    table_1: list[PatternFit]
    widening_areas: list[list[int]]
    network: Learning
    bundled_top1: float
    transfer: Transfer
    playouts_a_second: dict[str, float]
    table_3: MatchResults
    finals: dict[str, MatchResults]


def _program(tables: Tables) -> Network:
    shape = START.shape
    return Network("", shape.planes, shape.features, game=GAME, tables=tables, search=_SEARCH)


def _programs(study: Study, training: list[Moves]) -> dict[str, Network]:
    """The four that search without a network, in the order of Table 3."""
    patterns = study.network("DB_MC", lambda: _program(fit_tables(training, study.seed))).tables
    areas = {"areas": widening_areas(training)}
    tables = {"DBH_MC": patterns | areas, "DB_MC": patterns, "H_MC": areas, "MC": {}}
    return {name: study.network(name, _program, each) for name, each in tables.items()}


def _with_rollouts(networks: Networks, steps: int, patterns: Tables) -> Network:
    return replace(networks.papers(steps), tables=patterns, search=_SEARCH)


def _table_1(study: Study, training: list[Moves], test: list[Moves]) -> list[PatternFit]:
    """Patterns from more and more of the games, in the paper's proportions."""
    rows = []
    for papers_count in _TABLE_1:
        count = max(len(training) * papers_count // max(_TABLE_1), 1)
        tables = fit_tables(training[:count], study.seed)
        top1 = share_predicted(study, _program(tables), test)
        rows.append(PatternFit(games=count, patterns=len(tables["keys"]), top1=top1))
    return rows


def _playouts_a_second(program: Network, plan: Plan) -> float:
    playouts = _TIMED_PLAYOUTS_A_GAME * plan.games
    return playouts / seconds_to_play_out(BlockPolicy(program.tables), START, playouts)


def _conditions(study: Study, opening_moves: int) -> Conditions:
    return Conditions(
        SIZE, START.komi, rules=GAME, opening_moves=opening_moves, seed=study.seed, game=GAME
    )


def _table_3(study: Study, plan: Plan, programs: dict[str, Network]) -> MatchResults:
    players = [player(name, program, visits=plan.visits) for name, program in programs.items()]
    conditions = _conditions(study, opening_moves=0)
    return round_robin(study, "table-3", [*players, _RANDOM_PLAYER], conditions, plan.games)


def _finals(
    study: Study, plan: Plan, *, bundled: Network, dbh: Network, dcnn: Network
) -> dict[str, MatchResults]:
    """Each network against the paper's best program at equal time, and ours against Rand."""
    conditions = _conditions(study, opening_moves=2)
    champion = player("DBH_MC", dbh, seconds=plan.final_seconds)
    ours = player("bundled", bundled, seconds=plan.final_seconds)
    ours_in_haste = player("bundled", bundled, visits=plan.visits // 4)
    papers = player("DCNN_MC", dcnn, seconds=plan.final_seconds)
    finals = {
        "bundled": ([ours, champion], plan.final_games),
        "random": ([ours_in_haste, _RANDOM_PLAYER], plan.final_games),
        "DCNN": ([papers, champion], max(plan.final_games // 2, 1)),
    }
    return {
        name: round_robin(study, f"final-{name}", pair, conditions, games)
        for name, (pair, games) in finals.items()
    }


def run(study: Study, plan: Plan, games: list[Moves] | None = None) -> Results:
    """With no `games` to learn from, the bundled network plays some."""
    bundled = variant_named(GAME).open_network("bundled")
    wanted = plan.training_games + plan.test_games
    if not games:
        games = study.remembered("games", stand_in_games, study, bundled, wanted)
    games = games[:wanted]
    held_out = max(len(games) * plan.test_games // wanted, 1)
    test = games[:held_out]
    training = games[held_out:]

    programs = _programs(study, training)
    networks = Networks(study, training)
    patterns = programs["DB_MC"].tables
    dcnn = study.network("DCNN_MC", _with_rollouts, networks, plan.steps, patterns)
    areas = programs["H_MC"].tables["areas"]
    results: Results = {
        **study.header(NAME, plan),
        "table_1": study.remembered("table-1", _table_1, study, training, test),
        "widening_areas": [np.flatnonzero(area).tolist() for area in areas],
        "network": study.remembered("network", learning_of, study, dcnn, test),
        "bundled_top1": study.remembered("bundled", share_predicted, study, bundled, test),
        "transfer": transfer(networks, test, plan.transfer_steps, plan.seeds),
        "playouts_a_second": {
            name: study.remembered(f"timing-{name}", _playouts_a_second, programs[name], plan)
            for name in ("MC", "DB_MC")
        },
        "table_3": _table_3(study, plan, programs),
        "finals": _finals(study, plan, bundled=bundled, dbh=programs["DBH_MC"], dcnn=dcnn),
    }
    study.report(results)
    plot(results, study.folder)
    return results


def _draw_table_1(axes: Axes, rows: list[PatternFit]) -> None:
    games = [row["games"] for row in rows]
    percentages = [100 * row["top1"] for row in rows]
    axes.plot(games, percentages, "o-", color=OUR_COLOR, label="here, on self-play games")
    label = "the paper, on the app's games"
    axes.plot(list(_TABLE_1), list(_TABLE_1.values()), "D-", color=PAPERS_COLOR, label=label)
    axes.set(
        title="MM patterns", xlabel="training games", ylabel="moves predicted, %", ylim=(0, None)
    )


def _draw_transfer(axes: Axes, runs: Transfer) -> None:
    starts = {"from nothing": runs["from_nothing"], "from Go": runs["from_go"]}
    for index, (name, by_seed) in enumerate(starts.items()):
        for seed, learning in enumerate(by_seed):
            positions, losses = zip(*learning["curve"], strict=True)
            label = name if seed == 0 else None
            axes.plot(positions, losses, ".-", color=f"C{index}", label=label)
    axes.set(
        title="Transfer, a line for each seed", xlabel="positions trained on", ylabel="policy loss"
    )


def _draw_area(axes: Axes, areas: list[list[int]], piece: int) -> None:
    is_open = np.isin(np.arange(SIZE * SIZE), areas[piece - 1])
    axes.imshow(is_open.reshape(SIZE, SIZE), cmap="Greys", vmin=0, vmax=2.5)
    axes.set(title=f"Where piece {piece} may lie", xticks=range(SIZE), yticks=range(SIZE))
    axes.set(xticklabels=list(COLUMNS[:SIZE]), yticklabels=range(SIZE, 0, -1))


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""

    def learning(left: Axes, right: Axes) -> None:
        _draw_table_1(left, results["table_1"])
        _draw_transfer(right, results["transfer"])

    def matches(left: Axes, right: Axes) -> None:
        draw_scores(left, results["table_3"]["pairs"], "Table 3", _TABLE_3)
        draw_scores(right, [final["pairs"][0] for final in results["finals"].values()], "Networks")

    def widening(left: Axes, right: Axes) -> None:
        _draw_area(left, results["widening_areas"], piece=3)
        _draw_area(right, results["widening_areas"], piece=4)

    plot_panels(folder / "block-go-learning.png", 2, learning)
    plot_panels(folder / "block-go-matches.png", 2, matches)
    plot_panels(folder / "block-go-widening.png", 2, widening)


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    lines = []
    for row in results["table_1"]:
        games = f"{row['games']:,}"
        share = f"{row['top1']:.1%}"
        lines.append(
            gettext("Patterns from {games} games predict {share}", games=games, share=share)
        )
    share = f"{results['network']['top1']:.1%}"
    lines.append(gettext("The paper's network predicts {share}", share=share))
    share = f"{results['bundled_top1']:.1%}"
    lines.append(gettext("The bundled network predicts {share}", share=share))
    gain = estimate_text(results["transfer"]["gain"], "+.1%")
    lines.append(gettext("A start from Go changes the share predicted by {gain}", gain=gain))
    for name, rate in results["playouts_a_second"].items():
        games = f"{rate:,.0f}"
        message = N_("{program} plays out {games} games a second on one core")
        lines.append(gettext(message, program=name, games=games))
    for match in (results["table_3"], *results["finals"].values()):
        lines += pair_lines(match["pairs"])
    return lines
