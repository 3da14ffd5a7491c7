"""Stones that fare differently after the two moves, and whose doing that is."""

from dataclasses import dataclass

import numpy as np

from kaname.explain.reasons.finding import Credit
from kaname.explain.reasons.futures import ELSEWHERE, Future
from kaname.explain.reasons.trial import Trial
from kaname.games.go import Position
from kaname.games.points import EMPTY
from kaname.lazy import cached_property
from kaname.reading.eyes import Eyes, is_shut_in, read_eyes
from kaname.reading.groups import FEW_STONES, Group
from kaname.reading.life.group_reading import GroupReading
from kaname.reading.named_shapes import NamedShape
from kaname.reading.ownership import BEYOND_DOUBT, LEANING, LIKELY, SURE, status_of

_SHARE_OF_MOST = 0.5  # of a group's largest swing, for a chain to be at stake too
_SHARE_OF_WHOLE = 0.65
_BESIDE = 2  # lines
_LEAST_STAKE = 1.5  # points
_IN_DANGER = 0.0  # an ownership
_CLEAR_SWING = 0.5
_TURNING = 0.35
_SLIGHT = 0.05
_NOTICEABLE = 0.1
_SAFE = 0.6
_SMALL_GROUP = 8  # stones
_SHELTERED = 0.2
_LITTLE_ROOM = 5  # points


