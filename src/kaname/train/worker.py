"""A process that does jobs for this one, where threads would wait for the GIL.

The two exchange pickles over the worker's standard input and output. It stops when its parent does.
"""

import pickle
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, cast

from kaname.errors import KanameError

_OTHER_END_GONE = (EOFError, BrokenPipeError, pickle.UnpicklingError)


class Worker:
    """Runs `module`, which calls `serve`, until it is closed or dropped. `role` is for messages."""

    def __init__(self, module: str, role: str) -> None:
        # With -P, no file in the user's folder can stand in for a module.
        command = [sys.executable, "-P", "-m", module]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._death = f"a {role} process died; the same command resumes"
        self.close = weakref.finalize(self, _end, self._process)

    def send(self, job: object) -> None:
        """Send a job only when the last has been answered, or each side may wait for the other."""
        try:
            _write(job, cast(IO[bytes], self._process.stdin))
        except _OTHER_END_GONE:
            raise KanameError(self._death) from None

    def receive(self) -> Any:
        """Wait for its next answer. If that is a KanameError, raise it here."""
        try:
            value = pickle.load(cast(IO[bytes], self._process.stdout))
        except _OTHER_END_GONE:
            raise KanameError(self._death) from None
        if isinstance(value, KanameError):
            raise value
        return value


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError):
        process.communicate()


def _write(value: object, stream: IO[bytes]) -> None:
    pickle.dump(value, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


def next_job() -> Any:
    """In a worker: wait for what the parent sends."""
    return pickle.load(sys.stdin.buffer)


def answer(value: object) -> None:
    """In a worker: give the parent something to receive."""
    _write(value, sys.stdout.buffer)


def serve(work: Callable[[], object]) -> None:
    """In a worker: `work` until the parent has gone. A KanameError is its last answer."""
    with suppress(*_OTHER_END_GONE, KeyboardInterrupt):
        try:
            work()
        except KanameError as error:
            answer(error)
    sys.stdout = None  # whatever is left unwritten has no reader
