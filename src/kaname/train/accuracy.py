"""How often a network predicts the moves of recorded games. This needs no torch."""

from collections.abc import Callable

import numpy as np

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.train.games import GameSet

TOPS = (1, 3, 5)


def playable(games: GameSet, board: tuple[int, int] | None) -> GameSet:
    """The games that a network made for one `board`, or for any, can take."""
    if board and board not in games.by_size:
        raise KanameError(
            "the network plays only on {}x{}, and none of the games has that size".format(*board)
        )
    return games.by_size[board] if board else games


def prediction_accuracy(
    engine: Engine,
    games: GameSet,
    most: int | None = None,
    progress: Callable[[int], object] = lambda _: None,
) -> dict[str, float]:
    """Over `most` evenly spaced positions, or all. A move tied with another counts as behind it."""
    counts = np.zeros(max(TOPS) + 1, np.int64)  # by rank
    for part, picks in games.spread(most, 128):
        leaves, played = part.describe(picks)
        engine.fill(part.start(0).shape, leaves, bare=True)
        chosen = np.take_along_axis(leaves.priors, played[:, :1], 1)
        counts += np.bincount(
            np.minimum((leaves.priors >= chosen).sum(1) - 1, max(TOPS)), minlength=len(counts)
        )
        progress(int(counts.sum()))
    positions = int(counts.sum())
    return {"positions": positions} | {
        f"top{top}": int(counts[:top].sum()) / positions for top in TOPS
    }
