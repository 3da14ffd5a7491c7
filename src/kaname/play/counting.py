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


@dataclass(frozen=True)
class Count:
    dead: list[int]
    seki: list[int]  # stones
    owners: Array  # [points]: whose territory, dead stones' points included
    score: float  # Black's margin

    @property
    def result(self) -> str:
        return result_text(self.score)


def result_text(score: float) -> str:
    return f"{'B' if score > 0 else 'W'}+{abs(score):g}" if score else "0"


def _seki_stones(position: Position, dame: list[int]) -> list[int]:
    """Fill every neutral point that either side safely can. Chains that touch one left over are in seki."""
    real, left = position.stones.ravel() != EMPTY, []
    for point in dame:
        tries = (position.play(point, color, strict=False) for color in (BLACK, WHITE))
        safe = [
            after
            for after in tries
            if after.liberties()[point] > 1 or after.prisoners != position.prisoners
        ]
        left += [] if safe else [point]
        position = next(
            (after for after in safe if after.prisoners == position.prisoners), position
        )
    beside = {
        other for point in left for other in neighbours(point, position.width, position.height)
    }
    return [
        stone
        for chain in position.chains()
        if beside.intersection(chain)
        for stone in chain
        if real[stone]
    ]


def count(position: Position, ownership: Array, dead: list[int] | None = None) -> Count:
    """Count with the stones that `ownership` gives up, unless the players have agreed on the `dead`."""
    if dead is None:
        safe = position.pass_alive()
        health = np.where(safe != EMPTY, safe, ownership.ravel()) * position.stones.ravel()
        dead = [
            stone for chain in position.chains() if health[chain].mean() < _DEAD for stone in chain
        ]
    cleared = position.lifted(dead)
    owners = territory(cleared.stones)
    dame = np.flatnonzero((cleared.stones.ravel() == EMPTY) & (owners == EMPTY)).tolist()
    seki = _seki_stones(cleared, dame) if len(dame) <= _MOST_DAME * len(owners) else []
    eyes = []
    if seki and position.rules.scoring == "territory":  # eyes in seki are nobody's
        eyes = [
            p
            for region, border in connected_sets(cleared.stones)
            if border <= set(seki)
            for p in region
        ]
        owners[eyes] = EMPTY
    return Count(dead, seki, owners, position.score(dead, eyes))


def judged_ownership(engine: Engine, position: Position) -> Array:
    """The network's view in every orientation and with either player to move, so that no one reading decides."""
    rules = position.rules if position.rules.dead_by_agreement else "chinese"
    views = [position.with_rules(rules).edited({}, color) for color in (BLACK, WHITE)]
    return np.mean(
        [engine.evaluate(views, symmetry).ownership for symmetry in range(8)], axis=(0, 1)
    )


def final_count(engine: Engine, position: Position) -> Count:
    """Under rules with no agreement on dead stones, a finished game is counted as it stands."""
    as_it_stands = position.is_over and not position.rules.dead_by_agreement
    dead = (
        np.flatnonzero(position.stones.ravel() * position.pass_alive() < 0).tolist()
        if as_it_stands
        else None
    )
    return count(position, judged_ownership(engine, position), dead)


def unfinished_points(position: Position, ownership: Array, *, capture_dead: bool) -> Array:
    """[points]: those that the player to move should own, but would not be given if the game were counted now."""
    player, stones = position.to_move, position.stones.ravel()
    counted = count(position, ownership, [] if capture_dead else None)
    ours = player * ownership.ravel() > _CLEARLY_OWNED
    return ours & (counted.owners != player) & (stones != player)
