"""A network as an Evaluator."""

import threading
import time
from collections.abc import Sequence

import numpy as np

from kaname.backends.cpu.exchange import read_outputs, write_inputs
from kaname.backends.cpu.program import Program
from kaname.backends.cpu.workspace import Workspace
from kaname.errors import NetworkError
from kaname.games.leaves import Leaves, Shape
from kaname.jit import Array
from kaname.net.graph import Network

# What stands in for an output that a network lacks: no pass, an even game, nobody's points.
_STAND_INS = {"policy": [], "pass": [-30], "value": [0, 0, -30], "score": [], "ownership": []}
_SESSIONS_KEPT = 4


class CpuBackend:
    """`seed` sets which symmetry each position is seen in.

    `taps` names inner layers for `tapped` to return. Without `heads`, nothing past them is computed.
    """

    def __init__(
        self, network: Network, *, seed: int = 0, taps: Sequence[str] = (), heads: bool = True
    ) -> None:
        self.network, self.seed = network, seed
        self._roles = {
            role: layer for role, layer in network.outputs.items() if heads and role in _STAND_INS
        }
        self._program = Program(network, [*self._roles.values(), *taps])
        self._scales = np.array(network.score_scales)
        self._per_thread = threading.local()
        self.kernel_seconds = 0.0  # over all threads

    def batch(self, shape: Shape) -> int:
        """Enough points to hide the time that the weights take to arrive, few enough to stay in the cache."""
        return max(2, min(24, 1200 // shape.points))

    def evaluate(
        self, shape: Shape, leaves: Leaves, rows: int, symmetry: int | None = None
    ) -> None:
        wanted = leaves.facts["wanted"][:rows].nonzero()[0]
        session, outputs = self._session(shape)
        for start in range(0, len(wanted), session.batch):
            self._run(
                session, outputs, shape, leaves, wanted[start : start + session.batch], symmetry
            )

    def tapped(self, shape: Shape, leaves: Leaves, taps: Sequence[str]) -> dict[str, Array]:
        """Evaluate all rows as they stand, and return each tap as [rows, points, channels]."""
        session, outputs = self._session(shape)
        everything = np.arange(len(leaves.facts))
        sizes = {tap: session.extents[tap] for tap in taps}
        found = {
            tap: np.empty((len(everything), size.points, size.channels), np.float32)
            for tap, size in sizes.items()
        }
        for start in range(0, len(everything), session.batch):
            rows = everything[start : start + session.batch]
            self._run(session, outputs, shape, leaves, rows, 0)
            for tap, size in sizes.items():
                found[tap][rows] = session.tensors[tap][: len(rows), :, : size.channels]
        return found

    def _run(
        self,
        session: Workspace,
        outputs: tuple,
        shape: Shape,
        leaves: Leaves,
        rows: Array,
        symmetry: int | None,
    ) -> None:
        salt = self.seed * 0x2545F4914F6CDD1D % 2**63
        view = (leaves, rows, shape.layout, -1 if symmetry is None else symmetry, salt)
        write_inputs(*view, session.tensors["planes"], session.tensors["features"])
        began = time.perf_counter()
        session.run(len(rows))
        spent = time.perf_counter() - began
        self.kernel_seconds += spent
        if not read_outputs(*view, outputs[0], outputs[1], self._scales, self.network.version):
            raise NetworkError(f"{self.network.name}: its outputs are not finite numbers")

    def _session(self, shape: Shape) -> tuple[Workspace, tuple]:
        sessions = vars(self._per_thread).setdefault("sessions", {})
        if shape not in sessions:
            self.network.check_fits(shape)
            if len(sessions) == _SESSIONS_KEPT:
                del sessions[next(iter(sessions))]
            session = Workspace(self._program, shape.width, shape.height, self.batch(shape))
            outputs = tuple(self._output(session, shape, role) for role in _STAND_INS)
            sessions[shape] = session, (outputs, self.network.move_channels(shape))
        return sessions[shape]

    def _output(self, session: Workspace, shape: Shape, role: str) -> Array:
        if role in self._roles:
            return session.tensors[self._roles[role]]
        stand_in = np.zeros((session.batch, shape.points, 8), np.float32)
        stand_in[:, :, : len(_STAND_INS[role])] = _STAND_INS[role]
        return stand_in
