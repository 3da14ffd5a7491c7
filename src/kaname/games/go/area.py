"""Who owns what without further play: Benson's pass-alive chains, and the area that follows.

A region is a connected set of cells without one colour's stones. It is vital to a chain of that
colour if all its empty cells touch the chain. A chain is pass-alive if it has two vital regions
that are bordered by pass-alive chains only.
"""

import numpy as np

from kaname.games.go.board import CELLS, NOWHERE, STEPS, WALL, cells_in_use, touching
from kaname.games.points import BLACK, EMPTY, WHITE
from kaname.jit import Struct, helper, kernel, widen

_SIDES = len(STEPS)
_EYES_TO_LIVE = 2

_REGION = np.dtype(
    [
        ("start", np.int64),  # its cells are members[start:stop]
        ("stop", np.int64),
        ("vital_to", np.int64, _SIDES),  # chain heads, or NOWHERE
        ("inner", np.int64),  # cells that touch none of the colour's stones
        ("invaded", np.bool_),  # it holds an opposing stone
        ("safe", np.bool_),  # no chain around it is known to lack two eyes
    ],
    align=True,
)
AREAS = np.dtype(
    [
        ("regions", _REGION, CELLS // 2),
        ("members", np.int16, CELLS),
        ("seen", np.int8, CELLS),
        ("eyes", np.int16, CELLS),  # safe vital regions, by chain head
        # The results:
        ("pass_alive", np.int8, CELLS),  # the owner, whatever the opponent does
        ("owner", np.int8, CELLS),  # under Tromp-Taylor, less stones in pass-alive areas
    ],
    align=True,
)


@helper
def _open_region(region: Struct, board: Struct, origin: int, color: int) -> None:
    """A region can be vital only to chains that touch its first cell. List each of them once."""
    region.inner = 0
    region.invaded = False
    region.safe = True
    for side in range(_SIDES):
        neighbour = origin + STEPS[side]
        head = board.head[neighbour] if board.color[neighbour] == color else NOWHERE
        for earlier in range(side):
            if region.vital_to[earlier] == head:
                head = NOWHERE
        region.vital_to[side] = head


@helper
def _drop_untouched_chains(region: Struct, board: Struct, cell: int) -> None:
    """The region is not vital to a chain that `cell` does not touch."""
    for side in range(_SIDES):
        touches = False
        for step in STEPS:
            touches |= board.head[cell + step] == region.vital_to[side]
        if not touches:
            region.vital_to[side] = NOWHERE


@helper
def _flood(
    areas: Struct, region: Struct, board: Struct, origin: int, color: int, suicide: bool
) -> None:
    """Fill in the region around `origin`. Its members go from its `start` on."""
    _open_region(region, board, origin, color)
    areas.members[region.start] = origin
    areas.seen[origin] = True
    region.stop = region.start + 1
    index = region.start
    while index < region.stop:
        cell = widen(areas.members[index])
        index += 1
        if touching(board, cell, color) == 0:
            region.inner += 1
        region.invaded |= board.color[cell] != EMPTY
        # Where suicide is legal the invader can clear its own stones, so those must touch too.
        if suicide or board.color[cell] == EMPTY:
            _drop_untouched_chains(region, board, cell)
        for step in STEPS:
            there = board.color[cell + step]
            if there != color and there != WALL and not areas.seen[cell + step]:
                areas.members[region.stop] = cell + step
                areas.seen[cell + step] = True
                region.stop += 1


@helper
def _find_regions(areas: Struct, board: Struct, color: int, suicide: bool) -> int:
    """List the colour's regions and count each chain's vital ones. Returns how many there are."""
    has_stones = False
    for cell in range(cells_in_use(board)):
        areas.seen[cell] = False
        areas.eyes[cell] = 0
        has_stones |= board.color[cell] == color
    if not has_stones:
        return 0
    count = members = 0
    for cell in range(cells_in_use(board)):
        if board.color[cell] == EMPTY and not areas.seen[cell]:
            region = areas.regions[count]
            count += 1
            region.start = members
            _flood(areas, region, board, cell, color, suicide)
            members = region.stop
            for side in range(_SIDES):
                areas.eyes[region.vital_to[side]] += 1
    return count


@helper
def _borders_weak_chain(areas: Struct, region: Struct, board: Struct, color: int) -> bool:
    for index in range(region.start, region.stop):
        for step in STEPS:
            cell = areas.members[index] + step
            if board.color[cell] == color and areas.eyes[board.head[cell]] < _EYES_TO_LIVE:
                return True
    return False


@helper
def _drop_unsafe_regions(areas: Struct, regions: int, board: Struct, color: int) -> None:
    """Benson's loop: a region beside a weak chain is no eye, which may weaken other chains."""
    has_changed = True
    while has_changed:
        has_changed = False
        for index in range(regions):
            region = areas.regions[index]
            if region.safe and _borders_weak_chain(areas, region, board, color):
                region.safe = False
                has_changed = True
                for side in range(_SIDES):
                    areas.eyes[region.vital_to[side]] -= 1


@helper
def _mark_owners(areas: Struct, regions: int, board: Struct, color: int) -> None:
    for cell in range(cells_in_use(board)):
        if board.color[cell] == color and areas.eyes[board.head[cell]] >= _EYES_TO_LIVE:
            areas.owner[cell] = areas.pass_alive[cell] = color
    for index in range(regions):
        region = areas.regions[index]
        is_too_small_to_live_in = region.inner < _EYES_TO_LIVE
        for member in range(region.start, region.stop):
            cell = areas.members[member]
            if region.safe and is_too_small_to_live_in:
                areas.owner[cell] = areas.pass_alive[cell] = color
            elif not region.invaded and (region.safe or areas.owner[cell] == EMPTY):
                areas.owner[cell] = color


@helper
def find_areas(areas: Struct, board: Struct, suicide: bool) -> None:
    """Fill in `areas.pass_alive` and `areas.owner`. `suicide` says whether the rules allow it."""
    for cell in range(cells_in_use(board)):
        areas.owner[cell] = areas.pass_alive[cell] = EMPTY
    for color in (BLACK, WHITE):
        regions = _find_regions(areas, board, color, suicide)
        _drop_unsafe_regions(areas, regions, board, color)
        _mark_owners(areas, regions, board, color)
    for cell in range(cells_in_use(board)):
        if areas.owner[cell] == EMPTY and board.color[cell] != WALL:
            areas.owner[cell] = board.color[cell]


@kernel
def mark_areas(areas: Struct, state: Struct) -> None:
    """`find_areas` for Python code, on a STATE."""
    find_areas(areas, state.board, state.suicide)
