"""A review's passes: every move judged, again where a verdict is in doubt, and then the lessons."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain.judging import BySearch, Choice, Depth, assessor_for, open_judge
from kaname.explain.result import ColorLetter
from kaname.files import PathLike
from kaname.lazy import cached_property
from kaname.people import Rank, rank_evidence
from kaname.people.rank import Scale
from kaname.reading.evaluator import CachedEvaluator
from kaname.records import Record
from kaname.review import story
from kaname.review.chances import has_chances
from kaname.review.explaining import Explainer
from kaname.review.finds import best_finds
from kaname.review.lessons import DEFAULT_MISTAKES, Syllabus, choose_syllabus
from kaname.review.moves import GRADES, LEAST_LOSS, MoveReview
from kaname.review.peers import Peers
from kaname.review.result import Review
from kaname.review.students import students_of
from kaname.review.trust import network_key
from kaname.review.turned import doubtful, turned_engine
from kaname.search.analysis import Analysis
from kaname.words import N_, gettext, listing
from kaname.words.kept import gettext_kept

DEFAULT_VISITS = 12
_MOST_DOUBTED_CHOICES = 4
_CLOSE_TO_A_MISTAKE = (2.0, 4.5)  # points of a fall, which a second evaluation may regrade
_SHOWN_DECIMALS = 1
_POSITIONS_A_THREAD = 16  # between reports of progress
_SUSPECTS_A_THREAD = 4

Progress = Callable[[Review, str, float], object]  # the review so far, its stage, the share done


@dataclass(frozen=True)
class _Stage:
    """A step of the work, and its stretch of the progress bar."""

    title: str
    start: float
    end: float


_CHECKING = N_("Checking suspect moves")
_QUICK = _Stage(N_("Reading every move"), 0.0, 0.2)
_RECHECK = _Stage(_CHECKING, 0.2, 0.27)
# A check can clear a suspect, which promotes another. Each round has less to do.
_CHECKS = (
    _Stage(_CHECKING, 0.27, 0.42),
    _Stage(_CHECKING, 0.42, 0.46),
    _Stage(_CHECKING, 0.46, 0.48),
)
_TURNED = _Stage(_CHECKING, 0.48, 0.55)
_PEERS = _Stage(N_("Choosing the lessons"), 0.55, 0.6)
_LINES = _Stage(N_("Reading ahead"), 0.6, 0.66)
_EXPLAINING = _Stage(N_("Explaining mistakes"), 0.66, 0.96)
_FINDS = _Stage(N_("Looking for good moves"), 0.96, 1.0)


def review_game(
    engine: Engine,
    record: Record,
    *,
    visits: int = DEFAULT_VISITS,
    mistakes: int = DEFAULT_MISTAKES,
    progress: Progress = lambda *_: None,
    judge: Engine | PathLike | None = None,
    player: str | None = None,
    rank: Rank | str | None = None,
) -> Review:
    """Judge a game's moves, and explain every mistake: up to `mistakes` of each player's in full.

    A `judge` is a stronger network, as an engine, a name or a file. It scores every position and
    has the last word on each mistake, while `engine` suggests moves and explains them. With none,
    each position gets a search of `visits`, and those around a suspect move eight times as many.

    `player` keeps to one side: "black", "white" or a name in the record, and speaks to that player.
    The lessons fit `rank`, such as "12k", or else the record's ranks, or else an estimate. With no
    `mistakes`, nothing is explained. `progress` hears of the review so far, the stage under way and
    the share done. The result is the same on any number of threads.
    """
    if visits < 1 or mistakes < 0:
        raise KanameError(
            gettext("a review needs at least one visit, and no fewer than zero mistakes")
        )
    colors = colors_of(record, player)
    given = Rank.parse(rank) if isinstance(rank, str) else rank
    passes = Passes(engine, open_judge(judge, engine), record, colors, visits, progress)
    passes.judge_moves(mistakes)
    syllabus = passes.choose_lessons(mistakes, given)
    passes.read_ahead(syllabus.numbers)
    passes.explain(syllabus)
    passes.find_good_moves()
    passes.evaluate_other_turns()
    progress(passes.review, gettext_kept("Done"), 1.0)
    return passes.review


def colors_of(record: Record, player: str | None) -> tuple[ColorLetter, ...]:
    """The side that `player` stands for, or both for None. Raises KanameError if it is neither."""
    if player is None:
        return ("B", "W")
    wanted = player.strip().casefold()
    names = record.players
    sides: dict[ColorLetter, tuple[str, str]] = {"B": ("black", "b"), "W": ("white", "w")}
    by_color = tuple(color for color, words in sides.items() if wanted in words)
    by_name = tuple(color for color in sides if wanted and wanted == names[color].casefold())
    if not (by_color or by_name):
        choices = [repr(name) for name in names.values() if name] + ["black", "white"]
        problem = gettext(
            "{game}: {player} did not play this game; choose from {choices}",
            game=record.name,
            player=repr(player[:40]),
            choices=listing(choices),
        )
        raise KanameError(problem)
    return by_color or by_name


class Passes:
    """Fills in a `review`, with a method for each pass. `review_game` has their order."""

    def __init__(
        self,
        engine: Engine,
        judge: Engine | None,
        record: Record,
        colors: tuple[ColorLetter, ...] = ("B", "W"),
        visits: int = DEFAULT_VISITS,
        progress: Progress = lambda *_: None,
    ) -> None:
        self.engine = engine
        self.judge = judge
        self.threads = engine.threads
        self.visits = visits
        self.progress = progress
        self.seen = CachedEvaluator(judge) if judge else None
        self.assessor = assessor_for(engine, judge, visits, self.seen)
        self.review = Review(
            record,
            engine.network.name,
            list(record.positions()),
            judge=judge.network.name if judge else None,
            network_keys=tuple(network_key(each.network) for each in (engine, judge) if each),
            colors=colors,
        )
        self.depths: dict[int, Depth] = {}  # by position
        self.decided: set[int] = set()  # the moves whose better move has been weighed
        self.mistakes: list[int] = []  # the moves to explain

    @cached_property
    def peers(self) -> Peers:
        """Made when first needed, so that the graph comes first."""
        return Peers(self.review, self.engine, self.assessor)

    @property
    def firm(self) -> list[MoveReview]:
        """The mistakes whose verdicts hold."""
        review = self.review
        return [review.move(number) for number in self.mistakes if number not in review.doubtful]

    def judge_moves(self, each: int) -> None:
        """Every loss and verdict, with `each` suspects a player checked. No rank has a say."""
        review = self.review
        self._assess(range(len(review.positions)), Depth.QUICK, _QUICK)
        if self.assessor.has_cheap_second_look:
            self._recheck_close_verdicts()
        self._check_suspects(each)
        review.spots = story.spots(review, self._own_moves())
        review.turning_point = story.turning_point(review.moves, review.record.start.shape.points)
        if each:
            self.mistakes = [move.number for move in self._own_moves() if self._is_confirmed(move)]
        if self.judge is None:
            self._check_turned()

    def choose_lessons(self, each: int, given: Rank | None) -> Syllabus:
        """Up to `each` mistakes a player, for the `given` rank or the players' own."""
        review = self.review
        self._report(_PEERS, 0)
        if has_chances(review.record.start):
            policies = self.peers.policies[:-1]
            review.evidence = rank_evidence(review.record, policies, threads=self.threads)
        review.students = students_of(review.record, review.colors, review.evidence, given)
        self._add_chances(self.firm)
        return choose_syllabus(review, self.firm, each)

    def read_ahead(self, lessons: list[int]) -> None:
        """A line after every better move, and a longer one for each lesson."""
        before_lessons = [number - 1 for number in lessons]
        every = range(len(self.review.record.moves))
        others = [number for number in every if number not in before_lessons]
        for numbers in self._in_parts(others, _POSITIONS_A_THREAD, _LINES):
            self._add_lines(numbers, Depth.QUICK)
        self._add_lines(before_lessons, Depth.FULL)

    def explain(self, syllabus: Syllabus) -> None:
        """The lessons first, and then every other move that loses 3 points."""
        review = self.review
        review.lesson_count = len(syllabus.lessons)
        in_full = syllabus.numbers
        rest = [review.move(number) for number in self.mistakes if number not in in_full]
        numbers = in_full + [move.number for move in rest if move.is_mistake]
        parts = self._in_parts(numbers, _SUSPECTS_A_THREAD, _EXPLAINING)
        explainer = Explainer(review, self.engine, self.judge, self.seen, self.peers)
        with explainer.spread() as pool:
            for part in parts:
                for each in explainer.explain_all(pool, part, in_full):
                    if each.taught:
                        review.taught[each.number] = each.taught
                    is_full = each.number in in_full
                    kept = review.explanations if is_full else review.other_explanations
                    kept[each.number] = each.explanation
        self._add_chances([review.move(number) for number in review.taught])

    def find_good_moves(self) -> None:
        """Each player's best finds, and how many players make them."""
        review = self.review
        self._report(_FINDS, 0)
        for color in review.colors:
            for find in best_finds(review, self.assessor, self.peers.policies, color):
                review.finds.append(find)
                if has_chances(review.record.start):
                    chances = self.peers.chances_of_find(find, self._scale_of(color))
                    review.chances[find.number] = chances

    def evaluate_other_turns(self) -> None:
        """Best play hides that a group is unsettled, as whoever is to move settles it."""
        if "ownership" not in self.engine.network.outputs:
            return
        turned = [position.with_turn(-position.to_move) for position in self.review.positions]
        analyses = CachedEvaluator(self.engine).analyses(turned, 1)
        for number, analysis in enumerate(analyses):
            self.review.other_turns[number] = analysis.ownership.ravel()

    def _recheck_close_verdicts(self) -> None:
        fall = self.review.fall
        low, high = _CLOSE_TO_A_MISTAKE
        close = [move for move in self._own_moves() if low <= fall(move.number) < high]
        around = {move.number - back for move in close for back in (0, 1)}
        self._assess(sorted(around), Depth.SECOND, _RECHECK)
        # The judge's own first choice may prove bad once it is played. Then there is a better one.
        own_choices = [move.number for move in self._large_falls() if move.move == move.best]
        self._decide(sorted(own_choices[:_MOST_DOUBTED_CHOICES]))

    def _check_suspects(self, each: int) -> None:
        """Decide the costliest few of each player's losses."""
        review = self.review
        for stage in _CHECKS:
            losing = [move for move in self._own_moves() if move.loss >= LEAST_LOSS]
            review.spots = story.spots(review, losing)
            suspects = sorted(set(choose_syllabus(review, losing, each).numbers) - self.decided)
            for numbers in self._in_parts(suspects, _SUSPECTS_A_THREAD, stage):
                self._decide(numbers)

    def _check_turned(self) -> None:
        """A mistake that fails is still explained, with a caution. A smaller loss is dropped."""
        review = self.review
        turned = BySearch(turned_engine(self.engine), self.visits)
        for numbers in self._in_parts(list(self.mistakes), _POSITIONS_A_THREAD, _TURNED):
            for number in doubtful(review, list(map(review.move, numbers)), turned):
                if review.move(number).is_mistake:
                    review.doubtful.append(number)
                else:
                    self.mistakes.remove(number)

    def _is_confirmed(self, move: MoveReview) -> bool:
        """A small loss is rough, unless it has been checked."""
        return move.is_mistake or (move.loss >= LEAST_LOSS and move.number in self.decided)

    def _add_chances(self, mistakes: Sequence[MoveReview]) -> None:
        if has_chances(self.review.record.start):
            for move in mistakes:
                chances = self.peers.chances(move, self._scale_of(move.color))
                self.review.chances[move.number] = chances

    def _scale_of(self, color: ColorLetter) -> Scale:
        student = self.review.students.get(color)
        return student.rank.scale if student else "kgs"

    def _own_moves(self) -> list[MoveReview]:
        return [move for move in self.review.moves if move.color in self.review.colors]

    def _large_falls(self) -> list[MoveReview]:
        """The moves after which the mover's lead falls far, the furthest first."""
        fall = self.review.fall
        large = [move for move in self._own_moves() if fall(move.number) >= GRADES["mistake"]]
        return sorted(large, key=lambda move: -fall(move.number))

    def _keep(self, numbers: list[int], analyses: list[Analysis]) -> None:
        """With leads as they are shown, so that a loss is exactly the fall in the graph."""
        for number, analysis in zip(numbers, analyses, strict=True):
            self.review.analyses[number] = replace(
                analysis, lead=round(analysis.lead, _SHOWN_DECIMALS)
            )

    def _assess(self, numbers: Iterable[int], depth: Depth, stage: _Stage) -> None:
        for part in self._in_parts(list(numbers), _POSITIONS_A_THREAD, stage):
            self._deepen(part, depth)

    def _deepen(self, numbers: list[int], depth: Depth) -> None:
        shallow = [number for number in numbers if self.depths.get(number, 0) < depth]
        analyses = self.assessor.assess([self.review.positions[each] for each in shallow], depth)
        self._keep(shallow, analyses)
        self.depths |= dict.fromkeys(shallow, depth)

    def _decide(self, numbers: list[int]) -> None:
        """Settle these moves: the better move before each, and the position after."""
        review = self.review
        before = [number - 1 for number in numbers]
        choices = [Choice(review.positions[each], review.record.moves[each][1]) for each in before]
        self._keep(before, self.assessor.decide(choices))
        self.depths |= dict.fromkeys(before, Depth.FULL)
        self._deepen(numbers, Depth.FULL)
        self.decided.update(numbers)

    def _add_lines(self, numbers: list[int], depth: Depth) -> None:
        positions = [self.review.positions[number] for number in numbers]
        analyses = [self.review.analyses[number] for number in numbers]
        lined = self.assessor.with_lines(positions, analyses, depth)
        self._keep(numbers, lined)

    def _in_parts(self, numbers: list[int], a_thread: int, stage: _Stage) -> Iterator[list[int]]:
        """Enough at a time to keep every thread busy, with a report before each part."""
        size = a_thread * self.threads
        for start in range(0, len(numbers), size):
            self._report(stage, start / len(numbers))
            yield numbers[start : start + size]

    def _report(self, stage: _Stage, done: float) -> None:
        share = stage.start + done * (stage.end - stage.start)
        self.progress(self.review, gettext_kept(stage.title), share)
