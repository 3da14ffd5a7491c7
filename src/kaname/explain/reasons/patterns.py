"""Small patterns of stones around a move, and the names that players have for moves.

In a pattern, * is the move, X a stone of its player's, O an opposing one, . an empty point and
? anything. A pattern matches however it is turned or flipped.
"""

import numpy as np

from kaname.games.go import Position
from kaname.games.points import EMPTY
from kaname.reading.tactics import tactical_facts
from kaname.words.names import MoveKind

Pattern = list[str]

HEAD_OF_TWO = [".*.", "?OX", "?OX"]
EMPTY_TRIANGLES = (["X*", "X."], ["*X", "X."])
_SIDE_LINES = (3, 4)
# The first that matches names the move.
_NAMED: list[tuple[MoveKind, Pattern]] = [
    (MoveKind.HANE, ["?.?", ".*O", "?.X"]),
    (MoveKind.PEEP, ["O.O", ".*."]),
    (MoveKind.ATTACHMENT, [".O.", ".*.", "..."]),
    (MoveKind.SHOULDER_HIT, ["...", ".*.", "..O"]),
    (MoveKind.CAP, ["...", ".*.", "...", ".O."]),
    (MoveKind.DIAGONAL, ["?.?", ".*.", "?.X"]),
    (MoveKind.JUMP, ["...", ".*.", "...", "?X?"]),
    (MoveKind.KNIGHTS_MOVE, ["...", ".*.", "...", "?.X"]),
]


def matched(position: Position, move: int, pattern: Pattern, wanted: str) -> list[int]:
    """The points under the letter `wanted`, if the move makes the pattern, or else none."""
    if move == position.pass_move:
        return []
    row, column = divmod(move, position.width)
    colors = {"X": position.to_move, "O": -position.to_move, ".": EMPTY}
    stones = position.stones
    letters = np.array([list(text) for text in pattern])
    turns = [np.rot90(face, turn) for face in (letters, letters.T) for turn in range(4)]
    for turned in turns:
        ((rows_above, columns_before),) = np.argwhere(turned == "*")
        top = row - rows_above
        left = column - columns_before
        window = stones[max(top, 0) : top + turned.shape[0], max(left, 0) : left + turned.shape[1]]
        if window.shape != turned.shape:
            continue
        if all((window[turned == letter] == color).all() for letter, color in colors.items()):
            places = np.argwhere(turned == wanted).tolist()
            return [int((top + down) * position.width + left + across) for down, across in places]
    return []


def kind_of_move(position: Position, move: int) -> MoveKind | None:
    """What players would call the move, if it has a name that the rules alone give it."""
    deeds = {fact.kind for fact in tactical_facts(position, move)}
    if deeds & {"atari", "ladder"}:
        return MoveKind.ATARI
    for kind, pattern in _NAMED:
        if not matched(position, move, pattern, "*"):
            continue
        if kind not in (MoveKind.SHOULDER_HIT, MoveKind.CAP):
            return kind
        (stone,) = matched(position, move, pattern, "O")
        if _is_from_above(position, move, stone, lines=2 if kind is MoveKind.CAP else 1):
            return kind
        if position.lines_of(move) == [3, 3] and position.lines_of(stone) == [4, 4]:
            return MoveKind.THREE_THREE
    return None


def _is_from_above(position: Position, move: int, stone: int, *, lines: int) -> bool:
    height = position.line_of(stone)
    return height in _SIDE_LINES and position.line_of(move) == height + lines
