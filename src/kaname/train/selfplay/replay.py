"""The replay window: the latest games, as a source of batches."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from kaname.games.leaves import Shape, new_leaves
from kaname.jit import Array
from kaname.train.batches import Batch, inputs_of, turned, value_target
from kaname.train.games import Size
from kaname.train.selfplay.episode import Episode, start_position

# KataGo's alpha and beta.
_POWER = 0.75
_GROWTH = 0.4

Moment = tuple[Episode, int]  # a game, after so many moves


def window_size(seen: int, least: int) -> int:
    """KataGo's rule: every position up to `least`, and then a window that grows ever slower."""
    if seen <= least:
        return seen
    growth = _GROWTH * ((seen / least) ** _POWER - 1) / _POWER
    return round(least * (1 + growth))


def batch_of(picks: Sequence[Moment], search_value: float = 0.0) -> Batch:
    """Positions of one size.

    Their value target is the game's result, mixed with a share of `search_value` of the estimate
    that the search made at the time.
    """
    shape = _shape_of(picks[0])
    leaves = new_leaves(shape, len(picks))
    lengths = np.array([ply for _, ply in picks], np.int32)
    paths = np.zeros((len(picks), lengths.max() + 1), np.int16)
    for row, (episode, ply) in enumerate(picks):
        paths[row, :ply] = episode.moves[:ply]
        start_position(episode.start).describe(paths, lengths, leaves, row, row + 1)

    player = leaves.facts["player"].astype(np.float32)
    score = player * np.array([episode.score for episode, _ in picks], np.float32)
    estimate = player * np.array([episode.outcomes[ply] for episode, ply in picks])
    owners = np.array([episode.owners for episode, _ in picks], np.float32)
    win = (1 + (1 - search_value) * np.sign(score) + search_value * estimate) / 2
    targets = {
        "policy": np.stack([_policy(episode, ply, shape) for episode, ply in picks]),
        "reply": np.stack([_policy(episode, ply + 1, shape) for episode, ply in picks]),
        "value": value_target(win),
        "score": score,
        "lead": score,
        "ownership": player[:, None] * owners,
    }
    return inputs_of(leaves, (shape.width, shape.height)) | targets


def _shape_of(moment: Moment) -> Shape:
    episode, _ = moment
    return start_position(episode.start).shape


def _policy(episode: Episode, ply: int, shape: Shape) -> Array:
    """[moves]: what the search at `ply` favoured, or zeros past the game's end."""
    policy = np.zeros(shape.moves, np.float32)
    if ply < len(episode.targets):
        moves, weights = episode.target(ply)
        policy[moves] = np.divide(weights, sum(weights))
    return policy


class Replay:
    """The latest positions that had a full search, as many as `window_size` allows."""

    def __init__(self, least: int, search_value: float = 0.0) -> None:
        self.seen = 0  # positions, including those that have left the window
        self._least = least
        self._search_value = search_value
        self._window: deque[Moment] = deque()
        self._sorted: dict[Size, list[Moment]] = {}  # the window by size; empty when out of date

    def __len__(self) -> int:
        return len(self._window)

    def add(self, episode: Episode) -> None:
        """Take a game in, and let the oldest positions go."""
        self._window.extend((episode, ply) for ply in episode.trained)
        self.seen += len(episode.trained)
        size = window_size(self.seen, self._least)
        while len(self._window) > size:
            self._window.popleft()
        self._sorted = {}

    @property
    def sizes(self) -> dict[Size, float]:
        """How many positions of each board size the window holds."""
        return {size: len(moments) for size, moments in self._by_size().items()}

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        """Every position of that size is as likely as any other, and is turned at random."""
        moments = self._by_size()[size]
        picks = [moments[index] for index in random.integers(len(moments), size=count)]
        return turned(batch_of(picks, self._search_value), random, _shape_of(picks[0]).layout)

    def _by_size(self) -> dict[Size, list[Moment]]:
        if not self._sorted:
            for moment in self._window:
                shape = _shape_of(moment)
                self._sorted.setdefault((shape.width, shape.height), []).append(moment)
        return self._sorted
