"""Kaname's CPU kernels as differentiable torch functions. Tensors are [batch, channels, height, width]."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

from kaname.backends.cpu.convolution import winograd_scratch
from kaname.backends.cpu.gradient import add_weight_gradient, affine_relu, affine_relu_gradient
from kaname.backends.cpu.interpreter import run_steps
from kaname.backends.cpu.simd import PANEL, TILE_ROWS, address_of, aligned_zeros
from kaname.backends.cpu.step import STEP, WINOGRAD
from kaname.backends.cpu.winograd import KERNEL_TRANSFORM
from kaname.net.graph import MAX_CHANNELS

T = TypeVar("T")
_POINTS_AT_ONCE = 1100
_TRANSFORM = torch.from_numpy(KERNEL_TRANSFORM)
_ZEROS = aligned_zeros(MAX_CHANNELS)
_pool = ThreadPoolExecutor(256, "kaname-train")  # threads start only as they are needed
_per_thread = threading.local()


def _in_parts(count: int, work: Callable[[slice], T]) -> list[T]:
    size = -(-count // torch.get_num_threads())
    others = [_pool.submit(work, slice(start, start + size)) for start in range(size, count, size)]
    return [work(slice(0, size)), *(other.result() for other in others)]


def _channels_last(tensor: Tensor) -> Tensor:
    return tensor.detach().permute(0, 2, 3, 1).contiguous()


def _addresses(*tensors: Tensor) -> list[int]:
    assert all(tensor.dtype == torch.float32 and tensor.is_contiguous() for tensor in tensors)
    return [tensor.data_ptr() // 4 for tensor in tensors]


def _run_winograd(
    kernel: Callable[..., None], source: Tensor, target: Tensor, weights: Tensor
) -> None:
    count, height, width, channels = source.shape
    boards, out_channels = max(_POINTS_AT_ONCE // (height * width), 1), target.shape[3]
    needed = 2 * winograd_scratch(height, width, max(channels, out_channels), boards)
    if len(getattr(_per_thread, "scratch", ())) < needed:
        _per_thread.scratch = aligned_zeros(needed)
    steps = np.zeros(1, STEP)
    fields = {
        "kind": WINOGRAD,
        "scratch": address_of(_per_thread.scratch),
        "zeros": address_of(_ZEROS),
    }
    for prefix, size in (("", channels), ("out_", out_channels)):
        fields |= {
            f"{prefix}height": height,
            f"{prefix}width": width,
            f"{prefix}channels": size,
            f"{prefix}stride": size,
        }
    for name, value in (fields | {"weights": _addresses(weights)[0]}).items():
        steps[name] = value
    for first in range(0, count, boards):
        steps["source"], steps["target"] = _addresses(source[first], target[first])
        kernel(steps, min(boards, count - first))


def _convolve(source: Tensor, kernel: Tensor) -> Tensor:
    out_channels, channels = kernel.shape[:2]
    panels = kernel.detach().reshape(out_channels // PANEL, PANEL, channels, 9).permute(3, 0, 2, 1)
    weights, result = (
        _TRANSFORM @ panels.reshape(9, -1),
        source.new_empty(*source.shape[:3], out_channels),
    )
    _in_parts(
        len(source), lambda part: _run_winograd(run_steps, source[part], result[part], weights)
    )
    return result.permute(0, 3, 1, 2)


class WinogradConvolution(torch.autograd.Function):
    @staticmethod
    def takes(kernel: Tensor, pad: int) -> bool:
        return (*kernel.shape[2:], pad) == (3, 3, 1) and not (
            kernel.shape[0] % PANEL or kernel.shape[1] % PANEL
        )

    @staticmethod
    def forward(context: Any, source: Tensor, kernel: Tensor) -> Tensor:
        context.save_for_backward(source := _channels_last(source), kernel)
        return _convolve(source, kernel)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        (source, kernel), later = context.saved_tensors, _channels_last(gradients[0])
        out_channels, channels = kernel.shape[:2]

        def for_weights(part: slice) -> Tensor:
            transformed = torch.zeros(len(_TRANSFORM), (channels + TILE_ROWS) * out_channels)
            _run_winograd(add_weight_gradient, source[part], later[part], transformed)
            return _TRANSFORM.T @ transformed[:, : channels * out_channels]

        for_kernel = (
            torch.stack(_in_parts(len(source), for_weights))
            .sum(0)
            .view(3, 3, channels, out_channels)
        )
        return _convolve(later, kernel.flip(2, 3).transpose(0, 1)), for_kernel.permute(3, 2, 0, 1)


class AffineRelu(torch.autograd.Function):
    """One pass over memory each way, where torch makes seven. Channels must be a multiple of PANEL."""

    @staticmethod
    def forward(context: Any, source: Tensor, scale: Tensor, bias: Tensor) -> Tensor:
        context.save_for_backward(source := _channels_last(source), scale, bias)
        result = torch.empty_like(source)

        def apply(part: slice) -> None:
            affine_relu(
                source[part].numel(),
                len(scale),
                *_addresses(source[part], scale, bias, result[part]),
            )

        _in_parts(len(source), apply)
        return result.permute(0, 3, 1, 2)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        (source, scale, bias), later = context.saved_tensors, _channels_last(gradients[0])
        result = torch.empty_like(source)

        def for_factors(part: slice) -> Tensor:
            sums = torch.zeros(2, len(scale))
            places = _addresses(source[part], scale, bias, later[part], result[part], sums)
            affine_relu_gradient(source[part].numel(), len(scale), *places)
            return sums

        for_scale, for_bias = torch.stack(_in_parts(len(source), for_factors)).sum(0)
        return result.permute(0, 3, 1, 2), for_scale, for_bias
