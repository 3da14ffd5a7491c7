"""One game between two players, from a given opening to a result."""

import threading
import time
from dataclasses import dataclass

import numpy as np

from kaname.arena.duel import is_finished
from kaname.arena.gtp_client import PlayerFailure
from kaname.arena.players import Player
from kaname.engine import Engine
from kaname.errors import IllegalMoveError, InvalidMoveError
from kaname.games.leaves import LEAD
from kaname.games.points import BLACK, LETTER, WHITE
from kaname.games.protocol import Game
from kaname.play.counting import result_text
from kaname.play.manners import RESIGN
from kaname.variants import variant_named

_OPENING_TRIES = 12


@dataclass(frozen=True)
class Finish:
    position: Game
    result: str  # as SGF writes it
    seconds: dict[int, float]  # a move, by colour
    forfeit: str = ""


class Referee:
    """Judges dead stones and picks openings with its own engine, and takes neither player's word."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self._busy = engine, threading.Lock()

    def opening(self, start: Game, moves: int, seed: list[int]) -> Game:
        """Plausible random moves: of a dozen tries, those that change the lead least."""
        random, tries = np.random.default_rng(seed), [start] * _OPENING_TRIES
        with self._busy:
            for _ in range(min(moves, variant_named(start.shape.game).most_opening_moves)):
                weights = self.engine.evaluate(tries).priors.astype(np.float64) ** 0.5
                weights[:, -1] *= 1e-9
                tries = [
                    p.play(int(random.choice(len(w), p=w / w.sum())))
                    for p, w in zip(tries, weights, strict=True)
                ]
            leads = self.engine.evaluate([start, *tries]).values[:, LEAD]
        return tries[int(np.abs(leads[1:] - leads[0]).argmin())]

    def play(self, players: dict[int, Player], seeds: dict[int, int], position: Game) -> Finish:
        times: dict[int, list[float]] = {BLACK: [], WHITE: []}

        def outcome(result: str, forfeit: str = "") -> Finish:
            return Finish(
                position,
                result,
                {color: float(np.mean(each or 0)) for color, each in times.items()},
                forfeit,
            )

        color = BLACK
        try:
            for color, player in players.items():
                player.start(position.initial(), seeds[color])
            while not is_finished(position):
                color, began = position.to_move, time.perf_counter()
                move = players[color].move(position)
                times[color].append(time.perf_counter() - began)
                if move == RESIGN:
                    return outcome(f"{LETTER[-color]}+R")
                position = position.play(position.parse_move(move))
        except (PlayerFailure, IllegalMoveError, InvalidMoveError) as failure:
            players[color].close()
            return outcome(f"{LETTER[-color]}+F", str(failure))
        with self._busy:
            score = variant_named(position.shape.game).manners.final_score(self.engine, position)
        return outcome(result_text(score))
