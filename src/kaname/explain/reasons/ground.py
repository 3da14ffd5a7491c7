"""Ground and local fights: the story where no stones' fate turns on the move."""

from dataclasses import replace

from kaname.explain.reasons import lessons
from kaname.explain.reasons.areas import Area
from kaname.explain.reasons.contacts import QUIET, STANCES
from kaname.explain.reasons.cuts import parted_by
from kaname.explain.reasons.finding import Claim, Finding
from kaname.explain.reasons.narration import (
    against,
    tell,
    tell_answer,
    tell_punishment,
    tell_sacrifice,
    tell_sequel,
)
from kaname.explain.reasons.openings import is_in_widest_gap
from kaname.explain.reasons.purposes import (
    FOR_A_BASE,
    Purpose,
    Reply,
    is_ground,
    purpose_of,
    reply_to,
)
from kaname.explain.reasons.spoils import earned, say_stones, say_territory
from kaname.explain.reasons.stakes import Stake, turning_stones
from kaname.explain.reasons.steps import CUTTING, PARTING, Means
from kaname.explain.reasons.trial import LEAST_GAIN, Trial
from kaname.explain.themes import Theme
from kaname.games.go.grid import Region
from kaname.reading.ownership import LIKELY
from kaname.words.names import rounded_points
from kaname.words.principles import Principle
from kaname.words.reasons import Aim, But, How, Say

_LEAST_PRESSURE = 0.25  # in ownership


def find(trial: Trial, fault: Finding | None, stakes: list[Stake]) -> Finding | None:
    """None if the move does nothing that can be named. `fault` is the other move's."""
    purpose = _for_a_weak_group(trial, purpose_of(trial), stakes)
    reply = Reply() if fault and fault.punishment else reply_to(trial, purpose)
    means = purpose.means
    if reply.is_threat and len(means) > 1 and is_ground(means):
        means = means[1:]
    told = against(trial, means, reply.means, reply.moves[-1]) if reply.moves else means
    if fault and fault.principle is Principle.AIM_THE_ATARI:
        told = _as_the_right_atari(trial, told)
    if not told:
        return None

    area = purpose.area
    points = max(float(trial.outlook.shift[area.points].sum()) if area else 0, trial.gain / 2)
    finding = Finding(_theme(purpose, told), points, told[0].proof or trial.chosen.local_line())
    finding.principle = _principle(trial, purpose, means, reply.means)
    if trial.has_other:
        point = reply.moves[-1] if reply.moves else None
        _say_fault(trial, finding, purpose, reply=point)
    weak = purpose.weak
    if weak and weak.low < LIKELY and not finding.names(weak.stones):
        finding.say(Say.UNSETTLED, group=weak.stones)
    comes_first = reply.is_threat or (trial.is_same_fight and bool(reply.means))
    if comes_first:
        tell_punishment(trial, finding, reply.moves, reply.means)
        finding.line = told[0].proof or finding.punishment
    tell(finding, told)
    has_sequel = tell_sequel(trial, finding, told)
    tell_sacrifice(trial, finding, told)
    _say_what_it_is_worth(trial, finding, means, earned(trial, stakes, weak))
    if not has_sequel:
        tell_answer(trial, finding, told)
    if reply.means and not comes_first and not has_sequel:
        _say_what_is_left_open(trial, finding, reply)
    return finding


def or_judgement(trial: Trial, finding: Finding | None) -> Finding | None:
    """The `finding`, or with none, an admission that no reason can be shown."""
    if finding is not None or not (trial.has_other and trial.is_better):
        return finding
    return Finding("size", trial.gain, trial.chosen.local_line()).say(But.JUDGEMENT)


def _for_a_weak_group(trial: Trial, purpose: Purpose, stakes: list[Stake]) -> Purpose:
    """Whatever else the move does, it is for the mover's weak group if it settles that."""
    settled = [
        each
        for each in earned(trial, stakes, None)
        if each.is_ours and each.is_group and each.low < LIKELY <= each.high
    ]
    return replace(purpose, weak=settled[0]) if settled and not purpose.weak else purpose


def _theme(purpose: Purpose, told: list[Means]) -> Theme:
    if any(each.how in FOR_A_BASE for each in told):
        return "safety"
    return next((each.theme for each in told if each.theme), "safety" if purpose.weak else "size")


def _principle(trial: Trial, purpose: Purpose, means: list[Means], reply: list[Means]) -> Principle:
    weak = purpose.weak
    if weak is None:
        return lessons.of_ground(trial, means, reply)
    if weak.is_ours:
        return lessons.of_defence(weak, means, reply)
    return lessons.of_attack(weak, means)


def _as_the_right_atari(trial: Trial, means: list[Means]) -> list[Means]:
    return [
        Means(How.DRIVES, {**each.blanks, "point": trial.other}) if each.how is How.ATARI else each
        for each in means
        if each.how is How.ATARI or each.is_decisive
    ]


def _place(trial: Trial, area: Area | None) -> Region | int:
    """A region, unless the other move is in the same one."""
    region = area.region if area else trial.position.region_of([trial.move])
    is_shared = trial.position.region_of([trial.other]) is region
    return trial.move if is_shared else region


