"""What the move is for where no stones' fate turns on it, and the opponent's move there."""

from dataclasses import dataclass, field

from kaname.explain.reasons.areas import Area, area_of
from kaname.explain.reasons.contacts import STANCES, stance_of
from kaname.explain.reasons.deeds import briefly, deeds_of
from kaname.explain.reasons.futures import Future
from kaname.explain.reasons.means import Act
from kaname.explain.reasons.stakes import Stake, turning_stones, unsettled_beside
from kaname.explain.reasons.steps import JOINING, PARTING, SAVING, Means, Step
from kaname.explain.reasons.trial import Trial
from kaname.games.go import Position
from kaname.reading.ownership import LEANING, SURE, status_of
from kaname.words.reasons import How

_UNSETTLED = 0.65  # in stones' ownership
FOR_A_BASE = (How.MAKES_A_BASE, How.TAKES_THE_BASE, How.MAKES_EYE_SPACE, How.TAKES_EYE_SPACE)
_LEAST_SWING = 0.25
_CLEAR_SWING = 0.5
_HIGHEST_BORDER = 3  # line
# These speak of open ground, and so mislead where stones are in contact.
_ROOMY = (
    *(How.BUILDS, How.REDUCES, How.INVADES, How.SPLITS, How.CONTESTS, How.BUILDS_AND_REDUCES),
    *(How.GUARDS, How.PUSHES_IN),
)
_MERE_THREATS = (How.ATARI, How.THREATENS, How.PEEPS, How.LINKS_UP)


@dataclass(frozen=True)
class Purpose:
    """The move's `means`, which may be about an `area`, or a `weak` group beside it."""

    means: list[Means]
    area: Area | None
    weak: Stake | None = None


@dataclass(frozen=True)
class Reply:
    """The other move and the opponent's answer, with what that does. Both may be empty."""

    moves: list[int] = field(default_factory=list)
    means: list[Means] = field(default_factory=list)

    @property
    def is_threat(self) -> bool:
        """To stones, and not only to ground?"""
        return bool(self.means) and not is_ground(self.means) and self.means[0].how not in STANCES


def is_ground(means: list[Means]) -> bool:
    """Is the first of them about a framework or territory?"""
    return bool(means) and means[0].is_about_ground


def purpose_of(trial: Trial) -> Purpose:
    """Its deeds, or else what it does for a group that is not settled, or else for ground."""
    area = _area(trial)
    means = _means(trial, trial.chosen, [trial.move], area)
    is_only_threat = [each.how for each in means] == [How.THREATENS]
    weak = unsettled_beside(trial) if not means or is_ground(means) or is_only_threat else None
    stance = _stance(trial.chosen, [trial.move])
    if weak is None:
        return Purpose(means or stance, area)
    for_stones = Act(weak, trial.chosen, [trial.move]).means()[:1]
    if is_only_threat:
        is_the_point = bool(for_stones) and weak.is_group
        return Purpose(for_stones, None, weak) if is_the_point else Purpose(means, area)
    is_opening = bool(means) and means[0].theme == "framework" and bool(means[0].terms)
    is_vague = bool(means) and means[0].how is How.CONTESTS
    is_minor = not (weak.is_group or is_vague) and weak.over_a_pass < _CLEAR_SWING
    if means and (is_opening or is_minor or (weak.is_safe and not for_stones)):
        return Purpose(means[:1] + [each for each in for_stones if each.how in FOR_A_BASE], area)
    return Purpose(for_stones or stance, None, weak)


def reply_to(trial: Trial, purpose: Purpose) -> Reply:
    """The opponent's move by the move's point, if the other move is what allows it."""
    if not trial.has_other or trial.comes_back:
        return Reply()
    moves = trial.punishment_at([trial.move, trial.other] if trial.is_same_fight else [trial.move])
    if len(moves) != 2 or trial.comes_in_both(moves[-1]):
        return Reply()
    area = purpose.area if is_ground(purpose.means) else None
    means = _means(trial, trial.rejected, moves, area)
    if not means and purpose.weak:
        means = Act(purpose.weak, trial.rejected, moves).means()
    for each in means[:1] + _stance(trial.rejected, moves):
        if _belongs_to_the_story(trial, each, moves[-1], purpose.means):
            return Reply(moves, [each])
    return Reply()


