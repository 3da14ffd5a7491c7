"""Self-play for the studies: a run on one thread, and its networks rated against each other."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kaname.arena.duel import duel
from kaname.arrays import Array
from kaname.games.protocol import Game
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.studies.study import Settings, Study
from kaname.train.recipe import Recipe
from kaname.train.selfplay.history import History
from kaname.train.selfplay.run import SelfPlay, generation_path

# A study counts generations and never minutes, keeps to one network, and does its own rating.
STUDY_SETTINGS: Settings = {
    "run.minutes": 0,
    "selfplay.grow": [],
    "selfplay.rating_games": 2,
    "selfplay.rating_visits": 1,
}


@dataclass(frozen=True)
class FinishedRun:
    """A self-play run that has spent its budget."""

    folder: Path
    history: History

    def network(self, generation: int) -> Network:
        """As it was after so many generations; with 0, the random weights."""
        return read_network(generation_path(self.folder, generation))


def self_play(study: Study, name: str, recipe: Recipe) -> FinishedRun:
    """Run the stage `name` to the end. On one thread, only the recipe decides its games."""
    folder = study.work / name
    backend = study.backend
    run = SelfPlay(recipe, folder, precision=backend.precision, device=backend.device, threads=1)
    history = run.run(lambda doing, share: study.progress(f"{name}. {doing}", share))
    return FinishedRun(folder, history)


@dataclass(frozen=True)
class QuickGames:
    """Quick games from `start`, so many a pair. Each pair's result is remembered."""

    study: Study
    start: Game
    games: int
    visits: int

    def points(self, stage: str, networks: Mapping[str, Network]) -> Array:
        """[networks, networks]: what each scored against each other. Names must suit a file."""
        names = list(networks)
        points = np.zeros((len(names), len(names)))
        for one, other in itertools.combinations(range(len(names)), 2):
            pair = [networks[names[one]], networks[names[other]]]
            name = f"{stage}/{names[one]}-v-{names[other]}"
            won = self.study.remembered(name, self._points_of_first, pair, name)
            points[one, other] = won
            points[other, one] = self.games - won
        return points

    def score(self, stage: str, network: Network, opponents: Sequence[Network]) -> float:
        """The share of the points that `network` takes from all the `opponents`."""
        points = 0.0
        for number, opponent in enumerate(opponents):
            name = f"{stage}-v-{number}"
            points += self.study.remembered(name, self._points_of_first, [network, opponent], name)
        return points / (self.games * len(opponents))

    def _points_of_first(self, pair: list[Network], name: str) -> float:
        engines = [self.study.engine(network) for network in pair]
        seed = [self.study.seed, *name.encode()]
        return duel(engines, self.start, self.games, self.visits, seed).points
