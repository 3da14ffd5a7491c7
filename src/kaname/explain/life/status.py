"""Which groups are alive, dead, unsettled or in seki. `survey` does the work."""

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain.life.frame import Frame
from kaname.explain.life.results import GroupStatus
from kaname.explain.life.survey import Survey
from kaname.games.go import Position
from kaname.games.points import EMPTY


def group_statuses(
    engine: Engine, position: Position, *, at: int | str | None = None, visits: int | None = None
) -> list[GroupStatus]:
    """Every group's status, the largest first, or only that of the group `at` a point.

    It does not matter whose turn it is or who is ahead. `visits` are for each reading of each group
    in doubt; by default the whole takes a few seconds. The same call gives the same answer.
    Raises KanameError if there is no stone `at` the point.
    """
    point = None if at is None else stone_at(position, at)
    if not position.stones.any():
        return []
    survey = Survey(engine, Frame(engine, position, is_cut=False))
    verdicts = survey.all_groups(visits) if point is None else [survey.group_at(point, visits)]
    groups = [verdict.group for verdict in verdicts]
    return [survey.report(verdict, groups) for verdict in verdicts]


def stone_at(position: Position, at: int | str) -> int:
    """The point's number. Raises KanameError unless it holds a stone."""
    point = position.parse_move(at)
    if point == position.pass_move or position.stones.flat[point] == EMPTY:
        raise KanameError(f"there is no stone at {position.move_name(point)}")
    return point
