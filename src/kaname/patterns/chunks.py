"""Cable's agent at play: it prefers the move whose chunks are worth most."""

import numpy as np

from kaname.errors import NetworkError
from kaname.games.leaves import LEAD, LOSS, SCORE, SCORE_SQUARED, WIN, Leaves, Shape
from kaname.jit import Array
from kaname.net.graph import Network
from kaname.patterns.chunk_learning import PAPERS_BOARD
from kaname.patterns.chunk_shapes import chunk_keys
from kaname.patterns.fast_policy import rollout_seeds
from kaname.patterns.go_features import OPPOSING_PLANE, OWN_PLANE
from kaname.patterns.go_policy import GoPolicy

_ROLLOUTS = 24
_SETTLED = 0.6  # the ownership of a point that goes to one side four times in five


def _priors(worth: Array, is_allowed: Array) -> Array:
    """[moves]: a softmax of `worth` [points] over the allowed points, or with none the pass."""
    priors = np.zeros(len(worth) + 1)
    if not is_allowed.any():
        priors[-1] = 1
        return priors
    weights = np.exp(np.where(is_allowed, worth - worth[is_allowed].max(), -np.inf))
    priors[:-1] = weights / weights.sum()
    return priors


class ChunkEvaluator:
    """The move with the best chunks has the highest prior. It has no opinion of who is winning."""

    def __init__(self, network: Network, seed: int = 0) -> None:
        self.seed = seed
        self._network = network
        self._policy = GoPolicy({})
        self._chunks = network.tables.get("chunks", np.zeros(0))  # sorted keys
        self._utilities = network.tables.get("utilities", np.zeros(0))
        self._mended = bool(np.any(network.tables.get("mended", 0)))
        is_a_list = self._chunks.ndim == 1 and self._chunks.size > 0
        if not is_a_list or self._utilities.shape != self._chunks.shape:
            raise NetworkError("its table of chunks is damaged")
        if network.game != self._policy.game:
            raise NetworkError("its table of chunks is for Go only")
        if not self._mended and network.board != PAPERS_BOARD:
            raise NetworkError("fixed chunks are for 9x9 only")

    def batch(self, shape: Shape) -> int:
        """One, since it gains nothing from more."""
        return 1

    def evaluate(
        self, shape: Shape, leaves: Leaves, rows: int, symmetry: int | None = None
    ) -> None:
        """Fill in the priors, values and ownership of those first `rows` that are wanted."""
        self._network.check_fits(shape)
        for row in leaves.facts["wanted"][:rows].nonzero()[0].tolist():
            seeds = rollout_seeds(leaves, np.array([row]), self.seed, symmetry)
            leaves.ownership[row] = 0
            leaves.values[row] = 0
            leaves.values[row, [WIN, LOSS]] = 0.5
            if self._mended:
                self._judge_by_rollouts(shape, leaves, row, seeds)
                leaves.priors[row] = self._mended_priors(shape, leaves, row)
            else:
                leaves.priors[row] = self._papers_priors(shape, leaves, row, seeds)

    def _worth(self, shape: Shape, planes: Array) -> Array:
        """[points]: the mean utility of each move's chunks. One never seen is worth 0."""
        own = planes[:, OWN_PLANE]
        opposing = planes[:, OPPOSING_PLANE]
        keys = chunk_keys(own, opposing, shape.width, self._mended, np.arange(shape.points))
        nearest = np.minimum(np.searchsorted(self._chunks, keys), len(self._chunks) - 1)
        utilities = np.where(self._chunks[nearest] == keys, self._utilities[nearest], 0)
        return utilities.mean(1, dtype=np.float64)

    def _papers_priors(self, shape: Shape, leaves: Leaves, row: int, seeds: Array) -> Array:
        """The paper's agent plays at random when its best empty point is illegal."""
        planes = leaves.planes[row]
        is_legal = leaves.legal[row, :-1]
        is_taken = planes[:, OWN_PLANE] | planes[:, OPPOSING_PLANE]
        worth = self._worth(shape, planes)
        best = np.where(is_taken, -np.inf, worth).argmax()
        if not is_legal[best]:
            worth = np.random.default_rng(seeds).random(shape.points)
        return _priors(worth, is_legal)

    def _mended_priors(self, shape: Shape, leaves: Leaves, row: int) -> Array:
        """The mended agent keeps out of its own eyes and of settled areas."""
        is_unsettled = np.abs(leaves.ownership[row]) < _SETTLED
        fills_no_eye = self._policy.strengths(shape, leaves, np.array([row]))[0, :-1] > 0
        is_allowed = leaves.legal[row, :-1] & is_unsettled & fills_no_eye
        return _priors(self._worth(shape, leaves.planes[row]), is_allowed)

    def _judge_by_rollouts(self, shape: Shape, leaves: Leaves, row: int, seeds: Array) -> None:
        """Set a row's ownership and score from random games."""
        scores = np.zeros((1, _ROLLOUTS))
        owners = np.zeros((1, shape.points), np.float32)
        self._policy.play_out(shape, leaves, np.array([row]), seeds, scores, owners)
        leaves.ownership[row] = owners[0] / _ROLLOUTS
        leaves.values[row, [SCORE, LEAD]] = scores.mean()
        leaves.values[row, SCORE_SQUARED] = (scores**2).mean()
