"""Pruning a network, and fine-tuning it against the original."""

from dataclasses import replace
from pathlib import Path

from kaname.net.pruning import without_channels, without_kernels
from kaname.train.games import GameSet
from kaname.train.recipe import Recipe
from kaname.train.trainer import Trainer
from kaname.variants import GO


def pruning_trainer(
    original: str,
    kernels: float,
    channels: float,
    recipe: Recipe,
    games: GameSet,
    folder: Path,
    threads: int | None,
) -> Trainer:
    """`kernels` and `channels` are the shares to remove."""
    network = GO.open_network(original)
    network = without_channels(network, channels) if channels else network
    network = without_kernels(network, kernels) if kernels else network
    network.training = network.training | {"pruned": {"kernels": kernels, "channels": channels}}
    return Trainer(
        replace(recipe, teacher=replace(recipe.teacher, network=original)),
        games,
        folder,
        start=network,
        threads=threads,
    )
