"""Telling a line of play: what each side's moves in it do, as sentences of a finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kaname.explain.reasons.cuts import are_linked
from kaname.explain.reasons.deeds import decisive_deed, deeds_of
from kaname.explain.reasons.finding import Claim, Finding
from kaname.explain.reasons.futures import ELSEWHERE
from kaname.explain.reasons.steps import BESIDE, CUTTING, JOINING, PARTING, SAVING, Means
from kaname.explain.reasons.trial import Trial
from kaname.games.go import Position
from kaname.reading.ownership import LIKELY
from kaname.reading.tactics import tactical_facts
from kaname.words.reasons import How, Say

_THREATS = (How.ATARI, How.DRIVES, How.THREATENS, How.PEEPS, How.DOUBLE_ATARI)
_FOLLOW_UPS = (How.ATARI, How.THREATENS, How.KEEPS_APART)
_LONGEST_TOLD = 4  # moves of a line, for its last to be spoken of
_SHORTEST_SEQUEL = 3
_LONGEST_SEQUEL = 7


def tell(finding: Finding, means: list[Means], by: list[int] | None = None) -> None:
    """What the move does, or the last move of the line `by`."""
    for index, each in enumerate(means):
        subject: dict[str, object] = {"by": by} if by else {}
        finding.say(each.how, **each.blanks, **subject, again=index > 0)
        finding.terms += each.terms
        if each.thanks_to:
            finding.say(Say.LADDER_WORKS, group=each.thanks_to)


def tell_punishment(
    trial: Trial, finding: Finding, moves: list[int], means: list[Means], about: Sequence[int] = ()
) -> None:
    """What the last of the `moves` does and, unless that decides it, the opponent's next deed.

    That must be `about` some stones, if any are given.
    """
    tell(finding, means, by=moves)
    if means and means[0].proof:
        finding.punishment = moves[:-1] + means[0].proof
        return
    finding.punishment = trial.rejected.local_line([trial.move], moves)
    later = finding.punishment[:_LONGEST_TOLD]
    is_enough = any(
        each.is_decisive or each.theme in ("cut", "size", "framework") for each in means
    )
    if is_enough or len(later) <= len(moves) or len(later) % 2:
        return
    deed = decisive_deed(trial.rejected, later)
    is_about_them = deed and (not about or deed.named.intersection(about))
    if deed and is_about_them and not trial.comes_in_both(later[-1]):
        tell(finding, [deed], by=later)
        if deed.proof:
            finding.punishment = later[:-1] + deed.proof


def against(trial: Trial, means: list[Means], reply: list[Means], point: int) -> list[Means]:
    """The move's `means`, as they are best told after the `reply` that would come at `point`."""
    if not reply:
        return means
    is_about_the_same = bool(means) and means[0].named == reply[0].named
    if is_about_the_same and point == trial.move:
        first, *rest = means
        if first.how in JOINING and reply[0].how in PARTING:
            return [Means(How.KEEPS_JOINED, theme="cut"), *rest]
        if first.how in PARTING and reply[0].how in JOINING:
            how = How.CUTS_THERE if first.how in CUTTING else How.KEEPS_PARTED
            return [Means(how, theme="cut", terms=first.terms), *rest]
    if point == trial.move and reply[0].how in CUTTING and means and means[0].how in SAVING:
        return [Means(How.KEEPS_JOINED, theme="cut")]
    takes_stones = bool(means) and means[0].how is How.CAPTURES
    if takes_stones and reply[0].how is How.TAKES_KO and not _is_ko(trial.chosen.position, point):
        return [means[0], Means(How.ENDS_KO, theme="ko", terms=("ko",))]
    is_repetition = is_about_the_same and means[0].how in SAVING
    is_only_ground = all(each.is_about_ground for each in means)
    is_another_cut = any(
        each.how is How.GUARDS_CUT and each.blanks["point"] != point for each in means
    )
    is_beside_the_point = is_repetition or is_only_ground or is_another_cut
    if is_beside_the_point and reply[0].is_decisive and _prevents(trial, point):
        return [Means(How.PREVENTS, theme=reply[0].theme)]
    return means


def _is_ko(position: Position, move: int) -> bool:
    facts = tactical_facts(position, move) if position.accepts([move]) else []
    return any(fact.kind == "ko" for fact in facts)


def _prevents(trial: Trial, reply: int) -> bool:
    """Is the reply's point taken, or does it no longer cut or capture?"""
    if not trial.position.is_near([trial.move], reply, BESIDE):
        return False
    moves = [trial.move, reply]
    return not trial.position.accepts(moves) or decisive_deed(trial.chosen, moves) is None


def tell_sequel(
    trial: Trial, finding: Finding, told: list[Means], about: Sequence[int] = ()
) -> bool:
    """The cut or capture that the move leads to if it is answered, or else if it is ignored.

    That must be `about` some stones, if any are given. Returns whether there is one.
    """
    if any(each.proof or each.how in (How.CAPTURES, How.TAKES_KO) for each in told):
        return False
    has_threat = any(each.how in _THREATS for each in told)
    for moves, deed in _sequels(trial, about, has_threat=has_threat):
        is_about_them = not about or not deed.named.isdisjoint(about)
        is_repeated = any(_is_the_same(each, deed) for each in told)
        if not is_about_them or is_repeated or not _is_won_by_the_move(trial, moves, deed):
            continue
        point = replace(deed, blanks={**deed.blanks, "is_the_point": deed.is_decisive})
        tell(finding, [point], by=moves)
        if not trial.position.is_near(moves[:1], moves[1]):  # where the opponent plays is no matter
            moves = [trial.move, trial.position.pass_move, moves[-1]]
        shown = moves[:-1] + deed.proof if deed.proof else moves
        finding.line = shown if trial.position.accepts(shown) else finding.line
        return True
    return False


