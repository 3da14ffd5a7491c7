"""A process that does jobs for this one, where threads would wait for the GIL.

A pool from `concurrent.futures` would not do: a worker keeps state between jobs, gives several
answers to one, and must end when its parent is killed.
"""

import multiprocessing
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from kaname.errors import KanameError
from kaname.words import gettext

SPAWN = multiprocessing.get_context("spawn")  # a fork would copy other threads' locks
_OTHER_END_GONE = (EOFError, OSError)
_environment_lock = threading.Lock()


class Worker:
    """Calls `work` with its end of a pipe, in another process, until this is closed or dropped."""

    def __init__(self, work: Callable[[Connection], object]) -> None:
        self._pipe, its_end = SPAWN.Pipe()
        process = SPAWN.Process(target=_serve, args=(work, its_end), daemon=True)
        with its_end, safe_import_path():
            process.start()
        self.close = weakref.finalize(self, _end, process)

    def send(self, job: object) -> None:
        """Send a job only when the last has been answered, or each side may wait for the other."""
        with _death_in_one_line():
            self._pipe.send(job)

    def receive(self) -> Any:
        """Wait for its next answer. If that is a KanameError, raise it here."""
        with _death_in_one_line():
            answer = self._pipe.recv()
        if isinstance(answer, KanameError):
            raise answer
        return answer


def _serve(work: Callable[[Connection], object], pipe: Connection) -> None:
    """In a worker: `work` until the parent has gone. A KanameError is its last answer."""
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        try:
            work(pipe)
        except KanameError as error:
            pipe.send(error)


def _end(process: BaseProcess) -> None:
    process.kill()
    process.join()


@contextmanager
def _death_in_one_line() -> Iterator[None]:
    try:
        yield
    except _OTHER_END_GONE:
        raise KanameError(gettext("a worker process died; the same command resumes")) from None


@contextmanager
def safe_import_path() -> Iterator[None]:
    """In a process started meanwhile, no file in the user's folder stands in for a module."""
    with _environment_lock:
        before = os.environ.get("PYTHONSAFEPATH", "")  # an empty one counts as unset
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            yield
        finally:
            os.environ["PYTHONSAFEPATH"] = before
