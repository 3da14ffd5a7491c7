"""Kaname's speed beside KataGo's: the same network, positions and visits, taking turns."""

import re
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kaname.arena.gtp_client import GtpClient, PlayerFailure
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.games.go import Position
from kaname.games.points import LETTER

_STAGES = (0.1, 0.25, 0.4, 0.55)  # moves played, as a share of the board's points
# KataGo insists on these. Its own defaults hold for the rest, but for what would cut a search short.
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
class Run:
    visits: int
    evaluations: int
    seconds: float

    def __add__(self, other: "Run") -> "Run":
        return Run(
            self.visits + other.visits,
            self.evaluations + other.evaluations,
            self.seconds + other.seconds,
        )

    @property
    def rate(self) -> float:
        return self.visits / self.seconds


def sample_positions(engine: Engine, size: int) -> list[Position]:
    """Four moments of one game, drawn from the network's policy."""
    random, game = np.random.default_rng(0), [Position(size, rules="chinese")]
    while len(game) <= _STAGES[-1] * size * size:
        weights = engine.evaluate([game[-1]]).priors[0].astype(np.float64)
        weights[-1] = 1e-30
        game.append(game[-1].play(int(random.choice(len(weights), p=weights / weights.sum()))))
    return [game[int(stage * size * size)] for stage in _STAGES]


def time_kaname(engine: Engine, position: Position, visits: int) -> Run:
    engine.forget()
    evaluations, began = engine.evaluations, time.perf_counter()
    done = engine.analyze(position, visits).visits
    return Run(done, engine.evaluations - evaluations, time.perf_counter() - began)


class KataGo:
    def __init__(self, program: str, model: Path, threads: int, visits: int, folder: Path) -> None:
        self.threads, self._log, config = (
            threads,
            folder / f"{threads}.log",
            folder / f"{threads}.cfg",
        )
        settings = _KATAGO_SETTINGS | {
            "numSearchThreads": threads,
            "maxVisits": visits,
            "logFile": self._log,
        }
        config.write_text("".join(f"{name} = {value}\n" for name, value in settings.items()))
        self.client = GtpClient(
            [program, "gtp", "-model", str(model), "-config", str(config)], timeout=3600
        )

    def time(self, position: Position) -> Run:
        setup = (
            f"play {LETTER[color]} {position.move_name(move)}" for color, move in position.moves
        )
        for command in (
            f"boardsize {position.width}",
            "clear_board",
            *setup,
            "clear_cache",
            "kata-raw-nn 0",
        ):
            self.client.ask(command)
        began = time.perf_counter()
        self.client.ask(f"genmove {LETTER[position.to_move]}")
        seconds = time.perf_counter() - began
        return Run(self._logged("Root visits"), self._logged("NN rows"), seconds)

    def _logged(self, counter: str) -> int:
        return int(
            [0, *re.findall(rf"{counter}: (\d+)", self._log.read_text(errors="replace"))][-1]
        )


def _summary(runs: list[Run], threads: int) -> dict[str, float]:
    total = sum(runs[1:], runs[0])
    rates = {
        "visits_a_second": total.rate,
        "evaluations_a_second": total.evaluations / total.seconds,
    }
    return {"threads": threads} | {name: round(rate, 1) for name, rate in rates.items()}


def benchmark(
    engine: Engine,
    model: Path,
    katago: str | None,
    size: int,
    visits: int | None,
    rounds: int,
    progress: Callable[[str, float], object],
) -> dict:
    """With no `visits`, as many as take Kaname about half a second."""
    progress("Warming up", 0)
    positions, cores = sample_positions(engine, size), engine.threads
    time_kaname(engine, positions[0], 2)
    visits = visits or max(int(round(time_kaname(engine, positions[1], 32).rate * 0.8, -1)), 40)
    found: dict = {"network": engine.network.name, "size": size, "visits": visits}
    ours, theirs, turns = list[Run](), list[Run](), positions * rounds
    with ExitStack() as stack:
        peer = None
        if katago:
            folder, trials = (
                Path(stack.enter_context(tempfile.TemporaryDirectory())),
                dict[int, float](),
            )
            try:
                for threads in (cores, 2 * cores, 4 * cores, 8 * cores):
                    progress(f"Trying KataGo with {threads} threads", 0.4 * len(trials) / 4)
                    trial = KataGo(katago, model, threads, visits, folder)
                    with trial.client:
                        trials[threads] = (trial.time(positions[1]) + trial.time(positions[2])).rate
            except PlayerFailure as failure:
                raise KanameError(f"{katago}: {failure}") from None
            peer = KataGo(katago, model, max(trials, key=trials.__getitem__), visits, folder)
            found["katago_version"] = (
                stack.enter_context(peer.client).ask("version").partition("+")[0]
            )
            found["katago_trials"] = {threads: round(rate, 1) for threads, rate in trials.items()}
        for turn, position in enumerate(turns):
            progress("Timing", 0.4 + 0.6 * turn / len(turns))
            ours.append(time_kaname(engine, position, visits))
            theirs += [peer.time(position)] if peer else []
    found["kaname"] = _summary(ours, cores)
    if peer:
        ratios = [own.rate / other.rate for own, other in zip(ours, theirs, strict=True)]
        found["katago"] = _summary(theirs, peer.threads)
        found["ratio"] = round(
            found["kaname"]["visits_a_second"] / found["katago"]["visits_a_second"], 2
        )
        found["ratio_by_search"] = [
            round(each(ratios), 2) for each in (min, statistics.median, max)
        ]
    return found
