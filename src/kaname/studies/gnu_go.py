"""GNU Go as a study's opponent, and as a source of games that all differ."""

import math
import shlex
import shutil
from dataclasses import replace
from typing import TypedDict

from kaname.arena.conditions import Conditions
from kaname.arena.players import PlayerSpec
from kaname.arena.table import Table
from kaname.errors import KanameError
from kaname.studies.matches import TIMEOUT, new_referee
from kaname.studies.study import Study
from kaname.threads import ThreadPool, usable_cores
from kaname.words import gettext

_GAMES_A_STAGE = 20
_OPENING_MOVES = 6  # of 200 openings with four, at komi 5.5, only about 120 differ
_ROUNDS_AN_OPENING = 2
_WINNERS = {"B": 1, "W": -1, "0": 0}  # by a result's first letter


class PlayedGame(TypedDict):
    """The `moves` are points that alternate from Black. `winner` is a colour, or 0 for a draw."""

    moves: list[int]
    winner: int


def default_gnu_go() -> PlayerSpec:
    """At level 10 and under Japanese rules. Raises KanameError if it is missing."""
    return _with_options("--mode gtp")


def gnu_go(level: int) -> PlayerSpec:
    """Under Chinese rules, and playing to the end. Raises KanameError if it is missing."""
    return _with_options(f"--mode gtp --level {level} --chinese-rules --never-resign")


def _with_options(options: str) -> PlayerSpec:
    program = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
    if not program:
        raise KanameError(gettext("this study needs GNU Go: install gnugo"))
    return PlayerSpec("GNU Go", f"{shlex.quote(program)} {options} --seed {{seed}}")


def distinct_games(
    study: Study, name: str, player: PlayerSpec, conditions: Conditions, count: int
) -> list[PlayedGame]:
    """Games of `player` against itself, kept under `name`. No two are alike, even when turned.

    Seeds alone vary GNU Go too little, so each game begins with plausible random moves.
    """
    conditions = replace(conditions, opening_moves=_OPENING_MOVES)
    size = min(count, _GAMES_A_STAGE)
    symmetries = conditions.start.shape.layout.moves

    def stage(number: int) -> list[PlayedGame]:
        games = range(number * size, (number + 1) * size)
        return study.remembered(f"{name}/{number}", _play_itself, study, player, conditions, games)

    by_moves: dict[tuple[int, ...], PlayedGame] = {}
    done = 0
    while len(by_moves) < count:
        due = range(done, done + math.ceil((count - len(by_moves)) / size))
        ThreadPool(study.threads or usable_cores()).share(due, stage)
        found = [game for number in due for game in stage(number)]
        if not found:
            raise KanameError(gettext("{name} finishes no game", name=player.name))
        for game in found:
            turned = symmetries[:, game["moves"]].tolist()
            by_moves.setdefault(tuple(min(turned)), game)
        done = due.stop
    return list(by_moves.values())[:count]


def _play_itself(
    study: Study, player: PlayerSpec, conditions: Conditions, games: range
) -> list[PlayedGame]:
    """One process plays both colours of all the games. Any that it forfeits is left out."""
    seeded = PlayerSpec(player.name, player.text.replace("{seed}", str(player.seed(games.start))))
    with Table(new_referee(study), conditions, TIMEOUT) as table:
        finishes = [table.play(_ROUNDS_AN_OPENING * game, seeded, seeded) for game in games]
    return [
        {"moves": [move for _, move in each.position.moves], "winner": _WINNERS[each.result[0]]}
        for each in finishes
        if not each.forfeit
    ]
