"""Hints: one of our layers learns to predict one of a teacher's, through a map that is not kept in the network."""

import torch
from torch import Tensor, distributed, nn

_RIDGE = 0.003  # of the mean variance


class HintHead(nn.Module):
    """The teacher's channels are standardised on the first batch.

    If `fitted`, the map starts as that batch's least-squares fit. A random one would spoil trained features.
    """

    def __init__(self, ours: int, theirs: int, *, fitted: bool) -> None:
        super().__init__()
        self.projection, self._fitted = nn.Linear(ours, theirs), fitted
        self.moments = nn.Buffer(torch.zeros(2, theirs))

    def forward(self, ours: Tensor, theirs: Tensor) -> tuple[Tensor, Tensor]:
        """The prediction and its target."""
        if not self.moments.any():
            self._calibrate(ours.flatten(0, -2), theirs.flatten(0, -2))
        return self.projection(ours), self._standardised(theirs)

    def _standardised(self, theirs: Tensor) -> Tensor:
        return (theirs - self.moments[0]).mul_(self.moments[1])

    @torch.no_grad()
    def _calibrate(self, ours: Tensor, theirs: Tensor) -> None:
        deviation = theirs.std(0)
        self.moments.copy_(torch.stack([theirs.mean(0), 1 / (deviation + 0.3 * deviation.mean())]))
        if self._fitted:
            centred = ours - ours.mean(0)
            covariance = centred.T @ centred
            covariance.diagonal().add_(_RIDGE * covariance.diagonal().mean() + 1e-6)
            self.projection.weight.copy_(
                torch.linalg.solve(covariance, centred.T @ self._standardised(theirs)).T
            )
            self.projection.bias.copy_(-self.projection.weight @ ours.mean(0))
        for tensor in self.state_dict().values() if distributed.is_initialized() else ():
            distributed.broadcast(tensor, 0)
