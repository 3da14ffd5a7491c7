"""An evaluator and a search: the object that users import."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields

from kaname.arrays import Array
from kaname.backends.choice import BackendChoice
from kaname.backends.protocol import BackendMaker
from kaname.errors import KanameError, NetworkError
from kaname.files import PathLike
from kaname.games.leaves import LEAD, LOSS, SYMMETRIES, WIN, Leaves, Shape
from kaname.games.protocol import Evaluator, Game, describe_all
from kaname.net.catalogue import find_network
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.search.analysis import Analysis
from kaname.search.driver import Driver
from kaname.search.search import UNLIMITED, Search
from kaname.search.settings import SearchSettings
from kaname.threads import ThreadPool
from kaname.words import gettext

DEFAULT_VISITS = 200
_WARM_UP_VISITS = 3
_POSITIONS_AT_ONCE = 4096  # a position's inputs take more memory than its prediction


@dataclass(frozen=True, eq=False)
class Prediction:
    """What a network makes of a position at one look. Its figures are Black's, whoever is to move.

    Attributes:
        winrate: Black's chance of winning, from 0 to 1. A draw counts as half.
        lead: the points by which Black is ahead, komi included.
        policy: [moves] the chance of each move, by its index with the pass last; 0 where illegal.
        ownership: [height, width] whose each point should end up, from 1 (Black) to -1 (White).
    """

    winrate: float
    lead: float
    policy: Array = field(repr=False)
    ownership: Array = field(repr=False)


def _prediction(shape: Shape, leaves: Leaves, row: int) -> Prediction:
    values = leaves.values[row]
    return Prediction(
        winrate=float(1 + values[WIN] - values[LOSS]) / 2,
        lead=float(values[LEAD]),
        policy=leaves.priors[row].copy(),
        ownership=leaves.ownership[row].reshape(shape.height, shape.width).copy(),
    )


def deadline_in(seconds: float) -> Callable[[], bool]:
    """A `stop` for `Engine.run` that turns true after `seconds`."""
    moment = time.monotonic() + seconds
    return lambda: time.monotonic() >= moment


def settings_for(network: Network) -> SearchSettings:
    """The defaults, with whatever search settings the network's file carries."""
    known = {setting.name for setting in fields(SearchSettings)} - {"memory_mb"}
    for name, value in network.search.items():
        if name not in known or not 0 <= value <= UNLIMITED:
            problem = gettext(
                "{network}: its search setting {name!r} is unknown or out of range",
                network=network.name,
                name=name[:40],
            )
            raise NetworkError(problem)
    return SearchSettings(**network.search)  # type: ignore[arg-type]


def _completed(network: Network, backend: Evaluator) -> Evaluator:
    """A player with tables uses them, and one with no value output plays games out instead."""
    if "value" in network.outputs and not network.tables:
        return backend
    # Few networks need these, and they take a while to import.
    from kaname.patterns.chunks import ChunkEvaluator
    from kaname.patterns.rollouts import RolloutEvaluator

    try:
        if "chunks" in network.tables:
            return ChunkEvaluator(network)
        return RolloutEvaluator(network, backend if network.layers else None)
    except NetworkError as error:
        raise NetworkError(f"{network.name}: {error}") from None


