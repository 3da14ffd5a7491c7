"""The story of stones at stake: what went wrong, how they stand, and what each move does."""

from kaname.explain.reasons import lessons
from kaname.explain.reasons.captures import proven_capture
from kaname.explain.reasons.contacts import stance_of
from kaname.explain.reasons.cuts import parted_by
from kaname.explain.reasons.finding import Claim, Finding
from kaname.explain.reasons.means import Act
from kaname.explain.reasons.narration import (
    against,
    tell,
    tell_answer,
    tell_punishment,
    tell_sacrifice,
    tell_sequel,
)
from kaname.explain.reasons.spoils import say_strength, say_territory
from kaname.explain.reasons.stakes import Stake
from kaname.explain.reasons.steps import BESIDE, FEW_LIBERTIES, Means, Step
from kaname.explain.reasons.trial import Trial
from kaname.explain.themes import Theme
from kaname.games.go import Position
from kaname.lazy import cached_property
from kaname.reading.eyes import is_shut_in
from kaname.reading.ownership import SURE
from kaname.words.principles import Principle
from kaname.words.reasons import But, How, Say

_MOST_STAKES = 3
# In ownership.
_WEAK = 0.55
_LARGE_SWING = 0.6
_CLEAR_SWING = 0.5
_LEAST_SHARE = 0.6  # of the gain, for a few stones
_LEAST_BLAME = 0.3
_BARE_COUNTS = (How.GAINS_LIBERTIES, How.TAKES_LIBERTY)


def find(trial: Trial, stakes: list[Stake]) -> tuple[Finding | None, Finding | None]:
    """The harm that the other move does by itself, and the weightiest story of the move's."""
    stories = [_Story(stake) for stake in stakes[:_MOST_STAKES]]
    told = sorted(filter(_Story.is_worth_telling, stories), key=lambda story: -story.weight)
    credited = next((each for each in told if each.stake.credit), None)
    blamed = next((each for each in told if not each.stake.credit), None)
    if credited is None:
        return blamed.blame() if blamed else None, None
    is_blame_news = not trial.is_same_fight and not credited.stake.blame
    rivals = [each.stake for each in stories if credited.stake.is_fighting(each.stake)]
    finding = credited.finding(next(iter(rivals), None))
    return blamed.blame() if blamed and is_blame_news else None, finding


