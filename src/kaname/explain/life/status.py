"""Which groups are alive, dead or unsettled."""

import numpy as np

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain.groups import find_groups, group_name
from kaname.explain.life.reading import Fight, Reading
from kaname.explain.life.results import GroupStatus, Status
from kaname.games.go import Position
from kaname.games.points import BLACK
from kaname.play.counting.impression import first_impression
from kaname.play.counting.playouts import made_even
from kaname.play.counting.shapes import around

_SURE = 0.8
_VISITS = 100


def group_statuses(
    engine: Engine, position: Position, *, at: int | str | None = None, visits: int | None = None
) -> list[GroupStatus]:
    """Every group's status, or only that of the group `at` a point."""
    even = made_even(engine, position)
    ownership = first_impression(engine, even)
    groups = chosen = find_groups(position, ownership)
    if at is not None:
        chosen = [group for group in groups if position.parse_move(at) in group.stones]
        if not chosen:
            raise KanameError(f"there is no stone at {at}")
    found = []
    for group in chosen:
        health = group.color * ownership[group.stones].mean()
        status: Status = "alive" if health > 0 else "dead"
        lines = []
        if abs(health) < _SURE:
            near = set(group.stones)
            for _ in range(3):
                near |= around(position, near)
            points = np.arange(position.shape.points)
            for first in (-group.color, group.color):
                region = np.isin(points, list(near))
                stake = np.isin(points, group.stones)
                reading = Reading(engine, Fight(even.with_turn(first), region, stake))
                reading.deepen(visits or _VISITS)
                best = reading.search.analysis().best
                if first * best.utility > 0:
                    lines.append(best.variation)
        kill, save = lines if len(lines) > 1 else ([], [])
        status = "unsettled" if kill else status
        name = group_name(position, group, groups)
        found.append(
            GroupStatus(
                color="B" if group.color == BLACK else "W",
                stones=[position.move_name(stone) for stone in group.stones],
                status=status,
                kill=kill,
                save=save,
                name=name,
                summary=f"{name} is {status}.",
            )
        )
    return found
