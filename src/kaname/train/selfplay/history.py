"""What a self-play run has done, a generation at a time: its `run.json` and its plot."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from kaname.arena.rating import ratings
from kaname.errors import KanameError
from kaname.files import read_bytes, write_file
from kaname.plots import save_figure

FORMAT = 1


@dataclass
class Generation:
    number: int
    games: int  # this, the next three and `steps` are totals for the run so far
    positions: int
    core_seconds: float
    seconds: float
    parameters: int
    steps: int = 0
    accepted: bool = True  # it plays the next games
    results: dict[str, list[float]] = field(
        default_factory=dict
    )  # by earlier generation: points won and lost
    losses: dict[str, float] = field(default_factory=dict)
    effort: dict[str, float] = field(default_factory=dict)  # on its games
    elo: float = 0.0
    elo_radius: float = 0.0


@dataclass
class History:
    recipe: dict[str, Any]
    generations: list[Generation]
    started_from: str = ""  # the name of a network, or random weights
    grown: int = 0  # how many of the larger networks have taken over
    grown_at: int = 0  # the games played by then

    @property
    def best(self) -> int:
        return max(each.number for each in self.generations if each.accepted)

    def add(self, generation: Generation) -> None:
        self.generations.append(generation)
        points = np.zeros((len(self.generations),) * 2)
        for each in self.generations:
            for other, (won, lost) in each.results.items():
                points[each.number, int(other)], points[int(other), each.number] = won, lost
        for each, elo, radius in zip(self.generations, *ratings(points, anchor=0), strict=True):
            each.elo, each.elo_radius = round(float(elo), 1), round(float(radius), 1)

    def save(self, path: Path) -> None:
        write_file(path, json.dumps({"format": FORMAT, **asdict(self)}))

    @staticmethod
    def load(path: Path) -> "History":
        try:
            found = json.loads(read_bytes(path, KanameError, 1 << 28))
            if (version := found.pop("format")) != FORMAT:
                raise KanameError(f"{path}: self-play format {version} needs a newer Kaname")
            history = History(
                **found | {"generations": [Generation(**each) for each in found["generations"]]}
            )
            if [each.number for each in history.generations] != list(
                range(len(history.generations) or 1)
            ):
                raise ValueError
            return history
        except (ValueError, KeyError, TypeError, AttributeError):
            raise KanameError(f"{path}: not the state of a self-play run") from None

    def plot(self, path: Path) -> None:
        minutes, elo, radius = np.array(
            [(g.core_seconds / 60, g.elo, g.elo_radius) for g in self.generations]
        ).T
        figure = Figure(figsize=(7, 4.2), layout="constrained")
        axes = figure.subplots()
        axes.fill_between(minutes, elo - radius, elo + radius, alpha=0.2, label="95% interval")
        axes.plot(minutes, elo, marker=".", label="a generation")
        axes.set(
            title="Self-play", xlabel="minutes of one core", ylabel="Elo over the first network"
        )
        axes.legend(loc="lower right", frameon=False)
        save_figure(figure, path)
