"""The layers that take more than a line of torch. Tensors are [batch, channels, height, width]."""

import torch
from torch import Tensor
from torch.nn import functional

from kaname.backends.cpu.kernels.small_layers import MEAN_SQUARED_SIZE, MIDDLE_SIDE, SIDE_SCALE

_RING = (1, 1, 1, 1)


def convolve(x: Tensor, kernel: Tensor, pad: int) -> Tensor:
    """A convolution, which is a dense layer if its kernel covers the whole input."""
    if kernel.shape[2:] != x.shape[2:] or pad:
        return functional.conv2d(x, kernel, padding=pad)
    # A dense layer is too small to gain from low precision, which would cost the lead whole points.
    with torch.autocast(x.device.type, enabled=False):
        inputs = x.permute(0, 2, 3, 1).flatten(1).float()
        matrix = kernel.permute(0, 2, 3, 1).flatten(1)
        return functional.linear(inputs, matrix)[:, :, None, None]


def pool(x: Tensor, third: str) -> Tensor:
    """Each channel's mean, its mean by size, and its "max" or its mean by "size" squared."""
    mean = x.mean((2, 3), keepdim=True).float()
    size = ((x.shape[2] * x.shape[3]) ** 0.5 - MIDDLE_SIDE) / SIDE_SCALE
    if third == "max":
        last = x.amax((2, 3), keepdim=True).float()
    else:
        last = mean * (size**2 - MEAN_SQUARED_SIZE)
    return torch.cat([mean, mean * size, last], 1)


def rms_norm(x: Tensor, *, epsilon: float, spatial: bool) -> Tensor:
    """Divide by the root mean square of each point, or if `spatial` of the board."""
    wide = x.float()  # squares soon overflow half precision
    mean_square = wide.square().mean((1, 2, 3) if spatial else 1, keepdim=True)
    return (wide * torch.rsqrt(mean_square + epsilon)).to(x.dtype)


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
    points = torch.arange(height * width, device=query.device)[:, None]
    by_column = points % width * frequencies[:, None, :, 0]
    by_row = points // width * frequencies[:, None, :, 1]
    angles = (by_column + by_row).repeat_interleave(heads // groups, 0)
    cosine = angles.cos()
    sine = angles.sin()

    def by_head(x: Tensor, count: int) -> Tensor:
        """[batch, heads, points, size], from a tensor that holds `count` heads."""
        split = x.flatten(2).unflatten(1, (count, -1)).transpose(2, 3)
        return split.repeat_interleave(heads // count, 1)

    def rotated(x: Tensor) -> Tensor:
        even = x[..., 0::2]
        odd = x[..., 1::2]
        return torch.cat([even * cosine - odd * sine, even * sine + odd * cosine], -1).to(x.dtype)

    queries = rotated(by_head(query, heads))
    keys = rotated(by_head(key, groups))
    mixed = functional.scaled_dot_product_attention(queries, keys, by_head(value, groups))
    return mixed.transpose(2, 3).flatten(1, 2).unflatten(2, (height, width))
