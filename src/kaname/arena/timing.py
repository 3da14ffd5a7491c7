"""Timing one search from a cold start, by Kaname or by KataGo."""

import re
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kaname.arena.gtp_client import GtpClient
from kaname.engine import Engine
from kaname.games.go import Position
from kaname.games.points import LETTER

_KATAGO_TIMEOUT = 3600
# KataGo insists on these. Its defaults hold for the rest, but for what would cut a search short.
_KATAGO_SETTINGS = {
    "rules": "chinese",
    "logAllGTPCommunication": "false",
    "logSearchInfo": "true",
    "logToStderr": "false",
    "ponderingEnabled": "false",
    "allowResignation": "false",
    "resignThreshold": "-1",
    "resignConsecTurns": "3",
}


@dataclass(frozen=True)
class Timing:
    """The work that a search did, and how long it took."""

    visits: int
    evaluations: int
    seconds: float
    kernel_seconds: float = 0.0  # Kaname's, over all its threads

    @staticmethod
    def total(timings: Sequence["Timing"]) -> "Timing":
        """Several searches as one."""
        return Timing(
            visits=sum(timing.visits for timing in timings),
            evaluations=sum(timing.evaluations for timing in timings),
            seconds=sum(timing.seconds for timing in timings),
            kernel_seconds=sum(timing.kernel_seconds for timing in timings),
        )

    @property
    def rate(self) -> float:
        """Visits a second."""
        return self.visits / self.seconds


def time_kaname(engine: Engine, position: Position, visits: int) -> Timing:
    """Search with no tree and an empty cache."""
    engine.forget()
    evaluations_before = engine.evaluations
    engine.backend.kernel_seconds = 0.0
    began = time.perf_counter()
    analysis = engine.analyze(position, visits)
    seconds = time.perf_counter() - began
    evaluations = engine.evaluations - evaluations_before
    return Timing(analysis.visits, evaluations, seconds, engine.backend.kernel_seconds)


class RunningKataGo:
    """KataGo's process, and the log in which it counts its work."""

    def __init__(self, client: GtpClient, log: Path) -> None:
        self._client = client
        self._log = log

    def version(self) -> str:
        """Such as "1.16.4"."""
        number, _, _build = self._client.ask("version").partition("+")
        return number

    def time(self, position: Position) -> Timing:
        """Search with no tree and an empty cache."""
        self._client.ask(f"boardsize {position.width}")
        self._client.ask("clear_board")
        for color, move in position.moves:
            self._client.ask(f"play {LETTER[color]} {position.move_name(move)}")
        self._client.ask("clear_cache")
        self._client.ask("kata-raw-nn 0")  # so that its network is ready before the clock starts
        began = time.perf_counter()
        self._client.ask(f"genmove {LETTER[position.to_move]}")
        seconds = time.perf_counter() - began
        return Timing(self._last_logged("Root visits"), self._last_logged("NN rows"), seconds)

    def _last_logged(self, counter: str) -> int:
        counts = re.findall(rf"{counter}: (\d+)", self._log.read_text(errors="replace"))
        return int(counts[-1]) if counts else 0


@dataclass(frozen=True)
class KataGo:
    """KataGo's program, and the file of the network that it is to run."""

    program: str
    model: Path

    @contextmanager
    def running(self, threads: int, visits: int) -> Iterator[RunningKataGo]:
        """Start it for the length of a `with` block, to search `visits` a move."""
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder) / "katago.log"
            config = Path(folder) / "katago.cfg"
            chosen = {"numSearchThreads": threads, "maxVisits": visits, "logFile": log}
            settings = _KATAGO_SETTINGS | chosen
            config.write_text("".join(f"{name} = {value}\n" for name, value in settings.items()))
            command = [self.program, "gtp", "-model", str(self.model), "-config", str(config)]
            with GtpClient(command, _KATAGO_TIMEOUT) as client:
                yield RunningKataGo(client, log)
