"""Running a network through torch's compiler, which fuses the steps between its products."""

from collections.abc import Sequence

import torch
from torch import Tensor

from kaname.backends.torch.module import TorchNetwork


class CompiledNetwork:
    """Calls `model`, compiled for the square boards with these `sides` and as it is for others.

    Each new size of board or of batch takes the compiler many seconds, so keep both few.
    """

    def __init__(self, model: TorchNetwork, sides: Sequence[int]) -> None:
        self._model = model
        self._boards = {(side, side) for side in sides}
        self._compiled = torch.compile(model, dynamic=False) if sides else model

    def compiles(self, width: int, height: int) -> bool:
        """Is this one of the compiled boards?"""
        return (width, height) in self._boards

    def __call__(self, planes: Tensor, features: Tensor) -> dict[str, Tensor]:
        """As `TorchNetwork`."""
        _, height, width, _ = planes.shape
        model = self._compiled if self.compiles(width, height) else self._model
        return model(planes, features)
