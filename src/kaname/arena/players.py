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

from kaname.arena.bot import RESIGN, Resigner, choose_move
from kaname.arena.gtp_client import GtpClient, Refusal
from kaname.arena.levels import BLOCK_LEVELS, LEVELS, level_move
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.games.catalogue import AnyPosition
from kaname.games.go import Position
from kaname.games.points import LETTER, neighbours
from kaname.net.catalogue import open_network
from kaname.net.graph import Network
from kaname.search.settings import SearchSettings

_OWN_OPTIONS = {"net": str, "visits": int, "seconds": float, "threads": int, "resign": float, "level": int}
_SEARCH_OPTIONS = {setting.name: float for setting in fields(SearchSettings)}
_STARTUP_SECONDS = 120.0


class Player(Protocol):
    def start(self, position: AnyPosition, seed: int) -> None:
        """Begin a game from an empty board."""

    def move(self, position: AnyPosition) -> str:
        """A move's name, or "resign". May raise PlayerFailure."""

    def close(self) -> None: ...


class RandomPlayer:
    """Any legal move that does not fill a one-point eye of its own in Go."""

    def start(self, position: AnyPosition, seed: int) -> None:
        self._random = np.random.default_rng(seed)

    def move(self, position: AnyPosition) -> str:
        if not isinstance(position, Position):
            return position.move_name(int(self._random.choice(position.legal_moves())))
        stones, size = position.stones.ravel(), (position.width, position.height)
        moves = self._random.permutation(position.legal_moves()[:-1]).astype(int).tolist()
        useful = (move for move in moves if (stones[neighbours(move, *size)] != position.to_move).any())
        return position.move_name(next(useful, position.pass_move))

    def close(self) -> None:
        pass


class OwnPlayer:
    def __init__(self, network: Network, options: dict[str, Any]) -> None:
        self._options, self._engine = options, Engine(network, threads=options.get("threads", 1))
        self._engine.settings = replace(
            self._engine.settings, **{n: options[n] for n in options.keys() & _SEARCH_OPTIONS}
        )

    def start(self, position: AnyPosition, seed: int) -> None:
        self._engine.warm_up()
        self._engine.reseed(seed)
        self._random = np.random.default_rng(seed)
        self._resigner = Resigner(self._options.get("resign", Resigner.threshold))

    def move(self, position: AnyPosition) -> str:
        if level := self._options.get("level"):
            levels = LEVELS if isinstance(position, Position) else BLOCK_LEVELS
            move, analysis = level_move(self._engine, position, levels[min(level, len(levels)) - 1], self._random)
        else:
            analysis = self._engine.analyze(position, self._options.get("visits"), self._options.get("seconds"))
            move = choose_move(position, analysis)
        return RESIGN if self._resigner.gives_up(position, analysis) else position.move_name(move)

    def close(self) -> None:
        pass


class GtpPlayer:
    def __init__(self, command: list[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._client: GtpClient | None = None

    def start(self, position: AnyPosition, seed: int) -> None:
        """`{seed}` in the command starts the program afresh for each game."""
        if any("{seed}" in word for word in self._command):
            self.close()
        if not self._client:
            self._client = GtpClient([word.replace("{seed}", str(seed)) for word in self._command], self._timeout)
        self._client.ask(f"boardsize {position.width}", max(self._timeout, _STARTUP_SECONDS))
        self._client.ask("clear_board")
        if isinstance(position, Position):
            with suppress(Refusal):
                self._client.ask(f"kata-set-rules {position.rules.name}")
        self._client.ask(f"komi {position.komi:g}")
        self._known = 0

    def move(self, position: AnyPosition) -> str:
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
            if name != "net" and not (known[name] is int) <= options[name] <= (len(LEVELS) if name == "level" else 1e9):
                raise ValueError
        except ValueError:
            raise KanameError(f"{name} cannot be {value!r}") from None
    return options


@dataclass(frozen=True)
class PlayerSpec:
    name: str
    text: str
    network: Network | None = field(default=None, compare=False, repr=False)  # it travels with the player

    @staticmethod
    def parse(text: str, game: str = "go") -> "PlayerSpec":
        """Checks as much as can be checked without playing."""
        named = re.fullmatch(r"([\w.+-]+)=(.*)", text, re.DOTALL)
        spec = PlayerSpec(named[1], named[2]) if named else PlayerSpec(text, text)
        if spec._is_own:
            return replace(spec, network=open_network(_own_options(spec.text.partition(":")[2]).get("net"), game))
        if spec.text != "random":
            if not shutil.which(program := spec._command[0]):
                raise KanameError(f"{program}: no such program; a player is a GTP command, `kaname` or `random`")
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
