"""Moves that give up the turn, or use up a threat. Each check yields its fault, if that holds."""

from collections.abc import Iterator

from kaname.explain.reasons import sente
from kaname.explain.reasons.faults.weighing import CLEAR, deed_of_answer, new_fault
from kaname.explain.reasons.finding import Claim, Finding
from kaname.explain.reasons.futures import ELSEWHERE
from kaname.explain.reasons.narration import tell
from kaname.explain.reasons.steps import BESIDE
from kaname.explain.reasons.trial import Trial
from kaname.reading.ownership import LIKELY
from kaname.reading.tactics import tactical_facts
from kaname.words.principles import Principle
from kaname.words.reasons import Aim, But

_NEARBY = 4  # lines


def bad_exchange(trial: Trial) -> Iterator[Finding]:
    """The mover gets to play the move afterwards, and yet points are lost."""
    reply = trial.rejected.reply
    if not (trial.is_better and trial.comes_back) or reply == trial.position.pass_move:
        return
    line = trial.rejected.ending.moves
    fault = new_fault(trial, "sente", line=line[: line.index(trial.move) + 1])
    if trial.comes_in_both(reply):
        return
    if trial.position.is_near([trial.other], reply):
        fault.points = trial.gain
        kinds = {fact.kind for fact in tactical_facts(trial.position, trial.other)}
        is_forcing = bool(kinds & {"atari", "ladder"})
        fault.principle = Principle.KEEP_FORCING_MOVES if is_forcing else Principle.READ_THE_REPLY
        fault.claims.append(Claim("sente", [trial.other], []))
        fault.punishment = fault.line
        fault.say(But.BAD_EXCHANGE, reply=reply)
        tell(fault, deed_of_answer(trial, line[:2]), by=line[:2])
        yield fault
    elif trial.position.is_near([trial.move], trial.other, _NEARBY):
        fault.punishment = fault.line
        yield fault.say(But.STILL_NEEDED)


def wrong_order(trial: Trial) -> Iterator[Finding]:
    """The move should have come before the other."""
    yield from filter(None, [sente.wrong_order(trial)])


def needless_answer(trial: Trial) -> Iterator[Finding]:
    """The other move follows the opponent, and the better line leaves that place alone."""
    position = trial.position
    last = trial.last_move
    if last is None or not (trial.is_better and trial.rejected.is_gote):
        return
    is_answer = position.is_near([last], trial.other, BESIDE)
    is_left = not position.is_near(trial.chosen.ending.moves[:3:2], last, ELSEWHERE)
    ours = position.chains_near(last, CLEAR, trial.mover)
    are_safe = all(trial.chosen.ownership_of(chain) >= LIKELY for chain in ours)
    is_an_attack = any(fact.kind != "connection" for fact in tactical_facts(position, trial.other))
    if is_answer and is_left and are_safe and not is_an_attack:
        fault = new_fault(trial, "sente", Principle.ASK_BEFORE_ANSWERING)
        fault.claims.append(Claim("gote", [trial.other], []))
        fault.aim = Aim.ANSWERS, {"point": last}
        yield fault.say(But.NEEDLESS_ANSWER)
