"""The pieces and their placements. Pieces turn but do not flip.

A form is a piece in one orientation: 19 tetrominoes and the single stone. A move is a form at a place; moves
are numbered form by form, and the pass comes last.
"""

import functools

import numpy as np

from kaname.games.leaves import Layout, symmetries

SIZE = 13
POINTS = SIZE * SIZE
STARS = (42, 48, 120, 126)
KOMI = 3.5
_DRAWN = {
    "I": "####",
    "J": "#../###",
    "L": "..#/###",
    "O": "##/##",
    "S": ".##/##.",
    "T": ".#./###",
    "Z": "##./.##",
    "B": "#",
}
PIECES = "".join(_DRAWN)
HAND = (1, 1, 1, 1, 1, 1, 1, 2)
_MIRRORED = [PIECES.index(piece) for piece in "ILJOZTSB"]

Form = tuple[tuple[int, int], ...]  # (row, column) in reading order, from the top left of its box


def _turns(drawing: str) -> list[Form]:
    grid = np.array([list(row) for row in drawing.split("/")]) == "#"
    turned = (np.argwhere(np.rot90(grid, -quarters)).tolist() for quarters in range(4))
    return list(dict.fromkeys(tuple((row, column) for row, column in cells) for cells in turned))


FORMS = [form for drawing in _DRAWN.values() for form in _turns(drawing)]
PIECE_OF_FORM = np.array(
    [piece for piece, drawing in enumerate(_DRAWN.values()) for _ in _turns(drawing)]
)
_PLACEMENTS = [
    (number, tuple((top + row) * SIZE + left + column for row, column in form))
    for number, form in enumerate(FORMS)
    for top in range(SIZE - max(row for row, _ in form))
    for left in range(SIZE - max(column for _, column in form))
]
PASS = len(_PLACEMENTS)
COVERED = [*(points for _, points in _PLACEMENTS), ()]
MOVE_COVERING = {points: move for move, points in enumerate(COVERED)}
FORM_OF_MOVE = np.array([*(form for form, _ in _PLACEMENTS), 0], np.int32)
CELLS = np.array([(*points, *[POINTS] * (4 - len(points))) for points in COVERED], np.int32)

OWN_HAND, OTHER_HAND, IS_BLUE, PIECES_LEFT, FEATURES = 0, 8, 16, 17, 18


@functools.cache
def layout() -> Layout:
    places = symmetries(SIZE, SIZE)
    moves = [
        [MOVE_COVERING[tuple(sorted(shown[p] for p in points))] for points in COVERED]
        for shown in places.tolist()
    ]
    mirrored = [*_MIRRORED, *(OTHER_HAND + piece for piece in _MIRRORED), IS_BLUE, PIECES_LEFT]
    features = [mirrored if symmetry.bit_count() % 2 else range(FEATURES) for symmetry in range(8)]
    return Layout(
        places, np.array(moves, np.int32), np.array(features, np.int32), CELLS, FORM_OF_MOVE
    )
