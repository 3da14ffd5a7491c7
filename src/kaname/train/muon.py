"""Muon (Jordan et al., 2024) in 32 bits. Torch's works in bfloat16, ten times slower on a processor without it."""

from typing import Any

import torch
from torch import Tensor, nn

_POLYNOMIAL, _ITERATIONS = (3.4445, -4.775, 2.0315), 5
_ADAMW_SIZE = 0.2  # the root mean square of an AdamW update; matching it lets the two share a rate


def orthogonalised(matrix: Tensor) -> Tensor:
    """With singular values near 1. Newton-Schulz runs on the small Gram matrix, and the wide one is multiplied once."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    gram, (constant, linear, square) = matrix @ matrix.T, _POLYNOMIAL
    product = torch.eye(len(gram), device=gram.device)
    for _ in range(_ITERATIONS):
        factor = torch.addmm(gram, gram, gram, beta=linear, alpha=square)
        factor.diagonal().add_(constant)
        product, gram = factor @ product, factor @ gram @ factor
    return product @ matrix


class Muon(torch.optim.Optimizer):
    def __init__(
        self, matrices: list[nn.Parameter], rate: float, weight_decay: float, momentum: float
    ) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": weight_decay, "momentum": momentum})

    @torch.no_grad()
    def step(self, closure: None = None) -> Any:  # type: ignore[override]
        for group in self.param_groups:
            rate, momentum = group["lr"], group["momentum"]
            for matrix in (each for each in group["params"] if each.grad is not None):
                if not (state := self.state[matrix]):
                    state["momentum_buffer"] = torch.zeros_like(matrix)
                ahead = matrix.grad.lerp(
                    state["momentum_buffer"].lerp_(matrix.grad, 1 - momentum), momentum
                )
                matrix.mul_(1 - rate * group["weight_decay"])
                matrix.sub_(
                    orthogonalised(ahead), alpha=rate * _ADAMW_SIZE * max(matrix.shape) ** 0.5
                )
