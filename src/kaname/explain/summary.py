"""What is said of a move: what the other got wrong, the weightiest reason, and the gain."""

from dataclasses import dataclass, field, replace
from functools import partial

from kaname.explain.audience import Audience
from kaname.explain.reasons import findings_of
from kaname.explain.reasons.finding import Finding
from kaname.explain.reasons.trial import LEAST_GAIN, Trial
from kaname.explain.result import Reason, point_names
from kaname.explain.telling import Teller
from kaname.words.reasons import Say
from kaname.words.statements import Sentence, Statement, mentions_in, paragraph, word


@dataclass(frozen=True)
class Account:
    """The words of an explanation, and the lines of play behind them."""

    sentences: list[Sentence]  # of the summary
    reasons: list[Reason] = field(default_factory=list)
    line: list[str] = field(default_factory=list)
    punishment: list[str] = field(default_factory=list)

    @property
    def mentions(self) -> dict[str, list[str]]:
        """The points that each phrase for some stones stands for."""
        of_reasons = [sentence for reason in self.reasons for sentence in reason.sentences]
        return mentions_in(self.sentences + of_reasons)


def account_of(trial: Trial, audience: Audience, *, is_asked: bool, you: bool) -> Account:
    """`is_asked` if the other move was named."""
    teller = Teller(trial, trial.mover if you else None, audience)
    findings = findings_of(trial)
    if trial.is_better:
        findings = findings[: audience.reasons]
    findings = _with_one_principle(trial, findings)
    said = [teller.reason(finding) for finding in findings]
    if trial.is_better:
        summary = [each for statements in said[: audience.summarised] for each in statements]
        if is_asked and not trial.has_other:
            summary.insert(0, teller.statement(Say.EARLY_PASS))
        summary.append(
            teller.statement(Say.GAINS if is_asked else Say.BEATS_A_PASS, points=trial.gain)
        )
        summary += [each for finding in findings[:1] for each in _maxim(finding, audience)]
    else:
        summary = _about_no_gain(teller, findings, said, is_asked=is_asked)

    names = partial(point_names, trial.position)
    reasons = [_reason(teller, finding, each) for finding, each in zip(findings, said, strict=True)]
    return Account(
        sentences=[word(statement) for statement in summary],
        reasons=reasons,
        line=names(_shortened(teller, _while_local(trial, trial.chosen.ending.moves), findings)),
        punishment=names(_shortened(teller, _punishment(trial, findings), findings)),
    )


def _punishment(trial: Trial, findings: list[Finding]) -> list[int]:
    """The line that the words threaten, played on as the search expects if that agrees."""
    expected = _while_local(trial, trial.rejected.ending.moves)
    lines = (each.punishment for each in findings if not each.is_against_a_pass)
    line = next(filter(None, lines), [])
    return expected if line == expected[: len(line)] else line


def _while_local(trial: Trial, line: list[int]) -> list[int]:
    """A move and its reply, wherever that is, and then play until it leaves those places."""
    for turn in range(2, len(line)):
        if not trial.position.is_near(line[:turn], line[turn]):
            return line[:turn]
    return line


def _shortened(teller: Teller, line: list[int], findings: list[Finding]) -> list[int]:
    """To the audience's length, but not short of a move that the words name, or of a capture."""
    lookahead = teller.trial.lookahead
    told = [blanks.get("by") for finding in findings for _, blanks in finding.said]
    lengths = [len(by) for by in told if isinstance(by, list) and by == line[: len(by)]]
    is_proof = any(line == each.line or line == each.punishment for each in findings) and (
        lookahead.reached(line).prisoners != lookahead.reached(line[:-1]).prisoners
    )
    return line if is_proof else line[: max([teller.audience.line_length, *lengths])]


def _with_one_principle(trial: Trial, findings: list[Finding]) -> list[Finding]:
    """That of the first which has one. Only a mistake has any."""
    first = next((finding for finding in findings if finding.principle), None)
    is_mistake = trial.has_other and trial.is_better
    return [
        each if each is first and is_mistake else replace(each, principle=None) for each in findings
    ]


def _maxim(finding: Finding, audience: Audience) -> list[Statement]:
    """Its principle as a sentence, unless the audience knows them all."""
    return [finding.principle()] if finding.principle and not audience.is_expert else []


def _reason(teller: Teller, finding: Finding, statements: list[Statement]) -> Reason:
    position = teller.trial.position
    names = partial(point_names, position)
    sentences = [word(each) for each in statements + _maxim(finding, teller.audience)]
    # What the other move aimed at is not at stake, and a hint must not point there.
    has_aim = finding.said[0] == finding.aim
    spans = [span for sentence in sentences[has_aim:] for span in sentence.spans]
    named = [point for span in spans for point in span.points]
    on_board = set(names(teller.trial.colors.nonzero()[0].tolist()))
    return Reason(
        theme=finding.theme,
        text=paragraph(sentences),
        stones=[point for point in dict.fromkeys(named) if point in on_board],
        points=round(finding.points, 1),
        line=names(_shortened(teller, finding.line, [finding])),
        sentences=sentences,
        effects=[each.as_effect(position) for each in finding.effects],
        terms=list(dict.fromkeys(finding.terms)),
        principle=finding.principle.name.lower() if finding.principle else None,
    )


def _about_no_gain(
    teller: Teller, findings: list[Finding], said: list[list[Statement]], *, is_asked: bool
) -> list[Statement]:
    """If the other move is the better one, its own reasons say why."""
    trial = teller.trial
    is_worse = trial.gain <= -LEAST_GAIN
    own = [] if is_worse else [each for statements in said for each in statements]
    if is_asked and not is_worse:
        has_fault = any(finding.is_fault for finding in findings)
        return [*own, teller.statement(Say.STILL_AS_GOOD if has_fault else Say.AS_GOOD)]
    verdict = teller.statement(Say.LIKE_A_PASS)
    if is_worse:
        verdict = teller.statement(Say.OTHER_IS_BETTER, points=-trial.gain)
    turned = replace(teller, trial=trial.turned())
    faults = [each for finding in findings_of(turned.trial)[:1] for each in turned.reason(finding)]
    return [*(faults or own), verdict]
