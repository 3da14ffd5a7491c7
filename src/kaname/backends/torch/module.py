"""A network as a torch module: for training, export and GPUs, and as the CPU kernels' reference."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from kaname.backends.cpu.kernels.processor import LANES
from kaname.backends.torch import layers
from kaname.backends.torch.kernels import AffineRelu, WinogradConvolution
from kaname.net.graph import ACTIVATIONS, WEIGHT_NAMES, Layer, Network


class TorchNetwork(nn.Module):
    """Takes planes [batch, height, width, planes] and features [batch, features].

    Returns each output role, and each of `taps`, as [batch, height, width, channels]. With `fast`,
    the costliest layers run on Kaname's own kernels when on the CPU.
    """

    def __init__(self, network: Network, taps: Sequence[str] = (), *, fast: bool = False) -> None:
        super().__init__()
        self.network = network
        self.wanted = network.outputs | {tap: tap for tap in taps}
        self.layers = network.layers_for(list(self.wanted.values()))
        self.fast = fast
        self._before_relu = self._affines_read_only_by_relu()
        self._last_read_by = self._inputs_read_last()
        self._kernel_shapes: dict[str, tuple[int, ...]] = {}  # rows, columns and input channels
        self.weights = nn.ParameterDict()
        for layer in network.layers:
            for part in WEIGHT_NAMES.get(layer.op, ()):
                self._add_parameter(layer, part)

    def forward(self, planes: Tensor, features: Tensor) -> dict[str, Tensor]:
        """The wanted layers, by role or name."""
        tensors = {"planes": planes.permute(0, 3, 1, 2), "features": features[:, :, None, None]}
        is_fast = self.fast and planes.device.type == "cpu"
        compute = self._fast_layer if is_fast else self._layer
        for layer in self.layers:
            tensors[layer.name] = compute(layer, *(tensors[name] for name in layer.inputs))
            # A large batch's layers would not all fit in a GPU's memory.
            for name in self._last_read_by[layer.name]:
                del tensors[name]
        return {role: tensors[name].permute(0, 2, 3, 1) for role, name in self.wanted.items()}

    def to_network(self) -> Network:
        """The network that this was made from, with the weights as they are now."""
        weights = {name: weight.detach() for name, weight in self.weights.items()}
        for layer in self.network.layers:
            if layer.op == "conv":
                weights[f"{layer.name}/weight"] = self._kernel(layer).detach().permute(2, 3, 1, 0)
        arrays = {name: weight.cpu().numpy().copy() for name, weight in weights.items()}
        return replace(self.network, weights=arrays)

    def _inputs_read_last(self) -> dict[str, list[str]]:
        """By layer, those of its inputs that are not needed after it."""
        last_readers = {name: layer.name for layer in self.layers for name in layer.inputs}
        found: dict[str, list[str]] = {layer.name: [] for layer in self.layers}
        for name, reader in last_readers.items():
            if name not in self.wanted.values():
                found[reader].append(name)
        return found

    def _affines_read_only_by_relu(self) -> set[str]:
        readers = Counter(self.wanted.values())
        for layer in self.layers:
            readers.update(layer.inputs)
        before_relu = {layer.inputs[0] for layer in self.layers if layer.op == "relu"}
        found = set()
        for layer in self.layers:
            if layer.op == "affine" and layer.name in before_relu and readers[layer.name] == 1:
                channels = len(self.network.weight(layer, "scale"))
                if channels % LANES == 0:
                    found.add(layer.name)
        return found

    def _add_parameter(self, layer: Layer, part: str) -> None:
        weight = torch.tensor(self.network.weight(layer, part))
        if layer.op == "conv":
            self._kernel_shapes[layer.name] = tuple(weight.shape[:3])
            if layer.options.get("masked"):
                taps = weight.shape[0] * weight.shape[1]
                kept = (weight != 0).any(0).any(0).T.repeat(1, taps)
                self.register_buffer(f"mask_{layer.name}", kept.float())
            # A matrix, as Muon needs, whose memory is a channels-last kernel.
            weight = weight.permute(3, 0, 1, 2).flatten(1).contiguous()
        learns = not layer.options.get("frozen")
        self.weights[f"{layer.name}/{part}"] = nn.Parameter(weight, requires_grad=learns)

    def _kernel(self, layer: Layer) -> Tensor:
        """[out, in, rows, columns]."""
        matrix = self.weights[f"{layer.name}/weight"]
        if layer.options.get("masked"):
            matrix = matrix * self.get_buffer(f"mask_{layer.name}")
        return matrix.view(-1, *self._kernel_shapes[layer.name]).permute(0, 3, 1, 2)

    def _scale_and_bias(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[f"{name}/scale"], self.weights[f"{name}/bias"]

    def _fast_layer(self, layer: Layer, x: Tensor, *others: Tensor) -> Tensor:
        if layer.name in self._before_relu:
            return x  # the relu applies it
        if layer.inputs[0] in self._before_relu:
            return AffineRelu.apply(x, *self._scale_and_bias(layer.inputs[0]))
        if layer.op == "conv":
            kernel = self._kernel(layer)
            if WinogradConvolution.takes(kernel, layer.options["pad"]):
                return WinogradConvolution.apply(x, kernel)
        return self._layer(layer, x, *others)

    def _layer(self, layer: Layer, x: Tensor, *others: Tensor) -> Tensor:
        options = layer.options
        match layer.op:
            case "conv":
                return layers.convolve(x, self._kernel(layer), options["pad"])
            case "affine":
                scale, bias = self._scale_and_bias(layer.name)
                return torch.addcmul(
                    bias.to(x.dtype)[:, None, None], x, scale.to(x.dtype)[:, None, None]
                )
            case "add":
                return x + others[0].to(x.dtype)
            case "mul":
                return x * others[0]
            case "pool":
                return layers.pool(x, options["third"])
            case "rms":
                return layers.rms_norm(x, epsilon=options["epsilon"], spatial=options["spatial"])
            case "attention":
                key, value = others
                frequencies = self.weights[f"{layer.name}/frequencies"]
                return layers.attend(x, key, value, frequencies, options["heads"])
            case "select":
                return layers.select(x, channels=options["channels"], border=options["border"])
        assert layer.op in ACTIVATIONS
        return getattr(functional, layer.op)(x)
