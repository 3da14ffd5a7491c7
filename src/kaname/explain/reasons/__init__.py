"""What is wrong with one move, and what another does better, in a Go teacher's terms.

The first reason tells one story: what the other move was for, what is wrong with it, what the
opponent can do about that, and what the move does instead.

Reading route:

    trial       the two moves, the `futures` that are read for them, and the test of every claim
    finding     a reason as data
    stakes      what differs: the stones that fare better with one move, and whose doing that is
    deeds       what one of a line's `steps` does by the rules: `captures`, `cuts`, `patterns`
    contacts    how it stands to the stones beside it, where it has no deed
    means       how a move helps or harms the stones at stake
    areas       what it does to a framework or a territory, with `openings` for the usual moves
    narration   deeds and means as a finding's sentences

These find the story's parts:

    intent      what the other move was for
    faults      why it achieves little where it is
    fights      the stones at stake, and `lessons` the principle that they teach
    ground      the story where no stones' fate turns on the move, from the moves' `purposes`
    spoils      what the move comes to, in strength and in territory
    sente       who keeps the turn
"""

from dataclasses import replace

from kaname.explain.reasons import faults, fights, ground, sente
from kaname.explain.reasons.finding import Finding
from kaname.explain.reasons.intent import intent_of
from kaname.explain.reasons.stakes import largest_stakes
from kaname.explain.reasons.trial import Trial


def findings_of(trial: Trial) -> list[Finding]:
    """The story, and then what sente adds to it. None explains more than the whole gain.

    A move that is no better than the other still does something, which a pass brings out.
    """
    if trial.move == trial.position.pass_move:
        return _fault_alone(trial)
    if trial.has_other and not trial.is_better:
        alone = findings_of(trial.against_a_pass())
        return [replace(each, is_against_a_pass=True) for each in alone[:1]] + _fault_alone(trial)

    stakes = largest_stakes(trial)
    blame, of_stones = fights.find(trial, stakes)
    fault = blame or faults.find(trial, of_stones)
    if fault and fault.punishment and trial.is_same_fight:  # one refutation is enough
        of_stones = None
    gain = of_stones or ground.find(trial, fault, stakes)
    story = fault.followed_by(gain) if fault and gain else fault or gain
    is_no_news = story is not None and (story.theme in ("capture", "ladder") or story.says_sente)
    of_sente = None if is_no_news else sente.find(trial, story.points if story else 0)
    if of_sente and of_sente.theme == "ko":  # whatever else a ko threat does is beside the point
        story = fault.followed_by(of_sente) if fault else of_sente
        of_sente = None
    elif story is None:
        story = ground.or_judgement(trial, of_sente)
        of_sente = None
    if story is None:
        return []
    if trial.has_other:
        story = _after_its_aim(trial, story)
    findings = [story, of_sente] if of_sente and of_sente.theme != story.theme else [story]
    return [replace(each, points=min(each.points, max(trial.gain, 0))) for each in findings]


def _fault_alone(trial: Trial) -> list[Finding]:
    fault = faults.find(trial, None)
    return [_after_its_aim(trial, fault)] if fault else []


def _after_its_aim(trial: Trial, finding: Finding) -> Finding:
    aim = finding.aim or intent_of(trial)
    return replace(finding, aim=aim, said=[aim, *finding.said])
