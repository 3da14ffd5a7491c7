"""The layers that take more than a line of torch. Tensors are [batch, channels, height, width]."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from kaname.backends.cpu.kernels.small_layers import MEAN_SQUARED_SIZE, MIDDLE_SIDE, SIDE_SCALE

_RING = (1, 1, 1, 1)
_LARGE_DENSE = 1_000_000  # weights


def convolve(x: Tensor, kernel: Tensor, pad: int) -> Tensor:
    """A convolution, which is a dense layer if its kernel covers the whole input."""
    if kernel.shape[2:] != x.shape[2:] or pad:
        return functional.conv2d(x, kernel, padding=pad)
    inputs = x.permute(0, 2, 3, 1).flatten(1)
    matrix = kernel.permute(0, 2, 3, 1).flatten(1)
    if matrix.numel() > _LARGE_DENSE:
        return functional.linear(inputs, matrix)[:, :, None, None]
    # A small one gains nothing from low precision, which would cost the lead whole points.
    with torch.autocast(x.device.type, enabled=False):
        return functional.linear(inputs.float(), matrix)[:, :, None, None]


def pool(x: Tensor, third: str) -> Tensor:
    """Each channel's mean, its mean by size, and its "max" or its mean by "size" squared."""
    mean = x.mean((2, 3), keepdim=True, dtype=torch.float32)
    size = ((x.shape[2] * x.shape[3]) ** 0.5 - MIDDLE_SIDE) / SIDE_SCALE
    if third == "max":
        last = x.amax((2, 3), keepdim=True).float()
    else:
        last = mean * (size**2 - MEAN_SQUARED_SIZE)
    return torch.cat([mean, mean * size, last], 1)


def rms_norm(x: Tensor, *, epsilon: float, spatial: bool) -> Tensor:
    """Divide by the root mean square of each point, or if `spatial` of the board."""
    axes = (1, 2, 3) if spatial else (1,)
    count = math.prod([x.shape[axis] for axis in axes])  # torch cannot compile a generator
    # Summed in 32 bits, as squares soon overflow half precision.
    norm = torch.linalg.vector_norm(x, dim=axes, keepdim=True, dtype=torch.float32)
    return x * torch.rsqrt(norm.square() / count + epsilon).to(x.dtype)


def select(x: Tensor, *, channels: list[int], border: bool) -> Tensor:
    """Keep some channels. With `border`, add a ring of points and a channel that marks it."""
    kept = x[:, channels]
    if not border:
        return kept
    ring = functional.pad(torch.zeros_like(x[:, :1]), _RING, value=1.0)
    return torch.cat([functional.pad(kept, _RING), ring], 1)


def attend(query: Tensor, key: Tensor, value: Tensor, frequencies: Tensor, heads: int) -> Tensor:
    """Self-attention with rotary positions. `frequencies` is [key heads, pairs, column and row]."""
    height, width = query.shape[2:]
    groups = len(frequencies)
    cosine, sine = _rotations(frequencies.repeat_interleave(heads // groups, 0), height, width)
    cosine = cosine.to(query.dtype)
    sine = sine.to(query.dtype)

    def by_head(x: Tensor, count: int) -> Tensor:
        """[batch, points, heads, size], from a tensor that holds `count` heads."""
        split = x.permute(0, 2, 3, 1).contiguous().flatten(1, 2).unflatten(2, (count, -1))
        return split if count == heads else split.repeat_interleave(heads // count, 2)

    def rotated(x: Tensor) -> Tensor:
        swapped = x.unflatten(3, (-1, 2)).flip(4).flatten(3)
        return torch.addcmul(x * cosine, swapped, sine)

    # Channels stay last in memory throughout, so that no step has to copy its input.
    queries = rotated(by_head(query, heads)).transpose(1, 2)
    keys = rotated(by_head(key, groups)).transpose(1, 2)
    values = by_head(value, groups).transpose(1, 2)
    mixed = functional.scaled_dot_product_attention(queries, keys, values)
    return mixed.transpose(1, 2).flatten(2).unflatten(1, (height, width)).permute(0, 3, 1, 2)


def _rotations(frequencies: Tensor, height: int, width: int) -> tuple[Tensor, Tensor]:
    """The factors on each channel and on the other of its pair, both [points, heads, size]."""
    points = torch.arange(height * width, device=frequencies.device)[:, None, None]
    angles = points % width * frequencies[:, :, 0] + points // width * frequencies[:, :, 1]
    cosine = angles.cos()
    sine = angles.sin()
    return torch.stack([cosine, cosine], 3).flatten(2), torch.stack([-sine, sine], 3).flatten(2)
