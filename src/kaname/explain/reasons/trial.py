"""A move set against another: how the two compare, and the test that every claim must pass."""

from collections.abc import Sequence

import numpy as np

from kaname.explain.outlook import Outcome, Outlook, compare
from kaname.explain.reasons.finding import Credit
from kaname.explain.reasons.futures import Future, Lookahead
from kaname.games.points import EMPTY
from kaname.lazy import cached_property
from kaname.reading.groups import Group, find_groups

LEAST_GAIN = 1.5  # points, for one move to count as better than another
_NOISE = 0.5  # points
_POINTS_GIVEN_UP = 3.0  # at most, by an opponent's move that is still worth showing
# In stones' ownership, which runs from -1 to 1.
_OVER_A_PASS = 0.2
_OVER_A_PASS_UNSEARCHED = 0.3
_OVER_A_PASS_BY_JUDGE = 0.15  # which errs less
_OVER_THE_OTHER = 0.1
_LEAST_GROUND = 2.0  # points
_LARGE_CHANGE = 3.0
_SYMMETRIES = 4
_BESIDE = 2  # lines
_PLACE = 6  # lines from a move, in which it wins ground


class Trial:
    """`move` against `other`, which may be a pass. A future is read when it is first asked for.

    Attributes:
        chosen, rejected: the futures after the move, and after the other.
        colors: [points], the position's stones.
    """

    def __init__(
        self, lookahead: Lookahead, move: int, other: int, outcomes: Sequence[Outcome]
    ) -> None:
        self.lookahead = lookahead
        self.position = lookahead.position
        self.move = move
        self.other = other
        self.mover = self.position.to_move
        self.colors = self.position.stones.ravel()
        self.outlook: Outlook = compare(self.position, *outcomes)
        self.chosen = lookahead.known([move], outcomes[0])
        self.rejected = lookahead.known([other], outcomes[1])
        self._outcomes = outcomes

    def turned(self) -> "Trial":
        """The other move, set against this one."""
        return Trial(self.lookahead, self.other, self.move, self._outcomes[::-1])

    def against_a_pass(self) -> "Trial":
        """The same move, set against doing nothing."""
        idle = self.idle
        passed = Outcome(self.mover * idle.lead, idle.blacks_ownership, tuple(idle.expected))
        outcomes = [self._outcomes[0], passed]
        return Trial(self.lookahead, self.move, self.position.pass_move, outcomes)

    # How the two moves compare.

    @property
    def gain(self) -> float:
        """The points by which the move is better than the other."""
        return self.outlook.points

    @property
    def is_better(self) -> bool:
        """By enough to say so?"""
        return self.gain >= LEAST_GAIN

    @property
    def is_no_worse(self) -> bool:
        """Is the move at least about as good?"""
        return self.gain > -_NOISE

    @property
    def has_other(self) -> bool:
        """Is the other move a stone, and no pass?"""
        return self.other != self.position.pass_move

    @property
    def is_same_fight(self) -> bool:
        """Are the two moves close together?"""
        return self.position.is_near([self.move], self.other)

    @property
    def last_move(self) -> int | None:
        """The opponent's, if it is a stone that is still there."""
        moves = [move for _, move in self.position.moves[-1:] if move != self.position.pass_move]
        return moves[0] if moves and self.colors[moves[0]] == -self.mover else None

    @cached_property
    def groups(self) -> list[Group]:
        """Stones that fare differently in either future are in different groups."""
        futures = (self.chosen, self.rejected)
        return find_groups(self.position, *(future.blacks_ownership for future in futures))

    def bears_out(self, credit: Credit) -> bool:
        """Does the move make that change, both over a pass and over the other line?

        If a pass does as well, the change is not this move's doing. If the other line does, for
        the stones and the ground around them, it is no reason to prefer either.
        """
        is_the_move = credit.move == self.move
        own, other = (self.chosen, self.rejected) if is_the_move else (self.rejected, self.chosen)

        def change_over(future: Future) -> float:
            change = own.ownership_of(credit.stones) - future.ownership_of(credit.stones)
            return change if credit.helps else -change

        wins_ground = is_the_move and self.points_around(credit.stones) >= _LEAST_GROUND
        least_over_other = -_OVER_THE_OTHER / 2 if wins_ground else _OVER_THE_OTHER
        if change_over(other) < least_over_other:
            return False
        if self.lookahead.has_judge:
            return change_over(self.idle) >= _OVER_A_PASS_BY_JUDGE
        return change_over(self.idle) >= _OVER_A_PASS and self._is_plain(credit)

    def _is_plain(self, credit: Credit) -> bool:
        """Does the network see it with no search? A short search's own line can mislead."""
        followers = [
            self.lookahead.reached([move]) for move in (credit.move, self.position.pass_move)
        ]
        played, passed = self.lookahead.player.analyses(followers, _SYMMETRIES)
        shift = (played.ownership - passed.ownership).ravel()[credit.stones].mean()
        help_ = float(self.colors[credit.stones[0]] * shift)
        change = help_ if credit.helps else -help_
        is_large = change * len(credit.stones) >= _LARGE_CHANGE
        return change >= (_OVER_A_PASS if is_large else _OVER_A_PASS_UNSEARCHED)

    def points_around(self, stones: Sequence[int]) -> float:
        """What the move gains over the other on these stones, and on the empty points by them."""
        is_around = self.position.zone_near(stones, _BESIDE) & (self.colors == EMPTY)
        zone = is_around | self.position.zone_of(stones)
        return float(self.outlook.shift[zone].clip(min=0).sum())

    def points_by(self, move: int) -> float:
        """What the move gains over the other, in the part of the board around one of the two."""
        rival = self.other if move == self.move else self.move
        away = self.position.distances([move])[:-1]
        is_nearer = away < self.position.distances([rival])[:-1]
        return float(self.outlook.shift[is_nearer & (away <= _PLACE)].sum())

    @property
    def comes_back(self) -> bool:
        """Does the mover get to play the move anyway, before the opponent has started there?"""
        line = self.rejected.ending.moves
        if self.move not in line[::2]:
            return False
        return not self.position.is_near(line[1 : line.index(self.move) : 2], self.move, _BESIDE)

    def comes_in_both(self, reply: int) -> bool:
        """Does the opponent play this after the move too?"""
        return reply in self.chosen.ending.moves[1::2]

    # Other futures.

    def punishment_at(self, points: Sequence[int]) -> list[int]:
        """From the other move to the opponent's first move beside `points`, or none.

        That is its best reply, or follows one exchange, or is a sound move that it has there.
        """
        line = self.rejected.ending.moves
        if self.move in line[::2]:
            line = line[: line.index(self.move)]
        if len(line) > 1 and self.position.is_near(points, line[1], _BESIDE):
            return line[:2]
        if not self.comes_back and self.position.is_near(points, self.move) and self.first_there:
            return self.first_there.moves
        later = line[:4]
        is_there = len(later) == 4 and all(
            self.position.is_near(points, each) for each in later[1:]
        )
        return later if is_there and not self.comes_in_both(later[-1]) else []

    def _is_sound(self, future: Future) -> bool:
        """Does it punish the other move nearly as well as best play does?"""
        return future.lead <= self.rejected.lead + max(_POINTS_GIVEN_UP, self.gain / 2)

    @cached_property
    def first_there(self) -> Future | None:
        """After the other move, the opponent's likeliest by the move. None if that is poor play."""
        is_beside = self.position.distances([self.move]) <= _BESIDE
        policy = self.lookahead.judge.analysis(self.rejected.position).policy
        reply = int(np.where(is_beside, policy, -1).argmax())
        future = self.rejected.then(reply) if is_beside[reply] else None
        return future if future and self._is_sound(future) else None

    @cached_property
    def swapped(self) -> Future | None:
        """After the move, the opponent takes the other move's point."""
        return self.chosen.then(self.other) if self.has_other else None

    @cached_property
    def idle(self) -> Future:
        """After a pass."""
        if not self.has_other:
            return self.rejected
        return self.lookahead.searched([self.position.pass_move])
