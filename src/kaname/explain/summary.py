"""What is said of a move: its weightiest reasons first, then how it compares with the other."""

from dataclasses import dataclass, field
from functools import partial

from kaname.explain.groups import region_of
from kaname.explain.reasons import all_findings
from kaname.explain.reasons.finding import Finding, Teller
from kaname.explain.reasons.order import ordered
from kaname.explain.reasons.stakes import stones_at_stake
from kaname.explain.reasons.trial import LEAST_GAIN, Trial
from kaname.explain.reasons.words import Say
from kaname.explain.result import Reason, point_names

_MOST_WORDS = 44  # of the reasons in a summary, unless the first alone has more


@dataclass(frozen=True)
class Account:
    """The words of an explanation, and the lines of play behind them."""

    summary: str
    reasons: list[Reason] = field(default_factory=list)
    line: list[str] = field(default_factory=list)
    punishment: list[str] = field(default_factory=list)
    mentions: dict[str, list[str]] = field(default_factory=dict)


def account_of(trial: Trial, *, is_asked: bool, you: bool, supporter: list[int]) -> Account:
    """`is_asked` if the other move was named. A `supporter` is a distant chain worth a mention."""
    teller = Teller(trial, you)
    findings = ordered(trial, all_findings(trial))
    reasons = [_reason(trial, teller, finding) for finding in findings]
    told = _worth_telling(trial, findings, reasons)
    sentences = [reason.text for reason in reasons[:told]]
    if supporter:
        sentences.append(teller.sentence(Say.SUPPORTED, group=supporter))
    if trial.is_better:
        sentences += _about_gain(trial, teller, findings[:told], is_asked)
    else:
        sentences += _about_no_gain(trial, teller, is_asked)

    names = partial(point_names, trial.position)
    summary = " ".join(sentences)
    said = " ".join([summary, *(reason.text for reason in reasons)])
    return Account(
        summary=summary,
        reasons=reasons,
        line=names(trial.ending(trial.chosen).moves),
        punishment=names(trial.ending(trial.rejected).moves),
        mentions={name: names(stones) for name, stones in teller.mentions.items() if name in said},
    )


def _reason(trial: Trial, teller: Teller, finding: Finding) -> Reason:
    names = partial(point_names, trial.position)
    points = round(finding.points, 1)
    text = teller.text(finding)
    return Reason(
        finding.theme, text, names(stones_at_stake(trial, finding)), points, names(finding.line)
    )


def _worth_telling(trial: Trial, findings: list[Finding], reasons: list[Reason]) -> int:
    """How many of the reasons go into the summary: a second one, if there is room for it."""
    if len(findings) < 2 or not trial.is_better:
        return min(len(findings), 1)
    words = sum(len(reason.text.split()) for reason in reasons[:2])
    return 2 if words <= _MOST_WORDS else 1


def _about_gain(trial: Trial, teller: Teller, told: list[Finding], is_asked: bool) -> list[str]:
    if any(finding.states_gain for finding in told):
        return []
    if told:
        template = Say.GAINS if is_asked else Say.BEATS_A_PASS
        return [teller.sentence(template, points=trial.gain)]
    area = trial.outlook.area
    if not area:
        return [teller.sentence(Say.JUDGEMENT_SPREAD, points=trial.gain)]
    region = region_of(trial.position, area)
    return [teller.sentence(Say.JUDGEMENT, points=trial.gain, region=region)]


def _about_no_gain(trial: Trial, teller: Teller, is_asked: bool) -> list[str]:
    """If the other move is the better one, its own first reason says why."""
    is_worse = trial.gain <= -LEAST_GAIN
    if is_asked and not is_worse:
        return [teller.sentence(Say.AS_GOOD)]
    if is_worse:
        sentences = [teller.sentence(Say.OTHER_IS_BETTER, points=-trial.gain)]
    else:
        sentences = [teller.sentence(Say.LIKE_A_PASS)]
    turned = trial.turned()
    for finding in ordered(turned, all_findings(turned))[:1]:
        text = teller.about(turned).text(finding)
        sentences = (
            [text] if finding.states_gain or finding.kind == "no gain" else [*sentences, text]
        )
    return sentences