def tell_answer(trial: Trial, finding: Finding, told: list[Means]) -> None:
    """Where the opponent must answer, if the move is a threat and has no sequel to tell."""
    is_threat = any(each.how in (*_THREATS, How.TAKES_LIBERTY) for each in told)
    if is_threat and trial.has_other and trial.chosen.is_sente:
        finding.claims.append(Claim("sente", [trial.move], []))
        finding.say(Say.FORCES, reply=trial.chosen.reply)


def _sequels(
    trial: Trial, about: Sequence[int], *, has_threat: bool
) -> Iterator[tuple[list[int], Means]]:
    """The mover's later deeds, each with the line that ends in it, the most telling first."""
    future = trial.chosen
    line = future.local_line(about)
    is_answered = trial.position.is_near([trial.move], future.reply, BESIDE)
    # Past the first exchange, only moves that the search has looked at can be relied on.
    searched = len(future.line) if is_answered and line[:2] == future.line[:2] else 0
    longest = min(max(searched, _SHORTEST_SEQUEL), _LONGEST_SEQUEL)
    for length in range(_SHORTEST_SEQUEL, min(len(line), longest) + 1, 2):
        deed = decisive_deed(future, line[:length])
        if deed:
            yield line[:length], deed
    if has_threat and is_answered and len(line) >= _SHORTEST_SEQUEL:
        moves = line[:_SHORTEST_SEQUEL]
        for deed in deeds_of(future, moves):
            if deed.how in (How.TAKES_KO, How.STARTS_KO):
                yield moves, replace(deed, how=How.STARTS_KO)
                return
            if deed.how in _FOLLOW_UPS or (deed.how in JOINING and trial.move in deed.named):
                yield moves, deed
    moves = ignored(trial) if is_answered and not has_threat else []
    deed = decisive_deed(future, moves) if moves else None
    if deed and not _works_at_once(trial, moves[-1], deed):
        yield moves, deed


def _is_the_same(told: Means, deed: Means) -> bool:
    if told.how in PARTING and deed.how in PARTING:
        return told.named == deed.named
    return (told.how, told.named) == (deed.how, deed.named)


def _is_won_by_the_move(trial: Trial, moves: list[int], deed: Means) -> bool:
    """Stones that are lost anyway need no catching, and a line that blunders catches none."""
    if deed.how is How.TAKES_KO or (len(moves) > _SHORTEST_SEQUEL and moves[-1] == trial.other):
        return False
    if deed.how in PARTING:
        one, other = (stones[0] for stones in deed.blanks.values() if isinstance(stones, list))
        return not are_linked(trial.chosen.ending.position, one, other)
    if not deed.wins_stones:
        return True
    stones = list(deed.named)
    is_answered = trial.position.is_near(moves[:1], moves[1])
    is_real = not is_answered or trial.chosen.ownership_of(stones) < LIKELY
    return is_real and trial.rejected.ownership_of(stones) >= 0


def _works_at_once(trial: Trial, move: int, deed: Means) -> bool:
    """Then it needs no preparing."""
    at_once = decisive_deed(trial.chosen, [move]) if trial.position.accepts([move]) else None
    return at_once is not None and (at_once.how, at_once.named) == (deed.how, deed.named)


def tell_sacrifice(trial: Trial, finding: Finding, means: list[Means]) -> None:
    """If the move's own stone is given up, and not for something that it takes."""
    future = trial.chosen
    is_in_atari = future.position.liberties()[trial.move] == 1
    is_cut = any(each.how in PARTING for each in means)
    is_given_up = is_in_atari or (is_cut and future.ownership[trial.move] < -LIKELY)
    is_taken = future.ending.position.stones.flat[trial.move] != trial.mover
    if (is_given_up or is_taken) and not any(
        each.theme == "ko" or each.wins_stones for each in means
    ):
        finding.terms.append("sacrifice")
        _, *later = future.local_line()
        is_dealt_with = len(later) > 1 and later[0] in future.position.neighbours(trial.move)
        has_sequel = any("is_the_point" in blanks for _, blanks in finding.said)
        if is_dealt_with and not has_sequel and later[1] != trial.position.pass_move:
            finding.say(Say.SACRIFICE_BUYS, point=later[1])
        else:
            finding.say(Say.IS_A_SACRIFICE)


def ignored(trial: Trial) -> list[int]:
    """The move, the opponent's likeliest elsewhere, and the likeliest follow-up, or none."""
    away = trial.position.distances([trial.move])
    policy = trial.chosen.policy
    elsewhere = int(np.where(away >= ELSEWHERE, policy, -1).argmax())
    line = [trial.move, elsewhere]
    if away[elsewhere] < ELSEWHERE or not trial.position.accepts(line):
        return []
    policy = trial.lookahead.player.analysis(trial.lookahead.reached(line)).policy
    line.append(int(np.where(away <= BESIDE, policy, -1).argmax()))
    return line if away[line[-1]] <= BESIDE and trial.position.accepts(line) else []