class _Story:
    """Builds the finding for one stake."""

    def __init__(self, stake: Stake) -> None:
        self.stake = stake
        self.trial = stake.trial
        self.stones = stake.stones

    @cached_property
    def remedy(self) -> list[Means]:
        """How the move helps or harms the stones, if it has earned the credit."""
        trial = self.trial
        return Act(self.stake, trial.chosen, [trial.move]).means() if self.stake.credit else []

    @cached_property
    def reply(self) -> list[Means]:
        """What the opponent does to the stones. A move in both lines must be fatal in one."""
        moves = self.stake.punishment
        if not moves:
            return []
        means = Act(self.stake, self.trial.rejected, moves).means(self.remedy)
        concerned = set(self.stones).union(*(each.named for each in self.remedy))
        if not any(each.named & concerned or each.wins_stones for each in means):
            return []
        is_fatal = _captures(means, self.stones) or self.stake.can_die
        is_no_news = self.trial.comes_in_both(moves[-1]) and not is_fatal
        return [] if is_no_news else means

    @property
    def weight(self) -> float:
        """The points, which count for more if the rules show how they are won."""
        stake = self.stake
        is_shown = any(each.theme and each.named & set(self.stones) for each in self.remedy)
        return stake.points * (1 + is_shown + stake.is_ours / 2 + stake.swing)

    def is_worth_telling(self) -> bool:
        """Stones are a story if their fate changes, or if they are weak and it is clear how.

        A few stones are none unless they are what the fight is about.
        """
        stake = self.stake
        if not stake.credit:
            if stake.punishment and self.trial.comes_in_both(stake.punishment[-1]):
                return False
            is_shown = stake.swing >= _CLEAR_SWING or any(each.theme for each in self.reply)
            is_enough = stake.points >= _LEAST_BLAME * self.trial.gain
            return is_shown and (is_enough or (bool(self.reply) and not stake.is_group))
        if _captures(self.remedy + self.reply, self.stones) or (stake.lacks_eyes and self.remedy):
            return True
        is_elsewhere = any(
            each.theme and each.named and each.named.isdisjoint(self.stones)
            for each in self.remedy[:1]
        )
        is_won = any(each.wins_stones for each in self.remedy)
        if is_elsewhere and not is_won and stake.swing < _LARGE_SWING:  # that is another story
            return False
        shown = [each for each in self.remedy + self.reply if each.how not in _BARE_COUNTS]
        is_about_them = any(each.named & set(self.stones) for each in shown)
        if not stake.is_group:
            is_most_of_it = stake.points >= _LEAST_SHARE * self.trial.gain
            if not (is_about_them and is_most_of_it and stake.swing >= _LARGE_SWING):
                return False
            return not stake.gets_away
        if stake.swing >= _LARGE_SWING:
            return True
        is_only_delayed = self.trial.comes_back and not stake.punishment
        return is_about_them and stake.low < _WEAK and not is_only_delayed

    def blame(self) -> Finding:
        """For stones that the other move harms, and the move merely leaves alone."""
        finding = Finding(self._theme(), self.stake.points, [], is_fault=True)
        self._say_blame(finding)
        self._say_reply(finding)
        finding.line = finding.punishment or self.trial.rejected.local_line()
        is_tighter = self.stake.is_ours and self._is_tighter
        finding.principle = Principle.COUNT_LIBERTIES if is_tighter else Principle.READ_THE_REPLY
        return finding

    def finding(self, rival: Stake | None) -> Finding:
        """A `rival` is a stake of the other side's, in the same fight."""
        trial = self.trial
        stake = self.stake
        finding = Finding(self._theme(), stake.points, trial.chosen.local_line(self.stones))
        is_race = False
        if trial.has_other:
            self._say_fault(finding)
            self._say_state(finding)
            is_race = rival is not None and self._say_race(finding, rival)
        if trial.has_other and stake.is_ours:
            self._say_reply(finding)
        self._say_remedy(finding)
        if stake.is_ours and not trial.has_other:
            self._say_fault(finding)
            self._say_reply(finding)
        elif not stake.is_ours and trial.has_other:
            self._say_escape(finding)

        is_race = is_race or any(each.how is How.RACES for each in self.remedy)
        if rival and rival.is_group and rival.credit and not is_race:
            finding.effects.append(rival.credit)
            finding.say(Say.AT_STAKE, group=rival.stones)

        if self.remedy and self.remedy[0].proof:
            finding.line = self.remedy[0].proof
        elif stake.is_ours:
            finding.line = finding.punishment or finding.line
        if is_race:
            finding.principle = Principle.COUNT_LIBERTIES
        elif stake.is_ours:
            finding.principle = lessons.of_defence(stake, self.remedy, self.reply)
        else:
            finding.principle = lessons.of_attack(stake, self.remedy)
        return finding

    def _theme(self) -> Theme:
        stake = self.stake
        if self._is_killed and stake.can_die:
            return "life"
        for means in (self.reply if stake.is_ours else []) + self.remedy:
            if means.theme and not (means.theme == "shape" and stake.is_in_danger):
                return means.theme
        if stake.is_in_danger:
            return "life" if self._is_killed else "capture"
        return "safety"

    @property
    def _liberties(self) -> int:
        return int(self.trial.position.liberties()[self.stones[0]])

    @property
    def _is_short_of_liberties(self) -> bool:
        return len(self.stake.chains) == 1 and self._liberties <= FEW_LIBERTIES

    @property
    def _is_tighter(self) -> bool:
        """For the other move?"""
        left = self.trial.rejected.position.liberties()[self.stones[0]]
        return self._is_short_of_liberties and left < self._liberties

    @property
    def _is_killed(self) -> bool:
        """A group with room is killed, and other stones are captured."""
        is_caught = _captures(self.remedy + self.reply, self.stones)
        return self.stake.is_group and not self._is_short_of_liberties and not is_caught

    # What the other move got wrong.

    def _say_blame(self, finding: Finding) -> None:
        stake = self.stake
        finding.effects += filter(None, [stake.blame])
        liberties = int(self.trial.rejected.position.liberties()[self.stones[0]])
        own = But.FILLS_OWN_LIBERTY if self._is_tighter else But.HURTS_OWN
        message = own if stake.is_ours else But.HELPS_THEIRS
        finding.say(message, group=self.stones, liberties=liberties)

    def _say_fault(self, finding: Finding) -> None:
        stake = self.stake
        if stake.is_ours and stake.blame and self._is_tighter:
            self._say_blame(finding)
        elif stake.is_ours and (stake.can_die or _captures(self.reply, self.stones)):
            finding.say(But.KILLED if self._is_killed else But.CAPTURED, group=self.stones)
            moves = stake.punishment or [self.trial.other]
            finding.claims.append(Claim("dies", moves, self.stones))
        else:
            finding.say(self._neglect() if stake.is_ours else self._miss(), group=self.stones)

    def _neglect(self) -> But:
        if self.stake.is_in_danger:
            return But.ENDANGERED
        return But.WEAKER_DEFENCE if self.stake.is_attempted else But.LEFT_OPEN

    def _miss(self) -> But:
        if self.stake.can_die or _captures(self.remedy, self.stones):
            return But.MISSES_KILL if self._is_killed else But.MISSES_CAPTURE
        return But.WEAKER_ATTACK if self.stake.is_attempted else But.MISSES_ATTACK

    def _say_state(self, finding: Finding) -> None:
        """What makes the stones weak, or important, as it can be seen on the board."""
        stake = self.stake
        position = self.trial.position
        eyes = stake.eyes_in(position)
        is_caught = _captures(self.remedy + self.reply, self.stones)
        if self._is_short_of_liberties and (is_caught or self._liberties < FEW_LIBERTIES):
            message = Say.IN_ATARI if self._liberties == 1 else Say.HAS_LIBERTIES
            if finding.said[0][0] is not But.FILLS_OWN_LIBERTY:
                finding.say(message, group=self.stones, liberties=self._liberties)
        elif eyes and eyes.count == 0 and eyes.making_moves:
            finding.say(Say.NO_EYES, group=self.stones, point=eyes.making_moves[0])
        elif eyes and eyes.count < 2:
            finding.say(Say.HAS_ONE_EYE if eyes.count else Say.FAR_FROM_AN_EYE, group=self.stones)
        elif self._is_killed and stake.is_in_danger and self._is_shut_in:
            finding.say(Say.SHUT_IN, group=self.stones)
        elif stake.is_cramped:
            finding.say(Say.CRAMPED, group=self.stones)
        ends = parted_by(position, self.stones) if len(stake.chains) == 1 else []
        if ends and min(map(stake.good.ownership_of, ends)) < SURE:
            finding.said = [each for each in finding.said if each[0] is not Say.HAS_LIBERTIES]
            finding.say(Say.ARE_CUTTING, group=self.stones, first=ends[0], second=ends[1])
            finding.terms.append("cutting stones")

    def _say_race(self, finding: Finding, rival: Stake) -> bool:
        """Returns whether it is a race that the move wins, and the other move loses."""
        trial = self.trial
        own, other = (self.stake, rival) if self.stake.is_ours else (rival, self.stake)
        ours, theirs = own.stones[0], other.stones[0]
        is_race = (
            len(own.chains) == len(other.chains) == 1
            and proven_capture(trial.position, theirs, trial.move) is not None
            and proven_capture(trial.rejected.position, ours) is not None
        )
        if not is_race:
            return False
        counts = trial.position.liberties()[[ours, theirs]].tolist()
        is_plain = counts[0] == counts[1] and _is_plain_race(trial.position, ours, theirs)
        finding.said = [each for each in finding.said if each[0] is not Say.HAS_LIBERTIES]
        message = Say.COUNTED_RACE if is_plain else Say.RACE
        finding.say(message, rest=rival.stones, liberties=counts[0], their_liberties=counts[1])
        finding.terms.append("capturing race")
        return True

    @property
    def _is_shut_in(self) -> bool:
        return is_shut_in(self.trial.position, self.stake.group, self.stake.bad.blacks_ownership)

    def _say_reply(self, finding: Finding) -> None:
        """How the opponent attacks the mover's stones, or profits from the other move."""
        trial = self.trial
        stake = self.stake
        moves = stake.punishment
        if not moves or (trial.comes_in_both(moves[-1]) and not self.reply):
            return
        is_beside = len(moves) == 2 and trial.position.is_near(self.stones, moves[-1], BESIDE)
        if not self.reply and not (is_beside and stake.is_ours):
            return
        means = self.reply or list(filter(None, [stance_of(Step(trial.rejected, moves))]))
        if not means:
            finding.say(Say.STARTS_AT, reply=moves[-1])
        tell_punishment(trial, finding, moves, means, self.stones)

    def _say_escape(self, finding: Finding) -> None:
        """How the opponent's stones get away after the other move, if that is any news."""
        moves = self.stake.punishment
        is_mirror = moves[-1:] == [self.trial.move] and bool(self.remedy)
        is_one_eye = bool(self.reply) and self.reply[0].how is How.MAKES_ONE_EYE
        is_plain = _captures(self.remedy, self.stones) or (is_mirror and not is_one_eye)
        if len(moves) != 2 or not self.reply or is_plain:
            return
        tell(finding, self.reply[:1], by=moves)
        finding.punishment = self.trial.rejected.local_line([self.trial.move], moves)
        if is_one_eye and not self._is_shut_in:
            finding.say(Say.MUST_STILL_RUN)

    # What the move does.

    def _say_remedy(self, finding: Finding) -> None:
        stake = self.stake
        trial = self.trial
        finding.effects += filter(None, [stake.credit])
        remedy = self.remedy
        if stake.is_ours and trial.has_other and stake.punishment:
            remedy = against(trial, remedy, self.reply, stake.punishment[-1])
        unknown = Means(How.DEFENDS if stake.is_ours else How.ATTACKS, {"group": self.stones})
        remedy = remedy or [stance_of(Step(trial.chosen, [trial.move])) or unknown]
        tell(finding, remedy)
        is_an_attack = not stake.is_ours or any(each.how is How.ATARI for each in remedy)
        about = () if stake.is_ours else stake.group
        has_sequel = is_an_attack and tell_sequel(trial, finding, remedy, about)
        if stake.is_ours or stake.can_die or not has_sequel:
            self._say_outcome(finding)
        if is_an_attack and not has_sequel and not stake.can_die:
            tell_answer(trial, finding, remedy)
        tell_sacrifice(trial, finding, remedy)

    def _say_outcome(self, finding: Finding) -> None:
        stake = self.stake
        move = self.trial.move
        if stake.shape and not stake.is_ours:
            finding.say(Say.LEAVES_SHAPE, shape=stake.shape)
            finding.terms.append(stake.shape.value)
        if _captures(self.remedy, self.stones) or not stake.is_left_on_the_board:
            return
        if stake.is_group and any(each.how is How.STARTS_KO for each in self.remedy):
            finding.say(Say.THEN_KO, group=self.stones)
        elif stake.is_ours and stake.is_in_danger:
            finding.say(Say.THEN_LIVES if stake.can_live else Say.STILL_NOT_SAFE, group=self.stones)
            if stake.can_live:
                finding.claims.append(Claim("lives", [move], self.stones))
        elif stake.is_in_danger:
            finding.say(Say.THEN_DIES if stake.can_die else Say.THEN_IN_DANGER, group=self.stones)
            if stake.can_die:
                finding.claims.append(Claim("dies", [move], self.stones))
        else:
            say_strength(finding, stake)
            say_territory(self.trial, finding, self.stones)


def _captures(means: list[Means], stones: list[int]) -> bool:
    return any(each.captures(stones) for each in means)


def _is_plain_race(position: Position, ours: int, theirs: int) -> bool:
    """Can each liberty be filled at once? An eye or a shared liberty makes the count mislead."""
    own, other = (position.liberties_of(position.chain_at(each)) for each in (ours, theirs))
    for stone, liberties in ((ours, own), (theirs, other)):
        filler = position.with_turn(-int(position.stones.flat[stone]))
        if any(filler.play(each, strict=False).liberties()[each] <= 1 for each in liberties):
            return False
    return own.isdisjoint(other)
