"""How a move stands to the stones beside it: a block, a hane, a jump. The board alone shows it."""

from collections.abc import Iterator
from itertools import chain as one_after_another
from itertools import combinations

import numpy as np

from kaname.explain.reasons.steps import BESIDE, FEW_LIBERTIES, Means, Step
from kaname.games.go.grid import LOCAL
from kaname.words.reasons import How

QUIET = (
    *(How.STRETCHES, How.DESCENDS, How.REACHES, How.CLOSES_IN),
    *(How.BUMPS, How.PUSHES_ALONG, How.CRAWLS),
)
STANCES = (
    *QUIET,
    *(How.PUSHES_BETWEEN, How.STOPS, How.HOLDS_BACK, How.BENDS_AROUND, How.ATTACHES),
    *(How.MOVES_OUT, How.PRESSES, How.GOES_UNDER),
)
_HIGHEST_CRAWL = 2  # line
_HIGHEST_SIDE = 4


def contact_of(step: Step) -> Means | None:
    """With an opposing stone that the move touches along a line."""
    finders = (_between, _against)
    return next(one_after_another.from_iterable(finder(step) for finder in finders), None)


def stance_of(step: Step) -> Means | None:
    """Its contact, or else how it follows from its own side's stones, or nears the other's."""
    finders = (_between, _against, _solidly, _from_above, _loosely, _closing_in)
    return next(one_after_another.from_iterable(finder(step) for finder in finders), None)


def _name(step: Step, stone: int) -> list[int]:
    return step.named(step.before.chain_at(stone))


def _are_opposite(step: Step, first: int, second: int) -> bool:
    """Of two neighbours of the move."""
    return first + second == 2 * step.point


def _between(step: Step) -> Iterator[Means]:
    for first, second in combinations(step.touched(-step.color), 2):
        ends = [_name(step, first), _name(step, second)]
        if _are_opposite(step, first, second) and all(ends) and first not in ends[1]:
            yield Means(How.PUSHES_BETWEEN, {"group": ends[0], "rest": ends[1]})


def _against(step: Step) -> Iterator[Means]:
    for stone in step.touched(-step.color):
        stones = _name(step, stone)
        liberties = int(step.after.liberties()[stone])
        if not stones or not liberties:
            continue
        how = _way_of_touching(step, stone)
        if how is How.STOPS and len(stones) > 1 and liberties <= FEW_LIBERTIES:
            how = How.HOLDS_BACK
        yield Means(how, {"group": stones, "liberties": liberties})


def _way_of_touching(step: Step, stone: int) -> How:
    before = step.before
    colors = before.stones.ravel()
    own = step.touched(step.color)
    beside_it = [each for each in before.neighbours(stone) if colors[each] == step.color]
    is_bent = any(before.distance([each], step.point) == 1 for each in beside_it)
    if not own:
        return How.BENDS_AROUND if is_bent else How.ATTACHES
    # Side by side: the stone behind the move has an opposing neighbour on the same side.
    is_alongside = any(
        colors[each + stone - step.point] == -step.color
        for each in own
        if not _are_opposite(step, each, stone)
    )
    if is_alongside:
        line = before.line_of(step.point)
        is_under = line <= _HIGHEST_CRAWL and line < before.line_of(stone)
        return How.CRAWLS if is_under else How.PUSHES_ALONG
    is_head_on = all(_are_opposite(step, each, stone) for each in own)
    return How.BUMPS if is_head_on else How.STOPS


def _solidly(step: Step) -> Iterator[Means]:
    line = step.before.line_of(step.point)
    for stone in step.touched(step.color):
        stones = _name(step, stone)
        if stones:
            is_down = line <= _HIGHEST_CRAWL and line < step.before.line_of(stone)
            yield Means(How.DESCENDS if is_down else How.STRETCHES, {"group": stones})


def _from_above(step: Step) -> Iterator[Means]:
    """A shoulder hit, a cap, or a knight's move that covers."""
    before = step.before
    for stones in step.beside(-step.color)[:1]:
        height = before.line_of(stones[0])
        is_above = height <= _HIGHEST_SIDE and before.line_of(step.point) > height
        own = [chain[0] for chain in step.beside(step.color)]
        is_nearest = before.distance(stones, step.point) < before.distance(own, step.point)
        if is_above and is_nearest:
            yield Means(How.PRESSES, {"group": stones})


def _loosely(step: Step) -> Iterator[Means]:
    """A diagonal move, a jump or a knight's move, with no opposing stone in the gap."""
    before = step.before
    line = before.line_of(step.point)
    for stones in step.beside(step.color):
        rows, columns = np.divmod([stones[0], step.point], before.width)
        gap = before.stones[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        if -step.color in gap and gap.size > BESIDE**2:
            continue
        rise = line - before.line_of(stones[0])
        if rise > 0 and line >= _HIGHEST_SIDE:
            yield Means(How.MOVES_OUT, {"group": stones})
        elif rise < 0 and line <= _HIGHEST_CRAWL:
            yield Means(How.DESCENDS, {"group": stones})
        else:
            yield Means(How.REACHES, {"group": stones})


def _closing_in(step: Step) -> Iterator[Means]:
    for stones in step.beside(-step.color, LOCAL):
        is_inside = step.before.line_of(step.point) < step.before.line_of(stones[0])
        is_low = step.before.line_of(step.point) <= _HIGHEST_CRAWL
        yield Means(How.GOES_UNDER if is_inside and is_low else How.CLOSES_IN, {"group": stones})
