"""Many quick games between two engines, played in step so that their batches are full."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from kaname.arena.rating import Tally
from kaname.engine import Engine
from kaname.games.protocol import Game
from kaname.search.exploration import drawn_index, preferences
from kaname.search.search import Search

G = TypeVar("G", bound=Game)
MOVES_A_POINT = 3  # a game this long is counted where it stands


def is_finished(game: Game) -> bool:
    return game.is_over or len(game.moves) >= MOVES_A_POINT * game.shape.points


def first_color(number: int) -> int:
    """The first engine's colour in each game."""
    return 1 - 2 * (number % 2)


def play_duel(
    engines: Sequence[Engine], start: G, count: int, visits: int, drawn_moves: int, random: np.random.Generator
) -> list[G]:
    """The final positions. The first `drawn_moves` of a game are drawn from the mover's policy, for variety."""
    games = [start] * count
    while going := [number for number, game in enumerate(games) if not is_finished(game)]:
        for engine, side in zip(engines, (1, -1), strict=True):
            turns = [n for n in going if games[n].to_move == side * first_color(n) and not is_finished(games[n])]
            searches = [
                Search(games[n], 1 if len(games[n].moves) < drawn_moves else visits, engine.settings) for n in turns
            ]
            engine.driver.run(start.shape, searches)
            for number, search in zip(turns, searches, strict=True):
                moves, temperature = search.root_moves()[0], len(games[number].moves) < drawn_moves
                games[number] = games[number].play(
                    int(moves["move"][drawn_index(preferences(moves), temperature, random)])
                )
    return games


def duel(engines: Sequence[Engine], start: Game, count: int, visits: int, seed: Sequence[int]) -> Tally:
    """The first engine's results, with each game counted as it stands."""
    games = play_duel(engines, start, count, visits, 4, np.random.default_rng(seed))
    return Tally.of(first_color(number) * game.score() for number, game in enumerate(games))
