"""Games played by a process a core. Threads would do, but they lose a sixth of their time waiting for the GIL.

A worker reads jobs from its standard input and writes each game as it ends. It stops when its parent does.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from kaname.errors import KanameError
from kaname.net.graph import Network
from kaname.train.recipe import Recipe
from kaname.train.selfplay.episode import Episode
from kaname.train.selfplay.generate import Effort, play_games


class Workers:
    def __init__(self, count: int) -> None:
        command = [sys.executable, "-P", "-m", __name__]
        self._processes = [
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            for _ in range(count)
        ]

    def play(
        self,
        network: Network,
        recipe: Recipe,
        numbers: Sequence[int],
        done: Callable[[Episode], object],
    ) -> Effort:
        count, effort, one_at_a_time = len(self._processes), Effort(), threading.Lock()

        def attend(index: int) -> None:
            jobs, answers = self._processes[index].stdin, self._processes[index].stdout
            assert jobs and answers
            try:
                pickle.dump((network, recipe, numbers[index::count]), jobs)
                jobs.flush()
                while isinstance(answer := pickle.load(answers), Episode):
                    with one_at_a_time:
                        done(answer)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                raise KanameError("a self-play process died; the same command resumes") from None
            if isinstance(answer, KanameError):
                raise answer
            with one_at_a_time:
                effort.add(answer)

        with ThreadPoolExecutor(count) as pool:
            list(pool.map(attend, range(count)))
        return effort

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            with suppress(OSError):
                process.communicate()


def _answer(value: object) -> None:
    pickle.dump(value, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt, pickle.UnpicklingError):
        while True:
            network, recipe, numbers = pickle.load(sys.stdin.buffer)
            try:
                _answer(play_games(network, recipe, numbers, _answer))
            except KanameError as error:
                _answer(error)
    sys.stdout = None  # whatever is left unwritten has no reader
