"""The batch of each step of training, built when it is due, or ahead by other processes."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from kaname.train.data.batches import AnyBatch, BatchSource
from kaname.train.worker import SPAWN, safe_import_path


@dataclass(frozen=True)
class StepBatches(Dataset[AnyBatch]):
    """Batches of `count` positions, for the process of this `rank` among those training together.

    Each is seeded by its step, so a resumed run draws what it would have drawn.
    """

    source: BatchSource
    count: int
    seed: int
    rank: int

    def __getitem__(self, step: int) -> AnyBatch:
        # All processes draw the same size, so that they keep pace, and then different positions.
        shared_random = np.random.default_rng([self.seed, step])
        own_random = np.random.default_rng([self.seed, step, self.rank + 1])
        sizes = self.source.sizes
        weights = np.array(list(sizes.values()))
        chosen = shared_random.choice(len(sizes), p=weights / weights.sum())
        return self.source.batch(list(sizes)[chosen], self.count, own_random)

    def from_step(self, first: int) -> Iterator[AnyBatch]:
        """Each is built when it is asked for, so the source may change between steps."""
        return (self[step] for step in itertools.count(first))

    def ahead_from_step(self, first: int, workers: int, device: torch.device) -> Iterator[AnyBatch]:
        """The same batches, from copies of the source in other processes, to keep a GPU fed."""
        loader = DataLoader(
            self,
            batch_size=None,
            sampler=itertools.count(first),
            num_workers=workers,
            pin_memory=device.type == "cuda",
            multiprocessing_context=SPAWN,
        )
        with safe_import_path():
            return iter(loader)
