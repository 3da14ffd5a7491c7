"""Games played by a process a core. Threads would lose a sixth of their time waiting for the GIL.

A worker answers a job with every `Episode` as it ends, and then the `Effort`.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from kaname.backends.choice import BackendChoice
from kaname.net.graph import Network
from kaname.train.recipe import Recipe
from kaname.train.selfplay.episode import Episode
from kaname.train.selfplay.generate import Done, Effort, play_games
from kaname.train.worker import Worker, answer, next_job, serve

_GAMES_TO_FILL_A_GPU = 32  # with several leaves from each, they make a batch of hundreds


def worker_count(cores: int, games: int, backend: BackendChoice) -> int:
    """One a core. On a GPU, no more than leaves each with enough `games` for large batches."""
    if backend.device == "cpu":
        return cores
    return max(min(cores, games // _GAMES_TO_FILL_A_GPU), 1)


class Workers:
    """So many processes, which live until `close`."""

    def __init__(self, count: int, backend: BackendChoice) -> None:
        self._workers = [Worker(__name__, "self-play") for _ in range(count)]
        self._backend = backend

    def play(self, network: Network, recipe: Recipe, numbers: Sequence[int], done: Done) -> Effort:
        """As `play_games`. `done` is called from other threads, but one at a time."""
        count = len(self._workers)
        lock = threading.Lock()

        def attend(index: int) -> Effort:
            worker = self._workers[index]
            worker.send((network, recipe, numbers[index::count], self._backend))
            received = worker.receive()
            while isinstance(received, Episode):
                with lock:
                    done(received)
                received = worker.receive()
            return received

        effort = Effort()
        with ThreadPoolExecutor(count) as pool:
            for spent in pool.map(attend, range(count)):
                effort.add(spent)
        return effort

    def close(self) -> None:
        """End the processes, in the middle of their games if need be."""
        for worker in self._workers:
            worker.close()


def _work() -> None:
    while True:
        network, recipe, numbers, backend = next_job()
        answer(play_games(network, recipe, numbers, done=answer, backend=backend))


if __name__ == "__main__":
    serve(_work)
