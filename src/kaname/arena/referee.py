"""One game between two players, from a given opening to a result."""

import threading
import time
from dataclasses import dataclass

import numpy as np

from kaname.arena.bot import RESIGN
from kaname.arena.ending import final_count, result_text
from kaname.arena.gtp_client import PlayerFailure
from kaname.arena.players import Player
from kaname.engine import Engine
from kaname.errors import IllegalMoveError, InvalidMoveError
from kaname.games.go import Position
from kaname.games.leaves import LEAD
from kaname.games.points import BLACK, LETTER, WHITE

_MOVES_A_POINT = 3  # a game this long is counted where it stands
_OPENING_TRIES = 12


@dataclass(frozen=True)
class Outcome:
    position: Position
    result: str  # as SGF writes it
    seconds: dict[int, float]  # a move, by colour
    forfeit: str = ""


class Referee:
    """Judges dead stones and picks openings with its own engine, and takes neither player's word."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._busy = engine, threading.Lock()

    def opening(self, start: Position, moves: int, seed: list[int]) -> Position:
        """Plausible random moves: of a dozen tries, those that change the lead least."""
        random, tries = np.random.default_rng(seed), [start] * _OPENING_TRIES
        with self._busy:
            for _ in range(moves):
                weights = self._engine.evaluate(tries).priors.astype(np.float64) ** 0.5
                weights[:, -1] *= 1e-9
                tries = [p.play(int(random.choice(len(w), p=w / w.sum()))) for p, w in zip(tries, weights, strict=True)]
            leads = self._engine.evaluate([start, *tries]).values[:, LEAD]
        return tries[int(np.abs(leads[1:] - leads[0]).argmin())]

    def play(self, players: dict[int, Player], seeds: dict[int, int], position: Position) -> Outcome:
        times: dict[int, list[float]] = {BLACK: [], WHITE: []}

        def outcome(result: str, forfeit: str = "") -> Outcome:
            return Outcome(
                position, result, {color: float(np.mean(each or 0)) for color, each in times.items()}, forfeit
            )

        color = BLACK
        try:
            for color, player in players.items():
                player.start(position.initial(), seeds[color])
            while not position.is_over and len(position.moves) < _MOVES_A_POINT * position.shape.points:
                color, began = position.to_move, time.perf_counter()
                move = players[color].move(position)
                times[color].append(time.perf_counter() - began)
                if move == RESIGN:
                    return outcome(f"{LETTER[-color]}+R")
                position = position.play(move)
        except (PlayerFailure, IllegalMoveError, InvalidMoveError) as failure:
            players[color].close()
            return outcome(f"{LETTER[-color]}+F", str(failure))
        with self._busy:
            return outcome(result_text(final_count(self._engine, position).score))
