"""Yen et al.: MM patterns, five Monte Carlo programs and a network for Block Go, and then transfer from Go."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.duel import play_duel
from kaname.arena.match import Conditions
from kaname.arena.players import PlayerSpec
from kaname.errors import KanameError
from kaname.games.blockgo import BlockPosition
from kaname.games.blockgo.planes import PAPER_PLANES
from kaname.games.protocol import describe_all
from kaname.net.graph import Network
from kaname.net.surgery import transferred
from kaname.patterns.block_policy import BlockPolicy, fit_tables, widening_areas
from kaname.records.block_record import SUFFIX, BlockRecord
from kaname.studies.common import (
    OURS,
    Json,
    Study,
    draw_scores,
    pair_lines,
    player,
    seconds_to_play_out,
)
from kaname.train.selfplay.episode import Episode, read_log
from kaname.train.selfplay.replay import Replay
from kaname.train.selfplay.run import LOG
from kaname.train.trainer import new_network
from kaname.variants import GO, variant_named


@dataclass(frozen=True)
class Plan:
    training_games: int
    test_games: int
    steps: int  # for the paper's network
    transfer_steps: int
    games: int  # a pair
    visits: int  # a move, in the round robin
    final_seconds: float  # a move, against the bundled network


PLANS = {
    "quick": Plan(200, 20, 20, 8, 2, 20, 0.02),
    "default": Plan(12_000, 400, 1200, 500, 200, 100, 0.1),
    "full": Plan(36_000, 2000, 40_000, 10_000, 200, 5000, 1.0),
}
TABLE_1 = {13_000: 8.391, 19_000: 9.872, 25_000: 10.861, 30_000: 11.28, 36_000: 12.572}
TABLE_3 = (53.5, 68.5, 73.75, 87.5, 60.25, 68.5, 87.5, 59.5, 92.75, 91.25)
# Plain averages of playouts. Their results are too noisy for the refinements that suit a network.
SEARCH = {"exploration": 2.0, "visits_per_pending": 4.0} | dict.fromkeys(
    ("variance_scaling", "good_child_bias", "noise_pruning", "transpositions", "confidence"), 0.0
)
_START = BlockPosition()
_FROM_GO = {21: 0, 0: 1, 1: 2}  # ones, own stones and opposing stones


def read_games(folder: Path) -> list[list[int]]:
    """From a self-play run, the latest first, or from a folder of records."""
    if (folder / LOG).exists():
        games = [each.moves for each in read_log(folder / LOG) if each.start[0] == "blockgo"][::-1]
    else:
        games = [
            [move for _, move in BlockRecord.load(path).position.moves]
            for path in sorted(folder.rglob(f"*{SUFFIX}"))
        ]
    if len(games := [moves for moves in games if len(moves) > 4]) < 20:
        raise KanameError(
            f"{folder}: this study needs a Block Go self-play run, or twenty {SUFFIX} records"
        )
    return games


def _moments(moves: Sequence[int]) -> list[BlockPosition]:
    return list(itertools.accumulate(moves, BlockPosition.play, initial=_START))


def _predicted(study: Study, network: Network, games: Sequence[Sequence[int]]) -> float:
    engine, hits = study.engine(network), []
    for moves in games:
        engine.fill(_START.shape, leaves := describe_all(_moments(moves)[:-1]), bare=True)
        hits += (leaves.priors.argmax(1) == moves).tolist()
    return float(np.mean(hits))


def _playouts_a_second(network: Network, games: int) -> float:
    return games / seconds_to_play_out(BlockPolicy(network.tables), _START, games)


def _program(tables: dict[str, np.ndarray]) -> Network:
    return Network(
        "", _START.shape.planes, _START.shape.features, game="blockgo", tables=tables, search=SEARCH
    )


def _networks(
    study: Study, plan: Plan, training: list[list[int]], test: list[list[int]], tables: Json
) -> tuple[Network, Json]:
    """The paper's network, and what transfer from Go is worth."""
    replay = Replay(10**9)

    def trained(name: str, settings: Json, donor: Network | None = None) -> Network:
        for number, moves in enumerate(() if len(replay) else training):
            replay.add(Episode.of(number, _moments(moves)[-1]))
        recipe = study.recipe(
            "blockgo", {"run.minutes": 0, "run.reports": 8, "optimizer.rate": 0.004} | settings
        )
        trainer = study.trainer(
            name, recipe, replay, start=donor and transferred(new_network(recipe), donor, _FROM_GO)
        )
        network = study.finish(name, trainer)
        network.training["curve"] = [
            (each["positions"], each["loss/policy"]) for each in trainer.progress.reports
        ]
        return network

    papers: Json = {
        f"loss.{name}": 0
        for name in ("value", "lead", "score", "belief", "belief_cdf", "ownership")
    }
    papers |= {
        "network.planes": list(range(PAPER_PLANES)),
        "network.pooling_blocks": [],
        "network.policy_by": "cell",
    }
    papers |= {"loss.kind": "sigmoid", "run.steps": plan.steps}
    dcnn = study.network(
        "DCNN_MC", lambda: replace(trained("DCNN", papers), tables=tables, search=SEARCH)
    )
    like_go: Json = {
        "network.blocks": 6,
        "network.channels": 96,
        "network.pooling_blocks": [3, 5],
        "network.planes": [],
    }
    like_go |= {"run.steps": plan.transfer_steps, "run.batch": 32}
    networks = {
        "the paper's": dcnn,
        "from nothing": study.network("from-nothing", lambda: trained("from-nothing", like_go)),
        "from Go": study.network(
            "from-go", lambda: trained("from-go", like_go, GO.open_network("bundled"))
        ),
    }
    return dcnn, study.remembered(
        "networks",
        lambda: {
            name: {"top1": _predicted(study, each, test), "curve": each.training["curve"]}
            for name, each in networks.items()
        },
    )


