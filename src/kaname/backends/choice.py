"""From a user's `--precision` and `--device` to a back end."""

import importlib.util
from dataclasses import dataclass

from kaname.backends.cpu.backend import CpuBackend
from kaname.backends.protocol import Backend
from kaname.errors import KanameError
from kaname.net.graph import Network

PRECISIONS = ("auto", "float32", "int16", "int8")


@dataclass(frozen=True)
class BackendChoice:
    """A `BackendMaker`. The device "cpu" means Kaname's kernels, and any other is torch's."""

    precision: str = "auto"
    device: str = "cpu"

    def __post_init__(self) -> None:
        if self.precision not in PRECISIONS:
            known = ", ".join(PRECISIONS)
            raise KanameError(f"unknown precision {self.precision[:40]!r}: choose from {known}")
        if self.device != "cpu" and not importlib.util.find_spec("torch"):
            remedy = "in Kaname's folder, run pip install '.[train]'"
            raise KanameError(f"the device {self.device[:40]!r} needs torch: {remedy}")

    def __call__(self, network: Network) -> Backend:
        """Get `network` ready to run."""
        if self.device == "cpu":
            return CpuBackend(network, self.precision)
        from kaname.backends.torch.backend import TorchBackend  # torch takes seconds to import

        return TorchBackend(network, self.precision, self.device)
