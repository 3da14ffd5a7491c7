"""The principle that a story teaches, from what has been shown in it."""

from kaname.explain.reasons.stakes import Stake
from kaname.explain.reasons.steps import BESIDE, JOINING, PARTING, SAVING, Means
from kaname.explain.reasons.trial import Trial
from kaname.words.principles import Principle
from kaname.words.reasons import How

_RECENT = 4  # moves
_FOR_EYES = {How.MAKES_TWO_EYES, How.MAKES_ONE_EYE, How.MAKES_EYE_SPACE}
_AGAINST_EYES = {
    How.STOPS_AN_EYE,
    How.STOPS_SECOND_EYE,
    How.FALSE_EYE,
    How.VITAL_POINT,
    How.TAKES_EYE_SPACE,
}
_OF_GROUND = {
    How.TAKES_KO: Principle.FIGHT_THE_KO,
    How.ENDS_KO: Principle.FIGHT_THE_KO,
    How.ESCAPES: Principle.WATCH_ATARI,
    How.HEAD_OF_TWO: Principle.HANE_AT_THE_HEAD,
    How.EXTENDS_CUT: Principle.KEEP_CUTTING_STONES,
    How.BUILDS_AND_REDUCES: Principle.WHERE_FRAMEWORKS_MEET,
    How.EMPTY_CORNER: Principle.CORNERS_FIRST,
    How.INVADES: Principle.REDUCE_IN_TIME,
    How.TAKES_CORNER: Principle.REDUCE_IN_TIME,
    How.REDUCES: Principle.REDUCE_IN_TIME,
    How.BLOCKS: Principle.CLOSE_BORDERS,
    How.RACES: Principle.COUNT_LIBERTIES,
    How.GUARDS_CUT: Principle.WATCH_CUTS,
    **dict.fromkeys(SAVING, Principle.WATCH_ATARI),
    **dict.fromkeys(PARTING, Principle.LOOK_FOR_CUTS),
    **dict.fromkeys(JOINING, Principle.WATCH_CUTS),
}


def of_defence(stake: Stake, remedy: list[Means], reply: list[Means]) -> Principle:
    """The mover's stones were at stake."""
    trial = stake.trial
    ways = {each.how for each in remedy}
    if trial.position.liberties()[stake.stones].max() == 1:
        return Principle.WATCH_ATARI
    if How.RACES in ways:
        return Principle.COUNT_LIBERTIES
    if reply and reply[0].how is How.TAKES_KO:
        return Principle.FIGHT_THE_KO
    if How.RUNS_OUT in ways and stake.lacks_eyes:
        return Principle.RUN_FIRST
    if (reply and reply[0].how in PARTING) or ways.intersection([*JOINING, How.GUARDS_CUT]):
        return Principle.WATCH_CUTS
    if ways & _FOR_EYES and (stake.is_in_danger or not stake.is_neglected):
        return Principle.MAKE_EYES
    if any(each.wins_stones for each in reply):
        return Principle.COUNT_LIBERTIES
    if not stake.is_neglected:
        return Principle.READ_THE_REPLY if reply else Principle.COMPARE_MOVES
    last = trial.last_move
    is_threatened = last is not None and trial.position.is_near([trial.move], last)
    return Principle.ANSWER_THREATS if is_threatened else Principle.URGENT_BEFORE_BIG


def of_attack(stake: Stake, remedy: list[Means]) -> Principle:
    """The opponent's stones were at stake."""
    ways = {each.how for each in remedy}
    if any(each.wins_stones for each in remedy):
        return Principle.LOOK_FOR_CAPTURES
    if How.RACES in ways:
        return Principle.COUNT_LIBERTIES
    if ways.intersection(PARTING):
        return Principle.LOOK_FOR_CUTS
    if ways & _AGAINST_EYES and (stake.is_in_danger or not stake.is_neglected):
        return Principle.TAKE_EYES
    return Principle.ATTACK_FIRST if stake.is_neglected else Principle.COMPARE_MOVES


def of_ground(trial: Trial, means: list[Means], reply: list[Means]) -> Principle:
    """No stones' fate turned on the move."""
    if reply and reply[0].how in PARTING:
        return Principle.WATCH_CUTS
    if any(each.wins_stones and each.theme != "ko" for each in means):
        return Principle.LOOK_FOR_CAPTURES
    if means and means[0].how in _OF_GROUND:
        return _OF_GROUND[means[0].how]
    if trial.is_same_fight:
        return Principle.READ_THE_REPLY if reply else Principle.COMPARE_MOVES
    last = trial.last_move
    is_answer = last is not None and trial.position.is_near([trial.move], last, BESIDE)
    if is_answer and reply:
        return Principle.ANSWER_THREATS
    recent = [move for _, move in trial.position.moves[-_RECENT:]]
    is_ground = bool(means) and means[0].is_about_ground
    is_unfinished = trial.position.is_near(recent, trial.move, BESIDE) and not is_ground
    return Principle.FINISH_THE_FIGHT if is_unfinished else Principle.BIGGEST_FIRST