def run(study: Study, plan: Plan, games: list[list[int]] | None = None) -> Json:
    bundled, wanted = (
        variant_named("blockgo").open_network("bundled"),
        plan.training_games + plan.test_games,
    )

    def stand_ins() -> list[list[int]]:
        engines, random, played = (
            [study.engine(bundled)] * 2,
            np.random.default_rng(study.seed),
            list[BlockPosition](),
        )
        while len(played) < wanted:
            study.progress("Playing stand-ins for the app's games", len(played) / wanted)
            played += play_duel(engines, [_START] * min(wanted - len(played), 128), 1, 100, random)
        return [[move for _, move in game.moves] for game in played]

    games = games[:wanted] if games else study.remembered("games", stand_ins)
    held_out = max(len(games) * plan.test_games // wanted, 1)
    test, training = games[:held_out], games[held_out:]
    counts = [max(len(training) * count // max(TABLE_1), 1) for count in TABLE_1]

    def table_1() -> list[Json]:
        fits = ((count, fit_tables(training[:count], study.seed)) for count in counts)
        return [
            {
                "games": count,
                "patterns": len(fit["keys"]),
                "top1": _predicted(study, _program(fit), test),
            }
            for count, fit in fits
        ]

    patterns, areas = (
        study.network("DB_MC", lambda: _program(fit_tables(training, study.seed))).tables,
        {"areas": widening_areas(training)},
    )
    tables = {"DBH_MC": patterns | areas, "DB_MC": patterns, "H_MC": areas, "MC": {}}
    programs = {name: study.network(name, _program, each) for name, each in tables.items()}
    dcnn, networks = _networks(study, plan, training, test, patterns)
    conditions, anyone = (
        Conditions(13, _START.komi, "blockgo", 2, study.seed, "blockgo"),
        PlayerSpec("Rand", "random"),
    )
    timed = [player(name, each, visits=plan.visits) for name, each in programs.items()]
    ours, theirs, papers = (
        player(name, each, seconds=plan.final_seconds)
        for name, each in (("bundled", bundled), ("DBH_MC", programs["DBH_MC"]), ("DCNN_MC", dcnn))
    )
    finals = {
        "bundled": [ours, theirs],
        "random": [player("bundled", bundled, visits=plan.visits // 4), anyone],
        "DCNN": [papers, theirs],
    }
    results = {
        "table_1": study.remembered("table-1", table_1),
        "widening_points": areas["areas"].sum(1).tolist(),
        "networks": networks,
        "playouts_a_second": {
            name: _playouts_a_second(programs[name], 20 * plan.games) for name in ("MC", "DB_MC")
        },
        "table_3": study.match(
            "table-3", [*timed, anyone], replace(conditions, opening_moves=0), plan.games
        ),
        "finals": {
            name: study.match(
                f"final-{name}", pair, conditions, plan.games // (1 + (name == "DCNN")) or 1
            )
            for name, pair in finals.items()
        },
    }
    _plot(study, results, areas["areas"])
    return study.report(plan, results)


def _plot(study: Study, results: Json, areas: np.ndarray) -> None:
    def learning(rates: Axes, transfer: Axes) -> None:
        rates.plot(
            *zip(
                *((each["games"], 100 * each["top1"]) for each in results["table_1"]), strict=True
            ),
            "o-",
            color=OURS,
            label="here, on self-play games",
        )
        rates.plot(
            list(TABLE_1),
            list(TABLE_1.values()),
            "D-",
            color="#333",
            label="the paper, on the app's games",
        )
        rates.set(
            title="MM patterns",
            xlabel="training games",
            ylabel="moves predicted, %",
            ylim=(0, None),
        )
        for name in ("from nothing", "from Go"):
            transfer.plot(*zip(*results["networks"][name]["curve"], strict=True), ".-", label=name)
        transfer.set(
            title="Transfer, at equal compute", xlabel="positions trained on", ylabel="policy loss"
        )

    def matches(table: Axes, finals: Axes) -> None:
        draw_scores(table, results["table_3"]["pairs"], "Table 3", TABLE_3)
        draw_scores(finals, [each["pairs"][0] for each in results["finals"].values()], "Networks")

    def widening(*panels: Axes) -> None:
        for ply, axes in enumerate(panels, 2):
            axes.imshow(areas[ply].reshape(13, 13), cmap="Greys", vmin=0, vmax=2.5)
            axes.set(title=f"Where piece {ply + 1} may lie", xticks=range(13), yticks=range(13))
            axes.set(xticklabels=list("ABCDEFGHJKLMN"), yticklabels=range(13, 0, -1))

    for name, draw in (("learning", learning), ("matches", matches), ("widening", widening)):
        study.plot(f"block-go-{name}", 2, draw)


def summary(results: Json) -> list[str]:
    return [
        *(
            "Patterns from {games:,} games predict {top1:.1%}".format(**each)
            for each in results["table_1"]
        ),
        *(
            f"The network {name!r} predicts {each['top1']:.1%}"
            for name, each in results["networks"].items()
        ),
        *(
            f"{name} plays out {rate:,.0f} games a second on one core"
            for name, rate in results["playouts_a_second"].items()
        ),
        *(
            line
            for match in (results["table_3"], *results["finals"].values())
            for line in pair_lines(match)
        ),
    ]
