"""What an engine asks of a way to run a network."""

from collections.abc import Callable
from typing import Protocol

from kaname.games.protocol import Evaluator
from kaname.net.graph import Network


class Backend(Evaluator, Protocol):
    """An evaluator that runs a network's layers."""

    kernel_seconds: float  # spent on the layers themselves, over all threads


BackendMaker = Callable[[Network], Backend]
