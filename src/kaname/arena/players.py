"""Players for matches: Kaname in this process, any GTP program, or a random mover.

A player is written as `random`, as `kaname` with optional settings (`kaname:net=b6c96,visits=100`), or as
a command line. `NAME=` in front gives it a name.
"""

import os
import re
import shlex
import shutil
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from kaname.arena.gtp_client import GtpClient, Refusal
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.games.points import LETTER
from kaname.games.protocol import Game
from kaname.net.graph import Network
from kaname.play.levels import level_move
from kaname.play.manners import RESIGN, RESIGN_BELOW, Resigner
from kaname.search.settings import SearchSettings
from kaname.variants import VARIANTS, variant_named

_OWN_OPTIONS = {
    "net": str,
    "visits": int,
    "seconds": float,
    "threads": int,
    "resign": float,
    "level": int,
}
_SEARCH_OPTIONS = {setting.name: float for setting in fields(SearchSettings)}
_STARTUP_SECONDS = 120.0


class Player(Protocol):
    def start(self, position: Game, seed: int) -> None:
        """Begin a game from an empty board."""

    def move(self, position: Game) -> str:
        """A move's name, or "resign". May raise PlayerFailure."""

    def close(self) -> None: ...


class RandomPlayer:
    """Any legal move that does not fill a one-point eye of its own in Go."""

    def start(self, position: Game, seed: int) -> None:
        self._random = np.random.default_rng(seed)

    def move(self, position: Game) -> str:
        manners = variant_named(position.shape.game).manners
        return position.move_name(manners.random_move(position, self._random))

    def close(self) -> None:
        pass


class OwnPlayer:
    def __init__(self, network: Network, options: dict[str, Any]) -> None:
        self._options, self._engine = options, Engine(network, threads=options.get("threads", 1))
        self._engine.settings = replace(
            self._engine.settings, **{n: options[n] for n in options.keys() & _SEARCH_OPTIONS}
        )

    def start(self, position: Game, seed: int) -> None:
        self._variant = variant_named(position.shape.game)
        self._variant.warm_up(self._engine)
        self._engine.reseed(seed)
        self._random = np.random.default_rng(seed)
        self._resigner = Resigner(self._variant.manners, self._options.get("resign", RESIGN_BELOW))

    def move(self, position: Game) -> str:
        if level := self._options.get("level"):
            levels = self._variant.levels
            move, analysis = level_move(
                self._engine,
                self._variant.manners,
                position,
                levels[min(level, len(levels)) - 1],
                self._random,
            )
        else:
            analysis = self._engine.analyze(
                position, self._options.get("visits"), self._options.get("seconds")
            )
            move = self._variant.manners.choose_move(position, analysis)
        return RESIGN if self._resigner.gives_up(position, analysis) else position.move_name(move)

    def close(self) -> None:
        pass


class GtpPlayer:
    def __init__(self, command: list[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._client: GtpClient | None = None

    def start(self, position: Game, seed: int) -> None:
        """`{seed}` in the command starts the program afresh for each game."""
        if any("{seed}" in word for word in self._command):
            self.close()
        if not self._client:
            self._client = GtpClient(
                [word.replace("{seed}", str(seed)) for word in self._command], self._timeout
            )
        self._client.ask(f"boardsize {position.shape.width}", max(self._timeout, _STARTUP_SECONDS))
        self._client.ask("clear_board")
        if rules := variant_named(position.shape.game).rules_name(position):
            with suppress(Refusal):
                self._client.ask(f"kata-set-rules {rules}")
        self._client.ask(f"komi {position.komi:g}")
        self._known = 0

    def move(self, position: Game) -> str:
        assert self._client
        for color, move in position.moves[self._known :]:
            self._client.ask(f"play {LETTER[color]} {position.move_name(move)}")
        self._known = len(position.moves) + 1
        return self._client.ask(f"genmove {LETTER[position.to_move]}").lower()

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None


def _own_options(text: str) -> dict[str, Any]:
    known, options = _OWN_OPTIONS | _SEARCH_OPTIONS, dict[str, Any]()
    for name, _, value in (item.partition("=") for item in text.split(",") if item):
        if name not in known:
            raise KanameError(f"kaname has no setting {name!r}; it has {', '.join(known)}")
        try:
            options[name] = known[name](value)
            if name != "net" and not (known[name] is int) <= options[name] <= (
                max(len(each.levels) for each in VARIANTS.values()) if name == "level" else 1e9
            ):
                raise ValueError
        except ValueError:
            raise KanameError(f"{name} cannot be {value!r}") from None
    return options


@dataclass(frozen=True)
class PlayerSpec:
    name: str
    text: str
    network: Network | None = field(
        default=None, compare=False, repr=False
    )  # it travels with the player

    @staticmethod
    def parse(text: str, game: str = "go") -> "PlayerSpec":
        """Checks as much as can be checked without playing."""
        named = re.fullmatch(r"([\w.+-]+)=(.*)", text, re.DOTALL)
        spec = PlayerSpec(named[1], named[2]) if named else PlayerSpec(text, text)
        if spec._is_own:
            return replace(
                spec,
                network=variant_named(game).open_network(
                    _own_options(spec.text.partition(":")[2]).get("net")
                ),
            )
        if spec.text != "random":
            if not shutil.which(program := spec._command[0]):
                raise KanameError(
                    f"{program}: no such program; a player is a GTP command, `kaname` or `random`"
                )
            return spec if named else PlayerSpec(Path(program).stem, spec.text)
        return spec

    def create(self, timeout: float) -> Player:
        if self.network:
            return OwnPlayer(self.network, _own_options(self.text.partition(":")[2]))
        return RandomPlayer() if self.text == "random" else GtpPlayer(self._command, timeout)

    def seed(self, game: int) -> int:
        return zlib.crc32(f"{self.name} {game}".encode()) >> 1

    @property
    def _is_own(self) -> bool:
        return self.text.partition(":")[0] == "kaname"

    @property
    def _command(self) -> list[str]:
        try:
            return shlex.split(self.text, posix=os.name != "nt") or [""]
        except ValueError as error:
            raise KanameError(f"{self.text}: {str(error).lower()}") from None
