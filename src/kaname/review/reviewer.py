"""Three passes: a quick search of every position, a deep one around the suspect moves, then explanations."""

from collections.abc import Callable, Iterable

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
_DEEP_ROUNDS = 3  # a deep search can clear a suspect, which promotes another
_SPARE_SUSPECTS = 2
_QUICK_SHARE, _DEEP_SHARE = 0.35, 0.4  # of the time, for the progress bar

Progress = Callable[
    [Review, str, float], object
]  # the review so far, the pass under way, and the share done


def _worst(moves: Iterable[MoveReview], each: int) -> list[MoveReview]:
    chosen: list[MoveReview] = []
    for move in sorted(
        (move for move in moves if move.loss >= LEAST_LOSS), key=lambda move: -move.loss
    ):
        own = [other for other in chosen if other.color == move.color]
        if len(own) < each and not any(map(move.repeats, own)):
            chosen.append(move)
    return chosen


def _search(
    engine: Engine,
    review: Review,
    numbers: list[int],
    visits: int,
    advance: Callable[[float], object],
) -> None:
    number_of, left = {id(review.positions[number]): number for number in numbers}, set(numbers)

    def finished(search: Search) -> None:
        number = number_of[id(search.game)]
        review.analyses[number] = search.analysis()
        left.discard(number)
        advance(1 - len(left) / len(numbers))

    searches = (Search(review.positions[number], visits, engine.settings) for number in numbers)
    engine.run_all(review.positions[0].shape, searches, finished=finished)


def review_game(
    engine: Engine,
    record: Record,
    *,
    visits: int = DEFAULT_VISITS,
    mistakes: int = DEFAULT_MISTAKES,
    progress: Progress = lambda *_: None,
) -> Review:
    """`visits` is for the quick pass; suspects get eight times as many. Explains up to `mistakes` a player."""
    if visits < 1 or mistakes < 0:
        raise KanameError("a review needs at least one visit, and no fewer than zero mistakes")
    if "score" not in engine.network.outputs:
        raise NetworkError(
            f"{engine.network.name} predicts moves but not the score, so it cannot review"
        )
    review = Review(record, engine.network.name, list(record.positions()))
    everything = list(range(len(review.positions)))
    _search(
        engine,
        review,
        everything,
        visits,
        lambda done: progress(review, "Reading every move", _QUICK_SHARE * done),
    )

    deep: set[int] = set()
    for round_ in range(_DEEP_ROUNDS if mistakes else 0):
        suspects = _worst(review.moves, mistakes + (0 if round_ else _SPARE_SUSPECTS))
        numbers = sorted({move.number - back for move in suspects for back in (0, 1)} - deep)
        deep.update(numbers)

        def advance(done: float, left: float = 0.2**round_) -> None:
            progress(
                review,
                "Checking suspect moves",
                _QUICK_SHARE + _DEEP_SHARE * (1 - left + 0.8 * left * done),
            )

        _search(engine, review, numbers, _DEEP_FACTOR * visits, advance)

    confirmed = _worst(
        (move for move in review.moves if {move.number - 1, move.number} <= deep), mistakes
    )
    for done, move in enumerate(confirmed):
        progress(
            review,
            "Explaining mistakes",
            1 - (1 - _QUICK_SHARE - _DEEP_SHARE) * (1 - done / len(confirmed)),
        )
        before, after = review.analyses[move.number - 1], review.analyses[move.number]
        outcomes = [Outcome.before(before), Outcome.after(after)]
        position, played = review.positions[move.number - 1], record.moves[move.number - 1][1]
        review.explanations[move.number] = explain_outcomes(
            engine, position, before.best.index, played, outcomes
        )
    progress(review, "Done", 1.0)
    return review