@dataclass
class Stake:
    """Stones of one group, which are more the mover's after the move than after the other."""

    trial: Trial
    chains: list[list[int]]

    @cached_property
    def stones(self) -> list[int]:
        """From the one nearest to the move."""
        return self.trial.position.nearest_first(self.chains, self.trial.move)

    @property
    def is_ours(self) -> bool:
        """Are they the mover's?"""
        return bool(self.trial.colors[self.stones[0]] == self.trial.mover)

    @property
    def is_group(self) -> bool:
        """Or a few stones?"""
        return len(self.stones) > FEW_STONES

    @property
    def is_left_on_the_board(self) -> bool:
        """All of them, after the move?"""
        return bool(self.trial.chosen.position.stones.ravel()[self.stones].all())

    @property
    def is_neglected(self) -> bool:
        """Is the other move somewhere else?"""
        trial = self.trial
        return not trial.position.is_near([trial.move], trial.other, ELSEWHERE - 1)

    @property
    def is_attempted(self) -> bool:
        """Has the other move the same purpose: is it beside the stones, and of some use?"""
        trial = self.trial
        gained = (trial.rejected.ownership - trial.idle.ownership)[self.stones].mean()
        is_beside = trial.position.is_near(self.stones, trial.other, _BESIDE)
        is_in_reach = trial.position.is_near([trial.move], trial.other, ELSEWHERE + 1)
        return is_beside and is_in_reach and gained > _SLIGHT

    def is_fighting(self, other: "Stake") -> bool:
        """Are the two of opposite colours, in contact, and each in doubt where it suffers?"""
        are_touching = not self.trial.position.around(self.stones).isdisjoint(other.stones)
        are_in_doubt = all(
            each.swing >= _CLEAR_SWING and each.low < LIKELY for each in (self, other)
        )
        return self.is_ours != other.is_ours and are_touching and are_in_doubt

    @property
    def bad(self) -> Future:
        """The future in which they suffer."""
        return self.trial.rejected if self.is_ours else self.trial.chosen

    @property
    def good(self) -> Future:
        """The one in which they do well."""
        return self.trial.chosen if self.is_ours else self.trial.rejected

    @property
    def low(self) -> float:
        """Their ownership where they suffer."""
        return self.bad.ownership_of(self.stones)

    @property
    def high(self) -> float:
        """And where they do well."""
        return self.good.ownership_of(self.stones)

    @property
    def is_safe(self) -> bool:
        """Even where they suffer?"""
        return self.low >= _SAFE

    @property
    def swing(self) -> float:
        """From 0 to 2."""
        return self.high - self.low

    @property
    def over_a_pass(self) -> float:
        """How much more they are the mover's after the move."""
        trial = self.trial
        return float((trial.chosen.ownership - trial.idle.ownership)[self.stones].mean())

    @cached_property
    def points(self) -> float:
        """What changes hands on them and around them."""
        return self.trial.points_around(self.stones)

    @cached_property
    def group(self) -> list[int]:
        """All the stones that they are linked with, where they do well."""
        return next(group.stones for group in self.good.groups if self.stones[0] in group.stones)

    def eyes_in(self, position: Position) -> Eyes | None:
        """Those of their whole group, if they are most of it."""
        if 2 * len(self.stones) < len(self.group) or len(self.group) <= FEW_STONES:
            return None
        return read_eyes(position, self.group, self.bad.blacks_ownership)

    @cached_property
    def lacks_eyes(self) -> bool:
        """Are they a group whose eyes can be counted, and are fewer than two?"""
        eyes = self.eyes_in(self.trial.position)
        return eyes is not None and eyes.count < 2

    @cached_property
    def is_cramped(self) -> bool:
        """Are they most of a group that is weak, and holds few empty points where it suffers?"""
        position = self.trial.position
        if self.is_safe or not self.is_group or 2 * len(self.stones) < len(self.group):
            return False
        owner = 1 if self.is_ours else -1
        is_open = position.zone_near(self.group, 1) & (self.trial.colors == EMPTY)
        is_held = owner * self.bad.ownership > max(self.low - _SHELTERED, _SHELTERED)
        return bool(np.count_nonzero(is_open & is_held) <= _LITTLE_ROOM)

    @property
    def is_freed_from_ladder(self) -> bool:
        """By the move, from afar?"""
        trial = self.trial
        freed = set(trial.position.laddered()) - set(trial.chosen.position.laddered())
        return self.stones[0] in freed and not trial.position.is_near(self.stones, trial.move)

    @cached_property
    def credit(self) -> Credit | None:
        """The move's, if it has earned any. From afar it can only break a ladder."""
        trial = self.trial
        credit = Credit(trial.move, self.stones, helps=self.is_ours)
        is_in_reach = (
            trial.position.is_near(self.stones, trial.move)
            or (self.is_group and trial.position.is_near(self.group, trial.move, _BESIDE))
            or self.is_freed_from_ladder
        )
        return credit if is_in_reach and trial.bears_out(credit) else None

    @cached_property
    def blame(self) -> Credit | None:
        """The other move's, if for these stones it is worse than a pass."""
        trial = self.trial
        blame = Credit(trial.other, self.stones, helps=not self.is_ours)
        is_in_reach = trial.position.is_near(
            self.stones, trial.other, _BESIDE if self.is_group else 1
        )
        return blame if is_in_reach and trial.bears_out(blame) else None

    @cached_property
    def punishment(self) -> list[int]:
        """From the other move to the opponent's first move against these stones, or for them."""
        expected = self.trial.punishment_at(self.stones)
        return expected or ([self.trial.other, self._kill[0]] if self._kill else [])

    @property
    def gets_away(self) -> bool:
        """Are they still there and not lost, at the end of the very line in which they suffer?"""
        ending = self.bad.ending
        is_standing = ending.position.stones.ravel()[self.stones].all()
        is_in_atari = self.bad.position.liberties()[self.stones].min() == 1
        return bool(is_standing and not is_in_atari and ending.ownership_of(self.stones) > -LEANING)

    @cached_property
    def is_in_danger(self) -> bool:
        """Where they suffer. Never of stones that a reading of their life finds alive."""
        if self.low >= _IN_DANGER or self.swing < _CLEAR_SWING:
            return False
        if not self.is_group and self.gets_away:
            return False
        return self._reading is None or self._reading.status in ("unsettled", "dead")

    @cached_property
    def can_die(self) -> bool:
        """Do they die where they suffer: by a clear reading, or by the search and a reading?"""
        if self._kill and self.punishment == [self.trial.other, self._kill[0]]:
            return True
        if self.low > -LIKELY or not self.is_in_danger:
            return False
        if self.trial.lookahead.has_judge and self.low <= -SURE:
            # The small network misplays what only a judge can see, so the judge checks itself.
            answered = self.bad.then(self.bad.reply)
            return answered is not None and answered.ownership_of(self.stones) <= -LIKELY
        # Against the mover's stones, the opponent is to play.
        is_read = self.is_ours or self._reading is None or self._reading.status == "dead"
        return is_read and self.bad.ending.ownership_of(self.stones) <= -SURE

    @cached_property
    def can_live(self) -> bool:
        """Do they live where they do well: by the search, and at its line's end?"""
        return self.high > LIKELY and self.good.ending.ownership_of(self.stones) >= SURE

    @property
    def shape(self) -> NamedShape | None:
        """The standard shape that they are left in where they suffer, if they are in danger."""
        return self._reading.shape if self.is_in_danger and self._reading else None

    @cached_property
    def _reading(self) -> GroupReading | None:
        """Where they suffer."""
        return self.bad.reading_of(self.stones)

    @property
    def _kill(self) -> list[int]:
        """The line by which the opponent kills the mover's stones, if the reading is clear."""
        reading = self._reading if self.is_ours and self.is_in_danger else None
        if reading is None or reading.kill is None or reading.is_weak or reading.is_ko:
            return []
        is_whole = set(self.stones) <= set(reading.group.stones)
        return reading.kill.line if is_whole else []


