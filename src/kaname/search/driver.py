"""Runs searches on several threads, each of which plays `rounds` until the scheduler runs dry."""

import itertools
import math
import threading
from collections.abc import Callable, Iterable

from kaname.games.leaves import Shape
from kaname.games.protocol import Evaluator
from kaname.search.cache import DEFAULT_MEGABYTES, EvaluationCache
from kaname.search.scheduler import Scheduler, is_finished
from kaname.search.search import UNLIMITED, Search
from kaname.search.worker import Worker
from kaname.threads import ThreadPool

_MOST_OVER_USUAL = 3  # a search that is young or nearly done gives fewer leaves than it may
_CALLS_A_ROUND = 8  # so that a search overruns its `stop` by a small part of its time


class Driver:
    """An evaluator, its cache and the threads that feed it. `evaluations` counts its work."""

    def __init__(
        self, evaluator: Evaluator, threads: int | None = None, cache_mb: float = DEFAULT_MEGABYTES
    ) -> None:
        self.evaluator = evaluator
        self.pool = ThreadPool(threads)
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
        stop: Callable[[], bool] | None = None,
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
        leaves_per_search = max(leaves_at_once // _MOST_OVER_USUAL, 1)
        width = math.ceil(self.evaluator.batch(shape) / leaves_per_search)

        def admit(search: Search) -> Search:
            if search.game.shape != shape:
                raise ValueError("searches that run together must share a board size")
            return search

        # Unlike a generator, a map can run dry and fill again, as `searches` may.
        scheduler = Scheduler(map(admit, searches), width, finished)

        def work(has_failed: Callable[[], bool]) -> None:
            def is_over() -> bool:
                return has_failed() or (stop is not None and stop())

            worker = self._worker_for_this_thread(shape)
            worker.begin(cache, scheduler.sleepers, self.pool.size, leaves_at_once)
            self._work(scheduler, worker, is_over, can_stop=stop is not None)

        self.pool.run(work)

    def _worker_for_this_thread(self, shape: Shape) -> Worker:
        """Its arrays are kept from run to run, while the shape stays the same."""
        worker = getattr(self._per_thread, "worker", None)
        if worker is None or worker.shape != shape:
            worker = self._per_thread.worker = Worker(self.evaluator, shape)
        return worker

    def _work(
        self, scheduler: Scheduler, worker: Worker, stop: Callable[[], bool], *, can_stop: bool
    ) -> None:
        """One thread's loop. Unless it `can_stop`, only a failure makes `stop` true."""
        own: list[Search] = []
        searches: list[Search] = []
        has_advanced = False
        for calls in itertools.count():
            searches = scheduler.take(own, searches, has_advanced)
            changes = scheduler.changes
            if not searches or stop():
                return
            rounds = 1 + calls // _CALLS_A_ROUND if can_stop else UNLIMITED
            has_advanced, evaluations = worker.advance(searches, rounds)
            self.evaluations += evaluations
            if not has_advanced and not any(map(is_finished, searches)):
                scheduler.await_change(changes)
