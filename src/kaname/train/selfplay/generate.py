"""Playing many games at once, so that the network's batches fill. This needs no torch."""

import functools
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kaname.arena.duel import is_finished
from kaname.cluster import Cluster
from kaname.engine import Engine
from kaname.games.protocol import Game
from kaname.net.graph import Network
from kaname.search.exploration import drawn_index, noisy, pruned_visits
from kaname.search.search import Search
from kaname.search.settings import SearchSettings
from kaname.train.recipe import Recipe
from kaname.train.selfplay.episode import Episode, start_position, varied_start
from kaname.variants import variant_named

_GAMES_A_JOB = 32
_LEAVES_AT_ONCE = (
    12  # from one search. More would search blindly; fewer would spend the time in Python.
)
_TARGET_MOVES = 48
_STRAY_TEMPERATURE = 2.5
_CACHE_MB = 8  # a new network starts a new cache, and fresh memory is slow


@dataclass
class Effort:
    """Seconds of one core."""

    total: float = 0.0
    in_kernels: float = 0.0
    evaluations: int = 0

    def add(self, other: "Effort") -> None:
        vars(self).update(
            {name: value + getattr(other, name) for name, value in vars(self).items()}
        )


def banned_moves(game: Game, passes: int) -> list[int]:
    """Once the opponent has passed so many times running, moves in settled areas only drag the game out."""
    theirs = [move for _, move in game.moves[-1 : -2 * passes : -2]]
    return game.settled_moves() if passes and theirs == [game.shape.moves - 1] * passes else []


class _Table:
    """One game under way."""

    def __init__(
        self, recipe: Recipe, number: int, settings: tuple[SearchSettings, SearchSettings]
    ) -> None:
        self._recipe, self._settings = recipe.selfplay, settings
        self._random = np.random.default_rng([recipe.run.seed, number])
        self.episode = Episode(number, varied_start(recipe, self._random), [], [], [], [], 0.0, [])
        self.game = start_position(self.episode.start)
        self._search: Search | None = None
        self._strays = (
            int(self._random.exponential(recipe.selfplay.stray_moves))
            if recipe.selfplay.stray_moves
            else 0
        )

    def next_search(self) -> Search:
        """Playout cap randomisation: a full search with noise, to learn from, or a fast one that keeps its tree."""
        recipe, self._is_full = self._recipe, self._random.random() < self._recipe.full_share
        is_stray = len(self.game.moves) < self._strays
        self._is_full &= not is_stray
        if self._is_full or not self._search:
            self._search = Search(self.game, settings=self._settings[self._is_full])
        else:
            self._search.move_to(self.game, self._settings[False])
        search = self._search
        search.goal = recipe.visits if self._is_full else 1 if is_stray else recipe.fast_visits
        noise = functools.partial(
            noisy, weight=recipe.noise, random=self._random, temperature=recipe.root_temperature
        )
        search.disturb = noise if self._is_full else None
        if banned := banned_moves(self.game, recipe.ban_after_passes):
            search.allow_only(set(self.game.legal_moves()).difference(banned))
        return search

    def play(self, search: Search) -> None:
        recipe, episode, (moves, exploration) = self._recipe, self.episode, search.root_moves()
        if not len(searched := moves[moves["visits"] > 0]):
            weights = np.ceil(1000 * moves["prior"] + 1e-9)
        elif forced := search.settings.forced_playouts:
            moves, weights = searched, pruned_visits(searched, exploration, forced)
        else:
            moves, weights = searched, searched["visits"]
        pairs = sorted(
            zip(weights.astype(int).tolist(), moves["move"].tolist(), strict=True), reverse=True
        )
        is_early = len(episode.moves) < recipe.temperature_share * self.game.shape.points
        if len(episode.moves) < self._strays:
            chosen = drawn_index(moves["prior"] + 1e-30, _STRAY_TEMPERATURE, self._random)
        else:
            chosen = drawn_index(
                weights, recipe.temperature if is_early else recipe.late_temperature, self._random
            )
        episode.trained.extend([len(episode.moves)] * self._is_full)
        episode.targets.append(
            [each for weight, move in pairs[:_TARGET_MOVES] if weight for each in (move, weight)]
        )
        episode.outcomes.append(round(search.outcome, 3))
        episode.moves.append(int(moves["move"][chosen]))
        self.game = self.game.play(episode.moves[-1])

    def finished(self) -> Episode:
        return replace(self.episode, score=self.game.score(), owners=self.game.owners().tolist())


class _Hall(Iterator[Search]):
    """Searches for the driver. It runs dry and fills again, as finished searches lead to new ones."""

    def __init__(self, tables: Iterable[_Table], done: Callable[[Episode], object]) -> None:
        self._waiting, self._done, self._playing = deque(tables), done, dict[Search, _Table]()

    def __next__(self) -> Search:
        if not self._waiting:
            raise StopIteration
        table = self._waiting.popleft()
        self._playing[search := table.next_search()] = table
        return search

    def finish(self, search: Search) -> None:
        table = self._playing.pop(search)
        table.play(search)
        if is_finished(table.game):
            self._done(table.finished())
        else:
            self._waiting.appendleft(table)


def play_games(
    network: Network, recipe: Recipe, numbers: Sequence[int], done: Callable[[Episode], object]
) -> Effort:
    """On one core. A game's number seeds it, and `done` is called as it ends."""
    engine, wanted = Engine(network, threads=1, seed=numbers[0] if numbers else 0), recipe.selfplay
    fast = replace(engine.settings, pass_bias=wanted.pass_bias)
    full = replace(fast, forced_playouts=wanted.forced_playouts, root_first_play_reduction=0)
    variant_named(network.game).warm_up(engine)
    engine.limit_cache(_CACHE_MB)
    warm_up_evaluations = engine.evaluations
    engine.backend.kernel_seconds = 0
    began, wall_began = time.thread_time(), time.perf_counter()
    tables = [_Table(recipe, number, (fast, full)) for number in numbers]
    for shape in dict.fromkeys(table.game.shape for table in tables):
        hall = _Hall((table for table in tables if table.game.shape == shape), done)
        engine.run_all(shape, hall, finished=hall.finish, leaves_at_once=_LEAVES_AT_ONCE)
    total, share = (
        time.thread_time() - began,
        engine.backend.kernel_seconds / (time.perf_counter() - wall_began),
    )
    return Effort(total, share * total, engine.evaluations - warm_up_evaluations)


def _job(network: Network, recipe: Recipe, numbers: Sequence[int]) -> tuple[list[Episode], Effort]:
    episodes: list[Episode] = []
    return episodes, play_games(network, recipe, numbers, episodes.append)


def play_games_on(
    cluster: Cluster,
    network: Network,
    recipe: Recipe,
    numbers: Sequence[int],
    done: Callable[[Episode], object],
) -> Effort:
    size, effort = min(max(len(numbers) // cluster.cores, 1), _GAMES_A_JOB), Effort()
    shared = cluster.share(network)
    jobs = (
        (shared, recipe, numbers[first : first + size]) for first in range(0, len(numbers), size)
    )
    for episodes, spent in cluster.map(_job, jobs):
        effort.add(spent)
        for episode in episodes:
            done(episode)
    return effort
