"""A match or a round robin. It lives in a folder, a record a game, and running it again plays what is missing."""

import itertools
import json
import math
import threading
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from kaname.arena.players import Player, PlayerSpec
from kaname.arena.rating import SPRT_BOUND, Tally, elo, ratings
from kaname.arena.referee import Finish, Referee
from kaname.cluster import Cluster
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.files import read_bytes, write_file
from kaname.games.points import BLACK, WHITE
from kaname.games.protocol import Game
from kaname.net.graph import Network
from kaname.variants import SavedGame, variant_named

FORMAT = 1
RESULTS = "results.json"


@dataclass(frozen=True)
class Conditions:
    size: int
    komi: float
    rules: str
    opening_moves: int
    seed: int
    game: str = "go"

    @property
    def start(self) -> Game:
        return variant_named(self.game).start(self.size, self.komi, self.rules)


@dataclass(frozen=True)
class MatchGame:
    round: int  # two rounds in a row share an opening, with colours swapped
    black: str
    white: str
    result: str
    moves: int
    seconds: dict[str, float]  # a move, by player
    forfeit: str
    file: str
    fingerprint: int = 0  # of its moves

    def points(self, name: str) -> float:
        return 0.5 if self.result == "0" else float((self.result[0] == "B") == (name == self.black))


Played = tuple[int, str, str, Finish]


