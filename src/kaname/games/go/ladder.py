"""Ladder reading, with the conventions that KataGo's input planes expect.

The attacker must keep the chain in atari; the defender extends or captures a neighbour. Three liberties
are an escape, and so is any ko. A chain that can only hop between two kos is caught.
"""

import numpy as np

from kaname.games.go.board import (
    BOARD,
    NOWHERE,
    STEPS,
    WALL,
    is_suicide,
    liberties,
    place,
    touching,
)
from kaname.games.points import EMPTY, MAX_SIZE
from kaname.jit import Array, Struct, helper, widen

_MAX_CHOICES = 32
_MAX_MOVES = 25_000  # past this the chain is taken to escape
_CAUGHT, _FREE, _UNKNOWN = 1, 0, -1

PLY = np.dtype(
    [
        ("board", BOARD),
        ("count", np.int64),
        ("tried", np.int64),
        ("choices", np.int64, _MAX_CHOICES),
    ],
    align=True,
)
PLIES = MAX_SIZE * MAX_SIZE * 3 // 2 + 3


@helper
def _offer_liberties(ply: Struct, stone: int) -> None:
    board = ply.board
    for _ in range(board.size[board.head[stone]]):
        for step in STEPS:
            fresh = board.color[stone + step] == EMPTY and ply.count < _MAX_CHOICES
            for index in range(ply.count):
                fresh = fresh and ply.choices[index] != stone + step
            if fresh:
                ply.choices[ply.count] = stone + step
                ply.count += 1
        stone = board.next[stone]


@helper
def _offer_captures(ply: Struct, stone: int) -> None:
    board = ply.board
    attacker = -board.color[stone]
    for _ in range(board.size[board.head[stone]]):
        for step in STEPS:
            if board.color[stone + step] == attacker and liberties(board, stone + step) == 1:
                _offer_liberties(ply, stone + step)
        stone = board.next[stone]


@helper
def _is_useless_ko(ply: Struct, spare: Struct, cell: int, defender: int) -> bool:
    """Is `cell` the mouth of a ko that the defender gains no liberty by filling?"""
    board, in_atari, size = ply.board, 0, 0
    for step in STEPS:
        if board.color[cell + step] == defender:
            if liberties(board, cell + step) == 1:
                in_atari, size = in_atari + 1, board.size[board.head[cell + step]]
        elif board.color[cell + step] != WALL:
            return False
    if in_atari != 1 or size != 1:
        return False
    spare.board = board
    return place(spare.board, cell, defender) < 0 or liberties(spare.board, cell) <= 2


@helper
def _attacker_choices(ply: Struct, spare: Struct, target: int) -> int:
    board = ply.board
    if liberties(board, target) != 2:
        return _CAUGHT if liberties(board, target) < 2 else _FREE
    _offer_liberties(ply, target)
    first, second, defender = ply.choices[0], ply.choices[1], widen(board.color[target])
    if _is_useless_ko(ply, spare, first, defender) and _is_useless_ko(ply, spare, second, defender):
        _offer_captures(ply, target)
        if ply.count == 2:
            return _CAUGHT
        ply.count = 2
    # Block the roomier side first: it is nearly always the one that works.
    if touching(board, second, EMPTY) > touching(board, first, EMPTY):
        ply.choices[0], ply.choices[1] = second, first
    return _UNKNOWN


@helper
def _defender_choices(ply: Struct, target: int) -> int:
    if liberties(ply.board, target) > 1 or ply.board.ko != NOWHERE:
        return _FREE
    _offer_liberties(ply, target)
    _offer_captures(ply, target)
    return _UNKNOWN


@helper
def _can_play(board: Struct, cell: int, color: int) -> bool:
    return cell != board.ko and not is_suicide(board, cell, color)


@helper
def is_caught(plies: Array, board: Struct, target: int, attack: int) -> bool:
    """Does the chain at `target` die with the defender to move, after the atari at `attack`, if any?"""
    defender = widen(board.color[target])
    plies[0].board = board
    if attack != NOWHERE:
        if not _can_play(board, attack, -defender):
            return False
        place(plies[0].board, attack, -defender)
    plies[0].board.ko = NOWHERE
    depth, entering, verdict, moves = 0, True, _UNKNOWN, 0
    while depth >= 0:
        ply, defending = plies[depth], depth % 2 == 0
        hoped, feared = (_FREE, _CAUGHT) if defending else (_CAUGHT, _FREE)
        if entering:
            ply.count = ply.tried = 0
            if depth >= board.width * board.height * 3 // 2:
                verdict = _CAUGHT
            elif defending:
                verdict = _defender_choices(ply, target)
            else:
                verdict = _attacker_choices(ply, plies[depth + 1], target)
        elif verdict != hoped:
            verdict = _UNKNOWN
        entering = False
        mover = defender if defending else -defender
        while verdict == _UNKNOWN and not entering:
            if ply.tried == ply.count:
                verdict = feared
            else:
                cell = ply.choices[ply.tried]
                ply.tried += 1
                if _can_play(ply.board, cell, mover):
                    plies[depth + 1].board = ply.board
                    place(plies[depth + 1].board, cell, mover)
                    entering, moves = True, moves + 1
        if moves >= _MAX_MOVES:
            return False
        depth += 1 if entering else -1
    return verdict == _CAUGHT


@helper
def _runs_free(board: Struct, way_out: int, attack: int, head: int) -> bool:
    """Does extending plainly give three liberties? Most chains need no more reading than this."""
    free = 0
    for step in STEPS:
        there = way_out + step
        free += board.color[there] == EMPTY and there != attack
        if board.color[there] == board.color[head] and liberties(board, there) > 4:
            return True
    return free >= 3


@helper
def read_chain(plies: Array, board: Struct, head: int) -> tuple[bool, int, int]:
    """Can a ladder take this chain? For one with two liberties, also the ataris that work, or NOWHERE."""
    if board.liberties[head] == 1:
        return is_caught(plies, board, head, widen(NOWHERE)), NOWHERE, NOWHERE
    if board.liberties[head] != 2:
        return False, NOWHERE, NOWHERE
    plies[0].board, plies[0].count = board, 0
    _offer_liberties(plies[0], head)
    one, other = plies[0].choices[0], plies[0].choices[1]
    first = (
        one
        if not _runs_free(board, other, one, head) and is_caught(plies, board, head, one)
        else NOWHERE
    )
    second = (
        other
        if not _runs_free(board, one, other, head) and is_caught(plies, board, head, other)
        else NOWHERE
    )
    return first != NOWHERE or second != NOWHERE, first, second
