"""The replay window: the latest games, as a source of batches."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from kaname.games.leaves import new_leaves
from kaname.jit import Array
from kaname.train.batches import Batch, inputs_of, outcomes, turned
from kaname.train.games import Size
from kaname.train.selfplay.episode import Episode, start_position

_POWER, _GROWTH = 0.75, 0.4


def window_size(seen: int, least: int) -> int:
    """KataGo's rule: every position at first, and then a window that grows ever more slowly."""
    return min(
        seen, round(least * (1 + _GROWTH * ((max(seen, least) / least) ** _POWER - 1) / _POWER))
    )


def _policy(episode: Episode, ply: int, result: Array) -> None:
    if ply < len(episode.targets):
        moves, weights = episode.targets[ply][::2], episode.targets[ply][1::2]
        result[moves] = np.divide(weights, sum(weights))


def batch_of(picks: Sequence[tuple[Episode, int]], search_value: float = 0.0) -> Batch:
    """Positions of one size. `search_value` is the share of the search's estimate in the value target."""
    shape, count = start_position(picks[0][0].start).shape, len(picks)
    leaves, lengths = new_leaves(shape, count), np.array([ply for _, ply in picks], np.int32)
    paths, policies = (
        np.zeros((count, lengths.max() + 1), np.int16),
        np.zeros((2, count, shape.moves), np.float32),
    )
    for row, (episode, ply) in enumerate(picks):
        paths[row, :ply] = episode.moves[:ply]
        start_position(episode.start).describe(paths, lengths, leaves, row, row + 1)
        _policy(episode, ply, policies[0, row])
        _policy(episode, ply + 1, policies[1, row])
    player = leaves.facts["player"].astype(np.float32)
    score = player * np.array([episode.score for episode, _ in picks], np.float32)
    searched = player * np.array([episode.outcomes[ply] for episode, ply in picks])
    return inputs_of(leaves, (shape.width, shape.height)) | {
        "policy": policies[0],
        "reply": policies[1],
        "value": outcomes((1 + (1 - search_value) * np.sign(score) + search_value * searched) / 2),
        "score": score,
        "lead": score,
        "ownership": player[:, None]
        * np.array([episode.owners for episode, _ in picks], np.float32),
    }


class Replay:
    def __init__(self, least: int, search_value: float = 0.0) -> None:
        self._least, self._search_value = least, search_value
        self._window: deque[tuple[Episode, int]] = deque()
        self._by_size: dict[Size, list[tuple[Episode, int]]] = {}
        self.seen = 0

    def __len__(self) -> int:
        return len(self._window)

    def add(self, episode: Episode) -> None:
        self._window.extend((episode, ply) for ply in episode.trained)
        self.seen += len(episode.trained)
        for _ in range(len(self._window) - window_size(self.seen, self._least)):
            self._window.popleft()
        self._by_size = {}

    @property
    def sizes(self) -> dict[Size, float]:
        for pick in () if self._by_size else self._window:
            shape = start_position(pick[0].start).shape
            self._by_size.setdefault((shape.width, shape.height), []).append(pick)
        return {size: len(picks) for size, picks in self._by_size.items()}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        picks = [
            self._by_size[size][index]
            for index in random.integers(int(self.sizes[size]), size=count)
        ]
        return turned(
            batch_of(picks, self._search_value),
            random,
            start_position(picks[0][0].start).shape.layout,
        )
