"""Mitsuoka and Takeda: how many kernels a small 9x9 network can do without, and then what that saves."""

import functools
import time
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.match import Conditions
from kaname.backends.cpu.program import Program
from kaname.backends.cpu.workspace import Workspace
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.studies import pruning
from kaname.studies.common import Json, Study, draw_scores, of_size, pair_lines, player
from kaname.train.accuracy import prediction_accuracy
from kaname.train.batches import StoredSource
from kaname.train.games import GameSet
from kaname.train.trainer import NETWORK, new_network

TRAINING_GAMES, ALL_GAMES = 7500, 8606
_BATCH, _DEPTHS = 128, (2, 4)


@dataclass(frozen=True)
class Plan:
    most_games: int
    epochs: float
    ratios: tuple[float, ...]
    seeds: int  # at the two ends
    large_board_steps: int
    games: int  # a pair
    visits: int
    pruning: pruning.Plan
    deep_stride: int = 1  # four layers are tried at every so many of the ratios


_TENTHS = tuple(tenths / 10 for tenths in range(10))
PLANS = {
    "quick": Plan(150, 0.5, (0, 0.9), 1, 10, 2, 4, pruning.Plan(((0, 0.5),), 4, 200, 2, 0.005)),
    "default": Plan(
        ALL_GAMES, 2, _TENTHS, 3, 1200, 40, 24, pruning.Plan(pruning.CUTS, 400, 4000, 40, 0.04), 3
    ),
    "full": Plan(
        ALL_GAMES,
        30,
        _TENTHS,
        5,
        50_000,
        400,
        200,
        pruning.Plan(pruning.CUTS, 30_000, 50_000, 400, 0.2),
    ),
}
_BETTER = {
    "loss.kind": "cross-entropy",
    "optimizer.kind": "adamw",
    "optimizer.rate": 0.003,
    "optimizer.decay_share": 0.5,
}
_MORE_PLANES = {"network.planes": [1, 2, 3, 4, 5, 6, 9, 10, 14, 17]}
FUTURE_WORK: dict[str, Json] = {
    "more planes": _MORE_PLANES,
    "cross-entropy": {"loss.kind": "cross-entropy"},
    "AdamW": _BETTER | {"loss.kind": "squared-error"},
    "all three": _BETTER | _MORE_PLANES,
}


def _microseconds(network: Network, wanted: str) -> float:
    """To compute a layer of a middle-game board from the planes; the best of many tries."""
    session, stones = (
        Workspace(Program(network, [wanted]), 9, 9, 8),
        np.random.default_rng(0).integers(4, size=(8, 81)),
    )
    session.tensors["planes"][:, :, 1], session.tensors["planes"][:, :, 2] = (
        stones == 1,
        stones == 2,
    )
    times = []
    for _ in range(300):
        began = time.perf_counter()
        session.run(8)
        times.append(time.perf_counter() - began)
    return 1e6 * min(times) / 8


def _speed(study: Study, ratio: float) -> Json:
    network = new_network(study.recipe("dropconnect", {"network.disconnection": ratio}))
    # With nothing cut it would take the general path, which is slower at this size. This compares like with like.
    layers = [
        replace(each, options=each.options | {"masked": index == 4}) if each.op == "conv" else each
        for index, each in enumerate(network.layers)
    ]
    first, second, whole = (
        _microseconds(replace(network, layers=layers), name)
        for name in ("layer1", "layer2", network.outputs["policy"])
    )
    return {"ratio": ratio, "layer": second - first, "network": whole}


