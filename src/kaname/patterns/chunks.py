"""Cable's agent: passive TD learning of what each chunk of the board is worth once a move is made in it.

the paper's    the fixed 3x3 block that holds the move, and the 3x3 square around the move
mended         the 3x3 square, the diamond of 12, the 5x5 square less its corners, and four overlapping 4x4s
"""

import functools
import itertools
from collections.abc import Iterable

import numpy as np

from kaname.errors import NetworkError
from kaname.games.go import Position
from kaname.games.leaves import LEAD, LOSS, SCORE, SCORE_SQUARED, WIN, Leaves, Shape, symmetries
from kaname.jit import Array, kernel
from kaname.net.graph import Network
from kaname.patterns.go_policy import GoPolicy
from kaname.patterns.rollouts import seeds_for

KILLED, LIBERTIES, WINNER, LOSER = 0.5, 0.9, 0.1, -0.05  # rewards
FIRST_RATE, RATE_DECAY, DISCOUNT = 0.75, 0.9, 1.0
_MOST_CELLS, _OWN, _OPPOSING, _OUTSIDE = 21, 1, 2, 3
_SETTLED, _ROLLOUTS = 0.6, 24

Offsets = list[tuple[int, ...]]


def _images(offsets: Offsets) -> list[Offsets]:
    return [
        [(dy * down, dx * across)[::swap] for dy, dx in offsets]
        for down in (1, -1)
        for across in (1, -1)
        for swap in (1, -1)
    ]


def _square(low: int, high: int) -> Offsets:
    return [(dy, dx) for dy in range(low, high + 1) for dx in range(low, high + 1)]


@functools.cache
def _windows(width: int, height: int, mended: bool) -> tuple[Array, Array]:
    """For each point, chunk and orientation: the cells, and a tag. The cell after the last is off the board."""
    points, around = width * height, [_images(_square(-1, 1))]
    if mended:
        around += [
            _images([step for step in _square(-2, 2) if sum(map(abs, step)) <= most])
            for most in (2, 3)
        ]
        overlapping = sorted(
            _images(_square(-1, 2)), key=min
        )  # two orientations of each of four squares
        around += [overlapping[first : first + 2] * 4 for first in range(0, 8, 2)]
    cells = np.full((points, len(around) + (not mended), 8, _MOST_CELLS), points)
    tags = np.zeros(cells.shape[:3], np.int64) + np.minimum(np.arange(cells.shape[1]), 3)[:, None]
    for chunk, images in enumerate(around):
        rows, columns = (
            np.divmod(np.arange(points), width)[axis][:, None, None] + np.array(images)[..., axis]
            for axis in (0, 1)
        )
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        cells[:, chunk, :, : len(images[0])] = np.where(inside, rows * width + columns, points)
    for symmetry, shown in enumerate(() if mended else symmetries(width, height)):
        for place, point in enumerate(
            shown
        ):  # the whole board is turned, so a corner stays a corner
            top, left = place // width // 3 * 3, place % width // 3 * 3
            cells[point, 1, symmetry, :9] = shown.reshape(height, width)[
                top : top + 3, left : left + 3
            ].ravel()
            tags[point, 1, symmetry] = 4 + place
    return cells, tags