def _say_fault(trial: Trial, finding: Finding, purpose: Purpose, *, reply: int | None) -> None:
    position = trial.position
    means = purpose.means
    weak = purpose.weak
    place = _place(trial, purpose.area)
    is_contact = position.is_contact(trial.other)
    is_peep = (
        trial.other in position.neighbours(trial.move)
        and -trial.mover not in trial.colors[position.neighbours(trial.other)]
    )
    if reply == trial.move and is_peep and means and means[0].how in CUTTING:
        finding.say(But.ONLY_PEEPS)
        finding.aim = Aim.CUTS, means[0].blanks
        finding.principle = Principle.DO_NOT_PEEP
    elif weak and weak.is_attempted:
        finding.say(But.WEAKER_DEFENCE if weak.is_ours else But.WEAKER_ATTACK, group=weak.stones)
    elif not trial.is_same_fight:
        is_a_fight = weak is not None or finding.theme not in ("size", "framework")
        _say_sizes(trial, finding, place, is_a_fight=is_a_fight)
    elif reply == trial.move:
        finding.say(But.LEAVES_THE_POINT)
    elif finding.theme == "framework" and isinstance(place, Region) and not is_contact:
        finding.say(But.WRONG_DIRECTION, region=place)
        finding.principle = Principle.WIDER_SIDE
    elif reply is None:
        finding.say(But.BETTER_WAY)
    else:
        finding.say(But.HAS_AN_ANSWER, reply=reply)


def _say_sizes(trial: Trial, finding: Finding, place: Region | int, *, is_a_fight: bool) -> None:
    """What each move wins where it is, if those two figures add up to the gain."""
    won = trial.points_by(trial.move)
    given_up = -trial.points_by(trial.other)
    adds_up = abs(won - given_up - trial.gain) <= max(1, trial.gain / 2)
    if adds_up and given_up >= LEAST_GAIN:
        points = round(given_up)
        finding.say(
            But.SMALLER, points=points, more=points + rounded_points(trial.gain), region=place
        )
    elif given_up >= LEAST_GAIN and won >= given_up + LEAST_GAIN:
        finding.say(But.WORTH_LITTLE, points=given_up, region=place)
    else:
        finding.say(But.LEAVES_THE_FIGHT if is_a_fight else But.MISSES_GROUND, region=place)
    if is_a_fight and finding.principle is Principle.BIGGEST_FIRST:
        finding.principle = Principle.FINISH_THE_FIGHT


def _say_what_it_is_worth(
    trial: Trial, finding: Finding, means: list[Means], stakes: list[Stake]
) -> None:
    """The stones that the move bears on, and the territory that it wins."""
    ends = [each for each in (means[0].blanks.values() if means else ()) if isinstance(each, list)]
    are_unsettled = all(
        len(end) > 1 and abs(trial.chosen.ownership_of(end)) < LIKELY for end in ends
    )
    is_attacked = bool(ends) and _attacks(trial, means[0], ends[0])
    parted = parted_by(trial.position, ends[0]) if is_attacked else []
    are_worth_joining = all(trial.chosen.ownership_of(end) > 0 for end in parted)
    if parted and are_worth_joining and "cutting stones" not in finding.terms:
        finding.say(Say.THOSE_CUT, group=ends[0], first=parted[0], second=parted[1])
        finding.terms.append("cutting stones")
    elif means and means[0].how in PARTING and are_unsettled:
        finding.say(Say.TWO_WEAK_PARTS)
    else:
        say_stones(finding, stakes)
    say_territory(trial, finding)
    turning = turning_stones(trial)
    is_told = finding.names(turning) or any(set(turning) & set(end) for end in ends)
    if len(turning) > 1 and not finding.effects and not is_told:
        finding.say(Say.AT_STAKE, group=turning)
    elif finding.theme == "framework" and is_in_widest_gap(trial.position, trial.move):
        finding.say(Say.WIDEST_GAP)
        finding.principle = Principle.WIDER_SIDE


def _attacks(trial: Trial, means: Means, stones: list[int]) -> bool:
    """Does the move take these stones, or lean on them to some effect?"""
    if means.wins_stones or means.how is How.ATARI:
        return True
    is_theirs = trial.colors[stones[0]] != trial.mover
    is_pressed = means.how in (*STANCES, How.THREATENS)
    return is_theirs and is_pressed and trial.outlook.shift[stones].mean() >= _LEAST_PRESSURE


def _say_what_is_left_open(trial: Trial, finding: Finding, reply: Reply) -> None:
    is_sente = finding.theme == "size" and trial.lookahead.searched(reply.moves).is_sente
    if reply.means[0].how in QUIET:
        if reply.moves[-1] == trial.move and not is_sente:  # which goes without saying
            return
        finding.say(Say.GETS_THERE_FIRST, reply=reply.moves[-1])
        finding.punishment = trial.rejected.local_line([trial.move], reply.moves)
    else:
        tell_punishment(trial, finding, reply.moves, reply.means)
    if is_sente:
        finding.claims.append(Claim("sente", reply.moves, []))
        finding.say(Say.IS_THEIR_SENTE)
