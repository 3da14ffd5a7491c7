"""The answer to a local problem."""

import math

import numpy as np

from kaname.engine import Engine, deadline_in
from kaname.errors import KanameError
from kaname.explain.life.reading import Fight, Reading
from kaname.explain.life.results import Solution
from kaname.games.go import Position
from kaname.games.points import BLACK, COLOR_NAME, EMPTY
from kaname.play.counting.shapes import around

_VISITS = 1000


def solve(
    engine: Engine, position: Position, *, visits: int | None = None, seconds: float | None = None
) -> Solution:
    """The best local move for the player to move."""
    stake = position.stones.ravel() != EMPTY
    if not stake.any():
        raise KanameError("there are no stones on the board")
    near = set(np.flatnonzero(stake).tolist())
    for _ in range(2):
        near |= around(position, near)
    region = np.isin(np.arange(len(stake)), list(near))
    reading = Reading(engine, Fight(position, region, stake))
    reading.deepen(visits or _VISITS, deadline_in(seconds or math.inf))
    best = reading.search.analysis().best
    return Solution(
        color="B" if position.to_move == BLACK else "W",
        move=best.move,
        line=best.variation,
        summary=f"{COLOR_NAME[position.to_move]} plays {best.move}.",
    )