def chunk_keys(own: Array, opposing: Array, width: int, mended: bool, moves: Array) -> Array:
    """[moves, chunks]: each chunk in its standard orientation, the one with the least key."""
    cells, tags = _windows(width, len(own) // width, mended)
    board = np.append(_OWN * own.astype(np.int64) + _OPPOSING * opposing, _OUTSIDE)
    return (
        board[cells[moves]] @ 4 ** np.arange(_MOST_CELLS) + (tags[moves] << 2 * _MOST_CELLS)
    ).min(2)


@kernel
def td_sweep(
    utilities: Array, chunks: Array, rewards: Array, following: Array, rate: float
) -> None:
    """One pass of TD(0). `chunks` is [moves, chunks]; `following` is the same player's next move, or -1."""
    for move in range(len(chunks)):
        for slot in range(chunks.shape[1]):
            later = utilities[chunks[following[move], slot]] if following[move] >= 0 else 0.0
            utilities[chunks[move, slot]] += rate * (
                rewards[move] + DISCOUNT * later - utilities[chunks[move, slot]]
            )


def learn_chunks(
    games: Iterable[tuple[Iterable[Position], float]], mended: bool, trials: int = 50
) -> Network:
    """Each game is its positions, and the winner's colour or 0."""
    keys, rewards, following = [], list[float](), list[int]()
    for positions, winner in games:
        latest: dict[int, int] = {}
        for before, after in itertools.pairwise(positions):
            (color, move), stones = after.moves[-1], before.stones.ravel()
            if move != before.pass_move:
                keys.append(
                    chunk_keys(
                        stones == color, stones == -color, before.width, mended, np.array([move])
                    )[0]
                )
                reward = (
                    KILLED * (after.prisoners[color] - before.prisoners[color])
                    + LIBERTIES * after.liberties()[move]
                )
                if color in latest:
                    following[latest[color]] = len(rewards)
                latest[color] = len(rewards)
                rewards.append(float(reward) + (WINNER if color == winner else LOSER))
                following.append(-1)
    distinct, chunks = np.unique(np.array(keys), return_inverse=True)
    utilities, moves = (
        np.zeros(len(distinct)),
        (chunks.reshape(len(keys), -1), np.array(rewards), np.array(following)),
    )
    for trial in range(trials):
        td_sweep(utilities, *moves, FIRST_RATE * RATE_DECAY**trial)
    tables = {
        "chunks": distinct,
        "utilities": utilities.astype(np.float32),
        "mended": np.array([mended], np.uint8),
    }
    shape, board = Position(9).shape, None if mended else (9, 9)
    return Network(
        "chunk-td",
        shape.planes,
        shape.features,
        board=board,
        tables=tables,
        search={"visit_cap": 1},
    )


class ChunkEvaluator:
    """The move with the best chunks has the highest prior. It has no opinion of who is winning."""

    def __init__(self, network: Network, seed: int = 0) -> None:
        self._network, self.seed, self._policy = network, seed, GoPolicy({})
        self._chunks, self._utilities = (
            network.tables.get(name, np.zeros(0)) for name in ("chunks", "utilities")
        )
        self._mended = bool(np.any(network.tables.get("mended")))
        if not (
            self._chunks.shape == self._utilities.shape == (max(self._chunks.size, 1),)
            and network.game == "go"
        ):
            raise NetworkError("its table of chunks is damaged")
        if not self._mended and network.board != (9, 9):
            raise NetworkError("fixed chunks are for 9x9 only")

    def batch(self, shape: Shape) -> int:
        return 1

    def evaluate(
        self, shape: Shape, leaves: Leaves, rows: int, symmetry: int | None = None
    ) -> None:
        self._network.check_fits(shape)
        for row in leaves.facts["wanted"][:rows].nonzero()[0].tolist():
            own, opposing, legal = (
                leaves.planes[row, :, 1],
                leaves.planes[row, :, 2],
                leaves.legal[row, :-1].copy(),
            )
            keys = chunk_keys(own, opposing, shape.width, self._mended, np.arange(shape.points))
            found = np.minimum(np.searchsorted(self._chunks, keys), len(self._chunks) - 1)
            worth = np.where(self._chunks[found] == keys, self._utilities[found], 0).mean(
                1, dtype=np.float64
            )
            seeds = seeds_for(leaves, np.array([row]), 8 * self.seed + (symmetry or 0))
            leaves.values[row], leaves.ownership[row] = 0, 0
            leaves.values[row, [WIN, LOSS]] = 0.5
            if self._mended:
                legal &= self._unsettled(shape, leaves, row, seeds)
            elif not legal[
                np.where(own | opposing, -np.inf, worth).argmax()
            ]:  # the paper's agent then plays at random
                worth = np.random.default_rng(seeds).random(shape.points)
            priors = np.exp(np.where(legal, worth - worth.max(where=legal, initial=-1e30), -np.inf))
            leaves.priors[row] = np.append(priors, not legal.any()) / (priors.sum() or 1)

    def _unsettled(self, shape: Shape, leaves: Leaves, row: int, seeds: Array) -> Array:
        """[points]: those that fill no eye, and that random games do not nearly always give to one side."""
        rows, scores, owners = (
            np.array([row]),
            np.zeros((1, _ROLLOUTS)),
            np.zeros((1, shape.points), np.float32),
        )
        self._policy.play_out(shape, leaves, rows, seeds, scores, owners)
        leaves.ownership[row], leaves.values[row, [SCORE, LEAD]] = (
            owners[0] / _ROLLOUTS,
            scores.mean(),
        )
        leaves.values[row, SCORE_SQUARED] = (scores**2).mean()
        return (np.abs(leaves.ownership[row]) < _SETTLED) & (
            self._policy.strengths(shape, leaves, rows)[0, :-1] > 0
        )
