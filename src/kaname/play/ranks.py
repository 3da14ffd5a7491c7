"""Go's opponents by rank, as levels.

Moves drawn from a rank's policy are worse than that rank's own, since people also check what they
think of. So an opponent draws a few ideas, and the engine picks among them. That pick makes the
moves look like a stronger player's, so the ideas are those of a weaker one.
"""

import numpy as np

from kaname.errors import KanameError
from kaname.people import Rank
from kaname.play.levels import Level
from kaname.words import gettext

OPPONENT_RANKS = tuple(Rank(value) for value in range(-24, 6))  # 25 kyu to 5 dan

# Set by the rank estimate on 19x19, and checked by `kaname study opponents`. Ranks between these
# rows are interpolated.
_CALIBRATION = np.array(
    [
        # The rank's value, and then a Level's: value imitated, ideas, carelessness, visits, and
        # resigning deficit.
        (-24, -29, 1.0, 0.6, 1, 100),
        (-19, -24, 1.1, 0.0, 1, 80),
        (-13, -19, 1.42, 0.0, 1, 65),
        (-7, -14, 1.78, 0.0, 1, 50),
        (-1, -9, 2.4, 0.0, 1, 35),
        (5, -1, 5.0, 0.0, 8, 20),
    ]
)


def level_of_rank(rank: Rank) -> Level:
    """Raises KanameError unless `rank` is one of `OPPONENT_RANKS`."""
    if rank not in OPPONENT_RANKS:
        problem = gettext(
            "there is no opponent of {rank}; choose one from {weakest} to {strongest}",
            rank=str(rank),
            weakest=str(OPPONENT_RANKS[0]),
            strongest=str(OPPONENT_RANKS[-1]),
        )
        raise KanameError(problem)
    values, *columns = _CALIBRATION.T
    imitated, ideas, carelessness, visits, deficit = (
        float(np.interp(rank.value, values, column)) for column in columns
    )
    return Level(
        str(rank),
        visits=round(visits),
        imitates=Rank(round(imitated)),
        ideas=ideas,
        carelessness=carelessness,
        resigning_deficit=deficit,
    )
