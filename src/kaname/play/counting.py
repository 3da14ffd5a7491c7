"""The end of a game of Go: whether it has come, which stones are dead, and the count."""

from dataclasses import dataclass

import numpy as np

from kaname.engine import Engine
from kaname.games.go import Position
from kaname.games.go.regions import connected_sets, territory
from kaname.games.points import BLACK, EMPTY, WHITE, neighbours
from kaname.jit import Array

_DEAD = -0.3  # a chain's mean ownership, for its own colour
_MOST_DAME = 0.2  # of the board; with more the game is far from over
_CLEARLY_OWNED = 0.6
_SYMMETRIES = 8


@dataclass(frozen=True)
class Count:
    """A position counted as players would, with the dead stones taken off."""

    dead: list[int]  # stones
    seki: list[int]  # stones
    owners: Array  # [points]: whose territory, dead stones' points included
    score: float  # Black's margin

    @property
    def result(self) -> str:
        """The score as SGF writes it."""
        return result_text(self.score)


def result_text(score: float) -> str:
    """Black's margin as SGF writes it: "B+3.5", "W+12", or "0" for a draw."""
    if score == 0:
        return "0"
    winner = "B" if score > 0 else "W"
    return f"{winner}+{abs(score):g}"


def count(position: Position, ownership: Array, dead: list[int] | None = None) -> Count:
    """Count without the stones that `ownership` gives up, or without the agreed `dead`."""
    if dead is None:
        dead = _dead_stones(position, ownership)
    cleared = position.lifted(dead)
    owners = territory(cleared.stones)
    seki = _seki_stones(cleared, owners)
    nobodys: list[int] = []
    if seki and position.rules.scoring == "territory":
        nobodys = _eyes_of(cleared, seki)
        owners[nobodys] = EMPTY
    return Count(dead, seki, owners, position.score(dead, nobodys))


def judged_ownership(engine: Engine, position: Position) -> Array:
    """[points]: the network's view, averaged over every orientation and either player to move."""
    # Under rules with no agreement, the network would count dead stones as they stand.
    rules = position.rules if position.rules.dead_by_agreement else "chinese"
    turns = [position.with_rules(rules).edited({}, color) for color in (BLACK, WHITE)]
    views = [engine.evaluate(turns, symmetry).ownership for symmetry in range(_SYMMETRIES)]
    return np.mean(views, axis=(0, 1))


def final_count(engine: Engine, position: Position) -> Count:
    """The engine's count. Under rules with no agreement, a finished game counts as it stands."""
    ownership = judged_ownership(engine, position)
    if position.is_over and not position.rules.dead_by_agreement:
        is_in_enemy_area = position.stones.ravel() * position.pass_alive() < 0
        return count(position, ownership, dead=np.flatnonzero(is_in_enemy_area).tolist())
    return count(position, ownership)


def unfinished_points(position: Position, ownership: Array, *, capture_dead: bool) -> Array:
    """[points]: those that the player to move should own, but would not be given in a count."""
    player = position.to_move
    counted = count(position, ownership, dead=[] if capture_dead else None)
    should_own = player * ownership.ravel() > _CLEARLY_OWNED
    is_given = (counted.owners == player) | (position.stones.ravel() == player)
    return should_own & ~is_given


def _dead_stones(position: Position, ownership: Array) -> list[int]:
    """What the rules prove overrules the network."""
    proven = position.pass_alive()
    owners = np.where(proven != EMPTY, proven, ownership.ravel())
    health = owners * position.stones.ravel()
    dead = []
    for chain in position.chains():
        if health[chain].mean() < _DEAD:
            dead.extend(chain)
    return dead


def _seki_stones(position: Position, owners: Array) -> list[int]:
    """The chains beside a neutral point that neither side can safely fill."""
    is_empty = position.stones.ravel() == EMPTY
    dame = np.flatnonzero(is_empty & (owners == EMPTY)).tolist()
    if len(dame) > _MOST_DAME * len(owners):
        return []
    filled, unfillable = _fill_dame(position, dame)
    beside_unfillable = set()
    for point in unfillable:
        beside_unfillable.update(neighbours(point, position.width, position.height))
    seki: list[int] = []
    for chain in filled.chains():
        if beside_unfillable.intersection(chain):
            seki.extend(stone for stone in chain if not is_empty[stone])
    return seki


def _fill_dame(position: Position, dame: list[int]) -> tuple[Position, list[int]]:
    """The board with every quiet point filled, and the points that are self-atari for both."""
    unfillable = []
    for point in dame:
        tries = [position.play(point, color, strict=False) for color in (BLACK, WHITE)]
        quiet = [after for after in tries if after.prisoners == position.prisoners]
        safe = [after for after in quiet if after.liberties()[point] > 1]
        is_a_capture = len(quiet) < len(tries)
        if safe:
            position = safe[0]
        elif not is_a_capture:
            unfillable.append(point)
    return position, unfillable


def _eyes_of(position: Position, stones: list[int]) -> list[int]:
    """The points that these stones enclose by themselves."""
    walls = set(stones)
    eyes: list[int] = []
    for region, border in connected_sets(position.stones):
        if border <= walls:
            eyes.extend(region)
    return eyes
