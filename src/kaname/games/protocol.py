"""What the search, the trainer and the match runner know about a game."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, NamedTuple, Protocol, Self

import numpy as np

from kaname.arrays import Array
from kaname.games.leaves import Leaves, Shape, new_leaves

# Ways in which a network may want its inputs worked out. With "pass_alive_with_suicide", Go's
# pass-alive areas are those that would hold if suicide were legal, whatever the rules say.
InputOption = Literal["pass_alive_with_suicide"]


class Game(Protocol):
    """A two-player game at one moment. It never changes: `play` returns the next moment."""

    @property
    def shape(self) -> Shape:
        """The sizes of the board, of the network's inputs and of the list of moves."""

    @property
    def to_move(self) -> int:
        """BLACK or WHITE."""

    @property
    def is_over(self) -> bool:
        """Has the game ended? It still has a legal move, so that it can be analysed."""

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
        """In order, and never empty: a player with nothing else passes."""

    def settled_moves(self) -> list[int]:
        """Moves in areas whose owner is certain."""

    def play(self, move: int) -> Self:
        """The next moment. Raises IllegalMoveError."""

    def accepts(self, moves: Sequence[int]) -> bool:
        """Can these moves be played in turn?"""

    def moves_since(self, earlier: Self) -> list[int] | None:
        """The moves that led here from `earlier`, if known. They let a search keep its tree."""

    def score(self) -> float:
        """Black's margin if the game were counted as it stands."""

    def owners(self) -> Array:
        """[points] int8: whose each point is in that count."""

    def move_name(self, move: int) -> str:
        """The move as GTP and records write it."""

    def parse_move(self, move: str) -> int:
        """The reverse of `move_name`, legal or not. Raises InvalidMoveError."""

    def with_input_options(self, options: Collection[InputOption]) -> Self:
        """The same moment, for `describe` to show as a network with these options expects.

        Its key stays the same. It is asked for only if the network has options.
        """

    def describe(self, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int) -> None:
        """Fill in the rows from `start` to `stop` with the positions at the ends of their paths.

        A row's path is the legal moves `paths[row, :lengths[row]]`. The row gets its facts, planes,
        features and legal moves, and its values and ownership too if its status is SCORED.

        An empty path is always ONGOING, so that a finished game can still be analysed.
        """


class Evaluator(Protocol):
    """Whatever gives positions their priors and values: a network, rollouts or a table."""

    seed: int  # with a position's key, it decides whatever is left to chance

    def batch(self, shape: Shape) -> int:
        """How many positions at once make good use of one core."""

    def evaluate(
        self, shape: Shape, leaves: Leaves, rows: int, symmetry: int | None = None
    ) -> None:
        """Fill in priors, values and ownership where `wanted`, in the first `rows` rows.

        With no `symmetry`, each row's key picks one. Several threads may call this at once.
        """


class LinkedEvaluator(NamedTuple):
    """What an evaluator's `linked(shape)` may give one thread, to evaluate without the GIL.

    The kernel at `address` takes the `job`, the leaves and the number of rows, and returns 0 if it
    fails. A search does at most so many `rounds` in one call, and tells `spend` of its seconds.
    """

    address: int
    job: Any
    rounds: int
    spend: Callable[[float], None]


def describe_all(games: Sequence[Game]) -> Leaves:
    """A batch with a row for each of `games`, which share a shape."""
    shape = games[0].shape
    leaves = new_leaves(shape, len(games))
    empty_paths = np.zeros((len(games), 1), np.int16)
    lengths = np.zeros(len(games), np.int32)
    for row, game in enumerate(games):
        if game.shape != shape:
            raise ValueError("positions in one batch must share a board size")
        game.describe(empty_paths, lengths, leaves, row, row + 1)
    return leaves
