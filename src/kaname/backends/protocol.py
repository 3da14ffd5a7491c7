"""What an engine asks of a way to run a network."""

from collections.abc import Callable
from typing import Protocol

from kaname.games.protocol import Evaluator
from kaname.net.graph import Network


class Backend(Evaluator, Protocol):
    """An evaluator that runs a network's layers."""

    precision: str  # the one in use, which is wider than was asked where that is faster
    hardware: str  # an instruction set or a device, for people
    kernel_seconds: float  # on the layers, and on a search that runs with them, over all threads


BackendMaker = Callable[[Network], Backend]
