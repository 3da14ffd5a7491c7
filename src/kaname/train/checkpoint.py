"""A run's state in one safetensors file, replaced atomically, so that a kill leaves the last one whole."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch

from kaname.errors import KanameError
from kaname.files import write_file
from kaname.train.losses import Tensors

FORMAT = 1


@dataclass
class Progress:
    recipe: dict[str, Any]
    steps: int = 0
    positions: int = 0
    seconds: float = 0.0
    reports: list[dict[str, float]] = field(default_factory=list)


def save_checkpoint(path: Path, progress: Progress, state: Tensors) -> None:
    tensors = {name: tensor.detach().cpu().contiguous() for name, tensor in state.items()}
    write_file(
        path,
        safetensors.torch.save(
            tensors, {"kaname": json.dumps({"format": FORMAT, **asdict(progress)})}
        ),
    )


def load_checkpoint(path: Path) -> tuple[Progress, Tensors]:
    try:
        with safetensors.safe_open(path, "pt") as file:
            about = json.loads(file.metadata()["kaname"])
            if (version := about.pop("format")) != FORMAT:
                raise KanameError(f"{path}: checkpoint format {version} needs a newer Kaname")
            return Progress(**about), {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
    except (safetensors.SafetensorError, OSError, ValueError, KeyError, TypeError):
        raise KanameError(f"{path}: the checkpoint is damaged") from None
