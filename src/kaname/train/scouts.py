"""Finding positions for a teacher to label, and building their planes. This needs no torch.

A teacher on a GPU labels far more than one core can find, so it gets a team of processes.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from kaname.games.leaves import Leaves
from kaname.games.protocol import describe_all
from kaname.jit import Array
from kaname.train.batches import inputs_of, turned
from kaname.train.games import GameSet, Size
from kaname.train.wander import Wanderer
from kaname.train.worker import Worker, answer, next_job, serve

SEEDS = 2**62


class Ground(NamedTuple):
    """Where positions are looked for."""

    games: GameSet
    size: Size
    wander_share: float


class Scout:
    """Positions from records, and from games that wander off. Call `find` and `hear` in turn."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._wanderer = Wanderer(ground.games, ground.size)

    def find(self, count: int, random: np.random.Generator) -> Leaves:
        """Each is turned at random, which must come before its label for the sake of hints."""
        wandering = int(random.binomial(count, self._ground.wander_share))
        positions = self._wanderer.take(wandering, random)
        positions += [self._wanderer.recorded(random) for _ in range(count - wandering)]
        leaves = describe_all(positions)

        # The moves' own numbers ride along in the policy's place, to turn the teacher's back.
        move_numbers = np.tile(np.arange(leaves.legal.shape[1]), (count, 1))
        inputs = turned(inputs_of(leaves, self._ground.size) | {"policy": move_numbers}, random)
        self._moves_shown = inputs["policy"]
        planes = inputs["planes"].reshape(leaves.planes.shape)
        return leaves._replace(planes=planes, legal=inputs["legal"])

    def hear(self, priors: Array, leads: Array, random: np.random.Generator) -> None:
        """Move the wandering games on, by what the teacher made of the positions last found."""
        upright_priors = np.empty_like(priors)
        np.put_along_axis(upright_priors, self._moves_shown, priors, 1)
        self._wanderer.advance(upright_priors, leads, random)


class ScoutTeam:
    """As a `Scout`, but so many processes take turns, and each works while the others are heard.

    They are told how many to find a turn ahead, so a change of `count` takes effect late.
    """

    def __init__(self, ground: Ground, processes: int) -> None:
        self._ground = ground
        self._workers = deque(Worker(__name__, "scouting") for _ in range(processes))
        self._count = 0

    def find(self, count: int, random: np.random.Generator) -> Leaves:
        """From the process that has had the longest."""
        is_first_call = self._count == 0
        if is_first_call:
            for worker in self._workers:
                worker.send((self._ground, count, int(random.integers(SEEDS))))
        self._count = count
        return self._workers[0].receive()

    def hear(self, priors: Array, leads: Array, random: np.random.Generator) -> None:
        """Pass the labels on, which sets that process to work again."""
        self._workers[0].send((priors, leads, self._count))
        self._workers.rotate(-1)


def _work() -> None:
    ground, count, seed = next_job()
    scout = Scout(ground)
    random = np.random.default_rng(seed)
    while True:
        answer(scout.find(count, random))
        priors, leads, count = next_job()
        scout.hear(priors, leads, random)


if __name__ == "__main__":
    serve(_work)
