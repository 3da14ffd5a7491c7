"""Frameworks and territory: the empty points that change hands, and what a move does to them."""

from dataclasses import dataclass, replace

import numpy as np

from kaname.explain.reasons.futures import Future
from kaname.explain.reasons.openings import opening_move
from kaname.explain.reasons.steps import BESIDE, Means
from kaname.explain.reasons.trial import Trial
from kaname.games.go import Position
from kaname.games.go.grid import Region
from kaname.games.points import EMPTY
from kaname.reading.tactical import Technique, techniques_of_move
from kaname.words.reasons import How

_REACH = 4  # lines from the move
_FURTHEST_POST = 6
_NOISE = 0.08  # of a point's ownership
_LEAST_POINTS = 0.7
_ROOMY = 10  # empty points that shift, for an area to be a framework and not yet territory
_LEAST_AREA = 4  # points, to be worth closing
_LEANING = 0.15  # of ownership, for ground to be somebody's
_LEAST_PART = 0.3  # of an area, for each side to have a framework in it
_MOST_PART = 0.6  # for it to be one side's
_HIGHEST_INVASION = 3  # line
_HIGHEST_GUARD = 6


@dataclass(frozen=True)
class Area:
    """Empty points by the move, which are more the mover's after it."""

    points: list[int]
    region: Region
    blacks_share: float
    whites_share: float
    is_framework: bool

    def share_of(self, color: int) -> float:
        """Of the shift, on ground that leans to that colour."""
        return self.blacks_share if color > 0 else self.whites_share

    def means(self, start: Position, position: Position, move: int) -> Means:
        """What either side's move does to it. Only stones of the `start` are named."""
        is_beside = bool(position.chains_near(move, BESIDE, -position.to_move))
        is_low = is_beside and position.line_of(move) < _HIGHEST_INVASION
        is_touching = -position.to_move in position.stones.ravel()[position.neighbours(move)]
        if self.is_framework and not is_low and not is_touching:
            means = opening_move(start, position, move) or _framework(start, position, move, self)
            return replace(means, theme=means.theme or "framework")
        return _territory(start, position, move, self)


def area_of(trial: Trial, worse: Future) -> Area | None:
    """What the move gains beside a `worse` future, if that is enough to speak of."""
    position = trial.position
    shift = trial.chosen.ownership - worse.ownership
    is_gained = position.zone_near([trial.move], _REACH) & (shift > _NOISE)
    points = np.flatnonzero(is_gained & (trial.colors == EMPTY))
    weights = shift[points]
    if weights.sum() < _LEAST_POINTS:
        return None
    leaning = (trial.chosen.blacks_ownership + worse.blacks_ownership)[points] / 2
    is_clear = position.distances(np.flatnonzero(trial.colors).tolist())[points] > 1
    return Area(
        points=points.tolist(),
        region=position.region_of(points.tolist(), weights),
        blacks_share=float(np.average(leaning > _LEANING, weights=weights)),
        whites_share=float(np.average(leaning < -_LEANING, weights=weights)),
        is_framework=bool(len(points) >= _ROOMY and is_clear.mean() >= 1 / 3),
    )


def _territory(start: Position, position: Position, move: int, area: Area) -> Means:
    color = position.to_move
    blanks: dict[str, object] = {"region": area.region, "own": color, "opposing": -color}
    if Technique.MONKEY_JUMP in techniques_of_move(position, move):
        return Means(How.MONKEY_JUMP, {**blanks, "owner": -color}, "size", ("monkey jump",))
    theirs = [each for each in position.neighbours(move) if start.stones.flat[each] == -color]
    touched = start.nearest_first([start.chain_at(each) for each in theirs[:1]], move)
    is_on_a_border = bool(touched) or position.line_of(move) <= _HIGHEST_GUARD
    if area.share_of(color) >= _MOST_PART and len(area.points) >= _LEAST_AREA and is_on_a_border:
        blanks |= {"owner": color, "group": touched} if touched else {"owner": color}
        return Means(How.BLOCKS if touched else How.GUARDS, blanks, "size")
    line = position.line_of(move)
    if touched and line < _HIGHEST_INVASION and min(map(position.line_of, touched)) > line:
        return Means(How.SLIDES_UNDER, {**blanks, "owner": -color, "group": touched}, "size")
    if area.share_of(-color) >= _MOST_PART:
        return Means(How.PUSHES_IN, {**blanks, "owner": -color}, "size")
    return Means(How.MOVES_BORDER, blanks, "size")


def _framework(start: Position, position: Position, move: int, area: Area) -> Means:
    color = position.to_move
    own, theirs = area.share_of(color), area.share_of(-color)
    owner = color if own > theirs else -color
    is_high = position.line_of(move) > _HIGHEST_INVASION and not position.is_in_a_corner(move)
    if is_high and min(own, theirs) >= _LEAST_PART and not position.is_contact(move):
        return Means(How.BUILDS_AND_REDUCES, {"own": color, "opposing": -color})
    blanks: dict[str, object] = {
        "region": _posts(start, move, owner) or area.region,
        "owner": owner,
    }
    if theirs >= max(own, _LEAST_PART):
        is_alone = not position.chains_near(move, BESIDE, color)
        is_inside = position.is_in_a_corner(move) or _posts(start, move, owner) is not None
        is_invasion = is_alone and is_inside and position.line_of(move) <= _HIGHEST_INVASION
        return Means(How.INVADES if is_invasion else How.REDUCES, blanks)
    if own < _LEAST_PART and (posts := _posts(start, move, -color)):
        return Means(How.SPLITS, {"region": posts, "owner": -color})
    return Means(How.BUILDS if own >= _LEAST_PART else How.CONTESTS, blanks)


def _posts(position: Position, move: int, owner: int) -> tuple[int, int] | None:
    """The two nearest of `owner`'s stones, if they are on either side of the move."""
    chains = position.chains_near(move, _FURTHEST_POST, owner)
    nearest = sorted(
        (position.nearest_first([chain], move)[0] for chain in chains),
        key=position.distances([move]).__getitem__,
    )
    here = np.array(divmod(move, position.width))
    for other in nearest[1:]:
        first, second = (divmod(each, position.width) - here for each in (nearest[0], other))
        is_open = all(_is_clear(position, move, each, -owner) for each in (nearest[0], other))
        if is_open and first @ second < 0 and position.distance(nearest[:1], other) > _REACH:
            return nearest[0], other
    return None


def _is_clear(position: Position, move: int, stone: int, enemy: int) -> bool:
    """Is the rectangle between the two without an enemy stone?"""
    rows, columns = np.divmod([stone, move], position.width)
    between = position.stones[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    return enemy not in between
