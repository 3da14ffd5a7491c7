"""A network with its optimiser: one step at a time, on one process or several."""

import copy
import math
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from kaname.backends.torch.compiling import CompiledNetwork
from kaname.backends.torch.module import TorchNetwork
from kaname.errors import KanameError
from kaname.jit.internals import processor_features
from kaname.net.graph import Network
from kaname.train.data.batches import HINT, AnyBatch
from kaname.train.distill.hints import HintHead
from kaname.train.learning import processes
from kaname.train.learning.allocator import keep_freed_memory
from kaname.train.learning.losses import Tensors, as_tensors, loss_terms
from kaname.train.learning.optimizers import STATE_PREFIX, Optimizers
from kaname.train.networks import has_wide_moves, layer_channels
from kaname.train.recipe import Recipe
from kaname.variants import variant_named
from kaname.words import gettext

_AVERAGED_PART = 20  # a young average reaches back over about a twentieth of the steps so far


def policy_slots(network: Network, device: torch.device) -> Tensor | None:
    """The `slots` that the losses need for a game with wide moves, and None for any other."""
    shape = variant_named(network.game).start().shape
    if not has_wide_moves(shape):
        return None
    extents = network.extents(shape.width, shape.height)
    channels = extents[network.outputs["policy"]].channels
    slots = shape.layout.cells * channels + network.move_channels(shape)
    return torch.from_numpy(slots).long().to(device)


def _takes_bfloat16(device: torch.device, recipe: Recipe) -> bool:
    if device.type == "cpu":
        return recipe.run.bfloat16 and "+avx512bf16" in processor_features()
    return device.type == "cuda"


class Learner:
    """Trains `model`, and keeps a moving `average` of its weights.

    `hints` maps our layers to the number of channels in the teacher's layers that they imitate.
    `trained` says that the network does not start from random weights.
    """

    def __init__(
        self,
        network: Network,
        recipe: Recipe,
        device: torch.device,
        hints: dict[str, int],
        *,
        trained: bool = False,
    ) -> None:
        if not network.layers:
            raise KanameError(
                gettext("{name} is a table of patterns, with no layers to train", name=network.name)
            )
        channels = layer_channels(network)
        missing = sorted(hints.keys() - channels.keys())
        if missing:
            raise KanameError(
                gettext("teacher.hints: the network being trained has no {layer}", layer=missing[0])
            )
        self.recipe = recipe
        self.device = device
        self.steps = 0
        self._slots = policy_slots(network, device)
        keep_freed_memory()
        torch.manual_seed(recipe.run.seed)
        compiled_sizes = recipe.run.compiled_sizes
        self._in_bfloat16 = _takes_bfloat16(device, recipe)
        # Our own kernels are in float32, and torch's compiler cannot see into them.
        fast = not (self._in_bfloat16 or compiled_sizes)
        self.model = TorchNetwork(network, list(hints), fast=fast).to(device)
        self._compiled_model = CompiledNetwork(self.model, compiled_sizes)
        self.average = copy.deepcopy(self.model).requires_grad_(False)
        self._heads = {
            name: HintHead(channels[name], theirs, fitted=trained).to(device)
            for name, theirs in hints.items()
        }
        self._modules = nn.ModuleDict({"model": self.model, "average": self.average, **self._heads})
        self._parameters = [each for each in self._modules.parameters() if each.requires_grad]
        self._optimizers = Optimizers(self._parameters, recipe.optimizer)

    def forward(
        self, model: Callable[[Tensor, Tensor], Tensors], batch: AnyBatch
    ) -> tuple[Tensors, Tensors]:
        """The outputs, and the batch as tensors."""
        tensors = as_tensors(batch, self.device)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._in_bfloat16):
            outputs = model(tensors["planes"].float(), tensors["features"])
        for layer, head in self._heads.items():
            hint = HINT + layer
            if hint in tensors:
                theirs = tensors[hint].float()  # of the first rows, if the others have none
                ours = outputs[layer][: len(theirs)].float().flatten(1, 2)
                outputs[hint], tensors[hint] = head(ours, theirs)
        return outputs, tensors

    def step(self, batch: AnyBatch, rate_factor: float) -> dict[str, float]:
        """Learn from one batch, at the recipe's rate times `rate_factor`.

        Returns each term of the loss before its weight, and the weighted "total".
        """
        terms = self._terms(batch)
        weighted = [self._weight(name, rate_factor) * term for name, term in terms.items()]
        total = torch.stack(weighted).sum()
        gradient_norm = self._find_gradients(total)
        self.steps += 1
        settings = self.recipe.optimizer
        if self.steps < settings.warmup_steps:
            rate_factor *= self.steps / settings.warmup_steps
        self._optimizers.step(settings.rate * rate_factor)
        self._update_average()
        losses = terms | {"total": total}
        # A GPU is waited for only here, so the optimiser's work queues up behind the gradients'.
        *values, norm = torch.stack([*losses.values(), gradient_norm]).tolist()
        if not math.isfinite(norm):
            raise KanameError(
                gettext("training diverged at step {step}; lower optimizer.rate", step=self.steps)
            )
        return dict(zip(losses, values, strict=True))

    def state(self) -> Tensors:
        """The weights, their average and the optimisers' memory, for a checkpoint."""
        return {**self._modules.state_dict(), **self._optimizers.state()}

    def restore(self, state: Tensors, steps: int) -> None:
        """Go on from a `state` that was taken after so many `steps`."""
        self.steps = steps
        weights = {name: each for name, each in state.items() if not name.startswith(STATE_PREFIX)}
        self._modules.load_state_dict(weights)
        self._optimizers.restore(state)

    def _weight(self, term: str, rate_factor: float = 1.0) -> float:
        weight = getattr(self.recipe.loss, term)
        fades = term == "hints" and self.recipe.loss.hints_fade
        return weight * rate_factor if fades else weight

    def _terms(self, batch: AnyBatch) -> Tensors:
        """The terms that have a weight, and always the policy's."""
        outputs, targets = self.forward(self._compiled_model, batch)
        terms = loss_terms(outputs, targets, self.recipe.loss.kind, self._slots)
        if self.recipe.loss.l2:
            squares = [each.square().sum() for each in self.model.parameters()]
            terms["l2"] = torch.stack(squares).sum()
        return {
            name: term for name, term in terms.items() if self._weight(name) or name == "policy"
        }

    def _find_gradients(self, loss: Tensor) -> Tensor:
        """Returns their norm before clipping."""
        self._modules.zero_grad()
        loss.backward()
        processes.average_gradients(self._parameters)
        return nn.utils.clip_grad_norm_(self._parameters, self.recipe.optimizer.clip or math.inf)

    @torch.no_grad()
    def _update_average(self) -> None:
        # Its memory starts short, so that the random start is forgotten quickly.
        earlier_steps = self.steps - 1
        early_memory = earlier_steps / (earlier_steps + _AVERAGED_PART)
        memory = min(self.recipe.optimizer.averaging, early_memory)
        update = get_ema_multi_avg_fn(memory)
        update(list(self.average.parameters()), list(self.model.parameters()), None)
