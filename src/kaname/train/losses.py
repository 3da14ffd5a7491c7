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
SQUARED_ERROR_GAIN = (
    16.0  # squared error fits outputs to 0 and 1; as logits they are this much larger
)


def _flat_policy(outputs: Tensors) -> Tensor:
    return torch.cat([outputs["policy"].flatten(1), outputs["pass"].flatten(1)], 1).float()


def move_logits(outputs: Tensors, channel: int = POLICY, slots: Tensor | None = None) -> Tensor:
    """`slots` [moves, cells] index the policy and pass outputs laid end to end, if moves have several cells."""
    if slots is not None:
        return functional.embedding_bag(slots, _flat_policy(outputs).T.contiguous(), mode="sum").T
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


def _belief_terms(logits: Tensor, score: Tensor, deviation: Tensor | None) -> Tensors:
    """The density, and its running sum, which cares how far off a wrong margin is. A half point is split in two."""
    margins = torch.arange(-BELIEF_RADIUS, BELIEF_RADIUS + 1, device=logits.device)
    offsets, known = (
        margins - score.nan_to_num().clamp(-BELIEF_RADIUS, BELIEF_RADIUS)[:, None],
        ~score.isnan()[:, None],
    )
    if deviation is None:
        target = (1 - offsets.abs()).clamp(min=0) * known
    else:
        target = (-0.5 * (offsets / deviation.clamp(min=0.5)[:, None]) ** 2).softmax(1) * known
    running = (logits.softmax(1).cumsum(1) - target.cumsum(1)) * known
    return {"belief": _divergence(logits, target), "belief_cdf": running.square().sum(1).mean()}


def _sigmoid_loss(outputs: Tensors, target: Tensor, slots: Tensor | None) -> Tensor:
    """Every output on its own says whether the move covers its point with its cell. The mean over a move's cells."""
    if slots is None:
        return functional.binary_cross_entropy_with_logits(
            move_logits(outputs), target, reduction="sum"
        ) / len(target)
    flat, cells = _flat_policy(outputs), slots.shape[1]
    covered = (
        torch.zeros_like(flat)
        .index_add_(1, slots.flatten(), target.repeat_interleave(cells, 1))
        .clamp(max=1)
    )
    return (
        functional.binary_cross_entropy_with_logits(flat, covered, reduction="sum")
        / len(flat)
        / cells
    )


def _policy_terms(outputs: Tensors, batch: Tensors, kind: str, slots: Tensor | None) -> Tensors:
    def legal_logits(channel: int) -> Tensor:
        return move_logits(outputs, channel, slots).masked_fill(~batch["legal"], _ILLEGAL)

    target = batch["policy"]
    if "pass" not in outputs:
        target = functional.pad(target[:, :-1], (0, 1))
    if "advantage" in batch:
        return {
            "policy": -(
                batch["advantage"] * (target * legal_logits(POLICY).log_softmax(1)).sum(1)
            ).mean()
        }
    if kind == "squared-error":
        error = move_logits(outputs, POLICY, slots) / SQUARED_ERROR_GAIN - target
        return {"policy": error[:, : None if "pass" in outputs else -1].square().sum(1).mean() / 2}
    if kind == "sigmoid":
        return {"policy": _sigmoid_loss(outputs, target, slots)}
    terms = {"policy": _divergence(legal_logits(POLICY), target)}
    if slots is None and "pass" in outputs and outputs["pass"].shape[3] > SOFT_POLICY:
        if "reply" in batch:
            terms["reply"] = _divergence(move_logits(outputs, REPLY), batch["reply"])
        else:
            softened = functional.normalize(target ** (1 / _SOFTENING), p=1)
            terms["soft_policy"] = _divergence(legal_logits(SOFT_POLICY), softened)
    return terms


def loss_terms(
    outputs: Tensors, batch: Tensors, kind: str = "cross-entropy", slots: Tensor | None = None
) -> Tensors:
    """Keyed by the names of their weights in the recipe. `kind` is the policy's loss."""
    terms = _policy_terms(outputs, batch, kind, slots)
    flat = {role: output.float().flatten(1) for role, output in outputs.items()}
    if "value" in outputs and "value" in batch:
        # AlphaGo's v is the chance of a win less that of a loss.
        error = (flat["value"][:, :2].softmax(1) - batch["value"][:, :2].nan_to_num()) * ~batch[
            "value"
        ][:, :2].isnan()
        terms["outcome"] = (error[:, 0] - error[:, 1]).square().mean()
        terms["value"] = _divergence(flat["value"], batch["value"])
    if "score" in outputs and "score" in batch:
        mean, deviation, lead = flat["score"][:, :3].T
        mean, deviation = mean * _POINTS_UNIT, functional.softplus(deviation) * _POINTS_UNIT
        spread = (
            batch["deviation"]
            if "deviation" in batch
            else (batch["score"] - mean.detach()).abs() * 1.25
        )
        terms["lead"] = _huber(lead * _POINTS_UNIT, batch["lead"], 2.0)
        terms["score"] = _huber(mean, batch["score"], 4.0) + _huber(deviation, spread, 4.0)
    if "belief" in outputs and "score" in batch:
        terms |= _belief_terms(flat["belief"], batch["score"], batch.get("deviation"))
    if "ownership" in outputs and "ownership" in batch:
        share = (batch["ownership"].clamp(-1, 1) + 1) / 2
        entropy = (torch.special.entr(share) + torch.special.entr(1 - share)).mean()
        terms["ownership"] = (
            functional.binary_cross_entropy_with_logits(2 * flat["ownership"], share) - entropy
        )
    if hints := [name for name in outputs if name.startswith(HINT)]:
        terms["hints"] = torch.stack(
            [functional.mse_loss(flat[name], batch[name].flatten(1)) for name in hints]
        ).mean()
    return terms
