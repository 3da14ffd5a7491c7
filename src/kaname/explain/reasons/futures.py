"""What follows some moves: who leads, whose each point is, and how play goes on.

The answers depend on no seed and no number of threads.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from kaname.arrays import Array
from kaname.engine import Engine
from kaname.explain.judging import Depth, assessor_for
from kaname.explain.outlook import Outcome
from kaname.games.go import Position
from kaname.games.go.grid import LOCAL
from kaname.lazy import cached_property
from kaname.reading.evaluator import CachedEvaluator
from kaname.reading.groups import Group, find_groups
from kaname.reading.life.group_reading import GroupReading
from kaname.reading.life.survey import read_groups
from kaname.reading.playout import play_out

_VISITS = 10
_LINE_LENGTH = 8
_SHORTEST_FIGHT = 5  # moves
_BESIDE = 2  # lines
ELSEWHERE = 5  # lines from a move
_SENTE_SHARE = 0.7  # of the policy
_GOTE_SHARE = 0.25
_READING_VISITS = 16  # for each attempt on a group


class Lookahead:
    """Makes the futures of `position`. The `engine` plays lines on, and a `judge` scores them.

    A strong judge is slow, so its `evaluator` may be given, with what that has cached.
    """

    def __init__(
        self,
        engine: Engine,
        position: Position,
        judge: Engine | None = None,
        evaluator: CachedEvaluator | None = None,
    ) -> None:
        self.position = position
        self.engine = engine
        self.has_judge = judge is not None
        self.player = CachedEvaluator(engine)
        self.judge = (evaluator or CachedEvaluator(judge)) if judge else self.player
        self._assessor = assessor_for(engine, judge, _VISITS, self.judge)
        self._reached: dict[tuple[int, ...], Position] = {(): position}
        self._searched: dict[tuple[int, ...], Future] = {}

    def known(self, moves: list[int], outcome: Outcome) -> "Future":
        """Of moves whose outcome has been found already."""
        position = self.reached(moves)
        expected = [] if position.is_over else list(outcome.line)
        mover = self.position.to_move
        return Future(
            self, moves, position, mover * outcome.lead, mover * outcome.ownership, expected
        )

    def searched(self, moves: list[int]) -> "Future":
        """By a short search, or by one evaluation of a strong judge."""
        key = tuple(moves)
        if key not in self._searched:
            (analysis,) = self._assessor.assess([self.reached(moves)], Depth.QUICK)
            self._searched[key] = self.known(moves, Outcome.after(analysis))
        return self._searched[key]

    def played_on(self, moves: list[int]) -> "Future":
        """Where the line stands at its full length, by the small network."""
        length = _LINE_LENGTH - len(moves)
        moves = moves + play_out(self.player, self.reached(moves), length)
        analysis = self.player.analysis(self.reached(moves))
        return self.known(moves, Outcome(analysis.lead, analysis.ownership.ravel(), ()))

    def fought_out(self, moves: list[int], expected: list[int], points: Sequence[int]) -> list[int]:
        """`moves`, the `expected` ones while they stay by `points`, then the likeliest there."""
        line = list(moves)
        points = [each for each in points if self.position.is_near(moves[-1:], each)]
        for following in expected[: _LINE_LENGTH - len(moves)]:
            if not self.position.is_near([*points, *line[-2:]], following, _BESIDE):
                break
            line.append(following)
        length = _SHORTEST_FIGHT - len(line)
        return line + play_out(self.player, self.reached(line), length, near=line[len(moves) - 1 :])

    def reached(self, moves: list[int]) -> Position:
        """The position after them."""
        key = tuple(moves)
        if key not in self._reached:
            self._reached[key] = self.reached(moves[:-1]).play(moves[-1], strict=False)
        return self._reached[key]


@dataclass(frozen=True, eq=False)
class Future:
    """The game after some `moves`, of which the first is the mover's. Figures are the mover's."""

    lookahead: Lookahead
    moves: list[int]
    position: Position
    lead: float
    ownership: Array  # [points]
    expected: list[int]  # the play that the search expects next

    @property
    def line(self) -> list[int]:
        """The moves that lead here, and those expected."""
        return self.moves + self.expected

    @property
    def reply(self) -> int:
        """The best next move."""
        return self.expected[0] if self.expected else self.position.pass_move

    @property
    def policy(self) -> Array:
        """[moves]: the small network's priors here, with -1 for an illegal move."""
        return self.lookahead.player.analysis(self.position).policy

    @property
    def blacks_ownership(self) -> Array:
        """[points]: as a network gives it, and as `kaname.reading` takes it."""
        return self.lookahead.position.to_move * self.ownership

    def ownership_of(self, stones: Sequence[int]) -> float:
        """From 1 if they should live, to -1. A stone that is yet to be played is the mover's."""
        start = self.lookahead.position
        color = start.stones.flat[stones[0]] or start.to_move
        return float(color * self.blacks_ownership[list(stones)].mean())

    def then(self, move: int) -> "Future | None":
        """One move later. None if that move is illegal."""
        if not self.position.accepts([move]):
            return None
        return self.lookahead.searched([*self.moves, move])

    @cached_property
    def groups(self) -> list[Group]:
        """Of the explained position, by how they fare here."""
        return find_groups(self.lookahead.position, self.blacks_ownership)

    @cached_property
    def ending(self) -> "Future":
        """Once the line has been played on to its full length."""
        return self.lookahead.played_on(self.line[:_LINE_LENGTH])

    def reading_of(self, stones: Sequence[int]) -> GroupReading | None:
        """Of their largest chain, as `kaname status` reads it but briefly, if any is left."""
        standing = [stone for stone in stones if self.position.stones.flat[stone]]
        if not standing:
            return None
        stone = max(standing, key=lambda each: len(self.position.chain_at(each)))
        engine = self.lookahead.engine
        return read_groups(engine, self.position, at=stone, visits=_READING_VISITS)[0]

    @property
    def local_share(self) -> float:
        """How much of the network's policy here goes to answers near the last move."""
        is_local = self.position.distances(self.moves[-1:]) <= LOCAL
        return float(self.policy.clip(min=0)[is_local].sum())

    @property
    def is_sente(self) -> bool:
        """Is the last move very likely to be answered?"""
        is_answered = self.position.is_near(self.moves[-1:], self.reply)
        return is_answered and self.local_share >= _SENTE_SHARE

    @property
    def is_gote(self) -> bool:
        """Is it very likely not to be?"""
        is_left = not self.position.is_near(self.moves[-1:], self.reply, ELSEWHERE)
        return is_left and self.local_share <= _GOTE_SHARE

    def local_line(self, points: Sequence[int] = (), moves: Sequence[int] = ()) -> list[int]:
        """How play goes on by `points`: from here, or from other `moves` that begin alike."""
        start = list(moves or self.moves)
        whole = self.ending.moves
        expected = whole[len(start) :] if whole[: len(start)] == start else []
        return self.lookahead.fought_out(start, expected, points)
