"""Putting a move's explanation together."""

from collections.abc import Iterable

import numpy as np

from kaname.engine import Engine
from kaname.errors import IllegalMoveError
from kaname.explain.highlights import choose_highlights
from kaname.explain.judging import Choice, Depth, assessor_for, open_judge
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
from kaname.files import PathLike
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
    judge: Engine | PathLike | None = None,
    you: bool = False,
) -> Explanation:
    """Explain `move`, or the engine's own choice, and compare it with `versus`, or with a pass.

    `visits` go into each search that the summary draws on; 0 leaves the comparison out. A `judge`
    is a stronger network, as an engine, a name or a file: it then chooses and compares the moves.
    With `you`, the words are for the mover, whose stones are "your stones".
    Raises IllegalMoveError if either move is illegal, or if they are the same.
    """
    judge = open_judge(judge, engine)
    if move is None:
        move = best_move(engine, position, max(visits, 1), judge)
    move = position.parse_move(move)
    if versus is not None:
        versus = position.parse_move(versus)
    alternative = position.pass_move if versus is None else versus

    for each in (move, alternative):
        position.play(each)  # raises if illegal
    if versus == move:
        raise IllegalMoveError(f"{position.move_name(move)} cannot be compared with itself")

    outcomes = []
    if visits > 0 and move != alternative:
        if judge:
            outcomes = _judged_outcomes(engine, judge, position, [move, alternative])
        elif "score" in engine.network.outputs:
            outcomes = search_outcomes(engine, position, [move, alternative], visits)
    return explain_outcomes(engine, position, move, versus, outcomes)


def best_move(engine: Engine, position: Position, visits: int, judge: Engine | None = None) -> int:
    """The choice of the `judge`, or with none, of a search of `visits`."""
    if not judge:
        return engine.analyze(position, visits).best.index
    (analysis,) = assessor_for(engine, judge, DEFAULT_VISITS).decide([Choice(position)])
    return analysis.best.index


def _judged_outcomes(
    engine: Engine, judge: Engine, position: Position, moves: list[int]
) -> list[Outcome]:
    followers = [position.play(move) for move in moves]
    analyses = assessor_for(engine, judge, DEFAULT_VISITS).assess(followers, Depth.FULL)
    return [Outcome.after(analysis) for analysis in analyses]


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
