"""Where a match's games are played, one after another: on a thread here, or on a cluster."""

from typing import NamedTuple, Self

from kaname.arena.conditions import Conditions
from kaname.arena.players import Player, PlayerSpec
from kaname.arena.referee import Finish, Referee
from kaname.engine import Engine
from kaname.games.points import BLACK, WHITE
from kaname.net.graph import Network

_ROUNDS_A_SEED = 1_000_003  # so that matches with different seeds share no player's seed


class Fixture(NamedTuple):
    """A game of a match, by its players' names."""

    round: int  # from 0; two rounds in a row share an opening, with colours swapped
    black: str
    white: str


class Table:
    """It keeps its players running between games, until the end of its `with` block."""

    def __init__(self, referee: Referee, conditions: Conditions, timeout: float) -> None:
        self._referee = referee
        self._conditions = conditions
        self._timeout = timeout
        self._seated: dict[str, Player] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for player in self._seated.values():
            player.close()

    def play(self, round_number: int, black: PlayerSpec, white: PlayerSpec) -> Finish:
        """One game. Its opening and its seeds are the same at any table."""
        conditions = self._conditions
        players = {BLACK: self._seat(black), WHITE: self._seat(white)}
        opening_seed = [conditions.seed, round_number // 2]
        opening = self._referee.opening(conditions.start, conditions.opening_moves, opening_seed)
        game_seed = conditions.seed * _ROUNDS_A_SEED + round_number
        seeds = {BLACK: black.seed(game_seed), WHITE: white.seed(game_seed)}
        return self._referee.play(players, seeds, opening)

    def _seat(self, spec: PlayerSpec) -> Player:
        if spec.name not in self._seated:
            self._seated[spec.name] = spec.create(self._timeout, self._conditions.backend)
        return self._seated[spec.name]


def play_at_new_table(
    judge: Network,
    conditions: Conditions,
    timeout: float,
    fixture: Fixture,
    black: PlayerSpec,
    white: PlayerSpec,
) -> tuple[Fixture, Finish]:
    """One game as a cluster's job. Jobs end in any order, so the fixture comes back with it."""
    referee = Referee(Engine(judge, threads=1, backend=conditions.backend))
    with Table(referee, conditions, timeout) as table:
        return fixture, table.play(fixture.round, black, white)