def _stance(future: Future, moves: list[int]) -> list[Means]:
    stance = stance_of(Step(future, moves))
    return [stance] if stance else []


def _belongs_to_the_story(trial: Trial, reply: Means, point: int, means: list[Means]) -> bool:
    """Is it about the same thing as the move's `means`, and more than their mirror image?"""
    if means and (reply.how, reply.named) == (means[0].how, means[0].named):
        return False
    if reply.how is How.ATARI and trial.other in reply.named:
        return True
    is_same_point = point == trial.move
    if reply.how in STANCES:
        return not any(each.wins_stones for each in means)
    if reply.is_about_ground:
        return bool(reply.named) or not is_same_point
    if is_ground(means):
        is_beside = trial.position.is_near([trial.move], point, 1)
        return is_same_point or (reply.is_decisive and is_beside)
    if any(each.wins_stones for each in means) and not reply.wins_stones:
        return False
    names_the_same = any(each.named & reply.named for each in means)
    return not means or names_the_same or is_same_point or reply.is_decisive


def _area(trial: Trial) -> Area | None:
    """What the move gains over the other, or else over the opponent's playing there first."""
    area = area_of(trial, trial.rejected)
    if area is None and not trial.is_same_fight and trial.first_there:
        area = area_of(trial, trial.first_there)
    return area or area_of(trial, trial.idle)


def _means(trial: Trial, future: Future, moves: list[int], area: Area | None) -> list[Means]:
    """What the last of the `moves` does: its deeds, or to the area if that is what it is about."""
    deeds = briefly([deed for deed in deeds_of(future, moves) if _differs(trial, deed)])
    if area is None or any(deed.how not in _MERE_THREATS for deed in deeds):
        return deeds
    before = trial.lookahead.reached(moves[:-1])
    means = area.means(trial.position, before, moves[-1])
    if means.how is How.MOVES_BORDER or (
        means.how in _ROOMY and _is_a_fight(trial, before, moves[-1])
    ):
        return deeds
    if means.how is How.BLOCKS and _is_in_doubt(trial, list(means.named)):
        return deeds
    if not deeds:
        return [means]
    is_low = before.line_of(moves[-1]) <= _HIGHEST_BORDER
    is_about_ground = (means.how is How.BLOCKS and is_low) or (
        deeds[0].how in (How.THREATENS, How.PEEPS) and _is_settled_around(trial, moves[-1])
    )
    return [means, deeds[0]] if is_about_ground else deeds


def _is_a_fight(trial: Trial, before: Position, move: int) -> bool:
    """Does the move touch an opposing stone, or is it beside stones that are in doubt?"""
    if -before.to_move in before.stones.ravel()[before.neighbours(move)]:
        return True
    if before.is_contact(move) and turning_stones(trial):
        return True
    return any(_is_in_doubt(trial, chain) for chain in trial.position.chains_near(move, 1))


def _is_in_doubt(trial: Trial, chain: list[int]) -> bool:
    """Is it nobody's, or does it fare differently in the two lines?"""
    fates = [each.ownership_of(chain) for each in (trial.chosen, trial.rejected)]
    return min(map(abs, fates)) < LEANING or max(fates) - min(fates) >= _LEAST_SWING


def _is_settled_around(trial: Trial, move: int) -> bool:
    """Do the stones beside it live, or die, in both lines?"""
    chains = trial.position.chains_near(move, 1)
    fates = [
        [each.ownership_of(chain) for each in (trial.chosen, trial.rejected)] for chain in chains
    ]
    return all(status_of(*each, level=_UNSETTLED) != "unsettled" for each in fates)


def _differs(trial: Trial, deed: Means) -> bool:
    """To catch or save stones is no reason if they fare alike in both lines.

    Nor is it to cut or link stones that are safe in both.
    """
    if deed.how in (*PARTING, *JOINING):
        ends = [each for each in deed.blanks.values() if isinstance(each, list)]
        futures = (trial.chosen, trial.rejected)
        return any(future.ownership_of(end) < SURE for end in ends for future in futures)
    is_about_fate = deed.proof or deed.how in SAVING
    return not is_about_fate or trial.outlook.shift[list(deed.named)].mean() >= _LEAST_SWING
