"""Setting one move against another, as an explanation does."""

from kaname.explain.explanation import DEFAULT_VISITS, outcomes_of
from kaname.explain.reasons.reader import Reader
from kaname.explain.reasons.trial import Trial


def trial_of(engine, position, move, other):
    """The moves are names."""
    moves = [position.parse_move(move), position.parse_move(other)]
    outcomes = outcomes_of(engine, position, moves, DEFAULT_VISITS)
    return Trial(Reader(engine), position, *moves, outcomes)
