"""What the back ends share: taking the rows that need evaluating through a thread's own tensors."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

import numpy as np

from kaname.arrays import Array
from kaname.backends.cpu.kernels.exchange import ANY_SYMMETRY, Ports
from kaname.errors import NetworkError
from kaname.games.leaves import Leaves, Shape
from kaname.net.graph import Network
from kaname.words import gettext

Bench = TypeVar("Bench")  # what one thread needs for one size of board
_NEVER = -30  # as a logit
# What stands in for an output that a network lacks: no pass, an even game, nobody's points.
_STAND_INS = {"policy": [], "pass": [_NEVER], "value": [0, 0, _NEVER], "score": [], "ownership": []}
_STAND_IN_CHANNELS = 8
_SIZES_KEPT = 4
_SALT_FACTOR = 0x2545F4914F6CDD1D  # spreads a small seed over 63 bits


def playing_outputs(network: Network) -> dict[str, str]:
    """The layers that a search reads, by role. The others are only for training."""
    return {role: layer for role, layer in network.outputs.items() if role in _STAND_INS}


def ports_for(network: Network, shape: Shape, tensors: Mapping[str, Array]) -> Ports:
    """`tensors` has "planes" and "features", and by role whichever outputs are computed."""
    outputs = []
    for role, stand_in in _STAND_INS.items():
        if role in tensors:
            outputs.append(tensors[role])
        else:
            boards = len(tensors["planes"])
            constant = np.zeros((boards, shape.points, _STAND_IN_CHANNELS), np.float32)
            constant[:, :, : len(stand_in)] = stand_in
            outputs.append(constant)
    reading = (network.move_channels(shape), np.array(network.score_scales), network.version)
    return Ports._make((tensors["planes"], tensors["features"], *outputs, *reading))


class BatchedBackend(ABC, Generic[Bench]):
    """A back end, but for how it computes a batch. `seed` sets the symmetry of each position."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.seed = 0
        self.kernel_seconds = 0.0
        self._per_thread = threading.local()

    @abstractmethod
    def batch(self, shape: Shape) -> int:
        """How many positions to compute at once."""

    @abstractmethod
    def _new_bench(self, shape: Shape) -> Bench:
        """Memory for one batch."""

    @abstractmethod
    def _compute(
        self, bench: Bench, shape: Shape, leaves: Leaves, rows: Array, view: tuple[int, int]
    ) -> bool:
        """Fill in `rows`, seen as `view`'s symmetry and salt say. Is every result finite?"""

    def evaluate(
        self, shape: Shape, leaves: Leaves, rows: int, symmetry: int | None = None
    ) -> None:
        """See `Evaluator`."""
        wanted = leaves.facts["wanted"][:rows].nonzero()[0]
        bench = self._bench(shape)
        batch = self.batch(shape)
        for start in range(0, len(wanted), batch):
            self._run(bench, shape, leaves, wanted[start : start + batch], symmetry)

    def _run(
        self, bench: Bench, shape: Shape, leaves: Leaves, rows: Array, symmetry: int | None
    ) -> None:
        began = time.perf_counter()
        is_finite = self._compute(bench, shape, leaves, rows, self._view(symmetry))
        self._spend(time.perf_counter() - began)
        if not is_finite:
            raise NetworkError(
                gettext("{network}: its outputs are not finite numbers", network=self.network.name)
            )

    def _view(self, symmetry: int | None) -> tuple[int, int]:
        salt = self.seed * _SALT_FACTOR % 2**63
        return ANY_SYMMETRY if symmetry is None else symmetry, salt

    def _spend(self, seconds: float) -> None:
        self.kernel_seconds += seconds

    def _bench(self, shape: Shape) -> Bench:
        benches = vars(self._per_thread).setdefault("benches", {})
        bench = benches.get(shape)
        if bench is None:
            self.network.check_fits(shape)
            if len(benches) == _SIZES_KEPT:
                del benches[next(iter(benches))]
            bench = benches[shape] = self._new_bench(shape)
        return bench
