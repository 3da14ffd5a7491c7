"""A Block Go position for Python code. Every argument is checked here, as kernels check none."""

import copy
import functools
import operator
from collections.abc import Collection, Iterable, Sequence
from typing import Self

import numpy as np

from kaname.arrays import Array
from kaname.errors import IllegalMoveError, InvalidMoveError
from kaname.games import diagram
from kaname.games.blockgo import pieces, planes, state
from kaname.games.blockgo.bits import WORD_BITS, bit_of
from kaname.games.blockgo.pieces import COVERED, MOVE_COVERING, PASS, PIECES, POINTS, SIZE
from kaname.games.describer import Describer
from kaname.games.leaves import Leaves, Shape
from kaname.games.points import BLACK, EMPTY, WHITE, parse_point, point_name
from kaname.games.protocol import InputOption
from kaname.jit import Struct
from kaname.words import N_, gettext

SIDE_NAME = {BLACK: N_("Red"), WHITE: N_("Blue")}
_BIT_OF_POINT = np.array([bit_of(point) for point in range(POINTS)])


def piece_of(move: int) -> int:
    """Which of PIECES a placement uses, as an index. The pass uses none: ValueError."""
    if move == PASS:
        raise ValueError("a pass places no piece")
    return int(pieces.PIECE_OF_FORM[pieces.FORM_OF_MOVE[move]])


