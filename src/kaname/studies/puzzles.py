"""Positions in which the chain that motivates a move is known by construction, and checked by the rules."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from kaname.explain.tactics import tactical_facts
from kaname.games.go import Position
from kaname.games.points import EMPTY, neighbours

Random = np.random.Generator


@dataclass(frozen=True)
class Puzzle:
    position: Position
    move: int
    key: list[int]  # any chain with one of these stones is the answer


def _stamp(background: Position, stones: dict[int, int]) -> Position:
    """The stones, on ground cleared for two lines around them."""
    rows, columns = np.divmod(list(stones), background.width)
    grid = np.arange(background.pass_move).reshape(background.height, -1)
    cleared = grid[
        max(rows.min() - 2, 0) : rows.max() + 3, max(columns.min() - 2, 0) : columns.max() + 3
    ]
    return background.edited(dict.fromkeys(cleared.ravel().tolist(), EMPTY) | stones)


def _placer(background: Position, random: Random) -> Callable[[int, int], int]:
    """From a shape's own (down, right) to a point, at a random place and in a random orientation."""
    row, column = (
        int(random.integers(3, side - 3)) for side in (background.height, background.width)
    )
    (up, left), swap = random.choice([-1, 1], 2).tolist(), random.random() < 0.5
    return lambda y, x: (
        (row + up * (x if swap else y)) * background.width + column + left * (y if swap else x)
    )


def _confirmed(position: Position, move: int, kind: str, key: list[int]) -> Puzzle | None:
    sound = (
        move in position.legal_moves()
        and position.liberties()[position.stones.ravel() != EMPTY].all()
    )
    return (
        Puzzle(position, move, key)
        if sound and kind in [fact.kind for fact in tactical_facts(position, move)]
        else None
    )


def atari(background: Position, random: Random) -> Puzzle | None:
    """A chain of two to four stones with one liberty, to capture or to save."""
    size, color = (background.width, background.height), int(random.choice([-1, 1]))
    chain = [_placer(background, random)(0, 0)]
    for _ in range(random.integers(1, 4)):
        chain.append(
            int(
                random.choice(
                    [p for stone in chain for p in neighbours(stone, *size) if p not in chain]
                )
            )
        )
    liberty, *walls = random.permutation(
        sorted({p for s in chain for p in neighbours(s, *size)} - set(chain))
    ).tolist()
    position = _stamp(
        background, dict.fromkeys(chain, color) | dict.fromkeys(walls, -color) | {liberty: EMPTY}
    )
    return _confirmed(
        position, liberty, "escape" if color == position.to_move else "capture", chain
    )


def cut(background: Position, random: Random) -> Puzzle | None:
    """Two opposing chains that touch at a corner, with one of the two cutting points already ours.

    . O X
    O O X
    . * O O
    . . . .
    """
    at, us = _placer(background, random), background.to_move
    theirs = [
        at(-1, 0),
        at(0, 1),
        *(point for point in (at(-2, 0), at(0, 2)) if random.random() < 0.7),
    ]
    ours = [
        at(-1, 1),
        *(point for point in (at(-2, 1), at(-1, 2), at(2, -1), at(0, -2)) if random.random() < 0.5),
    ]
    return _confirmed(
        _stamp(background, dict.fromkeys(theirs, -us) | dict.fromkeys(ours, us)),
        at(0, 0),
        "cut",
        theirs,
    )


def ladder(background: Position, random: Random) -> Puzzle | None:
    """A stone in atari that can run only because of one stone five lines away or more.

    . O .
    O X O
    O * .
    """
    at, us = _placer(background, random), background.to_move
    position = _stamp(
        background, {at(0, 0): us} | dict.fromkeys([at(-1, 0), at(0, -1), at(0, 1), at(1, -1)], -us)
    )
    distance = int(random.integers(5, 11))
    breaker = at(distance + int(random.integers(2)), distance)
    on_board = 0 <= breaker < position.pass_move and position.stones.flat[breaker] == EMPTY
    if not on_board or at(0, 0) not in position.laddered():
        return None
    return _confirmed(position.edited({breaker: us}), at(1, 0), "escape", [breaker])


KINDS = {kind.__name__: kind for kind in (atari, cut, ladder)}
