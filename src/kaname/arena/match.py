"""A match or a round robin. It lives in a folder, an SGF a game, and running it again plays what is missing."""

import itertools
import json
import math
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from kaname.arena.players import Player, PlayerSpec
from kaname.arena.rating import SPRT_BOUND, Tally, elo, ratings
from kaname.arena.referee import Referee
from kaname.errors import KanameError
from kaname.files import read_bytes, write_file
from kaname.games.go import Position
from kaname.games.points import BLACK, WHITE
from kaname.records import Record

FORMAT = 1
RESULTS = "results.json"


@dataclass(frozen=True)
class Conditions:
    size: int
    komi: float
    rules: str
    opening_moves: int
    seed: int


@dataclass(frozen=True)
class Game:
    round: int  # two rounds in a row share an opening, with colours swapped
    black: str
    white: str
    result: str
    moves: int
    seconds: dict[str, float]  # a move, by player
    forfeit: str
    file: str

    def points(self, name: str) -> float:
        return 0.5 if self.result == "0" else float((self.result[0] == "B") == (name == self.black))


class Match:
    def __init__(
        self, players: list[PlayerSpec], conditions: Conditions, folder: Path, sprt: tuple[float, float] | None = None
    ) -> None:
        names = [player.name for player in players]
        numbered = (f"{name}-{index + 1}" if names.count(name) > 1 else name for index, name in enumerate(names))
        self.players = {name: PlayerSpec(name, player.text) for name, player in zip(numbered, players, strict=True)}
        self.conditions, self.folder, self._sprt = conditions, folder, sprt
        self._start = Position(conditions.size, rules=conditions.rules, komi=conditions.komi)
        self._identity = {"players": {name: each.text for name, each in self.players.items()}, **asdict(conditions)}
        self._lock = threading.Lock()
        self.games = self._load()

    def tally(self, name: str, opponent: str) -> Tally:
        points = [game.points(name) for game in self.games if {game.black, game.white} == {name, opponent}]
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
            {"player": pair[0], "opponent": pair[1], **asdict(tally), "score": tally.score, "interval": tally.interval}
            | {"elo": finite_elo(tally.score), "elo_interval": [finite_elo(end) for end in tally.interval]}
            for pair in itertools.combinations(self.players, 2)
            if (tally := tallies[pair]).games
        ]
        points = np.array([each.wins + each.draws / 2 for each in tallies.values()]).reshape(len(self.players), -1)
        rated = [
            {"player": name, "elo": round(rating, 1), "radius": round(radius, 1), "seconds_a_move": self._pace(name)}
            for name, rating, radius in zip(self.players, *(each.tolist() for each in ratings(points)), strict=True)
        ]
        summary = {"pairs": pairs, "ratings": rated, "sprt": self.sequential_test()}
        return {"format": FORMAT, **self._identity, **summary, "games": [asdict(game) for game in self.games]}

    def run(
        self, referee: Referee, rounds: int, parallel: int, timeout: float, watch: Callable[[Game], object]
    ) -> None:
        """Play until each pair has `rounds` games, or the sequential test decides."""
        played = {(game.round, game.black, game.white) for game in self.games}
        pairs = list(itertools.combinations(self.players, 2))
        fixtures = ((number, *(pair[::-1] if number % 2 else pair)) for number in range(rounds) for pair in pairs)
        waiting, failed = (fixture for fixture in fixtures if fixture not in played), threading.Event()

        def next_fixture() -> Any:
            with self._lock:
                decided = (self.sequential_test() or {}).get("accepted") is not None
                return None if decided or failed.is_set() else next(waiting, None)

        def table() -> None:
            seated: dict[str, Player] = {}
            try:
                while fixture := next_fixture():
                    for name in set(fixture[1:]) - seated.keys():
                        seated[name] = self.players[name].create(timeout)
                    watch(self._play(referee, seated, *fixture))
            except BaseException:
                failed.set()
                raise
            finally:
                for player in seated.values():
                    player.close()

        with ThreadPoolExecutor(parallel) as pool:
            for each in [pool.submit(table) for _ in range(parallel)]:
                each.result()

    def _pace(self, name: str) -> float:
        games = [game for game in self.games if name in game.seconds]
        return round(
            sum(game.seconds[name] * game.moves for game in games) / max(sum(game.moves for game in games), 1), 4
        )

    def _play(self, referee: Referee, seated: dict[str, Player], number: int, black: str, white: str) -> Game:
        names, seed = {BLACK: black, WHITE: white}, self.conditions.seed
        opening = referee.opening(self._start, self.conditions.opening_moves, [seed, number // 2])
        seeds = {color: self.players[name].seed(seed * 1_000_003 + number) for color, name in names.items()}
        outcome = referee.play({color: seated[name] for color, name in names.items()}, seeds, opening)
        order = list(self.players)
        file = f"game-{number + 1:04}-{order.index(black) + 1}v{order.index(white) + 1}.sgf"
        properties = {"PB": black, "PW": white, "RE": outcome.result} | (
            {"GC": outcome.forfeit} if outcome.forfeit else {}
        )
        Record.of(outcome.position, properties).save(self.folder / file)
        seconds = {name: round(outcome.seconds[color], 4) for color, name in names.items()}
        game = Game(number, black, white, outcome.result, len(outcome.position.moves), seconds, outcome.forfeit, file)
        with self._lock:
            self.games.append(game)
            write_file(self.folder / RESULTS, json.dumps(self.results()))
        return game

    def _load(self) -> list[Game]:
        path = self.folder / RESULTS
        if not path.exists():
            return []
        try:
            stored = json.loads(read_bytes(path, KanameError, 1 << 28))
            if stored["format"] != FORMAT:
                raise KanameError(f"{path}: match format {stored['format']} needs a newer Kaname")
            if changed := [name for name, value in self._identity.items() if stored[name] != value]:
                raise KanameError(
                    f"{path}: this match has other {changed[0]}: {stored[changed[0]]}; use another folder"
                )
            return [Game(**game) for game in stored["games"]]
        except (ValueError, KeyError, TypeError):
            raise KanameError(f"{path}: not the results of a match") from None
