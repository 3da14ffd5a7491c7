"""The last part of the DropConnect study: does its finding hold for a strong network?"""

import time
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.match import Conditions
from kaname.engine import Engine
from kaname.games.go import Position
from kaname.games.protocol import describe_all
from kaname.net.graph import Network
from kaname.studies.common import Json, Study, player
from kaname.train.accuracy import prediction_accuracy
from kaname.train.fine_tune import pruning_trainer
from kaname.train.games import GameSet
from kaname.variants import GO

CUTS = ((0, 0.33), (0, 0.67), (0.5, 0), (0.9, 0))


@dataclass(frozen=True)
class Plan:
    cuts: tuple[tuple[float, float], ...]  # shares of the kernels, and of the channels
    steps: int
    test_positions: int
    games: int
    seconds: float  # a move


def _speeds(networks: list[Network]) -> list[float]:
    """Against the first's. They take turns, and each keeps its best time."""
    engines, leaves = (
        [Engine(each, threads=1) for each in networks],
        describe_all([Position(9).play("E5")] * 28),
    )
    times = np.zeros((20, len(engines)))
    for turn, index in np.ndindex(times.shape):
        began = time.perf_counter()
        engines[index].fill(Position(9).shape, leaves, bare=True)
        times[turn, index] = time.perf_counter() - began
    return (times[:, 0].min() / times.min(0)).tolist()


def run(study: Study, plan: Plan, strong: str, training: GameSet, test: GameSet) -> list[Json]:
    networks, recipe = (
        {"original": GO.open_network(strong)},
        study.recipe("fine-tune", {"run.minutes": 0, "run.steps": plan.steps, "run.reports": 1}),
    )
    for kernels, channels in plan.cuts:
        name = f"kernels-{100 * kernels:.0f}" if kernels else f"channels-{100 * channels:.0f}"
        trainer = pruning_trainer(
            strong, kernels, channels, recipe, training, study.work / name, study.threads
        )
        networks[name] = study.network(name, study.finish, name, trainer)
    rows = []
    for (name, network), speed in zip(
        networks.items(), _speeds(list(networks.values())), strict=True
    ):
        row: Json = {"name": name, "speed": speed, "elo": 0, "elo_interval": [0, 0]}
        row |= study.remembered(
            f"accuracy-{name}",
            prediction_accuracy,
            study.engine(network),
            test,
            plan.test_positions,
        )
        if name != "original":
            pair = [
                player(each, networks[each], seconds=plan.seconds) for each in (name, "original")
            ]
            row |= study.match(
                f"match-{name}", pair, Conditions(9, 7, "chinese", 4, study.seed), plan.games
            )["pairs"][0]
        rows.append(row)

    def draw(accuracy: Axes, strength: Axes) -> None:
        for row in rows:
            accuracy.plot(row["speed"], 100 * row["top1"], "o", label=row["name"])
            bounds = zip(
                (row["elo"], *row["elo_interval"]), (row.get("score", 1) - 0.5, -1, 1), strict=True
            )
            elo, low, high = (
                np.copysign(1000, side) if value is None else value for value, side in bounds
            )
            strength.errorbar(
                row["speed"], elo, [[max(elo - low, 0)], [max(high - elo, 0)]], fmt="o", capsize=3
            )
        accuracy.set(
            title=f"{networks['original'].name}, pruned", xlabel="speed", ylabel="top-1, %"
        )
        strength.set(
            title="Against the original at equal time",
            xlabel="speed",
            ylabel="Elo, cut off at 1000",
        )

    study.plot("dropconnect-pruning", 2, draw)
    return rows
