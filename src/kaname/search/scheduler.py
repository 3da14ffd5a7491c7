"""Which thread works on which searches.

While there are enough, each thread has its own, so that its work does not grow with the number of
threads. One that runs short helps with everyone's.
"""

import itertools
import operator
import threading
from collections.abc import Callable, Iterable

import numpy as np

from kaname.search.search import Search

_POLL_SECONDS = 0.05  # how often a thread with nothing to do asks whether to stop
_PENDING = operator.attrgetter("pending")


def is_finished(search: Search) -> bool:
    """Is it done, with no leaf still out?"""
    return search.is_done and not search.pending


class Scheduler:
    """The searches under way, of which there are at most `width` a thread, and those to come."""

    def __init__(
        self, searches: Iterable[Search], width: int, finished: Callable[[Search], object] | None
    ) -> None:
        self._coming = iter(searches)
        self._width = width
        self._finished = finished
        self._owners: dict[Search, list[Search]] = {}  # the list that each search under way is in
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)
        self.sleepers = np.zeros(1, np.int64)  # which kernels read, and then hand back sooner
        self.changes = 0

    def take(self, own: list[Search], last: list[Search], has_advanced: bool) -> list[Search]:
        """The searches that a thread should take leaves from next. Empty once all are finished.

        `own` is the thread's list, which starts empty and is kept up to date here. `last` is what
        it was given last time, and `has_advanced` says whether that led to any visit.
        """
        with self._lock:
            if has_advanced:
                self.changes += 1
                if self.sleepers[0]:
                    self._changed.notify_all()
            self._retire(last)
            while len(own) < self._width:
                newcomers = list(itertools.islice(self._coming, self._width - len(own)))
                if not newcomers:
                    return sorted(self._owners, key=_PENDING)
                own += newcomers
                self._owners |= dict.fromkeys(newcomers, own)
                self._retire(newcomers)
            return own.copy()

    def await_change(self, changes: int) -> None:
        """Wait a short while, unless `changes` is out of date already."""
        with self._lock:
            if changes == self.changes:
                self.sleepers += 1
                self._changed.wait(_POLL_SECONDS)
                self.sleepers -= 1

    def _retire(self, searches: list[Search]) -> None:
        for search in searches:
            if is_finished(search) and search in self._owners:
                self._owners.pop(search).remove(search)
                if self._finished:
                    self._finished(search)
