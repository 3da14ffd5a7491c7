"""The loss terms. Each is a mean over the batch, in which a row with no target adds nothing.

`outputs` are a network's by role, each [rows, height, width, channels]. A `batch` is as
`kaname.train.data.batches` describes it. In a game whose moves cover several cells, `slots`
[moves, cells] index the policy and pass outputs laid end to end, and a move's logit is their sum.
"""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional

from kaname.arrays import Array
from kaname.net.architectures import BELIEF_RADIUS, POLICY, REPLY, SOFT_POLICY
from kaname.people.basis import PASS_BASIS, POLICY_BASIS
from kaname.train.data.batches import HINT

Tensors = dict[str, Tensor]
SQUARED_ERROR_GAIN = 16.0  # squared error fits outputs to 0 and 1; logits are this much larger
_SOFTENING = 4.0  # the temperature of the soft policy, which teaches the order of unlikely moves
_ILLEGAL = -1e4  # a logit
_DEVIATION_PER_ERROR = 1.25  # a normal's standard deviation over its mean absolute deviation

# In points:
_OUTPUT_UNIT = 20.0  # the score outputs' scale
_ERROR_UNIT = 10
_LEAD_KNEE = 2.0
_SCORE_KNEE = 4.0
_LEAST_DEVIATION = 0.5


def as_tensors(batch: Mapping[str, Array | Tensor], device: torch.device) -> Tensors:
    """On `device`. What is there already is not copied."""
    is_queued = device.type == "cuda"  # there, later work waits for the copy, so we need not
    return {
        name: torch.as_tensor(values).to(device, non_blocking=is_queued)
        for name, values in batch.items()
    }


def loss_terms(
    outputs: Tensors, batch: Tensors, kind: str = "cross-entropy", slots: Tensor | None = None
) -> Tensors:
    """Each term that has an output and a target, under the name of its weight in the recipe.

    `kind` is the policy's loss.
    """
    terms = _policy_terms(outputs, batch, kind, slots)
    flat = {role: output.float().flatten(1) for role, output in outputs.items()}
    if "value" in outputs and "value" in batch:
        terms |= _value_terms(flat["value"], batch["value"])
    if "score" in outputs and "score" in batch:
        terms |= _score_terms(flat["score"], batch)
    if "belief" in outputs and "score" in batch:
        terms |= _belief_terms(flat["belief"], batch["score"], batch.get("deviation"))
    if "ownership" in outputs and "ownership" in batch:
        terms["ownership"] = _ownership_loss(flat["ownership"], batch["ownership"])
    hints = [name for name in outputs if name.startswith(HINT)]
    if hints:
        errors = [functional.mse_loss(flat[name], batch[name].flatten(1)) for name in hints]
        terms["hints"] = torch.stack(errors).mean()
    return terms


def move_logits(outputs: Tensors, channel: int = POLICY, slots: Tensor | None = None) -> Tensor:
    """[rows, moves], with the pass last. A network with no pass output never passes."""
    if slots is not None:
        return functional.embedding_bag(slots, _flat_policy(outputs).T.contiguous(), mode="sum").T
    policy = outputs["policy"].float()
    is_fully_connected = policy.shape[1] == 1  # then its channels are the board's points
    board = policy.flatten(1) if is_fully_connected else policy[..., channel].flatten(1)
    if "pass" not in outputs:
        return functional.pad(board, (0, 1), value=_ILLEGAL)
    passing = outputs["pass"].float()[:, 0, 0, channel, None]
    return torch.cat([board, passing], 1)


def _flat_policy(outputs: Tensors) -> Tensor:
    return torch.cat([outputs["policy"].flatten(1), outputs["pass"].flatten(1)], 1).float()


def _policy_terms(outputs: Tensors, batch: Tensors, kind: str, slots: Tensor | None) -> Tensors:
    def legal_logits(channel: int) -> Tensor:
        return move_logits(outputs, channel, slots).masked_fill(~batch["legal"], _ILLEGAL)

    target = batch["policy"]
    can_pass = "pass" in outputs
    if not can_pass:
        target = functional.pad(target[:, :-1], (0, 1))  # a recorded pass teaches nothing
    if "basis_weights" in batch:
        logits = _logits_at_rank(outputs, batch["basis_weights"])
        return {"policy": _divergence(logits.masked_fill(~batch["legal"], _ILLEGAL), target)}
    if "advantage" in batch:
        log_chance = (target * legal_logits(POLICY).log_softmax(1)).sum(1)
        return {"policy": -(batch["advantage"] * log_chance).mean()}
    if kind == "squared-error":
        error = move_logits(outputs, POLICY, slots) / SQUARED_ERROR_GAIN - target
        if not can_pass:
            error = error[:, :-1]
        return {"policy": error.square().sum(1).mean() / 2}
    if kind == "sigmoid":
        return {"policy": _sigmoid_loss(outputs, target, slots)}

    terms = {"policy": _divergence(legal_logits(POLICY), target)}
    has_side_policies = slots is None and can_pass and outputs["pass"].shape[3] > SOFT_POLICY
    if has_side_policies and "reply" in batch:
        terms["reply"] = _divergence(move_logits(outputs, REPLY), batch["reply"])
    elif has_side_policies:
        softened = functional.normalize(target ** (1 / _SOFTENING), p=1)
        terms["soft_policy"] = _divergence(legal_logits(SOFT_POLICY), softened)
    return terms


