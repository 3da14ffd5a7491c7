"""An evaluator that plays games out, and fills in from a fast policy whatever outputs a network lacks."""

import functools

import numpy as np

from kaname.games.leaves import (
    LEAD,
    LOSS,
    ROLLOUT_SUM,
    ROLLOUTS,
    SCORE,
    SCORE_SQUARED,
    WIN,
    Leaves,
    Shape,
)
from kaname.games.protocol import Evaluator
from kaname.jit import Array
from kaname.net.graph import Network
from kaname.patterns.block_policy import BlockPolicy
from kaname.patterns.go_policy import GoPolicy

_PASS_PRIOR, _EYE_FILLING = 0.003, 1e-4


@functools.cache
def _jitter(moves: int) -> Array:
    return 1 + 1e-5 * np.random.default_rng(0).random((64, moves))


def seeds_for(leaves: Leaves, rows: Array, salt: int) -> Array:
    return (leaves.facts["key"][rows] + np.uint64(salt % 2**32)) * np.uint64(0x9E3779B97F4A7C15)


class RolloutEvaluator:
    """`layers` runs the network's layers, if it has any."""

    def __init__(self, network: Network, layers: Evaluator | None, seed: int = 0) -> None:
        self._network, self._layers, self.seed = network, layers, seed
        self.policy = (GoPolicy if network.game == "go" else BlockPolicy)(network.tables)
        # As many as cost about what the rest of a visit does.
        self.rollouts = (
            8 if network.game == "blockgo" and "keys" not in network.tables else 2 if layers else 1
        )

    def batch(self, shape: Shape) -> int:
        return self._layers.batch(shape) if self._layers else 16

    def evaluate(
        self, shape: Shape, leaves: Leaves, rows: int, symmetry: int | None = None
    ) -> None:
        wanted, outputs = leaves.facts["wanted"][:rows].nonzero()[0], self._network.outputs
        if self._layers:
            self._layers.evaluate(shape, leaves, rows, symmetry)
        else:
            self._network.check_fits(shape)
        if "pass" not in outputs:
            self._set_priors(shape, leaves, wanted)
        scores, owners = (
            np.zeros((len(wanted), self.rollouts)),
            np.zeros((len(wanted), shape.points), np.float32),
        )
        self.policy.play_out(
            shape,
            leaves,
            wanted,
            seeds_for(leaves, wanted, 8 * self.seed + (symmetry or 0)),
            scores,
            owners,
        )
        values, results = leaves.values[wanted], np.sign(scores).sum(1)
        values[:, ROLLOUTS], values[:, ROLLOUT_SUM] = self.rollouts, results
        if "value" not in outputs:
            values[:, WIN] = (1 + results / self.rollouts) / 2
            values[:, LOSS] = 1 - values[:, WIN]
        if "score" not in outputs:
            values[:, SCORE] = values[:, LEAD] = scores.sum(1) / self.rollouts
            values[:, SCORE_SQUARED] = (scores**2).sum(1) / self.rollouts
        leaves.values[wanted] = values
        if "ownership" not in outputs:
            leaves.ownership[wanted] = owners / self.rollouts

    def _set_priors(self, shape: Shape, leaves: Leaves, rows: Array) -> None:
        """A policy that never learnt to pass is kept out of its own eyes, and passes when nothing else is left."""
        strengths = self.policy.strengths(shape, leaves, rows)
        if self._layers:
            priors = leaves.priors[rows] * np.where(strengths > 0, 1, _EYE_FILLING)
        else:
            # Equal priors would be tried in the order of their numbers.
            strengths *= _jitter(shape.moves)[
                (seeds_for(leaves, rows, self.seed) >> np.uint64(58)).astype(int)
            ]
            priors = strengths / (strengths.sum(1, keepdims=True) + 1e-300)
        priors[:, -1] = _PASS_PRIOR * leaves.legal[rows, -1]
        leaves.priors[rows] = priors / priors.sum(1, keepdims=True)