def _play(
    referee: Referee,
    seated: dict[str, Player],
    timeout: float,
    conditions: Conditions,
    number: int,
    specs: list[PlayerSpec],
) -> Played:
    """`seated` holds the players that are already started."""
    seated |= {spec.name: spec.create(timeout) for spec in specs if spec.name not in seated}
    sides, seed = dict(zip((BLACK, WHITE), specs, strict=True)), conditions.seed
    opening = referee.opening(conditions.start, conditions.opening_moves, [seed, number // 2])
    seeds = {color: spec.seed(seed * 1_000_003 + number) for color, spec in sides.items()}
    outcome = referee.play(
        {color: seated[spec.name] for color, spec in sides.items()}, seeds, opening
    )
    return number, specs[0].name, specs[1].name, outcome


def _play_remotely(
    judge: Network, timeout: float, conditions: Conditions, number: int, *specs: PlayerSpec
) -> Played:
    seated: dict[str, Player] = {}
    try:
        return _play(
            Referee(Engine(judge, threads=1)), seated, timeout, conditions, number, list(specs)
        )
    finally:
        for player in seated.values():
            player.close()


class Match:
    def __init__(
        self,
        players: list[PlayerSpec],
        conditions: Conditions,
        folder: Path,
        sprt: tuple[float, float] | None = None,
    ) -> None:
        names = [player.name for player in players]
        numbered = (
            f"{name}-{index + 1}" if names.count(name) > 1 else name
            for index, name in enumerate(names)
        )
        self.players = {
            name: replace(player, name=name) for name, player in zip(numbered, players, strict=True)
        }
        self.conditions, self.folder, self._sprt = conditions, folder, sprt
        self._identity = {
            "players": {name: each.text for name, each in self.players.items()},
            **asdict(conditions),
        }
        self._lock = threading.Lock()
        self.games = self._load()

    def tally(self, name: str, opponent: str) -> Tally:
        points = [
            game.points(name) for game in self.games if {game.black, game.white} == {name, opponent}
        ]
        return Tally(points.count(1), points.count(0.5), points.count(0))

    def sequential_test(self) -> dict[str, Any] | None:
        if not self._sprt:
            return None
        ratio = self.tally(*self.players).log_likelihood_ratio(*self._sprt)
        accepted = self._sprt[ratio > 0] if abs(ratio) >= SPRT_BOUND else None
        return {"elo": self._sprt, "ratio": ratio, "bound": SPRT_BOUND, "accepted": accepted}

    def results(self) -> dict[str, Any]:
        """An Elo that is unbounded is None."""

        def finite_elo(score: float) -> float | None:
            return round(elo(score), 1) if math.isfinite(elo(score)) else None

        tallies = {pair: self.tally(*pair) for pair in itertools.product(self.players, repeat=2)}
        pairs = [
            {"player": pair[0], "opponent": pair[1], **tally.to_json()}
            | {
                "elo": finite_elo(tally.score),
                "elo_interval": [finite_elo(end) for end in tally.interval],
            }
            for pair in itertools.combinations(self.players, 2)
            if (tally := tallies[pair]).games
        ]
        points = np.array([each.wins + each.draws / 2 for each in tallies.values()]).reshape(
            len(self.players), -1
        )
        rated = [
            {
                "player": name,
                "elo": round(rating, 1),
                "radius": round(radius, 1),
                "seconds_a_move": self._pace(name),
            }
            for name, rating, radius in zip(
                self.players, *(each.tolist() for each in ratings(points)), strict=True
            )
        ]
        summary: dict[str, Any] = {"pairs": pairs, "ratings": rated, "sprt": self.sequential_test()}
        summary["distinct"] = len(
            {(game.black, game.white, game.fingerprint or game.file) for game in self.games}
        )
        return {
            "format": FORMAT,
            **self._identity,
            **summary,
            "games": [asdict(game) for game in self.games],
        }

    def run(
        self,
        referee: Referee,
        rounds: int,
        parallel: int,
        timeout: float,
        watch: Callable[[MatchGame], object],
        cluster: Cluster | None = None,
    ) -> None:
        """Play until each pair has `rounds` games, or the sequential test decides."""
        played = {(game.round, game.black, game.white) for game in self.games}
        pairs = list(itertools.combinations(self.players, 2))
        fixtures = (
            (number, *(pair[::-1] if number % 2 else pair))
            for number in range(rounds)
            for pair in pairs
        )
        waiting, failed = (
            (fixture for fixture in fixtures if fixture not in played),
            threading.Event(),
        )

        def next_fixture() -> Any:
            with self._lock:
                decided = (self.sequential_test() or {}).get("accepted") is not None
                fixture = None if decided or failed.is_set() else next(waiting, None)
                return fixture and (
                    self.conditions,
                    fixture[0],
                    [self.players[name] for name in fixture[1:]],
                )

        def table() -> None:
            seated: dict[str, Player] = {}
            try:
                while fixture := next_fixture():
                    watch(self._keep(*_play(referee, seated, timeout, *fixture)))
            except BaseException:
                failed.set()
                raise
            finally:
                for player in seated.values():
                    player.close()

        if cluster:
            judge, shared = (
                cluster.share(referee.engine.network),
                {n: cluster.share(p) for n, p in self.players.items()},
            )
            jobs = (
                (judge, timeout, *each[:2], *(shared[p.name] for p in each[2]))
                for each in iter(next_fixture, None)
            )
            for found in cluster.map(_play_remotely, jobs):
                watch(self._keep(*found))
            return
        with ThreadPoolExecutor(parallel) as pool:
            for each in [pool.submit(table) for _ in range(parallel)]:
                each.result()

    def _pace(self, name: str) -> float:
        games = [game for game in self.games if name in game.seconds]
        return round(
            sum(game.seconds[name] * game.moves for game in games)
            / max(sum(game.moves for game in games), 1),
            4,
        )

    def _keep(self, number: int, black: str, white: str, outcome: Finish) -> MatchGame:
        order, position = list(self.players), outcome.position
        file = f"game-{number + 1:04}-{order.index(black) + 1}v{order.index(white) + 1}"
        variant = variant_named(self.conditions.game)
        file += variant.record_suffix
        saved = SavedGame(position, {"B": black, "W": white}, outcome.result, outcome.forfeit)
        write_file(self.folder / file, variant.write_record(saved))
        seconds = {black: round(outcome.seconds[BLACK], 4), white: round(outcome.seconds[WHITE], 4)}
        game = MatchGame(
            number,
            black,
            white,
            outcome.result,
            len(position.moves),
            seconds,
            outcome.forfeit,
            file,
            zlib.crc32(repr(position.moves).encode()),
        )
        with self._lock:
            self.games.append(game)
            write_file(self.folder / RESULTS, json.dumps(self.results()))
        return game

    def _load(self) -> list[MatchGame]:
        path = self.folder / RESULTS
        if not path.exists():
            return []
        try:
            stored = json.loads(read_bytes(path, KanameError, 1 << 28))
            if stored["format"] != FORMAT:
                raise KanameError(f"{path}: match format {stored['format']} needs a newer Kaname")
            stored.setdefault("game", "go")
            if changed := [name for name, value in self._identity.items() if stored[name] != value]:
                raise KanameError(
                    f"{path}: this match has other {changed[0]}: {stored[changed[0]]}; use another folder"
                )
            return [MatchGame(**game) for game in stored["games"]]
        except (ValueError, KeyError, TypeError):
            raise KanameError(f"{path}: not the results of a match") from None
