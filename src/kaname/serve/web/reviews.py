"""Reviews that run in the background, one after another, while pages watch them fill in."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict

from kaname.engine import Engine
from kaname.net.loading import name_of, read_network
from kaname.records import Record
from kaname.review import Review, review_game
from kaname.review.viewer_data import ViewerData
from kaname.serve.web.actions import EngineMaker
from kaname.serve.web.judge import AppJudge, Seated

_REVIEWS_KEPT = 12


class ReviewSoFar(ViewerData, frozen=True):
    """What the viewer shows, and how far the review has got."""

    unfinished: bool
    stage: str  # the pass under way, in words
    share: float  # of the work, from 0 to 1


class _Abandoned(Exception):
    """Stops a review that no page has asked about for too long."""


@dataclass
class _Progress:
    """How far a review has got. The worker writes it, and requests read it."""

    review: Review
    stage: str = "Waiting"
    share: float = 0.0
    is_wanted: bool = True

    def update(self, review: Review, stage: str, share: float) -> None:
        if not self.is_wanted:
            raise _Abandoned
        self.review = review
        self.stage = stage
        self.share = share


@dataclass(frozen=True)
class _Job:
    progress: _Progress
    result: Future[Review]


class Reviews:
    """The reviews that were last asked about. They start afresh when the judge changes."""

    def __init__(
        self, engine: Future[Engine], network: str, new_engine: EngineMaker, judge: AppJudge
    ) -> None:
        self._engine = engine
        self._network = network
        self._new_engine = new_engine
        self._judge = judge
        self._seated = judge.seated  # for the jobs that are kept
        self._own_engine: Engine | None = None  # so that a review never keeps a move waiting
        self._jobs: dict[str, _Job] = {}  # by the record's text, the longest unasked first
        self._jobs_lock = threading.Lock()
        self._worker = ThreadPoolExecutor(1, "kaname-review")

    def state(self, text: str, record: Record) -> ReviewSoFar:
        """The review of `record` so far. The first call for its `text` starts it."""
        job = self._job_for(text, record)
        progress = job.progress
        is_finished = job.result.done()
        review = job.result.result() if is_finished else progress.review
        return ReviewSoFar(
            **asdict(ViewerData.of(review)),
            unfinished=not is_finished,
            stage=progress.stage,
            share=progress.share,
        )

    def finished(self, text: str, record: Record) -> Review:
        """The whole review of `record`. This waits for it if it is still under way."""
        return self._job_for(text, record).result.result()

    def _job_for(self, text: str, record: Record) -> _Job:
        with self._jobs_lock:
            if self._seated is not self._judge.seated:
                self._seated = self._judge.seated
                self._abandon_all()
            job = self._jobs.pop(text, None) or self._start(record)
            self._jobs[text] = job
            if len(self._jobs) > _REVIEWS_KEPT:
                oldest = self._jobs.pop(next(iter(self._jobs)))
                oldest.progress.is_wanted = False
        return job

    def _abandon_all(self) -> None:
        for job in self._jobs.values():
            job.progress.is_wanted = False
        self._jobs.clear()

    def _start(self, record: Record) -> _Job:
        progress = _Progress(Review(record, self._network, list(record.positions())))
        return _Job(progress, self._worker.submit(self._run, record, progress, self._seated))

    def _run(self, record: Record, progress: _Progress, seating: Future[Seated]) -> Review:
        seated = seating.result()
        engine = self._engine_for(seated.lineup.small)
        return review_game(engine, record, judge=seated.for_reviews, progress=progress.update)

    def _engine_for(self, small: Path) -> Engine:
        if self._own_engine is None:
            is_read_already = name_of(small) == self._network
            network = self._engine.result().network if is_read_already else read_network(small)
            self._own_engine = self._new_engine(network)
        return self._own_engine
