"""A network with its optimiser: one step at a time, on one process or several."""

import copy
from typing import Any

import torch
from torch import Tensor, distributed, nn

from kaname.backends.torch.module import TorchNetwork
from kaname.errors import KanameError
from kaname.net.graph import Network
from kaname.train.batches import HINT, Batch
from kaname.train.hints import HintHead
from kaname.train.losses import Tensors, loss_terms
from kaname.train.muon import Muon
from kaname.train.recipe import OptimizerRecipe, Recipe
from kaname.variants import variant_named

_MUON_LEAST_SIDE = 16  # thinner matrices are outputs, whose rows should not be made orthogonal
# A fully connected layer over 19x19 costs Muon more than the rest of a step, and at the full rate it learns noise.
_HUGE, _HUGE_RATE = 3_000_000, 0.01


def _optimizers(
    parameters: list[nn.Parameter], recipe: OptimizerRecipe
) -> list[torch.optim.Optimizer]:
    matrices = [
        each for each in parameters if each.ndim == 2 and min(each.shape) >= _MUON_LEAST_SIDE
    ]
    others = [each for each in parameters if not any(each is matrix for matrix in matrices)]
    rate, momentum, decay = recipe.rate, recipe.momentum, recipe.weight_decay
    groups: list[dict[str, Any]] = [
        {"params": others, "weight_decay": 0.0},
        {"params": matrices, "weight_decay": decay},
    ]
    if recipe.kind == "sgd":
        return [torch.optim.SGD(groups, rate, momentum)]
    if recipe.kind == "adagrad":
        return [torch.optim.Adagrad(groups, rate)]
    if recipe.kind == "adamw" or not matrices:
        return [torch.optim.AdamW(groups, rate, (momentum, 0.99), fused=True)]
    huge = [
        {"params": [each], "weight_decay": 0.0, "share": _HUGE_RATE}
        for each in matrices
        if each.numel() > _HUGE
    ]
    adam = torch.optim.AdamW([groups[0], *huge], rate, (momentum, 0.99), fused=True)
    usual = [each for each in matrices if each.numel() <= _HUGE]
    return [adam, Muon(usual, rate, decay, momentum)] if usual else [adam]


def _policy_slots(network: Network, device: torch.device) -> Tensor | None:
    shape = variant_named(network.game).start().shape
    if shape.layout.cells.shape[1] == 1:
        return None
    width = network.extents(shape.width, shape.height)[network.outputs["policy"]].channels
    return (
        torch.from_numpy(shape.layout.cells * width + network.move_channels(shape))
        .long()
        .to(device)
    )


class Learner:
    """`hints` maps our layers to the number of channels in the teacher's that they imitate."""

    def __init__(
        self,
        network: Network,
        recipe: Recipe,
        device: torch.device,
        hints: dict[str, int],
        *,
        trained: bool = False,
    ) -> None:
        self.recipe, self.device, self.steps = recipe, device, 0
        if not network.layers:
            raise KanameError(f"{network.name} is a table of patterns, with no layers to train")
        extents = network.extents(*network.board or (9, 9))
        if missing := sorted(hints.keys() - extents.keys()):
            raise KanameError(f"teacher.hints: the network being trained has no {missing[0]}")
        self._slots = _policy_slots(network, device)
        torch.manual_seed(recipe.run.seed)
        self.model = TorchNetwork(network, list(hints), fast=True).to(device)
        self.average = copy.deepcopy(self.model).requires_grad_(False)
        self._heads = {
            name: HintHead(extents[name].channels, theirs, fitted=trained).to(device)
            for name, theirs in hints.items()
        }
        self._modules = nn.ModuleDict({"model": self.model, "average": self.average, **self._heads})
        self._parameters = [each for each in self._modules.parameters() if each.requires_grad]
        self._optimizers = _optimizers(self._parameters, recipe.optimizer)

    def forward(self, model: TorchNetwork, batch: Batch) -> tuple[Tensors, Tensors]:
        """The outputs, and the batch as tensors."""
        tensors = {name: torch.from_numpy(values).to(self.device) for name, values in batch.items()}
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.device.type == "cuda"):
            outputs = model(tensors["planes"].float(), tensors["features"])
        for name, head in self._heads.items():
            if HINT + name in tensors:
                outputs[HINT + name], tensors[HINT + name] = head(
                    outputs[name].float(), tensors[HINT + name]
                )
        return outputs, tensors

    def step(self, batch: Batch, rate_factor: float) -> dict[str, float]:
        settings = self.recipe.optimizer
        terms = loss_terms(*self.forward(self.model, batch), self.recipe.loss.kind, self._slots)
        if self.recipe.loss.l2:
            terms["l2"] = torch.stack(
                [each.square().sum() for each in self.model.parameters()]
            ).sum()
        terms = {
            name: term
            for name, term in terms.items()
            if getattr(self.recipe.loss, name) or name == "policy"
        }
        total = torch.stack(
            [getattr(self.recipe.loss, name) * term for name, term in terms.items()]
        ).sum()
        self._modules.zero_grad()
        total.backward()
        if distributed.is_initialized():
            self._share_gradients()
        if not nn.utils.clip_grad_norm_(self._parameters, settings.clip or float("inf")).isfinite():
            raise KanameError(f"training diverged at step {self.steps + 1}; lower optimizer.rate")
        self.steps += 1
        rate_factor *= min(self.steps / (settings.warmup_steps or 1), 1)
        for optimizer in self._optimizers:
            for group in optimizer.param_groups:
                group["lr"] = settings.rate * rate_factor * group.get("share", 1)
            optimizer.step()
        memory = min(
            settings.averaging, (self.steps - 1) / (self.steps + 19)
        )  # forget the random start quickly
        with torch.no_grad():
            for averaged, current in zip(
                self.average.parameters(), self.model.parameters(), strict=True
            ):
                averaged.lerp_(current, 1 - memory)
        return {name: term.item() for name, term in {**terms, "total": total}.items()}

    def state(self) -> Tensors:
        state = dict(self._modules.state_dict())
        for number, optimizer in enumerate(self._optimizers):
            for index, slots in optimizer.state_dict()["state"].items():
                state |= {
                    f"optimizer.{number}.{index}.{slot}": v
                    for slot, v in slots.items()
                    if v is not None
                }
        return state

    def restore(self, state: Tensors, steps: int) -> None:
        self.steps = steps
        self._modules.load_state_dict(
            {name: v for name, v in state.items() if not name.startswith("optimizer.")}
        )
        for number, optimizer in enumerate(self._optimizers):
            slots: dict[int, Tensors] = {}
            for name, value in state.items():
                if name.startswith(f"optimizer.{number}."):
                    slots.setdefault(int(name.split(".")[2]), {})[name.split(".")[3]] = value
            optimizer.load_state_dict(optimizer.state_dict() | {"state": slots})

    def _share_gradients(self) -> None:
        gradients = [each.grad for each in self._parameters if each.grad is not None]
        flat = (
            torch.cat([gradient.flatten() for gradient in gradients]) / distributed.get_world_size()
        )
        distributed.all_reduce(flat)
        for gradient, part in zip(
            gradients, flat.split([each.numel() for each in gradients]), strict=True
        ):
            gradient.copy_(part.view_as(gradient))
