"""How the positions behind a reason are judged and played on. The answers do not vary by thread."""

from collections.abc import Sequence

from kaname.engine import Engine
from kaname.explain.judging import Depth, assessor_for
from kaname.explain.looks import Looks
from kaname.games.go import Position
from kaname.search.analysis import Analysis

_VISITS = 5  # at Depth.QUICK


class Reader:
    """Asks the `judge` if there is one, or else the `engine`."""

    def __init__(self, engine: Engine, judge: Engine | None = None) -> None:
        self._assessor = assessor_for(engine, judge, _VISITS)
        self._looks = Looks(judge or engine)

    def weigh(self, positions: Sequence[Position]) -> list[Analysis]:
        """By a short search of each, or two looks of a strong judge."""
        return self._assessor.assess(positions, Depth.SECOND)

    def glance(self, positions: Sequence[Position]) -> list[Analysis]:
        """By one look at each, which is enough to play a line on."""
        return self._looks.analyses(positions, 1)
