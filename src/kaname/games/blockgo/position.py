"""A Block Go position for Python code. Every argument is checked here, because the kernels check nothing."""

import copy
import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from kaname.errors import IllegalMoveError, InvalidMoveError
from kaname.games import diagram
from kaname.games.blockgo import pieces, planes, state
from kaname.games.blockgo.bits import bit_of
from kaname.games.blockgo.pieces import COVERED, PASS, PIECES, POINTS, SIZE
from kaname.games.leaves import Leaves, Shape
from kaname.games.points import BLACK, EMPTY, WHITE, parse_point, point_name
from kaname.jit import Array, Struct, per_thread

SIDE_NAME = {BLACK: "Red", WHITE: "Blue"}
_BITS = np.array([bit_of(point) for point in range(POINTS)])


def piece_of(move: int) -> int:
    return int(pieces.PIECE_OF_FORM[pieces.FORM_OF_MOVE[move]])


class BlockPosition:
    """A moment in a game of Block Go. It never changes: `play` returns the next one.

    Red is BLACK and Blue is WHITE. A move is its points joined by hyphens, in any order, or "pass".
    """

    width = height = SIZE
    komi, pass_move = pieces.KOMI, PASS
    shape = Shape(SIZE, SIZE, planes.PLANES, pieces.FEATURES, PASS + 1, "blockgo", pieces.layout)

    def __init__(self) -> None:
        self.moves: tuple[tuple[int, int], ...] = ()  # (colour, move)
        self._memory = np.zeros(1, state.STATE)
        self._state["hands"] = pieces.HAND

    @property
    def to_move(self) -> int:
        return WHITE if self._state["side"] else BLACK

    @property
    def is_over(self) -> bool:
        return state.has_ended(self._state)

    @property
    def key(self) -> int:
        return int(state.key_of(self._state))

    @property
    def stones(self) -> Array:
        """[13, 13]: BLACK, WHITE or EMPTY, from the top left."""
        words = self._state["stones"].astype("<u8").view(np.uint8)
        red, blue = np.unpackbits(words, axis=1, bitorder="little")[:, _BITS].astype(np.int8)
        return (red - blue).reshape(SIZE, SIZE)

    def hand(self, color: int) -> str:
        """The letters of the pieces that a player has left. B is the single stone."""
        return "".join(
            piece * left
            for piece, left in zip(PIECES, self._state["hands"][int(color < 0)], strict=True)
        )

    def move_name(self, move: int) -> str:
        points = sorted(COVERED[move], key=lambda point: (point % SIZE, -point))
        return "-".join(point_name(point, SIZE, SIZE) for point in points) or "pass"

    def parse_move(self, move: int | str) -> int:
        if not isinstance(move, str):
            if not 0 <= operator.index(move) <= PASS:
                raise InvalidMoveError(f"{move} is not a move of Block Go")
            return int(move)
        points = tuple(sorted(parse_point(name, SIZE, SIZE) for name in move.split("-", 4)))
        if points != (POINTS,) and points not in pieces.MOVE_COVERING:
            raise InvalidMoveError(
                f"{move[:40]!r} is not a piece: a piece is one point, or four joined along lines"
            )
        return pieces.MOVE_COVERING.get(points, PASS)

    def legal_moves(self) -> list[int]:
        moves = np.empty(PASS + 1, np.int32)
        return moves[: state.list_moves(self._state, moves)].tolist()

    def settled_moves(self) -> list[int]:
        return []

    def play(self, move: int | str) -> Self:
        index = self.parse_move(move)
        if index not in self.legal_moves():
            raise IllegalMoveError(
                f"{SIDE_NAME[self.to_move]} {self.move_name(index)} is illegal: {self._fault(index)}"
            )
        after = self._copy()
        state.advance(after._state, index)
        after.moves = (*self.moves, (self.to_move, index))
        return after

    def accepts(self, moves: Sequence[int]) -> bool:
        try:
            functools.reduce(BlockPosition.play, moves, self)
        except IllegalMoveError:
            return False
        return True

    def initial(self) -> Self:
        return type(self)()

    def lifted(self, moves: Iterable[int]) -> Self:
        """The position with these placed pieces off the board. They do not go back into the hands."""
        after = self._copy()
        for point in (point for move in moves for point in COVERED[self.parse_move(move)]):
            word, bit = divmod(bit_of(point), 64)
            after._state["stones"][:, word] &= ~np.uint64(1 << bit)
            after._state["order"][point] = 0
        return after

    def moves_since(self, earlier: Self) -> list[int] | None:
        shared = len(earlier.moves)
        whole = all(
            each._state["order"].astype(bool).sum() == each._covered() for each in (self, earlier)
        )
        return (
            [move for _, move in self.moves[shared:]]
            if whole and self.moves[:shared] == earlier.moves
            else None
        )

    def score(self) -> float:
        """Red's margin: territory and prisoners, less Blue's 3.5."""
        return state.count_up(self._state, np.zeros(POINTS, np.float32))

    def owners(self) -> Array:
        owners = np.zeros(POINTS, np.float32)
        state.count_up(self._state, owners)
        return owners.astype(np.int8)

    def points(self, color: int) -> float:
        """Territory, prisoners, and Blue's 3.5."""
        stones, owners = self.stones.ravel(), self.owners()
        prisoners = ((stones == -color) & (owners != -color)).sum()
        return float(
            ((owners == color) & (stones != color)).sum() + prisoners + (color == WHITE) * self.komi
        )

    def describe(self, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int) -> None:
        planes.describe_paths(
            per_thread(planes.WORKSPACE), self._state, paths, lengths, leaves, start, stop
        )

    def __str__(self) -> str:
        return diagram.as_text(self.stones).replace("X", "r").replace("O", "b")

    def __repr__(self) -> str:
        return f"<BlockPosition, {SIDE_NAME[self.to_move]} to move>"

    @property
    def _state(self) -> Struct:
        return self._memory[0]

    def _copy(self) -> Self:
        twin = copy.copy(self)
        twin._memory = self._memory.copy()
        return twin

    def _covered(self) -> int:
        return sum(len(COVERED[move]) for _, move in self.moves)

    def _fault(self, move: int) -> str:
        if self.is_over:
            return "the game is over"
        if move == PASS:
            return "a player who can place a piece may not pass"
        if (piece := PIECES[piece_of(move)]) not in self.hand(self.to_move):
            return (
                "both single stones are used"
                if piece == "B"
                else f"the {piece} piece is already used"
            )
        if taken := [point for point in COVERED[move] if self.stones.flat[point] != EMPTY]:
            return f"{point_name(taken[0], SIZE, SIZE)} is occupied"
        return "a piece must cover a star point or touch one of its own colour along a line"
