"""A network and a search: the object that users import."""

import time
from collections.abc import Callable, Sequence
from dataclasses import fields

from kaname.errors import KanameError, NetworkError
from kaname.files import PathLike
from kaname.games.catalogue import new_game
from kaname.games.go import Position
from kaname.games.leaves import Leaves, Shape
from kaname.games.protocol import Evaluator, Game, describe_all
from kaname.net.catalogue import find_network
from kaname.net.cpu.evaluator import CpuEvaluator
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.search.analysis import Analysis
from kaname.search.driver import Driver
from kaname.search.search import UNLIMITED, Search
from kaname.search.settings import SearchSettings

DEFAULT_VISITS = 200


def deadline_in(seconds: float) -> Callable[[], bool]:
    """A `stop` for `Engine.run`."""
    moment = time.monotonic() + seconds
    return lambda: time.monotonic() >= moment


def settings_for(network: Network) -> SearchSettings:
    known = {setting.name for setting in fields(SearchSettings)} - {"memory_mb"}
    if odd := [name for name, value in network.search.items() if name not in known or not 0 <= value <= 2**30]:
        raise NetworkError(f"{network.name}: its search setting {odd[0][:40]!r} is unknown or out of range")
    return SearchSettings(**network.search)  # type: ignore[arg-type]


def _completed(layers: CpuEvaluator, seed: int) -> Evaluator:
    """A player with tables uses them, and one with no value output plays games out in its place."""
    network = layers.network
    if "value" in network.outputs and not network.tables:
        return layers
    from kaname.patterns.chunks import ChunkEvaluator
    from kaname.patterns.rollouts import RolloutEvaluator

    try:
        if "chunks" in network.tables:
            return ChunkEvaluator(network, seed)
        return RolloutEvaluator(network, layers if network.layers else None, seed)
    except NetworkError as error:
        raise NetworkError(f"{network.name}: {error}") from None


class Engine:
    """`net` is a name or a file, or None for the default. With `threads=1`, a seed repeats its results exactly.

    An engine uses all its threads for each call, so call it from one thread at a time.
    """

    def __init__(
        self,
        net: PathLike | Network | None = None,
        *,
        threads: int | None = None,
        seed: int = 0,
        settings: SearchSettings | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise KanameError("threads must be at least 1")
        self.network = net if isinstance(net, Network) else read_network(find_network(net))
        self.settings = settings or settings_for(self.network)
        self.network_evaluator = CpuEvaluator(self.network, seed=seed)
        self.evaluator = _completed(self.network_evaluator, seed)
        self.driver = Driver(self.evaluator, threads)
        self._search: Search | None = None

    def analyze(self, position: Game, visits: int | None = None, seconds: float | None = None) -> Analysis:
        """Search until either limit, or for 200 visits if there is none. The last call's tree is reused."""
        if visits is not None and visits < 1:
            raise KanameError("visits must be at least 1")
        stop = deadline_in(float("inf") if seconds is None else seconds)
        search = self.search(position, visits or (DEFAULT_VISITS if seconds is None else UNLIMITED))
        self.run(search, stop)
        return search.analysis()

    def search(self, position: Game, goal: int = UNLIMITED) -> Search:
        """The engine's own tree, moved to `position` and not yet run."""
        if self._search is None:
            self._search = Search(position, goal, self.settings)
        self._search.move_to(position, self.settings)
        self._search.goal = min(goal, UNLIMITED)
        return self._search

    def run(self, search: Search, stop: Callable[[], bool]) -> None:
        """Run to the search's goal or until `stop()`, but always far enough for an analysis."""
        self.driver.run(search.game.shape, [search], stop=lambda: search.visits > 0 and stop())

    def warm_up(self) -> None:
        """Run every kernel once, so that all compiling happens now, and none later on a player's clock."""
        game = self.network.game
        position: Game = Position(*self.network.board or (5, 5)) if game == "go" else new_game(game)
        position.score()
        self.analyze(position.play(self.analyze(position, 3).best.index), 3)
        self.forget()

    def reseed(self, seed: int) -> None:
        self.evaluator.seed = self.network_evaluator.seed = seed
        self.forget()

    def forget(self) -> None:
        """Drop the tree and the evaluation cache."""
        self._search = None
        self.driver.clear_cache()

    def evaluate(self, positions: Sequence[Game], symmetry: int | None = None) -> Leaves:
        """The network's own opinion of positions of one size, with no search and no cache."""
        leaves = describe_all(positions)
        self.fill(positions[0].shape, leaves, symmetry)
        return leaves

    def fill(self, shape: Shape, leaves: Leaves, symmetry: int | None = None, *, bare: bool = False) -> None:
        """Evaluate the rows of a batch, on all threads. `bare` asks the network's layers alone, if it has any."""
        evaluator = self.network_evaluator if bare and self.network.layers else self.evaluator
        self.driver.in_batches(
            shape, leaves, lambda part, _: evaluator.evaluate(shape, part, len(part.facts), symmetry)
        )
