"""Games played by a process a core. Threads would lose a sixth of their time waiting for the GIL.

A worker reads pickled jobs from its standard input. For each, it writes every `Episode` as it ends
and then the `Effort`, or else a `KanameError`. It stops when its parent does.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from kaname.errors import KanameError
from kaname.net.graph import Network
from kaname.train.recipe import Recipe
from kaname.train.selfplay.episode import Episode
from kaname.train.selfplay.generate import Done, Effort, play_games

_OTHER_END_GONE = (EOFError, BrokenPipeError, pickle.UnpicklingError)

_Job = tuple[Network, Recipe, Sequence[int]]


class Workers:
    """So many processes, which live until `close`."""

    def __init__(self, count: int) -> None:
        # With -P, no file in the user's folder can stand in for a module.
        command = [sys.executable, "-P", "-m", __name__]
        self._processes = [
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            for _ in range(count)
        ]

    def play(self, network: Network, recipe: Recipe, numbers: Sequence[int], done: Done) -> Effort:
        """As `play_games`. `done` is called from other threads, but one at a time."""
        count = len(self._processes)
        lock = threading.Lock()

        def done_in_turn(episode: Episode) -> None:
            with lock:
                done(episode)

        def attend(index: int) -> Effort:
            job = (network, recipe, numbers[index::count])
            return _run_job(self._processes[index], job, done_in_turn)

        effort = Effort()
        with ThreadPoolExecutor(count) as pool:
            for spent in pool.map(attend, range(count)):
                effort.add(spent)
        return effort

    def close(self) -> None:
        """End the processes, in the middle of their games if need be."""
        for process in self._processes:
            process.kill()
            with suppress(OSError):
                process.communicate()


def _run_job(process: subprocess.Popen[bytes], job: _Job, done: Done) -> Effort:
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        answer = pickle.load(process.stdout)
        while isinstance(answer, Episode):
            done(answer)
            answer = pickle.load(process.stdout)
    except _OTHER_END_GONE:
        raise KanameError("a self-play process died; the same command resumes") from None
    if isinstance(answer, KanameError):
        raise answer
    return answer


def _answer(value: Episode | Effort | KanameError) -> None:
    pickle.dump(value, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _work() -> None:
    while True:
        network, recipe, numbers = pickle.load(sys.stdin.buffer)
        try:
            effort = play_games(network, recipe, numbers, done=_answer)
        except KanameError as error:
            _answer(error)
        else:
            _answer(effort)


if __name__ == "__main__":
    with suppress(*_OTHER_END_GONE, KeyboardInterrupt):
        _work()
    sys.stdout = None  # whatever is left unwritten has no reader
