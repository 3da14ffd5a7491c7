"""Who owns what without further play: Benson's pass-alive chains, and the area that follows.

A region is a connected set of cells without one colour's stones. It is vital to a chain of that colour if
all its empty cells touch the chain. A chain is pass-alive if it has two vital regions that are bordered
by pass-alive chains only.
"""

import numpy as np

from kaname.games.go.board import CELLS, NOWHERE, STEPS, WALL, cells_in_use, touching
from kaname.games.points import BLACK, EMPTY, WHITE
from kaname.jit import Struct, helper, widen

_REGION = np.dtype(
    [
        ("start", np.int64),  # its cells are members[start:stop]
        ("stop", np.int64),
        ("vital_to", np.int64, 4),
        ("inner", np.int64),  # cells that touch none of the colour's stones
        ("invaded", np.bool_),
        ("safe", np.bool_),
    ],
    align=True,
)
AREAS = np.dtype(
    [
        ("regions", _REGION, CELLS // 2),
        ("members", np.int16, CELLS),
        ("seen", np.int8, CELLS),
        ("eyes", np.int16, CELLS),  # by chain head
        ("pass_alive", np.int8, CELLS),  # result: the owner, whatever the opponent does
        (
            "owner",
            np.int8,
            CELLS,
        ),  # result: the owner under Tromp-Taylor, less stones in pass-alive areas
    ],
    align=True,
)


@helper
def _flood(
    areas: Struct, region: Struct, board: Struct, origin: int, color: int, suicide: bool
) -> None:
    for side in range(4):
        head = (
            board.head[origin + STEPS[side]]
            if board.color[origin + STEPS[side]] == color
            else NOWHERE
        )
        for earlier in range(side):
            head = NOWHERE if region.vital_to[earlier] == head else head
        region.vital_to[side] = head
    region.inner, region.invaded, region.safe = 0, False, True
    areas.members[region.start], areas.seen[origin] = origin, True
    index, region.stop = region.start, region.start + 1
    while index < region.stop:
        cell = widen(areas.members[index])
        index += 1
        region.inner += touching(board, cell, color) == 0
        region.invaded |= board.color[cell] != EMPTY
        # Where suicide is legal the invader can clear its own stones, so their cells must touch too.
        if suicide or board.color[cell] == EMPTY:
            for side in range(4):
                touches = False
                for step in STEPS:
                    touches |= board.head[cell + step] == region.vital_to[side]
                if not touches:
                    region.vital_to[side] = NOWHERE
        for step in STEPS:
            there = board.color[cell + step]
            if there != color and there != WALL and not areas.seen[cell + step]:
                areas.members[region.stop], areas.seen[cell + step] = cell + step, True
                region.stop += 1


@helper
def _borders_weak_chain(areas: Struct, region: Struct, board: Struct, color: int) -> bool:
    for index in range(region.start, region.stop):
        for step in STEPS:
            cell = areas.members[index] + step
            if board.color[cell] == color and areas.eyes[board.head[cell]] < 2:
                return True
    return False


@helper
def _mark_color(areas: Struct, board: Struct, color: int, suicide: bool) -> None:
    present = False
    for cell in range(cells_in_use(board)):
        areas.seen[cell], areas.eyes[cell] = False, 0
        present |= board.color[cell] == color
    if not present:
        return
    count = filled = 0
    for cell in range(cells_in_use(board)):
        if board.color[cell] == EMPTY and not areas.seen[cell]:
            region = areas.regions[count]
            region.start = filled
            _flood(areas, region, board, cell, color, suicide)
            count, filled = count + 1, region.stop
            for side in range(4):
                areas.eyes[region.vital_to[side]] += 1
    changed = True
    while changed:
        changed = False
        for index in range(count):
            region = areas.regions[index]
            if region.safe and _borders_weak_chain(areas, region, board, color):
                region.safe, changed = False, True
                for side in range(4):
                    areas.eyes[region.vital_to[side]] -= 1
    for cell in range(cells_in_use(board)):
        if board.color[cell] == color and areas.eyes[board.head[cell]] >= 2:
            areas.owner[cell] = areas.pass_alive[cell] = color
    for index in range(count):
        region = areas.regions[index]
        for member in range(region.start, region.stop):
            cell = areas.members[member]
            if region.safe and region.inner <= 1:  # no room for the invader's two eyes
                areas.owner[cell] = areas.pass_alive[cell] = color
            elif not region.invaded and (region.safe or areas.owner[cell] == EMPTY):
                areas.owner[cell] = color


@helper
def find_areas(areas: Struct, board: Struct, suicide: bool) -> None:
    for cell in range(cells_in_use(board)):
        areas.owner[cell] = areas.pass_alive[cell] = EMPTY
    for color in (BLACK, WHITE):
        _mark_color(areas, board, color, suicide)
    for cell in range(cells_in_use(board)):
        if areas.owner[cell] == EMPTY and board.color[cell] != WALL:
            areas.owner[cell] = board.color[cell]
