"""The share of a searching thread's time that holds the GIL, and so shuts others out.

It is the time outside the kernel that plays the search's rounds, which the back end counts.
"""

import itertools
import time
from collections.abc import Callable

import msgspec

from kaname.engine import Engine, deadline_in
from kaname.games.go import Position
from kaname.net.graph import Network
from kaname.search.search import Search

_REVIEW_VISITS = 12
_TURNS = 2  # positions that are searched alone


class SerialShare(msgspec.Struct, frozen=True):
    """Shares from 0 to 1. A share `s` caps the gain from any number of threads at `1 / s`."""

    one_search: float  # as in a game
    many_searches: float  # as in a review's first pass, with an analysis of each position


def serial_share(
    network: Network, game: Position, *, precision: str = "auto", seconds: float = 2.0
) -> SerialShare:
    """Measure on one thread of the CPU back end, on the positions that led to `game`.

    Each of the two figures takes about `seconds`.
    """
    engine = Engine(network, threads=1, precision=precision)
    positions = _positions_of(game)
    engine.warm_up(positions[0])

    def search_alone() -> None:
        for turn in range(_TURNS):
            middle_of_part = len(positions) * (2 * turn + 1) // (2 * _TURNS)
            engine.run(engine.search(positions[middle_of_part]), deadline_in(seconds / _TURNS))

    def search_together() -> None:
        is_time_up = deadline_in(seconds)
        while True:
            engine.forget()
            coming = itertools.takewhile(lambda _: not is_time_up(), positions)
            searches = (Search(position, _REVIEW_VISITS, engine.settings) for position in coming)
            engine.run_all(game.shape, searches, finished=Search.analysis)
            if is_time_up():
                return

    return SerialShare(_share_of(engine, search_alone), _share_of(engine, search_together))


def _share_of(engine: Engine, work: Callable[[], None]) -> float:
    engine.backend.kernel_seconds = 0.0
    began = time.perf_counter()
    work()
    return 1 - engine.backend.kernel_seconds / (time.perf_counter() - began)


def _positions_of(game: Position) -> list[Position]:
    """The game's moves, replayed on an empty board."""
    positions = [Position(game.width, game.height, rules=game.rules, komi=game.komi)]
    for color, move in game.moves:
        positions.append(positions[-1].play(move, color))
    return positions
