"""Putting a move's explanation together."""

from collections.abc import Iterable

import numpy as np

from kaname.engine import Engine
from kaname.errors import IllegalMoveError
from kaname.explain.highlights import choose_highlights
from kaname.explain.outlook import Outcome, Outlook, compare, search_outcomes
from kaname.explain.relevance import Removals, key_scores, remove_each, with_ladder_stones
from kaname.explain.result import (
    COLOR_LETTER,
    ChainRelevance,
    Contrast,
    Explanation,
    StoneRelevance,
)
from kaname.explain.sentences import paragraph
from kaname.explain.summary import MOST_DEEDS, about_alternative, about_move
from kaname.explain.tactics import tactical_facts
from kaname.games.go import Position
from kaname.games.go.position import Move
from kaname.jit import Array

DEFAULT_VISITS = 32
_SHIFT_DECIMALS = 2


def explain_move(
    engine: Engine,
    position: Position,
    move: Move | None = None,
    *,
    versus: Move | None = None,
    visits: int = DEFAULT_VISITS,
) -> Explanation:
    """Explain `move`, or the engine's own choice, and compare it with `versus`, or with a pass.

    `visits` go into each search that the summary draws on; 0 leaves the comparison out.
    Raises IllegalMoveError if either move is illegal, or if they are the same.
    """
    if move is None:
        move = engine.analyze(position, max(visits, 1)).best.index
    move = position.parse_move(move)
    if versus is not None:
        versus = position.parse_move(versus)
    alternative = position.pass_move if versus is None else versus

    for each in (move, alternative):
        position.play(each)  # raises if illegal
    if versus == move:
        raise IllegalMoveError(f"{position.move_name(move)} cannot be compared with itself")

    outcomes = []
    can_compare = visits > 0 and move != alternative and "score" in engine.network.outputs
    if can_compare:
        outcomes = search_outcomes(engine, position, [move, alternative], visits)
    return explain_outcomes(engine, position, move, versus, outcomes)


def explain_outcomes(
    engine: Engine, position: Position, move: int, versus: int | None, outcomes: list[Outcome]
) -> Explanation:
    """As `explain_move`, for a caller that has searched already.

    `outcomes` are those of `move` and of `versus` or a pass, or none, to leave the comparison out.
    """
    facts = tactical_facts(position, move)[:MOST_DEEDS]
    outlook = compare(position, *outcomes) if outcomes else None

    removals = remove_each(engine, position)
    by_stone, by_chain = removals.relevance(move, "renormalised")
    ranking = np.argsort(-by_chain, kind="stable").tolist()
    scores = key_scores(engine, position, removals, move)
    scores = with_ladder_stones(scores, removals, facts, move)
    highlights = choose_highlights(removals, move, scores)

    key_chains = [removals.chains[index] for index in highlights.supporting]
    statements = about_move(position, move, facts, key_chains, outlook)
    contrast = None
    if outlook is not None:
        statements += about_alternative(position, versus, outlook)
        if versus is not None:
            contrast = _contrast(position, removals, move, versus, outlook)

    return Explanation(
        position=position,
        move=position.move_name(move),
        probability=float(removals.before[move]),
        summary=paragraph(statements),
        heat=highlights.heat,
        stones=_stone_rows(position, removals, by_stone),
        chains=_chain_rows(position, removals, by_chain, ranking),
        supporting=_chain_rows(position, removals, scores, highlights.supporting),
        opposing=_chain_rows(position, removals, scores, highlights.opposing),
        contrast=contrast,
    )


def _names(position: Position, points: Iterable[int]) -> list[str]:
    return [position.move_name(point) for point in points]


def _stone_rows(position: Position, removals: Removals, relevance: Array) -> list[StoneRelevance]:
    """Every stone, the most supporting first."""
    colors = position.stones.ravel()
    rows = [
        StoneRelevance(position.move_name(point), COLOR_LETTER[colors[point]], value)
        for point, value in zip(removals.stones, relevance.tolist(), strict=True)
    ]
    return sorted(rows, key=lambda row: -row.relevance)


def _chain_rows(
    position: Position, removals: Removals, relevance: Array, indices: list[int]
) -> list[ChainRelevance]:
    """The chains at `indices`, in that order."""
    colors = position.stones.ravel()
    rows = []
    for index in indices:
        chain = removals.chains[index]
        color = COLOR_LETTER[colors[chain[0]]]
        rows.append(ChainRelevance(_names(position, chain), color, float(relevance[index])))
    return rows


def _contrast(
    position: Position, removals: Removals, move: int, versus: int, outlook: Outlook
) -> Contrast:
    return Contrast(
        versus=position.move_name(versus),
        probability=float(removals.before[versus]),
        points=outlook.points,
        stones=_stone_rows(position, removals, removals.contrast(move, versus)),
        saved=_names(position, outlook.saved),
        killed=_names(position, outlook.killed),
        area=_names(position, outlook.area),
        ownership_shift=outlook.shift.round(_SHIFT_DECIMALS).tolist(),
    )