def largest_stakes(trial: Trial) -> list[Stake]:
    """Those that one of the two moves answers for, the largest first."""
    stakes = {}
    for group in trial.groups:
        for future in (trial.rejected, trial.idle):
            stake = Stake(trial, _swinging(trial, group, future))
            if stake.chains and _matters(stake):
                stake = _widened(stake)
                stakes[frozenset(stake.stones)] = stake
                break
    return sorted(stakes.values(), key=lambda stake: -stake.points)


def _matters(stake: Stake) -> bool:
    is_open = stake.low <= SURE and stake.high >= -LIKELY
    return is_open and stake.points >= _LEAST_STAKE and bool(stake.credit or stake.blame)


def _widened(stake: Stake) -> Stake:
    """To the whole group, if the stones are most of it and it shares much of their swing."""
    position = stake.trial.position
    whole = Stake(stake.trial, [chain for chain in position.chains() if chain[0] in stake.group])
    is_most = 2 * len(stake.stones) >= len(whole.stones) > FEW_STONES
    is_shared = whole.swing >= _SHARE_OF_WHOLE * stake.swing
    return whole if is_most and is_shared and not stake.can_die and _matters(whole) else stake


def unsettled_beside(trial: Trial) -> Stake | None:
    """The group beside the move that it seems to do most for, or against, if its life is at issue.

    That is so of one that is not yet safe, and of one that is shut in and small or not quite sure.
    """
    position = trial.position
    shift = trial.chosen.ownership - np.minimum(trial.rejected.ownership, trial.idle.ownership)
    stakes = []
    for group in trial.groups:
        stake = Stake(trial, group.chains)
        if not position.is_near(group.stones, trial.move, _BESIDE) or stake.high <= -LIKELY:
            continue
        change = shift[group.stones].mean()
        is_cramped = (
            stake.is_group
            and (len(group.stones) <= _SMALL_GROUP or stake.low < BEYOND_DOUBT)
            and change >= 0
            and is_shut_in(position, group.stones, stake.bad.blacks_ownership)
        )
        is_weak = not stake.is_safe if len(group.stones) > 1 else stake.low < LEANING
        if is_cramped or (change >= _NOTICEABLE and is_weak):
            stakes.append(stake)
    return max(stakes, key=lambda stake: shift[stake.stones].sum(), default=None)


def turning_stones(trial: Trial) -> list[int]:
    """Those whose fate turns most on the move's fight, whoever's doing that is."""
    position = trial.position
    stakes = [Stake(trial, _swinging(trial, group, trial.rejected)) for group in trial.groups]
    turning = [
        each
        for each in stakes
        if each.chains
        and each.swing >= _TURNING
        and each.low < LEANING
        and position.is_near(each.stones, trial.move)
    ]
    largest = max(turning, key=lambda stake: stake.points, default=None)
    return largest.stones if largest and largest.points >= trial.gain / 3 else []


def unsettled_stones(trial: Trial) -> list[int]:
    """Those at stake that neither live nor die in both futures. No screen may call them settled."""
    stakes = [
        each for each in largest_stakes(trial) if status_of(each.low, each.high) == "unsettled"
    ]
    return [stone for stake in stakes for stone in stake.stones]


def _swinging(trial: Trial, group: Group, worse: Future) -> list[list[int]]:
    """The chains that are most the mover's after the move, beside the `worse` future."""
    shift = trial.chosen.ownership - worse.ownership
    swings = [float(shift[chain].mean()) for chain in group.chains]
    least = _SHARE_OF_MOST * max(swings)
    return [chain for chain, swing in zip(group.chains, swings, strict=True) if swing > least > 0]
