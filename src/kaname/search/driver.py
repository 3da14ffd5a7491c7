"""Runs searches on several threads, each of which gathers a batch of leaves, evaluates it and backs it up.

With many searches a batch takes one leaf from each. With one, the threads share its tree under virtual loss.
"""

import itertools
import threading
from collections.abc import Callable, Iterable

from kaname.games.leaves import Leaves, Shape, new_leaves
from kaname.games.protocol import Evaluator
from kaname.search.cache import EvaluationCache
from kaname.search.search import Search
from kaname.search.tree import Paths, new_paths
from kaname.threads import Crew

_ROWS_PER_EVALUATION = 4  # room for leaves that turn out to be cached or finished


class _Queue:
    """The searches under way, and those to come."""

    def __init__(
        self, searches: Iterable[Search], width: int, finished: Callable[[Search], object] | None
    ) -> None:
        self._coming, self._width, self._finished = iter(searches), width, finished
        self._active: list[Search] = []
        self._changed = threading.Condition()
        self._batches = 0

    def take(self) -> tuple[list[Search], int]:
        """The unfinished searches, the least busy first, and a mark to `await_change` from."""
        with self._changed:
            while True:
                self._active += itertools.islice(self._coming, self._width - len(self._active))
                done = [search for search in self._active if search.is_done and not search.pending]
                if not done:
                    return sorted(self._active, key=lambda search: search.pending), self._batches
                for search in done:
                    self._active.remove(search)
                    if self._finished:
                        self._finished(search)

    def announce_change(self) -> None:
        with self._changed:
            self._batches += 1
            self._changed.notify_all()

    def await_change(self, mark: int) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._batches != mark, timeout=0.05)


class Driver:
    def __init__(
        self, evaluator: Evaluator, threads: int | None = None, cache_mb: float = 64
    ) -> None:
        self.evaluator, self.crew, self.cache_mb = evaluator, Crew(threads), cache_mb
        self.evaluations = 0
        self._cache: EvaluationCache | None = None
        self._per_thread = threading.local()

    def clear_cache(self) -> None:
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

        Taking several leaves at once, up to a quarter of a search, costs it some strength and saves time in Python.
        """
        cache = self._cache
        if cache is None or cache.shape != shape:
            cache = self._cache = EvaluationCache(shape, self.cache_mb)
        usual_leaves = max(
            leaves_at_once // 3, 1
        )  # a search that is young or nearly done gives fewer than the most
        queue = _Queue(
            searches, -(-self.crew.size * self.evaluator.batch(shape) // usual_leaves), finished
        )
        self.crew.run(
            lambda failed: self._work(queue, cache, leaves_at_once, lambda: failed() or stop())
        )

    def _buffers(self, shape: Shape, rows: int) -> tuple[Paths, Leaves]:
        if getattr(self._per_thread, "shape", None) != shape:
            self._per_thread.buffers = new_paths(2 * rows), new_leaves(shape, rows)
            self._per_thread.shape = shape
        return self._per_thread.buffers

    def _work(
        self, queue: _Queue, cache: EvaluationCache, at_once: int, stop: Callable[[], bool]
    ) -> None:
        shape = cache.shape
        batch = self.evaluator.batch(shape)
        paths, leaves = self._buffers(shape, _ROWS_PER_EVALUATION * batch)
        while True:
            searches, mark = queue.take()
            if not searches or stop():
                return
            visits = sum(search.visits for search in searches)
            spans, wanted = self._gather(searches, batch, at_once, cache, paths, leaves)
            if wanted:
                self.evaluator.evaluate(shape, leaves, spans[-1][2])
                cache.store(leaves, spans[-1][2])
                self.evaluations += wanted
            for search, start, end in spans:
                search.add(paths, leaves, start, end)
            if spans or visits != sum(search.visits for search in searches):
                queue.announce_change()
            else:
                queue.await_change(mark)

    def _gather(
        self,
        searches: list[Search],
        batch: int,
        at_once: int,
        cache: EvaluationCache,
        paths: Paths,
        leaves: Leaves,
    ) -> tuple[list[tuple[Search, int, int]], int]:
        """Fill rows until `batch` of them need evaluating. Returns whose rows are whose, and that number."""
        spans: list[tuple[Search, int, int]] = []
        rows = wanted = 0
        share = max(-(-batch // len(searches)), at_once)
        while searches:
            productive = []
            for search in searches:
                if wanted == batch:
                    break
                allowance = (
                    max(
                        self.crew.size,
                        min(at_once, search.goal // 4),
                        int(search.visits / max(search.settings.visits_per_pending, 1)),
                    )
                    - search.pending
                )
                count = min(share, allowance, batch - wanted, len(leaves.facts) - rows)
                if count > 0 and search.game.shape != cache.shape:
                    raise ValueError("searches that run together must share a board size")
                if count > 0 and (found := search.select(paths, rows, count)):
                    search.game.describe(paths.moves, paths.lengths, leaves, rows, rows + found)
                    wanted += cache.fetch(leaves, rows, rows + found)
                    spans.append((search, rows, rows + found))
                    rows += found
                    productive += [search] * (found == count)
            searches = productive
        return spans, wanted
