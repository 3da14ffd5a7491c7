"""One thread's part in a run: it plays rounds in the kernels, and does what they cannot."""

import time

import numpy as np

from kaname.arrays import Array
from kaname.games.leaves import Shape, new_leaves
from kaname.games.protocol import Evaluator, LinkedEvaluator
from kaname.jit.linking import link_like
from kaname.search.cache import EvaluationCache
from kaname.search.rounds import ROUND, SPAN, TURN, Batch, end_round, gather_more, play_rounds
from kaname.search.search import Search
from kaname.search.seat import SEAT, return_leaves, take_leaves
from kaname.search.tree import new_paths
from kaname.threads.calls import unchecked

_ROWS_PER_EVALUATION = 4  # room for leaves that turn out to be cached or finished
_PATHS_PER_ROW = 2  # room for the paths that collide
_UNLINKED = LinkedEvaluator(address=0, job=0, rounds=1, spend=lambda _: None)

_gather_more = unchecked(gather_more)
_end_round = unchecked(end_round)


class Worker:
    """The arrays for one evaluator and shape. Each run begins with `begin`."""

    def __init__(self, evaluator: Evaluator, shape: Shape) -> None:
        self.shape = shape
        self._evaluator = evaluator
        self._size = evaluator.batch(shape)
        rows = _ROWS_PER_EVALUATION * self._size
        self._paths = new_paths(_PATHS_PER_ROW * rows)
        self._leaves = new_leaves(shape, rows)
        self._spans = np.zeros(rows, SPAN)
        self._rounds = np.zeros(1, ROUND)
        self._round = self._rounds[0]
        seats = np.zeros(1, SEAT)
        self._round["take_leaves"] = link_like(take_leaves, seats, self._paths, 0, 0)
        self._round["return_leaves"] = link_like(
            return_leaves, seats, self._paths, self._leaves, 0, 0
        )
        self._play_rounds = unchecked(play_rounds)  # whose types depend on the evaluator

    def begin(
        self, cache: EvaluationCache, sleepers: Array, threads: int, leaves_at_once: int
    ) -> None:
        """The last run may have failed in the middle of a round."""
        self._cache = cache
        self._batch = Batch(
            self._rounds, self._spans, self._paths, self._leaves, cache.table, sleepers
        )
        for count in ("rows", "wanted", "spans", "fetched"):
            self._round[count] = 0
        self._round["size"] = self._size
        self._round["threads"] = threads
        self._round["leaves_at_once"] = leaves_at_once
        link = getattr(self._evaluator, "linked", None)
        self._linked: LinkedEvaluator = link(self.shape) if link else _UNLINKED

    def advance(self, searches: list[Search], rounds: int) -> tuple[bool, int]:
        """Play up to so many. Returns whether any search moved on, and the evaluations made."""
        state = self._round
        state["has_advanced"] = state["evaluations"] = 0
        for search in searches:
            search.make_room()
        turns = np.array([(search.seat_address, 0, 0) for search in searches], TURN)
        adjusts = any(search.adjusts for search in searches)
        describer = searches[0].describer
        if describer and all(search.describer for search in searches):
            state["workspace"] = describer.own_workspace
            self._play(turns, rounds, can_evaluate=not adjusts)
        else:
            self._gather(searches, turns)
        if state["spans"]:
            self._finish_round(searches, turns, adjusts=adjusts)
        return bool(state["has_advanced"]), int(state["evaluations"])

    def _play(self, turns: Array, rounds: int, *, can_evaluate: bool) -> None:
        linked = self._linked
        address = linked.address if can_evaluate else 0
        began = time.perf_counter()
        self._play_rounds(self._batch, turns, address, linked.job, min(rounds, linked.rounds))
        linked.spend(time.perf_counter() - began)

    def _gather(self, searches: list[Search], turns: Array) -> None:
        """For a game whose `describe` is in Python."""
        paths = self._paths
        while _gather_more(self._batch, turns):
            new_spans = self._spans[self._round["fetched"] : self._round["spans"]]
            for turn, start, stop in new_spans.tolist():
                searches[turn].game.describe(paths.moves, paths.lengths, self._leaves, start, stop)

    def _finish_round(self, searches: list[Search], turns: Array, *, adjusts: bool) -> None:
        state = self._round
        if state["wanted"]:
            self._evaluator.evaluate(self.shape, self._leaves, int(state["rows"]))
        for turn, start, stop in self._spans[: state["spans"] if adjusts else 0].tolist():
            search = searches[turn]
            if search.adjusts:  # the cache keeps the rows as they were
                self._cache.store(self._leaves, start, stop, is_exact=search.is_repeatable)
                search.adjust(self._paths, self._leaves, start, stop)
        _end_round(self._batch, turns)
