"""Finding out whether a torch device is there."""

import os

import torch

from kaname.errors import KanameError


def open_device(name: str) -> torch.device:
    """A device that has been seen to work. Under torchrun, "cuda" is each process's own card."""
    exact_name = f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if name == "cuda" else name
    try:
        device = torch.device(exact_name)
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError):
        raise KanameError(f"the device {name!r} is not available") from None
    return device
