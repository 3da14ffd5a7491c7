"""Reviews that run in the background, one after another, while pages watch them fill in."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from kaname.engine import Engine
from kaname.records import Record
from kaname.review import Review, review_game
from kaname.review.viewer_data import viewer_data

_KEPT = 12


class _Abandoned(Exception):
    pass


@dataclass
class _Job:
    review: Review
    stage: str = "Waiting"
    share: float = 0.0
    wanted: bool = True
    done: Future[Review] | None = None


class Reviews:
    def __init__(self, engine: Future[Engine], network: str, threads: int | None) -> None:
        self._engine, self._network, self._threads = engine, network, threads
        self._own_engine: Engine | None = None  # so that a review never keeps a move waiting
        self._jobs: dict[str, _Job] = {}
        self._lock, self._worker = threading.Lock(), ThreadPoolExecutor(1, "kaname-review")

    def state(self, text: str, record: Record) -> dict[str, Any]:
        """The review of `record` so far. The first call for its `text` starts it."""
        with self._lock:
            job = self._jobs.pop(text, None) or _Job(
                Review(record, self._network, list(record.positions()))
            )
            job.done = job.done or self._worker.submit(self._run, job)
            self._jobs[text] = job
            if len(self._jobs) > _KEPT:
                self._jobs.pop(next(iter(self._jobs))).wanted = False
        finished = job.done.done()
        review = job.done.result() if finished else job.review
        return viewer_data(review) | {
            "unfinished": not finished,
            "stage": job.stage,
            "share": job.share,
        }

    def _run(self, job: _Job) -> Review:
        def watch(review: Review, stage: str, share: float) -> None:
            if not job.wanted:
                raise _Abandoned
            job.review, job.stage, job.share = review, stage, share

        self._own_engine = self._own_engine or Engine(
            self._engine.result().network, threads=self._threads
        )
        return review_game(self._own_engine, job.review.record, progress=watch)
