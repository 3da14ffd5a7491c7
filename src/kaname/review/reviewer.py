"""Three passes: a quick search everywhere, a deep one around suspect moves, then explanations."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from kaname.engine import Engine
from kaname.errors import KanameError, NetworkError
from kaname.explain.explanation import explain_outcomes
from kaname.explain.outlook import Outcome
from kaname.records import Record
from kaname.review.findings import LEAST_LOSS, MoveReview
from kaname.review.result import Review
from kaname.search.search import Search

DEFAULT_VISITS = 12
DEFAULT_MISTAKES = 6
_DEEP_FACTOR = 8
_SPARE_SUSPECTS = 2  # a player, in the first deep round

Progress = Callable[[Review, str, float], object]  # the review so far, its stage, the share done


@dataclass(frozen=True)
class _Stage:
    """A step of the work, and its stretch of the progress bar."""

    title: str
    start: float
    end: float


_QUICK = _Stage("Reading every move", 0.0, 0.35)
# A deep search can clear a suspect, which promotes another. Each round has less to do.
_DEEP_ROUNDS = (
    _Stage("Checking suspect moves", 0.35, 0.67),
    _Stage("Checking suspect moves", 0.67, 0.73),
    _Stage("Checking suspect moves", 0.73, 0.75),
)
_EXPLAINING = _Stage("Explaining mistakes", 0.75, 1.0)


def review_game(
    engine: Engine,
    record: Record,
    *,
    visits: int = DEFAULT_VISITS,
    mistakes: int = DEFAULT_MISTAKES,
    progress: Progress = lambda *_: None,
) -> Review:
    """Judge every move of a game, and explain up to `mistakes` of each player's.

    Each position gets `visits`, and those around a suspect move eight times as many. `progress`
    hears of the review so far, the stage under way and the share done, from any thread.
    """
    if visits < 1 or mistakes < 0:
        raise KanameError("a review needs at least one visit, and no fewer than zero mistakes")
    network = engine.network
    if "score" not in network.outputs:
        raise NetworkError(f"{network.name} predicts moves but not the score, so it cannot review")

    review = Review(record, network.name, list(record.positions()))
    reviewer = _Reviewer(engine, review, progress)
    reviewer.read_every_move(visits)
    if mistakes > 0:
        reviewer.check_suspects(mistakes, _DEEP_FACTOR * visits)
        reviewer.explain(mistakes)
    progress(review, "Done", 1.0)
    return review


@dataclass
class _Reviewer:
    """Fills in a review, with a method for each pass."""

    engine: Engine
    review: Review
    progress: Progress
    searched_deeply: set[int] = field(default_factory=set)  # positions

    def read_every_move(self, visits: int) -> None:
        self._search(list(range(len(self.review.positions))), visits, _QUICK)

    def check_suspects(self, mistakes: int, visits: int) -> None:
        wanted = mistakes + _SPARE_SUSPECTS
        for stage in _DEEP_ROUNDS:
            unchecked: set[int] = set()
            for suspect in _worst(self.review.moves, wanted):
                unchecked |= _positions_around(suspect) - self.searched_deeply
            self._search(sorted(unchecked), visits, stage)
            self.searched_deeply |= unchecked
            wanted = mistakes

    def explain(self, mistakes: int) -> None:
        review = self.review
        checked = [move for move in review.moves if _positions_around(move) <= self.searched_deeply]
        confirmed = _worst(checked, mistakes)
        for done, mistake in enumerate(confirmed):
            self._report(_EXPLAINING, done / len(confirmed))
            number = mistake.number
            _, played = review.record.moves[number - 1]
            before = review.analyses[number - 1]
            outcomes = [Outcome.before(before), Outcome.after(review.analyses[number])]
            review.explanations[number] = explain_outcomes(
                self.engine, review.positions[number - 1], before.best.index, played, outcomes
            )

    def _search(self, numbers: list[int], visits: int, stage: _Stage) -> None:
        """Search these positions afresh, and keep each analysis as soon as it is ready."""
        positions = self.review.positions
        number_of = {id(positions[number]): number for number in numbers}
        waiting = set(numbers)

        def keep(search: Search) -> None:
            number = number_of[id(search.game)]
            self.review.analyses[number] = search.analysis()
            waiting.discard(number)
            self._report(stage, 1 - len(waiting) / len(numbers))

        # A generator, so that only the trees in use take up memory.
        searches = (Search(positions[number], visits, self.engine.settings) for number in numbers)
        self.engine.run_all(positions[0].shape, searches, finished=keep)

    def _report(self, stage: _Stage, done: float) -> None:
        self.progress(self.review, stage.title, stage.start + done * (stage.end - stage.start))


def _positions_around(move: MoveReview) -> set[int]:
    return {move.number - 1, move.number}


def _worst(moves: Iterable[MoveReview], each: int) -> list[MoveReview]:
    """Up to `each` mistakes a player, the worst first, leaving out repeats of one already taken."""
    mistakes = [move for move in moves if move.loss >= LEAST_LOSS]
    chosen: list[MoveReview] = []
    for move in sorted(mistakes, key=lambda move: -move.loss):
        players_own = [other for other in chosen if other.color == move.color]
        is_repeat = any(move.repeats(other) for other in players_own)
        if len(players_own) < each and not is_repeat:
            chosen.append(move)
    return chosen
