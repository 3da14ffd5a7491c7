"""The back end that runs a network on Kaname's own kernels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kaname.arrays import Array
from kaname.backends.batching import BatchedBackend, playing_outputs, ports_for
from kaname.backends.cpu.integer_steps import IntegerAttention
from kaname.backends.cpu.kernels.exchange import Ports
from kaname.backends.cpu.kernels.interpreter import Job, evaluate_rows, evaluate_wanted
from kaname.backends.cpu.kernels.processor import PROCESSOR
from kaname.backends.cpu.program import Program
from kaname.backends.cpu.workspace import Workspace
from kaname.games.leaves import Layout, Leaves, Shape, new_leaves
from kaname.games.protocol import LinkedEvaluator
from kaname.jit.linking import link_like
from kaname.net.graph import Network

_BITS = {"float32": 32, "int16": 16, "int8": 8}
# Enough points to hide the time that the weights take to arrive, few enough to stay in the cache.
_POINTS_A_BATCH = 1200
_POINTS_A_SMALL_BATCH = 400  # for a transformer in integers: its weights are small, its tensors not
_FEWEST_BOARDS = 2
_MOST_BOARDS = 24
# Between two chances for Python to stop a search: a fiftieth of a second or so.
_PRODUCTS_A_CALL = 2_500_000_000
_MOST_ROUNDS = 8


def usable_precision(wanted: str) -> str:
    """`wanted`, or the next wider one if this processor gains nothing by it."""
    if wanted == "int8" and PROCESSOR.has_int8:
        return "int8"
    return "int16" if wanted != "float32" and PROCESSOR.has_int16 else "float32"


@dataclass
class _Bench:
    workspace: Workspace
    ports: Ports
    layout: Layout
    rows: Array
    linked: LinkedEvaluator | None = None

    def job(self, view: tuple[int, int]) -> Job:
        return Job(self.workspace.steps, self.layout, view, self.ports, self.rows)


class CpuBackend(BatchedBackend[_Bench]):
    """`taps` names inner layers for `tapped` to return. Without `heads`, it stops at those."""

    hardware = PROCESSOR.name

    def __init__(
        self,
        network: Network,
        precision: str = "float32",
        *,
        taps: Sequence[str] = (),
        heads: bool = True,
    ) -> None:
        super().__init__(network)
        self.precision = usable_precision(precision)
        self._outputs = playing_outputs(network) if heads else {}
        self.program = Program(network, [*self._outputs.values(), *taps], _BITS[self.precision])
        self._has_small_batches = any(
            isinstance(step, IntegerAttention) for step in self.program.steps
        )

    def batch(self, shape: Shape) -> int:
        """Fewer on a larger board."""
        if self._has_small_batches:
            return max(1, min(_MOST_BOARDS, _POINTS_A_SMALL_BATCH // shape.points))
        return max(_FEWEST_BOARDS, min(_MOST_BOARDS, _POINTS_A_BATCH // shape.points))

    def linked(self, shape: Shape) -> LinkedEvaluator:
        """This thread's."""
        bench = self._bench(shape)
        job = bench.job(self._view(None))
        if bench.linked is None:
            address = link_like(evaluate_wanted, job, new_leaves(shape, 1), 0)
            extents = bench.workspace.extents
            products = sum(step.products(*step.ends(extents)) for step in self.program.steps)
            rounds = _PRODUCTS_A_CALL // max(products * len(bench.rows), 1)
            bench.linked = LinkedEvaluator(
                address, job, min(max(rounds, 1), _MOST_ROUNDS), self._spend
            )
        return bench.linked._replace(job=job)

    def tapped(self, shape: Shape, leaves: Leaves, taps: Sequence[str]) -> dict[str, Array]:
        """Evaluate all rows as they stand, and return each tap as [rows, points, channels]."""
        bench = self._bench(shape)
        workspace = bench.workspace
        count = len(leaves.facts)
        found = {}
        for tap in taps:
            extent = workspace.extents[tap]
            found[tap] = np.empty((count, extent.points, extent.channels), np.float32)
        for start in range(0, count, workspace.batch):
            rows = np.arange(start, min(start + workspace.batch, count))
            self._run(bench, shape, leaves, rows, symmetry=0)
            for tap, layer in found.items():
                layer[rows] = workspace.tensors[tap][: len(rows), :, : layer.shape[2]]
        return found

    def _new_bench(self, shape: Shape) -> _Bench:
        workspace = Workspace(self.program, shape.width, shape.height, self.batch(shape))
        layers = self._outputs | {"planes": "planes", "features": "features"}
        tensors = {role: workspace.tensors[layer] for role, layer in layers.items()}
        ports = ports_for(self.network, shape, tensors)
        return _Bench(workspace, ports, shape.layout, np.zeros(workspace.batch, np.int64))

    def _compute(
        self, bench: _Bench, shape: Shape, leaves: Leaves, rows: Array, view: tuple[int, int]
    ) -> bool:
        return evaluate_rows(bench.job(view), leaves, rows)
