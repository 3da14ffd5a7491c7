"""Playing many games at once, so that the network's batches fill. This needs no torch."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from kaname.arena.duel import is_finished
from kaname.backends.choice import BackendChoice
from kaname.cluster import Cluster
from kaname.engine import Engine
from kaname.net.graph import Network
from kaname.search.search import Search
from kaname.train.recipe import Recipe
from kaname.train.selfplay.episode import Episode
from kaname.train.selfplay.table import Table
from kaname.variants import variant_named

_GAMES_A_JOB = 32  # at most, on a cluster
_LEAVES_AT_ONCE = 12  # from one search; more would search blindly, fewer spend the time in Python
_CACHE_MB = 8  # a new network starts a new cache, and fresh memory is slow

Done = Callable[[Episode], object]  # is called with each game as it ends


@dataclass
class Effort:
    """What some games cost. The times are seconds of one core."""

    total: float = 0.0
    in_kernels: float = 0.0
    evaluations: int = 0

    def add(self, other: "Effort") -> None:
        """Count the games of `other` too."""
        self.total += other.total
        self.in_kernels += other.in_kernels
        self.evaluations += other.evaluations


# `play_games`, or something that shares its work out.
PlayGames = Callable[[Network, Recipe, Sequence[int], Done], Effort]


class _Hall(Iterator[Search]):
    """Tables' searches, for an engine. It runs dry and fills again, as searches lead to others."""

    def __init__(self, tables: Iterable[Table], done: Done) -> None:
        self._waiting = deque(tables)
        self._searching: dict[Search, Table] = {}
        self._done = done

    def __next__(self) -> Search:
        if not self._waiting:
            raise StopIteration
        table = self._waiting.popleft()
        search = table.next_search()
        self._searching[search] = table
        return search

    def finish(self, search: Search) -> None:
        table = self._searching.pop(search)
        table.play(search)
        if is_finished(table.game):
            self._done(table.finished())
        else:
            self._waiting.appendleft(table)  # games that have begun go first


def play_games(
    network: Network,
    recipe: Recipe,
    numbers: Sequence[int],
    done: Done,
    backend: BackendChoice | None = None,
) -> Effort:
    """Play the games with these `numbers`, on one core."""
    engine = Engine(network, threads=1, seed=numbers[0] if numbers else 0, backend=backend)
    variant_named(network.game).warm_up(engine)
    engine.limit_cache(_CACHE_MB)
    warm_up_evaluations = engine.evaluations
    engine.backend.kernel_seconds = 0
    core_began = time.thread_time()
    wall_began = time.perf_counter()

    tables = [Table(recipe, number, engine.settings) for number in numbers]
    for shape in dict.fromkeys(table.game.shape for table in tables):
        hall = _Hall([table for table in tables if table.game.shape == shape], done)
        engine.run_all(shape, hall, finished=hall.finish, leaves_at_once=_LEAVES_AT_ONCE)

    core_seconds = time.thread_time() - core_began
    # The kernels are timed by the wall clock, which also runs while the core is someone else's.
    kernel_share = engine.backend.kernel_seconds / (time.perf_counter() - wall_began)
    evaluations = engine.evaluations - warm_up_evaluations
    return Effort(core_seconds, kernel_share * core_seconds, evaluations)


def play_games_on(
    cluster: Cluster,
    network: Network,
    recipe: Recipe,
    numbers: Sequence[int],
    done: Done,
    precision: str,
) -> Effort:
    """As `play_games`, in jobs on a cluster's processors. A job's games arrive together."""
    job_size = min(max(len(numbers) // cluster.cores, 1), _GAMES_A_JOB)
    parts = [numbers[first : first + job_size] for first in range(0, len(numbers), job_size)]
    shared_network = cluster.share(network)
    jobs = [(shared_network, recipe, part, precision) for part in parts]
    effort = Effort()
    for episodes, spent in cluster.map(_job, jobs):
        effort.add(spent)
        for episode in episodes:
            done(episode)
    return effort


def _job(
    network: Network, recipe: Recipe, numbers: Sequence[int], precision: str
) -> tuple[list[Episode], Effort]:
    episodes: list[Episode] = []
    effort = play_games(network, recipe, numbers, episodes.append, BackendChoice(precision))
    return episodes, effort
