"""Which pieces motivate a move in Block Go: lift each whole piece, and see what becomes of its probability."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from kaname.engine import Engine
from kaname.explain.relevance import renormalised
from kaname.games.blockgo import BlockPosition
from kaname.games.blockgo.pieces import PIECES
from kaname.games.blockgo.position import SIDE_NAME, piece_of
from kaname.games.points import LETTER

_WORTH_SAYING = 0.2  # of the move's probability
_LAND = 3  # points


@dataclass(frozen=True)
class PieceExplanation:
    move: str
    probability: float
    pieces: list[dict[str, Any]]
    summary: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def _piece(placed: tuple[int, int], position: BlockPosition) -> str:
    color, move = placed
    letter = PIECES[piece_of(move)]
    return f"{SIDE_NAME[color]}'s {'single stone' if letter == 'B' else f'{letter} piece'} at {position.move_name(move)}"


def _effect(position: BlockPosition, move: int) -> str:
    """By the rules' count, unless that has dead pieces: early on, one side's first corner kills all the other's."""
    after, mover = position.play(move), position.to_move
    if not all(
        (position.owners() * position.stones.ravel() >= 0)
        & (after.owners() * after.stones.ravel() >= 0)
    ):
        return ""
    if (gained := after.points(mover) - position.points(mover)) >= _LAND:
        return f"It closes off {gained:g} points for {SIDE_NAME[mover]}."
    if (taken := position.points(-mover) - after.points(-mover)) >= _LAND:
        return f"It takes {taken:g} points away from {SIDE_NAME[-mover]}."
    return ""


def explain_piece(engine: Engine, position: BlockPosition, move: int) -> PieceExplanation:
    """`pieces` has the most supporting first. `relevance` is the probability lost without that piece."""
    effect, placed = (
        _effect(position, move),
        [(color, each) for color, each in position.moves if each != position.pass_move],
    )
    views = [position, *(position.lifted([each]) for _, each in placed)]
    policies = np.array(
        [engine.evaluate(views, symmetry).priors for symmetry in range(8)], np.float64
    ).mean(0)
    before, lost = policies[0], renormalised(policies[0], policies[1:], move)
    ranked = [(placed[index], float(lost[index])) for index in np.argsort(-lost, kind="stable")]
    sentences = [effect]
    if ranked and ranked[0][1] > _WORTH_SAYING * before[move]:
        sentences.append(f"Without {_piece(ranked[0][0], position)}, it would be less likely.")
    return PieceExplanation(
        position.move_name(move),
        float(before[move]),
        [
            {"move": position.move_name(each), "color": LETTER[color], "relevance": value}
            for (color, each), value in ranked
        ],
        " ".join(filter(None, sentences)) or "No one piece on the board stands out as the reason.",
    )
