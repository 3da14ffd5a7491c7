"""Many quick games between two engines, played in step so that their batches are full."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from kaname.arena.rating import Tally
from kaname.engine import Engine
from kaname.games.protocol import Game, describe_all
from kaname.search.exploration import drawn_index, preferences
from kaname.search.search import Search

G = TypeVar("G", bound=Game)
MOVES_A_POINT = 3  # a game this long is counted where it stands


def is_finished(game: Game) -> bool:
    return game.is_over or len(game.moves) >= MOVES_A_POINT * game.shape.points


def first_color(number: int) -> int:
    """The first engine's colour in each game."""
    return 1 - 2 * (number % 2)


def _drawn_moves(engine: Engine, games: Sequence[Game], random: np.random.Generator) -> list[int]:
    engine.fill(games[0].shape, leaves := describe_all(games), int(random.integers(8)), bare=True)
    return [drawn_index(priors.astype(np.float64), 1, random) for priors in leaves.priors]


def _searched_moves(engine: Engine, games: Sequence[Game], visits: int) -> list[int]:
    searches = [Search(game, visits, engine.settings) for game in games]
    engine.run_all(games[0].shape, searches)
    return [
        int(moves["move"][preferences(moves).argmax()])
        for moves, _ in map(Search.root_moves, searches)
    ]


def play_duel(
    engines: Sequence[Engine],
    starts: Sequence[G],
    visits: int,
    drawn_moves: int,
    random: np.random.Generator,
    lengths: Sequence[int] = (),
) -> list[G]:
    """Each game at its end, or at its length. Its first `drawn_moves` are drawn from the mover's policy."""
    games = list(starts)

    def goes_on(number: int) -> bool:
        return not (
            is_finished(games[number]) or (lengths and len(games[number].moves) >= lengths[number])
        )

    while going := list(filter(goes_on, range(len(games)))):
        tasks = defaultdict(list)
        for number in going:
            tasks[
                games[number].to_move != first_color(number), len(games[number].moves) < drawn_moves
            ].append(number)
        for (second, is_drawn), numbers in tasks.items():
            engine, turns = engines[second], [games[number] for number in numbers]
            moves = (
                _drawn_moves(engine, turns, random)
                if is_drawn
                else _searched_moves(engine, turns, visits)
            )
            for number, move in zip(numbers, moves, strict=True):
                games[number] = games[number].play(move)
    return games


def duel(
    engines: Sequence[Engine], start: Game, count: int, visits: int, seed: Sequence[int]
) -> Tally:
    """The first engine's results, with each game counted as it stands."""
    games = play_duel(engines, [start] * count, visits, 4, np.random.default_rng(seed))
    return Tally.of(first_color(number) * game.score() for number, game in enumerate(games))
