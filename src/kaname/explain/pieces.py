"""Which pieces motivate a move in Block Go: lift each, and see what becomes of its probability."""

from typing import Any, TypedDict

import msgspec
import numpy as np
from msgspec import Struct

from kaname.engine import Engine
from kaname.explain import statements as st
from kaname.explain.relevance import renormalised
from kaname.explain.result import COLOR_LETTER, ColorLetter
from kaname.explain.sentences import paragraph
from kaname.explain.statements import BLOCK_GO_SIDES, Statement
from kaname.games.blockgo import BlockPosition
from kaname.games.blockgo.pieces import PIECES
from kaname.games.blockgo.position import piece_of
from kaname.games.leaves import SYMMETRIES
from kaname.jit import Array

_LEAST_SHARE = 0.2  # of the move's probability, for a piece to be worth naming
_LEAST_POINTS = 3  # for a change in the count to be worth saying
_SINGLE_STONE = "B"  # its letter among the pieces


class PieceRelevance(TypedDict):
    """How much of the move's probability is lost without the piece that `move` placed."""

    move: str
    color: ColorLetter
    relevance: float


class PieceExplanation(Struct, frozen=True):
    """Why a move in Block Go: a `summary` in words, and the pieces that motivate it."""

    move: str
    probability: float  # the network's, with the order of moves hidden
    pieces: list[PieceRelevance]  # all on the board, the most supporting first
    summary: str

    def to_json(self) -> dict[str, Any]:
        """The same fields, as plain dicts and lists."""
        return msgspec.to_builtins(self)


def explain_piece(engine: Engine, position: BlockPosition, move: int) -> PieceExplanation:
    """What `move` does to the count, and which pieces it depends on. Raises if it is illegal."""
    statements = _about_count(position, move)

    placed = [(color, each) for color, each in position.moves if each != position.pass_move]
    lifted = [position.lifted([each]) for _, each in placed]
    policies = _mean_policies(engine, [position, *lifted])
    probability = float(policies[0, move])
    lost = renormalised(policies[0], policies[1:], move)
    ranking = np.argsort(-lost, kind="stable").tolist()

    if ranking and lost[ranking[0]] > _LEAST_SHARE * probability:
        color, key_move = placed[ranking[0]]
        statements.append(st.LessLikelyWithout(_piece(position, color, key_move)))

    pieces = []
    for index in ranking:
        color, each = placed[index]
        name = position.move_name(each)
        relevance = float(lost[index])
        pieces.append(PieceRelevance(move=name, color=COLOR_LETTER[color], relevance=relevance))
    summary = paragraph(statements or [st.NoPieceStandsOut()])
    return PieceExplanation(position.move_name(move), probability, pieces, summary)


def _mean_policies(engine: Engine, positions: list[BlockPosition]) -> Array:
    """[positions, moves], averaged over the board's symmetries."""
    policies = [engine.evaluate(positions, symmetry).priors for symmetry in range(SYMMETRIES)]
    return np.array(policies, np.float64).mean(0)


def _piece(position: BlockPosition, color: int, move: int) -> st.Piece | st.SingleStone:
    letter = PIECES[piece_of(move)]
    if letter == _SINGLE_STONE:
        return st.SingleStone(BLOCK_GO_SIDES[color], position.move_name(move))
    return st.Piece(BLOCK_GO_SIDES[color], letter, position.move_name(move))


def _has_dead_pieces(position: BlockPosition) -> bool:
    """Does any piece stand on points that count for the other side?"""
    return bool((position.owners() * position.stones.ravel() < 0).any())


def _about_count(position: BlockPosition, move: int) -> list[Statement]:
    """What the move gains or takes away by the rules' count, if that is much."""
    after = position.play(move)
    # Such a count would mislead: early on, one side's first corner kills all the other's pieces.
    if _has_dead_pieces(position) or _has_dead_pieces(after):
        return []
    mover = position.to_move
    gained = after.points(mover) - position.points(mover)
    if gained >= _LEAST_POINTS:
        return [st.ClosesOff(BLOCK_GO_SIDES[mover], gained)]
    taken = position.points(-mover) - after.points(-mover)
    if taken >= _LEAST_POINTS:
        return [st.TakesAway(BLOCK_GO_SIDES[-mover], taken)]
    return []