def _logits_at_rank(outputs: Tensors, basis_weights: Tensor) -> Tensor:
    """[rows, moves], as `kaname.people.basis` describes."""
    basis = torch.cat([outputs[role].flatten(1, 2) for role in (POLICY_BASIS, PASS_BASIS)], 1)
    return (basis.float() * basis_weights[:, None, :]).sum(2)


def _sigmoid_loss(outputs: Tensors, target: Tensor, slots: Tensor | None) -> Tensor:
    """Every output says on its own whether the move covers its point. A mean over the cells."""
    if slots is None:
        return _summed_binary_loss(move_logits(outputs), target)
    logits = _flat_policy(outputs)
    cells = slots.shape[1]
    covered = torch.zeros_like(logits)
    covered.index_add_(1, slots.flatten(), target.repeat_interleave(cells, 1))
    return _summed_binary_loss(logits, covered.clamp(max=1)) / cells


def _summed_binary_loss(logits: Tensor, target: Tensor) -> Tensor:
    total = functional.binary_cross_entropy_with_logits(logits, target, reduction="sum")
    return total / len(target)


def _value_terms(logits: Tensor, target: Tensor) -> Tensors:
    """The "outcome" is AlphaGo's squared error on v, the chance of a win less that of a loss."""
    win_and_loss = target[:, :2]
    error = logits[:, :2].softmax(1) - win_and_loss.nan_to_num()
    error = error.masked_fill(win_and_loss.isnan(), 0)
    outcome = (error[:, 0] - error[:, 1]).square().mean()
    return {"outcome": outcome, "value": _divergence(logits, target)}


def _score_terms(output: Tensor, batch: Tensors) -> Tensors:
    """With no deviation to aim for, the network learns to predict the size of its own error."""
    raw_mean, raw_deviation, raw_lead = output[:, :3].T
    mean = raw_mean * _OUTPUT_UNIT
    deviation = functional.softplus(raw_deviation) * _OUTPUT_UNIT
    if "deviation" in batch:
        true_deviation = batch["deviation"]
    else:
        true_deviation = (batch["score"] - mean.detach()).abs() * _DEVIATION_PER_ERROR
    lead_loss = _huber(raw_lead * _OUTPUT_UNIT, batch["lead"], _LEAD_KNEE)
    mean_loss = _huber(mean, batch["score"], _SCORE_KNEE)
    deviation_loss = _huber(deviation, true_deviation, _SCORE_KNEE)
    return {"lead": lead_loss, "score": mean_loss + deviation_loss}


def _belief_terms(logits: Tensor, score: Tensor, deviation: Tensor | None) -> Tensors:
    """The density of final margins, and its running sum, which cares how far off a margin is."""
    margins = torch.arange(-BELIEF_RADIUS, BELIEF_RADIUS + 1, device=logits.device)
    offsets = margins - score.nan_to_num().clamp(-BELIEF_RADIUS, BELIEF_RADIUS)[:, None]
    if deviation is None:
        target = (1 - offsets.abs()).clamp(min=0)  # a half point is split in two
    else:
        width = deviation.clamp(min=_LEAST_DEVIATION)[:, None]
        target = (-0.5 * (offsets / width) ** 2).softmax(1)  # a normal distribution
    is_unknown = score.isnan()[:, None]
    target = target.masked_fill(is_unknown, 0)
    gap = (logits.softmax(1).cumsum(1) - target.cumsum(1)).masked_fill(is_unknown, 0)
    return {"belief": _divergence(logits, target), "belief_cdf": gap.square().sum(1).mean()}


def _ownership_loss(output: Tensor, target: Tensor) -> Tensor:
    """Ownership is the output's tanh, so twice the output is the logit of owning a point."""
    share = (target.clamp(-1, 1) + 1) / 2
    entropy = (torch.special.entr(share) + torch.special.entr(1 - share)).mean()
    return functional.binary_cross_entropy_with_logits(2 * output, share) - entropy


def _divergence(logits: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy less the target's own entropy: the same gradient, and zero when they agree."""
    return functional.kl_div(logits.log_softmax(1), target.nan_to_num(), reduction="batchmean")


def _huber(predicted: Tensor, target: Tensor, knee: float) -> Tensor:
    """Squared error up to `knee` points, and linear past that."""
    error = torch.where(target.isnan(), 0.0, predicted - target.nan_to_num()) / _ERROR_UNIT
    return functional.smooth_l1_loss(error, torch.zeros_like(error), beta=knee / _ERROR_UNIT)
