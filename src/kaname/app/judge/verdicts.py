"""What one move loses, for a player who is waiting to hear."""

from dataclasses import dataclass

from kaname.engine import Engine
from kaname.explain.judging import ByJudge, Choice, Depth
from kaname.explain.outlook import Outcome, search_outcomes
from kaname.games.go import Position
from kaname.reading import komi
from kaname.reading.evaluator import CachedEvaluator
from kaname.review.reviewer import DEFAULT_VISITS
from kaname.search.analysis import Analysis

_SEARCH_VISITS = 64
_CLEARLY_GOOD_POINTS = 1.0  # a move that seems to lose less gets no closer look


@dataclass(frozen=True)
class Weighed:
    """A move, and how the game stands before and after it."""

    move: int
    before: Analysis
    after: Outcome
    seen: CachedEvaluator | None = None  # the judge's evaluations, if it was asked

    @property
    def loss(self) -> float:
        """In points, against the best move."""
        if self.move == self.before.best.index:
            return 0.0
        return max(self.before.to_move * (self.before.lead - self.after.lead), 0.0)


def weigh_by_search(engine: Engine, position: Position, move: int) -> Weighed:
    """With a short search before the move, and one after."""
    before = komi.analyze(engine, position, _SEARCH_VISITS)
    (after,) = search_outcomes(engine, position, [move], _SEARCH_VISITS)
    return Weighed(move, before, after)


def weigh_by_judge(engine: Engine, judge: Engine, position: Position, move: int) -> Weighed:
    """A quick evaluation settles most moves. The rest get what a review gives a mistake."""
    seen = CachedEvaluator(judge)
    assessor = ByJudge(engine, DEFAULT_VISITS, judge, seen)
    follower = position.play(move)
    before, after = assessor.assess([position, follower], Depth.SECOND)
    quickly_weighed = Weighed(move, before, Outcome.after(after), seen)
    if quickly_weighed.loss < _CLEARLY_GOOD_POINTS:
        return quickly_weighed
    (before,) = assessor.decide([Choice(position, move)])
    (after,) = assessor.assess([follower], Depth.FULL)
    return Weighed(move, before, Outcome.after(after), seen)
