"""A bot's manners in Go: it passes when the game is over and not before, and resigns a lost one."""

import math

import numpy as np

from kaname.engine import Engine
from kaname.games.go import Position
from kaname.games.points import EMPTY, neighbours, star_points
from kaname.play.counting import count, final_count, unfinished_points
from kaname.play.manners import Manners
from kaname.search.analysis import Analysis

_HARMLESS = 1.0  # points of the search's noise


def _finishing_move(position: Position, analysis: Analysis, capture_dead: bool) -> int | None:
    """A move that closes a border or takes a dead stone, if passing now would leave points uncounted."""
    unfinished = unfinished_points(position, analysis.ownership, capture_dead=capture_dead)
    if not unfinished.any():
        return None
    player, stones, size = (
        position.to_move,
        position.stones.ravel(),
        (position.width, position.height),
    )
    ownership = player * analysis.ownership.ravel()

    def helps(point: int) -> bool:
        around = neighbours(point, *size)
        if capture_dead and any(stones[other] == -player and unfinished[other] for other in around):
            return True
        # The gap in a border is where our uncounted points meet those that are not ours.
        near_ours = unfinished[point] or unfinished[around].any()
        return bool(
            near_ours
            and any(
                stones[other] != player and ownership[other] < 0.3 for other in (point, *around)
            )
        )

    searched = {candidate.index: candidate for candidate in analysis.candidates}
    for move in [*searched, *np.argsort(-analysis.policy).tolist()]:
        if move != position.pass_move and analysis.policy[move] >= 0 and helps(move):
            costly = (
                move in searched
                and player * (analysis.best.lead - searched[move].lead) > 2 * _HARMLESS
            )
            after = position.play(move)
            in_danger = (
                after.liberties()[move] < 2
                and after.prisoners == position.prisoners
                and not unfinished[move]
            )
            if not costly and not in_danger:
                return move
    return None


def _is_pointless(position: Position, analysis: Analysis) -> bool:
    """Is the best move inside settled territory, with a pass searched and found no worse?

    Under area scoring such moves cost nothing, so the search alone would go on filling the board.
    """
    player, best = position.to_move, analysis.best
    passing = next(
        (
            each
            for each in analysis.candidates
            if each.index == position.pass_move and each.visits > 2
        ),
        None,
    )
    if (
        not passing
        or player * (best.lead - passing.lead) > 0.3
        or player * (best.winrate - passing.winrate) > 0.01
    ):
        return False
    counted = count(position, analysis.ownership)
    return bool(
        counted.owners[best.index] != EMPTY and player * (best.lead - counted.score) < _HARMLESS
    )


class GoManners(Manners[Position]):
    def choose_move(
        self, position: Position, analysis: Analysis, *, capture_dead: bool = False
    ) -> int:
        """The search's move, except that it passes when the game is over and not before."""
        best, capture_dead = analysis.best, capture_dead or not position.rules.dead_by_agreement
        if best.index != position.pass_move and (
            capture_dead or not _is_pointless(position, analysis)
        ):
            return best.index
        finishing = _finishing_move(position, analysis, capture_dead)
        return position.pass_move if finishing is None else finishing

    def is_hopeless(self, position: Position, analysis: Analysis, resign_below: float) -> bool:
        """Never early, and never by a few points."""
        player, points = position.to_move, position.shape.points
        # White starts far behind in a handicap game, and expects Black's mistakes.
        expected = (
            12 * position.handicap * max(1 - len(position.moves) / (0.7 * points), 0)
            if player < 0
            else 0
        )
        behind = -player * analysis.lead - expected > math.sqrt(points) / 3
        return (
            abs(analysis.winrate - (player < 0)) < resign_below
            and behind
            and len(position.moves) > points / 5
        )

    def random_move(self, position: Position, random: np.random.Generator) -> int:
        """Any legal move that does not fill a one-point eye of its own."""
        stones, size = position.stones.ravel(), (position.width, position.height)
        moves = random.permutation(position.legal_moves()[:-1]).astype(int).tolist()
        useful = (
            move for move in moves if (stones[neighbours(move, *size)] != position.to_move).any()
        )
        return next(useful, position.pass_move)

    def stopgap_move(self, position: Position) -> int:
        """A star point, while one is free."""
        legal = position.legal_moves()
        for point in star_points(position.width, position.height):
            if point in legal:
                return point
        return super().stopgap_move(position)

    def final_score(self, engine: Engine, position: Position) -> float:
        """With the dead stones taken off."""
        return final_count(engine, position).score
