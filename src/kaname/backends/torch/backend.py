"""The back end that runs a network in torch, which is how it reaches a GPU."""

import threading

import numpy as np
import torch

from kaname.backends.batching import BatchedBackend, playing_outputs, ports_for
from kaname.backends.cpu.kernels.exchange import Ports
from kaname.backends.cpu.kernels.interpreter import read_batch, write_batch
from kaname.backends.torch.devices import open_device
from kaname.backends.torch.module import TorchNetwork
from kaname.games.leaves import Leaves, Shape
from kaname.jit import Array
from kaname.net.graph import Network
from kaname.net.surgery import with_outputs

_POINTS_A_BATCH = 48_000  # 132 boards of 19x19
_MOST_BOARDS = 512
_SCORE_CHANNELS = 6  # the most that any model version has, and all are read


class TorchBackend(BatchedBackend[Ports]):
    """Any precision but float32 means float16 here. Threads take turns on the `device`."""

    def __init__(self, network: Network, precision: str, device: str) -> None:
        super().__init__(network)
        self.precision = "float32" if precision == "float32" else "float16"
        self._device = open_device(device)
        self.hardware = f"torch on {self._device}"
        self._outputs = playing_outputs(network)
        self._model = TorchNetwork(with_outputs(network, self._outputs)).to(self._device).eval()
        self._turn = threading.Lock()

    def batch(self, shape: Shape) -> int:
        """Large, since a GPU takes about as long over a few positions as over a hundred."""
        return min(_POINTS_A_BATCH // shape.points, _MOST_BOARDS)

    def _new_bench(self, shape: Shape) -> Ports:
        extents = self.network.extents(shape.width, shape.height)
        tensors = {}
        for role, layer in (self._outputs | {"planes": "planes", "features": "features"}).items():
            channels = extents[layer].channels
            if role == "score":
                channels = max(channels, _SCORE_CHANNELS)
            size = (self.batch(shape), extents[layer].points, channels)
            tensors[role] = np.zeros(size, np.float32)
        return ports_for(self.network, shape, tensors)

    def _compute(
        self, bench: Ports, shape: Shape, leaves: Leaves, rows: Array, view: tuple[int, int]
    ) -> bool:
        boards = len(rows)
        write_batch(leaves, rows, shape.layout, view, bench)
        planes = bench.planes[:boards].reshape(boards, shape.height, shape.width, -1)
        for role, output in self._forward(planes, bench.features[:boards, 0]).items():
            bench.output(role)[:boards, :, : output.shape[2]] = output
        return read_batch(leaves, rows, shape.layout, view, bench)

    def _forward(self, planes: Array, features: Array) -> dict[str, Array]:
        """Each output as [boards, points, channels]."""
        is_half = self.precision == "float16"
        halving = torch.autocast(self._device.type, torch.float16, enabled=is_half)
        with self._turn, torch.inference_mode(), halving:
            inputs = [torch.from_numpy(each).to(self._device) for each in (planes, features)]
            outputs = self._model(*inputs)
            return {
                role: each.flatten(1, 2).float().cpu().numpy() for role, each in outputs.items()
            }
