"""Who keeps the turn, and what that is worth."""

from kaname.explain.reasons.finding import Claim, Finding
from kaname.explain.reasons.futures import ELSEWHERE
from kaname.explain.reasons.steps import BESIDE
from kaname.explain.reasons.trial import Trial
from kaname.reading.tactics import tactical_facts
from kaname.words.principles import Principle
from kaname.words.reasons import But, Say

_MOST_FOR_ORDER = 8.0  # points. A larger loss is about something else.


def find(trial: Trial, explained: float) -> Finding | None:
    """Sente explains whatever part of the gain is not `explained` by stones or ground."""
    if not trial.chosen.is_sente:
        return _ko_threat(trial)
    points = min(max(trial.gain - explained, trial.gain / 4), explained or trial.gain)
    finding = Finding("sente", points, trial.chosen.line[:2], terms=["sente"])
    finding.claims.append(Claim("sente", [trial.move], []))
    if not trial.has_other:
        return _ko_threat(trial) or finding.say(Say.IS_SENTE, reply=trial.chosen.reply)
    if not trial.rejected.is_gote:
        return _ko_threat(trial)
    finding.principle = Principle.KEEP_SENTE
    finding.claims.append(Claim("gote", [trial.other], []))
    if line := _to_the_next_big_point(trial):
        finding.line = line
        return finding.say(Say.GETS_BOTH, point=line[-1], reply=trial.rejected.reply)
    return _ko_threat(trial) or finding.say(Say.SENTE_AGAINST_GOTE, reply=trial.chosen.reply)


def _to_the_next_big_point(trial: Trial) -> list[int]:
    """The better line, up to where the mover takes a point that the opponent takes in the other."""
    position = trial.position
    line = trial.chosen.ending.moves
    for turn in range(2, len(line), 2):
        if position.is_near(line[:turn], line[turn], ELSEWHERE - 1):
            continue
        was_answered = position.is_near(line[: turn - 1], line[turn - 1], BESIDE)
        is_the_same_place = position.is_near([trial.rejected.reply], line[turn], BESIDE)
        return line[: turn + 1] if was_answered and is_the_same_place else []
    return []


def wrong_order(trial: Trial) -> Finding | None:
    """The better line gets both moves in, and the other line does not, or to less effect."""
    line = trial.chosen.ending.moves
    if line[2:3] != [trial.other] or not trial.chosen.is_sente:
        return None
    if trial.gain > _MOST_FOR_ORDER:
        return None
    finding = Finding("sente", trial.gain, line[:3], terms=["sente"], is_fault=True)
    finding.principle = Principle.FORCE_FIRST
    finding.claims.append(Claim("sente", [trial.move], []))
    return finding.say(But.WRONG_ORDER, reply=trial.chosen.reply)


def _ko_threat(trial: Trial) -> Finding | None:
    """The move is answered, and then a ko that was barred is taken back."""
    position = trial.position
    line = trial.chosen.ending.moves[:3]
    is_answered = len(line) == 3 and position.is_near([trial.move], line[1])
    if not is_answered or trial.colors[line[2] : line[2] + 1].any() or position.accepts(line[2:]):
        return None
    facts = tactical_facts(trial.lookahead.reached(line[:2]), line[2])
    if not any(fact.kind == "ko" for fact in facts):
        return None
    finding = Finding("ko", trial.gain, line, terms=["ko threat"])
    finding.principle = Principle.FIGHT_THE_KO
    return finding.say(Say.KO_THREAT, point=line[2])
