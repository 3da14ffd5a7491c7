"""A network as a torch module: for training, for export, and as the reference for the CPU kernels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from kaname.backends.cpu.simd import PANEL
from kaname.backends.torch.kernels import AffineRelu, WinogradConvolution
from kaname.net.graph import ACTIVATIONS, WEIGHT_NAMES, Layer, Network


class TorchNetwork(nn.Module):
    """Takes planes [batch, height, width, planes] and features [batch, features].

    Returns each output role, and each of `taps`, as [batch, height, width, channels]. With `fast`, the
    costliest layers run on Kaname's own kernels when on the CPU.
    """

    def __init__(self, network: Network, taps: Sequence[str] = (), *, fast: bool = False) -> None:
        super().__init__()
        self.network, self.wanted = network, network.outputs | {tap: tap for tap in taps}
        self.layers = network.layers_for(list(self.wanted.values()))
        self.fast = fast
        readers = Counter(
            [*self.wanted.values(), *(name for layer in self.layers for name in layer.inputs)]
        )
        lone_affines = {
            layer.name
            for layer in self.layers
            if layer.op == "affine"
            and readers[layer.name] == 1
            and len(network.weight(layer, "scale")) % PANEL == 0
        }
        self._before_relu = lone_affines & {
            layer.inputs[0] for layer in self.layers if layer.op == "relu"
        }
        self.weights = nn.ParameterDict()
        for layer in network.layers:
            for part in WEIGHT_NAMES.get(layer.op, ()):
                weight = torch.tensor(network.weight(layer, part))
                if (
                    layer.op == "conv"
                ):  # a matrix, as Muon needs, whose memory is a channels-last kernel
                    if layer.options.get("masked"):
                        kept = (
                            (weight != 0)
                            .any(0)
                            .any(0)
                            .T.repeat(1, weight.shape[0] * weight.shape[1])
                        )
                        self.register_buffer(f"mask_{layer.name}", kept.float())
                    weight = weight.permute(3, 0, 1, 2).flatten(1).contiguous()
                self.weights[f"{layer.name}/{part}"] = nn.Parameter(
                    weight, not layer.options.get("frozen")
                )

    def forward(self, planes: Tensor, features: Tensor) -> dict[str, Tensor]:
        tensors = {"planes": planes.permute(0, 3, 1, 2), "features": features[:, :, None, None]}
        fast = self.fast and planes.device.type == "cpu"
        for layer in self.layers:
            inputs = [tensors[name] for name in layer.inputs]
            if fast and layer.name in self._before_relu:
                tensors[layer.name] = inputs[0]
            elif fast and layer.inputs[0] in self._before_relu:
                scale, bias = (
                    self.weights[f"{layer.inputs[0]}/{part}"] for part in ("scale", "bias")
                )
                tensors[layer.name] = AffineRelu.apply(inputs[0], scale, bias)
            elif (
                fast
                and layer.op == "conv"
                and WinogradConvolution.takes(self._kernel(layer), layer.options["pad"])
            ):
                tensors[layer.name] = WinogradConvolution.apply(inputs[0], self._kernel(layer))
            else:
                tensors[layer.name] = self._layer(layer, *inputs)
        return {role: tensors[name].permute(0, 2, 3, 1) for role, name in self.wanted.items()}

    def to_network(self) -> Network:
        weights = {name: weight.detach() for name, weight in self.weights.items()}
        for layer in self.network.layers:
            if layer.op == "conv":
                weights[f"{layer.name}/weight"] = self._kernel(layer).detach().permute(2, 3, 1, 0)
        return replace(
            self.network,
            weights={name: weight.cpu().numpy().copy() for name, weight in weights.items()},
        )

    def _kernel(self, layer: Layer) -> Tensor:
        matrix = self.weights[f"{layer.name}/weight"]
        if layer.options.get("masked"):
            matrix = matrix * self.get_buffer(f"mask_{layer.name}")
        return matrix.view(-1, *self.network.weight(layer, "weight").shape[:3]).permute(0, 3, 1, 2)

    def _layer(self, layer: Layer, x: Tensor, *others: Tensor) -> Tensor:
        options = layer.options
        match layer.op:
            case "conv":
                return self._convolve(layer, x)
            case "affine":
                scale, bias = (
                    self.weights[f"{layer.name}/{part}"].to(x.dtype) for part in ("scale", "bias")
                )
                return torch.addcmul(bias[:, None, None], x, scale[:, None, None])
            case "add":
                return x + others[0].to(x.dtype)
            case "mul":
                return x * others[0]
            case "pool":
                mean, size = (
                    x.mean((2, 3), keepdim=True).float(),
                    ((x.shape[2] * x.shape[3]) ** 0.5 - 14) / 10,
                )
                third = (
                    x.amax((2, 3), keepdim=True).float()
                    if options["third"] == "max"
                    else mean * (size**2 - 0.1)
                )
                return torch.cat([mean, mean * size, third], 1)
            case "rms":
                squares = x.square().mean((1, 2, 3) if options["spatial"] else 1, keepdim=True)
                return x * torch.rsqrt(squares + options["epsilon"])
            case "attention":
                return self._attend(layer, x, *others)
            case "select":
                kept = x[:, options["channels"]]
                if not options["border"]:
                    return kept
                ring = functional.pad(torch.zeros_like(x[:, :1]), (1, 1, 1, 1), value=1.0)
                return torch.cat([functional.pad(kept, (1, 1, 1, 1)), ring], 1)
        assert layer.op in ACTIVATIONS
        return getattr(functional, layer.op)(x)

    def _convolve(self, layer: Layer, x: Tensor) -> Tensor:
        kernel = self._kernel(layer)
        if kernel.shape[2:] != x.shape[2:] or layer.options["pad"]:
            return functional.conv2d(x, kernel, padding=layer.options["pad"])
        # A dense layer: too small to gain from low precision, which would cost the lead whole points.
        with torch.autocast(x.device.type, enabled=False):
            flat = x.permute(0, 2, 3, 1).flatten(1).float()
            return functional.linear(flat, kernel.permute(0, 2, 3, 1).flatten(1))[:, :, None, None]

    def _attend(self, layer: Layer, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        frequencies, heads = self.weights[f"{layer.name}/frequencies"], layer.options["heads"]
        height, width = query.shape[2:]
        points = torch.arange(height * width, device=query.device)[:, None]
        angles = (
            points % width * frequencies[:, None, :, 0]
            + points // width * frequencies[:, None, :, 1]
        )
        angles = angles.repeat_interleave(heads // len(frequencies), 0)

        def by_head(x: Tensor, count: int) -> Tensor:
            return (
                x.flatten(2)
                .unflatten(1, (count, -1))
                .transpose(2, 3)
                .repeat_interleave(heads // count, 1)
            )

        def rotated(x: Tensor) -> Tensor:
            even, odd, cosine, sine = x[..., 0::2], x[..., 1::2], angles.cos(), angles.sin()
            return torch.cat([even * cosine - odd * sine, even * sine + odd * cosine], -1).to(
                x.dtype
            )

        queries, keys = rotated(by_head(query, heads)), rotated(by_head(key, len(frequencies)))
        mixed = functional.scaled_dot_product_attention(
            queries, keys, by_head(value, len(frequencies))
        )
        return mixed.transpose(2, 3).flatten(1, 2).unflatten(2, (height, width))
