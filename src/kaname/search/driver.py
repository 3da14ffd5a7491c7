"""Runs searches on several threads. Each gathers a batch of leaves, evaluates it and backs it up.

With many searches a batch takes one leaf from each. With one, the threads share its tree under
virtual loss.
"""

import itertools
import math
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kaname.games.leaves import Leaves, Shape, new_leaves
from kaname.games.protocol import Evaluator
from kaname.search.cache import DEFAULT_MEGABYTES, EvaluationCache
from kaname.search.search import Search
from kaname.search.tree import Paths, new_paths
from kaname.threads import Crew

_ROWS_PER_EVALUATION = 4  # room for leaves that turn out to be cached or finished
_PATHS_PER_ROW = 2  # room for the paths that collide
_LEAST_ROUNDS = 4  # however many leaves are taken at once, a search gets this many turns
_MOST_OVER_USUAL = 3  # a search that is young or nearly done gives fewer leaves than it may
_POLL_SECONDS = 0.05  # how often a thread with nothing to do asks whether to stop

_Span = tuple[Search, int, int]  # a search, and the start and stop of its rows in a batch


class _Queue:
    """The searches under way, of which there are at most `width`, and those to come."""

    def __init__(
        self, searches: Iterable[Search], width: int, finished: Callable[[Search], object] | None
    ) -> None:
        self._coming = iter(searches)
        self._width = width
        self._finished = finished
        self._active: list[Search] = []
        self._changed = threading.Condition()
        self._changes = 0

    def take(self) -> tuple[list[Search], int]:
        """The unfinished searches, the least busy first, and a mark to `await_change` from."""
        with self._changed:
            while True:
                self._active += itertools.islice(self._coming, self._width - len(self._active))
                done = [search for search in self._active if search.is_done and not search.pending]
                if not done:
                    return sorted(self._active, key=lambda search: search.pending), self._changes
                for search in done:
                    self._active.remove(search)
                    if self._finished:
                        self._finished(search)

    def announce_change(self) -> None:
        """Wake the threads that found no leaf to take."""
        with self._changed:
            self._changes += 1
            self._changed.notify_all()

    def await_change(self, mark: int) -> None:
        """Wait a short while for a change since `take` gave `mark`."""
        with self._changed:
            self._changed.wait_for(lambda: self._changes != mark, timeout=_POLL_SECONDS)


@dataclass(kw_only=True)
class _Batch:
    """One thread's rows, and the limits under which it fills them."""

    paths: Paths
    leaves: Leaves
    cache: EvaluationCache
    size: int  # how many rows should need evaluating
    threads: int
    leaves_at_once: int

    def gather(self, searches: list[Search]) -> tuple[list[_Span], int]:
        """Take leaves from the searches in turn, until enough need evaluating or none gives more.

        Returns whose rows are whose, and how many need evaluating.
        """
        spans: list[_Span] = []
        rows = wanted = 0
        share = max(math.ceil(self.size / len(searches)), self.leaves_at_once)
        capacity = len(self.leaves.facts)
        while searches:
            may_give_more = []
            for search in searches:
                if wanted == self.size:
                    break
                for_its_goal = min(self.leaves_at_once, search.goal // _LEAST_ROUNDS)
                for_its_size = int(search.visits / max(search.settings.visits_per_pending, 1))
                most_pending = max(self.threads, for_its_goal, for_its_size)
                room = min(self.size - wanted, capacity - rows)
                count = min(share, most_pending - search.pending, room)
                if count <= 0:
                    continue
                if search.game.shape != self.cache.shape:
                    raise ValueError("searches that run together must share a board size")
                found = search.select(self.paths, rows, count)
                if not found:
                    continue
                stop = rows + found
                search.game.describe(self.paths.moves, self.paths.lengths, self.leaves, rows, stop)
                wanted += self.cache.fetch(self.leaves, rows, stop)
                spans.append((search, rows, stop))
                rows = stop
                if found == count:
                    may_give_more.append(search)
            searches = may_give_more
        return spans, wanted


class Driver:
    """An evaluator, its cache and the threads that feed it. `evaluations` counts its work."""

    def __init__(
        self, evaluator: Evaluator, threads: int | None = None, cache_mb: float = DEFAULT_MEGABYTES
    ) -> None:
        self.evaluator = evaluator
        self.crew = Crew(threads)
        self.cache_mb = cache_mb
        self.evaluations = 0
        self._cache: EvaluationCache | None = None
        self._per_thread = threading.local()

    def clear_cache(self) -> None:
        """Forget all evaluations. The next run makes a cache of `cache_mb` megabytes."""
        self._cache = None

    def run(
        self,
        shape: Shape,
        searches: Iterable[Search],
        *,
        stop: Callable[[], bool] = lambda: False,
        finished: Callable[[Search], object] | None = None,
        leaves_at_once: int = 1,
    ) -> None:
        """Run each search to its goal, or until `stop()`. Both callbacks may come from any thread.

        Taking several leaves at once, up to a quarter of a search, costs it some strength and saves
        time in Python.
        """
        if self._cache is None or self._cache.shape != shape:
            self._cache = EvaluationCache(shape, self.cache_mb)
        cache = self._cache
        leaves_in_flight = self.crew.size * self.evaluator.batch(shape)
        leaves_per_search = max(leaves_at_once // _MOST_OVER_USUAL, 1)
        queue = _Queue(searches, math.ceil(leaves_in_flight / leaves_per_search), finished)

        def work(has_failed: Callable[[], bool]) -> None:
            batch = self._batch_for_this_thread(cache, leaves_at_once)
            self._work(queue, batch, lambda: has_failed() or stop())

        self.crew.run(work)

    def _batch_for_this_thread(self, cache: EvaluationCache, leaves_at_once: int) -> _Batch:
        """Its arrays are kept from run to run, while the shape stays the same."""
        size = self.evaluator.batch(cache.shape)
        kept = self._per_thread
        if getattr(kept, "shape", None) != cache.shape:
            rows = _ROWS_PER_EVALUATION * size
            kept.paths = new_paths(_PATHS_PER_ROW * rows)
            kept.leaves = new_leaves(cache.shape, rows)
            kept.shape = cache.shape
        return _Batch(
            paths=kept.paths,
            leaves=kept.leaves,
            cache=cache,
            size=size,
            threads=self.crew.size,
            leaves_at_once=leaves_at_once,
        )

    def _work(self, queue: _Queue, batch: _Batch, stop: Callable[[], bool]) -> None:
        """One thread's loop: gather, evaluate, back up."""
        while True:
            searches, mark = queue.take()
            if not searches or stop():
                return
            visits_before = sum(search.visits for search in searches)
            spans, wanted = batch.gather(searches)
            if wanted:
                _, _, rows = spans[-1]
                self.evaluator.evaluate(batch.cache.shape, batch.leaves, rows)
                batch.cache.store(batch.leaves, rows)
                self.evaluations += wanted
            for search, start, end in spans:
                search.add(batch.paths, batch.leaves, start, end)
            # Visits to positions that the tree knows already need no rows.
            if spans or visits_before != sum(search.visits for search in searches):
                queue.announce_change()
            else:
                queue.await_change(mark)