class BlockPosition:
    """A moment in a game of Block Go. It never changes: `play` returns the next one.

    Red, who moves first, is BLACK, and Blue is WHITE. A move is the points that its piece covers,
    joined by hyphens in any order, or "pass", or an index such as `legal_moves` gives.

        BlockPosition().play("D4-D5-D6-E5").play("K10")

    Attributes:
        moves: the (colour, index) pairs played so far.
        width, height: always 13.
        komi: Blue's 3.5 points.
        pass_move: the index of the pass, which follows all the placements.
    """

    width = SIZE
    height = SIZE
    komi = pieces.KOMI
    pass_move = PASS
    shape = Shape(
        width=SIZE,
        height=SIZE,
        planes=planes.PLANES,
        features=pieces.FEATURES,
        moves=PASS + 1,
        game="blockgo",
        own_layout=pieces.layout,
    )

    def __init__(self) -> None:
        self.moves: tuple[tuple[int, int], ...] = ()
        self._memory = np.zeros(1, state.STATE)
        self._state["hands"] = pieces.HAND

    # How things stand.

    @property
    def stones(self) -> Array:
        """[13, 13]: BLACK for Red, WHITE for Blue, or EMPTY, from the top left."""
        as_bytes = self._state["stones"].astype("<u8").view(np.uint8)
        bits = np.unpackbits(as_bytes, axis=1, bitorder="little")
        red, blue = bits[:, _BIT_OF_POINT].astype(np.int8)
        return (red - blue).reshape(SIZE, SIZE)

    @property
    def to_move(self) -> int:
        """BLACK for Red or WHITE for Blue. Turns alternate, even if a player can only pass."""
        return BLACK if self._state["side"] == state.RED else WHITE

    @property
    def is_over(self) -> bool:
        """Has neither player a piece that can be placed? No passes are needed to end the game."""
        return state.has_ended(self._state)

    @property
    def key(self) -> int:
        """64 bits that tell positions apart: by stones, hands and turn."""
        return int(state.key_of(self._state))

    def hand(self, color: int) -> str:
        """A letter for each piece that a player has left, at first "IJLOSTZBB". B is one stone."""
        counts = self._state["hands"][state.BLUE if color == WHITE else state.RED]
        return "".join(piece * count for piece, count in zip(PIECES, counts, strict=True))

    # Moves.

    def move_name(self, move: int) -> str:
        """An index as its points, by column and then upwards, such as "D4-D5-D6-E5"; or "pass"."""
        if move == PASS:
            return "pass"
        points = sorted(COVERED[move], key=lambda point: (point % SIZE, -point))
        return "-".join(point_name(point, SIZE, SIZE) for point in points)

    def parse_move(self, move: int | str) -> int:
        """The index of a move, legal or not. Raises InvalidMoveError if it is not a piece."""
        if not isinstance(move, str):
            if not 0 <= operator.index(move) <= PASS:
                raise InvalidMoveError(gettext("{move} is not a move of Block Go", move=move))
            return int(move)
        names = move.split("-", maxsplit=pieces.MOST_CELLS)
        points = tuple(sorted(parse_point(name, SIZE, SIZE) for name in names))
        if points == (POINTS,):  # what `parse_point` makes of "pass"
            return PASS
        if points not in MOVE_COVERING:
            message = N_("{text} is not a piece: a piece is one point, or four joined along lines")
            raise InvalidMoveError(gettext(message, text=repr(move[:40])))
        return MOVE_COVERING[points]

    def legal_moves(self) -> list[int]:
        """The indices that `play` accepts, in order. The pass is one only if there is no other."""
        moves = np.empty(PASS + 1, np.int32)
        count = state.list_moves(self._state, moves)
        return moves[:count].tolist()

    def play(self, move: int | str) -> Self:
        """The position after a move. Raises IllegalMoveError, which names the rule.

        A piece goes on empty points. It must cover a star point, or touch its own colour along a
        line.
        """
        index = self.parse_move(move)
        if index not in self.legal_moves():
            raise IllegalMoveError(self._refusal(index))
        after = self._copy()
        state.advance(after._state, index)
        after.moves = (*self.moves, (self.to_move, index))
        return after

    def accepts(self, moves: Sequence[int]) -> bool:
        """Are these indices all legal, if played in turn from here?"""
        position = self
        try:
            for move in moves:
                position = position.play(move)
        except IllegalMoveError:
            return False
        return True

    def moves_since(self, earlier: Self) -> list[int] | None:
        """The indices that lead here from `earlier`, or None if no moves do."""
        shared = len(earlier.moves)
        if self._has_lifted_piece() or earlier._has_lifted_piece():
            return None
        if self.moves[:shared] != earlier.moves:
            return None
        return [move for _, move in self.moves[shared:]]

    # Other positions made from this one.

    def initial(self) -> Self:
        """The empty board, where every game starts."""
        return type(self)()

    def lifted(self, moves: Iterable[int]) -> Self:
        """The position with these placed pieces off the board. They do not return to the hands."""
        after = self._copy()
        for move in moves:
            for point in COVERED[self.parse_move(move)]:
                word, bit = divmod(bit_of(point), WORD_BITS)
                after._state["stones"][:, word] &= ~np.uint64(1 << bit)
                after._state["order"][point] = 0
        return after

    def with_input_options(self, options: Collection[InputOption]) -> Self:
        """This position: no option bears on Block Go's inputs."""
        return self

    # Counting.

    def score(self) -> float:
        """Red's margin as the board stands: Red's `points` less Blue's. Negative if Blue wins."""
        return state.count_up(self._state, np.zeros(POINTS, np.float32))

    def points(self, color: int) -> float:
        """A player's territory and prisoners, and for Blue 3.5 more.

        Stones are dead, and so prisoners, if the opponent shuts them into a quarter of the board or
        less, with no territory there. They live if part of the wall round them is shut in so too.
        """
        stones = self.stones.ravel()
        owners = self.owners()
        territory = np.count_nonzero((owners == color) & (stones != color))
        prisoners = np.count_nonzero((stones == -color) & (owners != -color))
        komi = self.komi if color == WHITE else 0
        return float(territory + prisoners + komi)

    def owners(self) -> Array:
        """[points]: the colour of each territory and each living stone, or EMPTY."""
        owners = np.zeros(POINTS, np.float32)
        state.count_up(self._state, owners)
        return owners.astype(np.int8)

    def settled_moves(self) -> list[int]:
        """Always empty: Block Go has no test of whether an area's owner is certain."""
        return []

    def describe(self, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int) -> None:
        """For the search: fill in a network's inputs at the end of each path. See `Game`."""
        self.describer.describe(paths, lengths, leaves, start, stop)

    @property
    def describer(self) -> Describer:
        """`describe`, for a search to call without the GIL."""
        return Describer(planes.describe_paths, planes.WORKSPACE, self._memory)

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

    def _has_lifted_piece(self) -> bool:
        points_played = sum(len(COVERED[move]) for _, move in self.moves)
        return bool(np.count_nonzero(self._state["order"]) != points_played)

    def _refusal(self, move: int) -> str:
        """Why a move is illegal, given that it is."""
        say = functools.partial(
            gettext, player=gettext(SIDE_NAME[self.to_move]), move=self.move_name(move)
        )
        if self.is_over:
            return say(N_("{player} {move} is illegal: the game is over"))
        if move == PASS:
            return say(N_("{player} pass is illegal: a player who can place a piece may not pass"))
        piece = PIECES[piece_of(move)]
        if piece not in self.hand(self.to_move):
            if piece == pieces.SINGLE_STONE:
                return say(N_("{player} {move} is illegal: both single stones are used"))
            message = N_("{player} {move} is illegal: the {letter} piece is already used")
            return say(message, letter=piece)
        stones = self.stones.ravel()
        for point in COVERED[move]:
            if stones[point] != EMPTY:
                message = N_("{player} {move} is illegal: {point} is occupied")
                return say(message, point=point_name(point, SIZE, SIZE))
        message = N_(
            "{player} {move} is illegal: "
            "a piece must cover a star point or touch one of its own colour along a line"
        )
        return say(message)