class Engine:
    """A network and a search. It uses all its threads for each call, so call it from one thread.

    `net` is a network's name or file, or None for the default. `threads` defaults to one a core.
    With `threads=1`, a `seed` repeats its results exactly.
    `precision` is "auto", "float32", "int16" or "int8", and `device` is "cpu" or one of torch's,
    such as "cuda". A `backend` replaces both: it is given the network, and returns what runs it.
    """

    def __init__(
        self,
        net: PathLike | Network | None = None,
        *,
        threads: int | None = None,
        seed: int = 0,
        settings: SearchSettings | None = None,
        precision: str = "auto",
        device: str = "cpu",
        backend: BackendMaker | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise KanameError(gettext("threads must be at least 1"))
        backend = backend or BackendChoice(precision, device)
        self.network = net if isinstance(net, Network) else read_network(find_network(net))
        self.settings = settings or settings_for(self.network)
        self.backend = backend(self.network)
        self._evaluator = _completed(self.network, self.backend)
        self._driver = Driver(self._evaluator, threads)
        self._search: Search | None = None
        self.reseed(seed)

    @property
    def threads(self) -> int:
        """How many threads each call uses. It may be set between calls."""
        return self._driver.pool.size

    @threads.setter
    def threads(self, count: int) -> None:
        self._driver.pool = ThreadPool(count)

    @property
    def evaluations(self) -> int:
        """How many positions the searches have had evaluated so far."""
        return self._driver.evaluations

    def analyze(
        self, position: Game, visits: int | None = None, seconds: float | None = None
    ) -> Analysis:
        """Search until either limit, or for 200 visits with neither. The last tree is reused."""
        if visits is not None and visits < 1:
            raise KanameError(gettext("visits must be at least 1"))
        if visits is None:
            visits = DEFAULT_VISITS if seconds is None else UNLIMITED
        stop = None if seconds is None else deadline_in(seconds)
        search = self.search(position, visits)
        if stop is None:
            self.run_all(position.shape, [search])
        else:
            self.run(search, stop)
        return search.analysis()

    def predict(
        self, positions: Iterable[Game], *, symmetry: int | None = None
    ) -> list[Prediction]:
        """The network's own opinion of each position, in order, with no search.

        They may be of any sizes, and are evaluated in batches on all threads. The network sees each
        under a `symmetry` from 0 (as it stands) to 7, or else under one that the seed picks.
        The results are always for the board as it stands.
        """
        if symmetry is not None and symmetry not in range(SYMMETRIES):
            raise KanameError(gettext("symmetry must be from 0 to {last}", last=SYMMETRIES - 1))
        games = list(positions)
        places_by_shape = defaultdict(list)
        for place, game in enumerate(games):
            places_by_shape[game.shape].append(place)
        found = {}
        for shape, places in places_by_shape.items():
            for start in range(0, len(places), _POSITIONS_AT_ONCE):
                part = places[start : start + _POSITIONS_AT_ONCE]
                leaves = self.evaluate([games[place] for place in part], symmetry)
                for row, place in enumerate(part):
                    found[place] = _prediction(shape, leaves, row)
        return [found[place] for place in range(len(games))]

    def search(self, position: Game, goal: int = UNLIMITED) -> Search:
        """The engine's own tree, moved to `position` and not yet run."""
        if self._search is None:
            self._search = Search(position, goal, self.settings)
        self._search.move_to(position, self.settings)
        self._search.goal = goal
        return self._search

    def run(self, search: Search, stop: Callable[[], bool]) -> None:
        """Run to the search's goal or until `stop()`, but always far enough for an analysis."""
        self.run_all(search.game.shape, [search], stop=lambda: search.visits > 0 and stop())

    def run_all(
        self,
        shape: Shape,
        searches: Iterable[Search],
        *,
        stop: Callable[[], bool] | None = None,
        finished: Callable[[Search], object] | None = None,
        leaves_at_once: int = 1,
    ) -> None:
        """Run searches of one shape to their goals, or until `stop()`, in shared batches.

        `finished` hears of each as it ends. Both callbacks may come from any thread. Taking several
        `leaves_at_once` from a search costs it some strength, and saves time in Python.
        """
        if self.network.input_options:
            searches = map(self._with_expected_game, searches)
        self._driver.run(
            shape, searches, stop=stop, finished=finished, leaves_at_once=leaves_at_once
        )

    def warm_up(self, position: Game) -> None:
        """Run every kernel once, so that none has to compile later, on a player's clock."""
        position.score()
        first_move = self.analyze(position, _WARM_UP_VISITS).best.index
        self.analyze(position.play(first_move), _WARM_UP_VISITS)
        self.forget()

    def reseed(self, seed: int) -> None:
        """Start afresh with another seed."""
        self.backend.seed = seed
        self._evaluator.seed = seed
        self.forget()

    def limit_cache(self, megabytes: float) -> None:
        """Set the size of the evaluation cache, which is 64 MB at first."""
        self._driver.cache_mb = megabytes
        self._driver.clear_cache()

    def forget(self) -> None:
        """Drop the tree and the evaluation cache."""
        self._search = None
        self._driver.clear_cache()

    def evaluate(self, positions: Sequence[Game], symmetry: int | None = None) -> Leaves:
        """As `predict`, for positions of one size, in the search's own arrays."""
        leaves = self.describe(positions)
        self.fill(positions[0].shape, leaves, symmetry)
        return leaves

    def describe(self, positions: Sequence[Game]) -> Leaves:
        """A batch for `fill`, with the inputs worked out as this network expects them."""
        return describe_all([self._as_expected(position) for position in positions])

    def fill(
        self, shape: Shape, leaves: Leaves, symmetry: int | None = None, *, bare: bool = False
    ) -> None:
        """Evaluate a batch's rows on all threads. `bare` asks the network's layers alone."""
        self.fill_each(shape, {symmetry: leaves}, bare=bare)

    def fill_each(
        self, shape: Shape, by_symmetry: dict[int | None, Leaves], *, bare: bool = False
    ) -> None:
        """As `fill`, for several batches at once, so that small ones keep every thread busy."""
        evaluator = self.backend if bare and self.network.layers else self._evaluator
        batch = self._evaluator.batch(shape)
        parts = [
            (symmetry, start)
            for symmetry, leaves in by_symmetry.items()
            for start in range(0, len(leaves.facts), batch)
        ]

        def fill_part(place: tuple[int | None, int]) -> None:
            symmetry, start = place
            part = by_symmetry[symmetry].rows(start, start + batch)
            evaluator.evaluate(shape, part, len(part.facts), symmetry)

        self._driver.pool.share(parts, fill_part)

    def _as_expected(self, position: Game) -> Game:
        options = self.network.input_options
        return position.with_input_options(options) if options else position

    def _with_expected_game(self, search: Search) -> Search:
        search.game = self._as_expected(search.game)
        return search
