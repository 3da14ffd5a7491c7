"""What every check of the other move needs: its worth, and the stones beside it."""

from kaname.explain.reasons.contacts import stance_of
from kaname.explain.reasons.deeds import deeds_of
from kaname.explain.reasons.finding import Finding
from kaname.explain.reasons.futures import Future
from kaname.explain.reasons.steps import Means, Step
from kaname.explain.reasons.trial import Trial
from kaname.explain.themes import Theme
from kaname.reading.groups import FEW_STONES, Group
from kaname.reading.ownership import SURE
from kaname.words.principles import Principle

LITTLE_WORTH = 1.0  # points better than a pass
CLEAR = 3  # lines without a stone, around a move in open space


def new_fault(
    trial: Trial, theme: Theme, principle: Principle | None = None, line: list[int] | None = None
) -> Finding:
    """It explains the whole loss if the other move is wasted, and less as that gains anything."""
    gain = max(trial.gain, 0)
    worth = max(worth_of_other(trial), 0)
    points = gain if worth <= LITTLE_WORTH else gain * gain / (gain + worth)
    line = line or trial.rejected.local_line()
    return Finding(theme, points, line, principle=principle, is_fault=True)


def worth_of_other(trial: Trial) -> float:
    """Of the other move, over a pass."""
    return trial.rejected.lead - trial.idle.lead


def groups_beside(trial: Trial, lines: int) -> list[Group]:
    """Those within so many lines of the other move, the nearest first."""
    away = trial.position.distances([trial.other])
    near = [group for group in trial.groups if away[group.stones].min() <= lines]
    return sorted(near, key=lambda group: away[group.stones].min())


def named(trial: Trial, chains: list[list[int]]) -> list[int]:
    """Their stones, in the order that gives them their name."""
    return trial.position.nearest_first(chains, trial.other)


def is_settled(stones: list[int], future: Future, sign: int) -> bool:
    """Do the stones live (1) or die (-1) there, and still once the line is played on?"""
    if sign * future.ownership_of(stones) < SURE:
        return False
    return sign * future.ending.ownership_of(stones) >= SURE


def is_dead(stones: list[int], future: Future) -> bool:
    """A network can misjudge a group, so that must also be read as dead."""
    if not is_settled(stones, future, -1):
        return False
    reading = future.reading_of(stones) if len(stones) > FEW_STONES else None
    return reading is None or (reading.status == "dead" and not reading.is_weak)


def deed_of_answer(trial: Trial, moves: list[int]) -> list[Means]:
    """What the last of the `moves` does, in a sentence."""
    deeds = deeds_of(trial.rejected, moves)[:1]
    return deeds or list(filter(None, [stance_of(Step(trial.rejected, moves))]))