def run(study: Study, plan: Plan, games: GameSet, strong: str) -> Json:
    """`strong` names the network to prune."""
    small = of_size(games, (9, 9))
    order, count = np.arange(len(small)), min(len(small), plan.most_games)
    training, test = (
        small.where(order < (cut := count * TRAINING_GAMES // ALL_GAMES)),
        small.where((order >= cut) & (order < count)),
    )
    stored = functools.cache(lambda: StoredSource.of_records(training, symmetric=False))

    def trained(
        name: str,
        depth: int,
        ratio: float,
        seed: int = 0,
        extra: Json | None = None,
        large: GameSet | None = None,
    ) -> Json:
        def train() -> Json:
            steps = (
                plan.large_board_steps
                if large
                else max(round(plan.epochs * training.positions / _BATCH), 1)
            )
            settings: Json = {
                "network.layers": [[3, 16, 0]] * depth,
                "network.disconnection": ratio,
                "run.seed": study.seed + seed,
            }
            settings |= {
                "run.minutes": 0,
                "run.steps": steps,
                "run.batch": _BATCH,
                "run.reports": min(round(2 * plan.epochs), 30),
            }
            data, held_out = large.split(0.05) if large else (stored(), test)
            recipe = study.recipe(
                "dropconnect", settings | {"data.validation_positions": 3000} | (extra or {})
            )
            trainer = study.trainer(folder, recipe, data, held_out=held_out)
            found = prediction_accuracy(
                study.engine(study.finish(folder, trainer)), held_out or large, 20_000
            )  # type: ignore[arg-type]
            curve = [
                (each["positions"] / training.positions, each.get("held_out/top1"))
                for each in trainer.progress.reports
            ]
            return {
                "name": name,
                "layers": depth,
                "ratio": ratio,
                "seed": seed,
                **found,
                "curve": curve,
                "folder": folder,
            }

        folder = f"{name.replace(' ', '-')}-{depth}-{ratio:g}-{seed}"
        return study.remembered(folder, train)

    ends = plan.ratios[0], plan.ratios[-1]
    runs = [
        trained("paper", depth, ratio, seed)
        for depth in _DEPTHS
        for ratio in plan.ratios[:: plan.deep_stride if depth > 2 else 1]
        for seed in range(plan.seeds if ratio in ends else 1)
    ]
    future = [trained(name, 2, 0, extra=settings) for name, settings in FUTURE_WORK.items()]
    future.append(trained("all three", 2, ends[1], extra=FUTURE_WORK["all three"]))
    if large := games.by_size.get((19, 19)):
        future += [
            trained(
                "19x19",
                2,
                ratio,
                extra=FUTURE_WORK["all three"] | {"network.size": 19, "optimizer.rate": 0.001},
                large=large,
            )
            for ratio in ends
        ]
    chosen = {
        "whole": trained("paper", 2, 0),
        "cut": trained("paper", 2, ends[1]),
        "improved": future[3],
    }
    networks = {
        name: study.network(
            name, functools.partial(read_network, study.work / each["folder"] / NETWORK)
        )
        for name, each in chosen.items()
    }
    players = [player(name, network, visits=plan.visits) for name, network in networks.items()]
    results = {
        "positions": {"training": training.positions, "test": test.positions},
        "runs": runs,
        "future_work": future,
        "search": study.match(
            "search", players, Conditions(9, 7, "chinese", 4, study.seed), plan.games
        ),
        "pruning": pruning.run(study, plan.pruning, strong, training, test),
        "microseconds": [_speed(study, ratio) for ratio in plan.ratios],
    }
    _plot(study, results, ends)
    return study.report(plan, results)


def _plot(study: Study, results: Json, ends: tuple[float, float]) -> None:
    def paper(by_ratio: Axes, by_epoch: Axes) -> None:
        for depth, color in zip(_DEPTHS, ("C0", "C1"), strict=True):
            runs = [each for each in results["runs"] if each["layers"] == depth]
            ratios, top1, seeds = np.array(
                [(each["ratio"], 100 * each["top1"], each["seed"]) for each in runs]
            ).T
            by_ratio.plot(
                ratios[seeds == 0], top1[seeds == 0], "o-", color=color, label=f"{depth} layers"
            )
            by_ratio.plot(ratios[seeds > 0], top1[seeds > 0], "x", color=color)
            for each in (each for each in runs if each["ratio"] in ends and not each["seed"]):
                epochs, shares = np.array(each["curve"], float).T
                by_epoch.plot(
                    epochs,
                    100 * shares,
                    ".:" if each["ratio"] else ".-",
                    color=color,
                    label=f"{depth} layers, {each['ratio']:.0%} cut",
                )
        by_ratio.set(
            title="Figure 3; crosses are other seeds",
            xlabel="ratio of disconnection",
            ylabel="top-1, %",
            ylim=(0, None),
        )
        by_epoch.set(title="Figure 4", xlabel="epochs", ylabel="top-1, %", ylim=(0, None))

    def further(speed: Axes, search: Axes) -> None:
        for part, label in (("layer", "the masked layer"), ("network", "the whole network")):
            ratios, times = np.array(
                [(each["ratio"], each[part]) for each in results["microseconds"]]
            ).T
            speed.plot(ratios, times[0] / times, "o-", label=label)
        speed.set(
            title="Time saved", xlabel="ratio of disconnection", ylabel="speed-up", ylim=(0, None)
        )
        draw_scores(search, results["search"]["pairs"], "As the prior of a search with rollouts")

    study.plot("dropconnect-paper", 2, paper)
    study.plot("dropconnect-further", 2, further)


def summary(results: Json) -> list[str]:
    runs = [each for each in results["runs"] + results["future_work"] if not each["seed"]]
    return [
        *(
            "{name}, {layers} layers, {ratio:.0%} cut: top-1 {top1:.1%}".format(**each)
            for each in runs
        ),
        *(
            "{ratio:.0%} cut: {layer:.1f} microseconds of {network:.1f}".format(**each)
            for each in results["microseconds"]
        ),
        *pair_lines(results["search"]),
        *(
            "{name}: {speed:.2f} times the speed, top-1 {top1:.1%}, Elo {elo}".format(**each)
            for each in results["pruning"]
        ),
    ]
