"""What the search, the trainer and the match runner know about a game."""

from collections.abc import Sequence
from typing import Protocol, Self

import numpy as np

from kaname.games.leaves import Leaves, Shape, new_leaves
from kaname.jit import Array


class Game(Protocol):
    """A two-player game at one moment. It never changes: `play` returns the next moment."""

    @property
    def shape(self) -> Shape: ...

    @property
    def to_move(self) -> int:
        """BLACK or WHITE."""

    @property
    def is_over(self) -> bool: ...

    @property
    def key(self) -> int:
        """64 bits that tell positions apart, rules included."""

    @property
    def moves(self) -> tuple[tuple[int, int], ...]:
        """The (colour, move) pairs played so far."""

    @property
    def pass_move(self) -> int:
        """The last of the shape's moves."""

    @property
    def komi(self) -> float:
        """The points that White is given."""

    @property
    def stones(self) -> Array:
        """[height, width]: BLACK, WHITE or EMPTY, from the top left."""

    def initial(self) -> Self:
        """The position that `moves` start from."""

    def legal_moves(self) -> list[int]:
        """Never empty: a player with nothing else passes, which is the last of the shape's moves."""

    def settled_moves(self) -> list[int]:
        """Moves in areas whose owner is certain."""

    def play(self, move: int) -> Self:
        """Raises IllegalMoveError."""

    def accepts(self, moves: Sequence[int]) -> bool:
        """Can these moves be played in turn?"""

    def moves_since(self, earlier: Self) -> list[int] | None:
        """The moves that led here from `earlier`, if they are known. This lets a search keep its tree."""

    def score(self) -> float:
        """Black's margin if the game were counted as it stands."""

    def owners(self) -> Array:
        """[points] int8: whose each point is in that count."""

    def move_name(self, move: int) -> str: ...

    def parse_move(self, move: str) -> int:
        """Raises InvalidMoveError."""

    def describe(self, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int) -> None:
        """For each row from `start` to `stop`, play the legal moves `paths[row, :lengths[row]]` and fill in
        that row's facts, planes, features and legal moves, and its result if the status is SCORED.

        An empty path is always ONGOING, so that a finished game can still be analysed.
        """


class Evaluator(Protocol):
    seed: int  # with a position's key, it decides whatever is left to chance

    def batch(self, shape: Shape) -> int:
        """How many positions at once make good use of one core."""

    def evaluate(
        self, shape: Shape, leaves: Leaves, rows: int, symmetry: int | None = None
    ) -> None:
        """Fill in priors, values and ownership where `wanted`, in the first `rows` rows. Thread-safe.

        With no `symmetry`, each row's key picks one.
        """


def describe_all(games: Sequence[Game]) -> Leaves:
    """A batch with a row for each of `games`, which share a shape."""
    leaves = new_leaves(games[0].shape, len(games))
    paths, lengths = np.zeros((len(games), 1), np.int16), np.zeros(len(games), np.int32)
    for row, game in enumerate(games):
        if game.shape != games[0].shape:
            raise ValueError("positions in one batch must share a board size")
        game.describe(paths, lengths, leaves, row, row + 1)
    return leaves
