"""The loss terms. Each is a mean over the batch, in which a row with no target adds nothing."""

import torch
from torch import Tensor
from torch.nn import functional

from kaname.net.architectures import BELIEF_RADIUS, POLICY, REPLY, SOFT_POLICY
from kaname.train.batches import HINT

Tensors = dict[str, Tensor]
_POINTS_UNIT = 20.0  # the score outputs' scale
_SOFTENING = 4.0  # the temperature of the soft policy, which teaches the order of unlikely moves
_ILLEGAL = -1e4


def move_logits(outputs: Tensors, channel: int = POLICY) -> Tensor:
    policy = outputs["policy"].float()
    board = policy[..., channel].flatten(1) if policy.shape[1] > 1 else policy.flatten(1)
    if "pass" not in outputs:
        return functional.pad(board, (0, 1), value=_ILLEGAL)
    return torch.cat([board, outputs["pass"].float()[:, 0, 0, channel, None]], 1)


def _divergence(logits: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy less the target's own entropy: the same gradient, and zero when they agree."""
    return functional.kl_div(logits.log_softmax(1), target.nan_to_num(), reduction="batchmean")


def _huber(predicted: Tensor, target: Tensor, knee: float) -> Tensor:
    """In tens of points; linear past `knee` points."""
    error = torch.where(target.isnan(), 0.0, predicted - target.nan_to_num()) / 10
    return functional.smooth_l1_loss(error, torch.zeros_like(error), beta=knee / 10)


def _belief(logits: Tensor, score: Tensor, deviation: Tensor | None) -> Tensor:
    """Both the density and its running sum, which cares how far off a wrong margin is."""
    margins = torch.arange(-BELIEF_RADIUS, BELIEF_RADIUS + 1, device=logits.device)
    centre = score.nan_to_num().clamp(-BELIEF_RADIUS, BELIEF_RADIUS)[:, None]
    spread = 0.5 if deviation is None else deviation.clamp(min=0.5)[:, None]
    known = ~score.isnan()[:, None]
    target = (-0.5 * ((margins - centre) / spread) ** 2).softmax(1) * known
    running = (logits.softmax(1).cumsum(1) - target.cumsum(1)) * known
    return _divergence(logits, target) + running.square().sum(1).mean()


def _policy_terms(outputs: Tensors, batch: Tensors, squared: bool) -> Tensors:
    def legal_logits(channel: int) -> Tensor:
        return move_logits(outputs, channel).masked_fill(~batch["legal"], _ILLEGAL)

    target = batch["policy"]
    if "pass" not in outputs:
        target = functional.pad(target[:, :-1], (0, 1))
    logits = legal_logits(POLICY)
    terms = {"policy": (logits.softmax(1) - target).square().sum(1).mean() if squared else _divergence(logits, target)}
    if "pass" in outputs and outputs["pass"].shape[3] > SOFT_POLICY:
        if "reply" in batch:
            terms["reply"] = _divergence(move_logits(outputs, REPLY), batch["reply"])
        else:
            softened = functional.normalize(target ** (1 / _SOFTENING), p=1)
            terms["soft_policy"] = _divergence(legal_logits(SOFT_POLICY), softened)
    return terms


def loss_terms(outputs: Tensors, batch: Tensors, squared: bool = False) -> Tensors:
    """Keyed by the names of their weights in the recipe. `squared` swaps cross-entropy for squared error."""
    terms = _policy_terms(outputs, batch, squared)
    flat = {role: output.float().flatten(1) for role, output in outputs.items()}
    if "value" in outputs:
        error = (flat["value"].softmax(1) - batch["value"].nan_to_num()) * ~batch["value"].isnan()
        terms["value"] = error.square().sum(1).mean() if squared else _divergence(flat["value"], batch["value"])
    if "score" in outputs:
        mean, deviation, lead = flat["score"][:, :3].T
        mean, deviation = mean * _POINTS_UNIT, functional.softplus(deviation) * _POINTS_UNIT
        spread = batch["deviation"] if "deviation" in batch else (batch["score"] - mean.detach()).abs() * 1.25
        terms["lead"] = _huber(lead * _POINTS_UNIT, batch["lead"], 2.0)
        terms["score"] = _huber(mean, batch["score"], 4.0) + _huber(deviation, spread, 4.0)
    if "belief" in outputs:
        terms["belief"] = _belief(flat["belief"], batch["score"], batch.get("deviation"))
    if "ownership" in outputs and "ownership" in batch:
        share = (batch["ownership"].clamp(-1, 1) + 1) / 2
        entropy = (torch.special.entr(share) + torch.special.entr(1 - share)).mean()
        terms["ownership"] = functional.binary_cross_entropy_with_logits(2 * flat["ownership"], share) - entropy
    if hints := [name for name in outputs if name.startswith(HINT)]:
        terms["hints"] = torch.stack([functional.mse_loss(flat[name], batch[name].flatten(1)) for name in hints]).mean()
    return terms
