"""Putting a move's explanation together."""

from dataclasses import replace

import numpy as np

from kaname.arrays import Array
from kaname.engine import Engine
from kaname.errors import IllegalMoveError
from kaname.explain.audience import Audience
from kaname.explain.highlights import Highlights, dependable_shares, without_strangers
from kaname.explain.judging import Choice, Depth, assessor_for, open_judge
from kaname.explain.outlook import Outcome, Outlook, search_outcomes
from kaname.explain.plain import MOST_DEEDS, about_move
from kaname.explain.reasons.futures import Lookahead
from kaname.explain.reasons.stakes import unsettled_stones
from kaname.explain.reasons.trial import Trial
from kaname.explain.relevance import (
    Ranking,
    Removals,
    key_scores,
    outside_scores,
    policies_without,
    remove_each,
    with_ladder_stones,
)
from kaname.explain.result import (
    COLOR_LETTER,
    ChainRelevance,
    Contrast,
    Explanation,
    StoneRelevance,
    point_names,
)
from kaname.explain.summary import Account, account_of
from kaname.files import PathLike
from kaname.games.go import Position
from kaname.games.go.position import Move
from kaname.people.rank import Rank
from kaname.reading import komi
from kaname.reading.evaluator import CachedEvaluator
from kaname.reading.tactics import Fact, tactical_facts
from kaname.words import gettext
from kaname.words.names import move_label
from kaname.words.statements import paragraph, word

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
    ranking: Ranking | None = None,
    rank: Rank | str | None = None,
) -> Explanation:
    """Explain `move`, or the engine's own choice, and compare it with `versus`, or with a pass.

    `visits` go into each search that the summary draws on; 0 leaves the comparison out. A `judge`
    is a stronger network, as an engine, a name or a file: it then chooses and compares the moves.
    With `you`, the words are for the mover, whose stones are "your stones". A `ranking` of
    your own chooses the key chains in place of removal. The words suit a player of `rank`.
    Raises IllegalMoveError if either move is illegal, or if they are the same.
    """
    judge = open_judge(judge, engine)
    seen = CachedEvaluator(judge) if judge else None
    if move is None:
        move = best_move(engine, position, max(visits, 1), judge, seen)
    move = position.parse_move(move)
    if versus is not None:
        versus = position.parse_move(versus)
    alternative = position.pass_move if versus is None else versus

    for each in (move, alternative):
        position.play(each)  # raises if illegal
    if versus == move:
        name = move_label(position.move_name(move))
        raise IllegalMoveError(gettext("{move} cannot be compared with itself", move=name))

    outcomes = []
    if visits > 0 and move != alternative and "score" in (judge or engine).network.outputs:
        outcomes = outcomes_of(engine, position, [move, alternative], visits, judge, seen)
    if isinstance(rank, str):
        rank = Rank.parse(rank)
    return explain_outcomes(
        engine,
        position,
        move,
        versus,
        outcomes,
        judge=judge,
        you=you,
        ranking=ranking,
        seen=seen,
        rank=rank,
    )


def best_move(
    engine: Engine,
    position: Position,
    visits: int,
    judge: Engine | None = None,
    seen: CachedEvaluator | None = None,
) -> int:
    """The choice of the `judge`, or with none, of a search of `visits`.

    `seen` has the judge's evaluations so far, and keeps the new ones.
    """
    if not judge:
        return komi.analyze(engine, position, visits).best.index
    (analysis,) = assessor_for(engine, judge, DEFAULT_VISITS, seen).decide([Choice(position)])
    return analysis.best.index


def outcomes_of(
    engine: Engine,
    position: Position,
    moves: list[int],
    visits: int,
    judge: Engine | None = None,
    seen: CachedEvaluator | None = None,
) -> list[Outcome]:
    """What follows each move: by the `judge`, or with none, by a search of `visits`."""
    if not judge:
        return search_outcomes(engine, position, moves, visits)
    followers = [position.play(move) for move in moves]
    # Against a pass, a point more or less changes no verdict.
    depth = Depth.SECOND if position.pass_move in moves else Depth.FULL
    analyses = assessor_for(engine, judge, DEFAULT_VISITS, seen).assess(followers, depth)
    return [Outcome.after(analysis) for analysis in analyses]


def explain_outcomes(
    engine: Engine,
    position: Position,
    move: int,
    versus: int | None,
    outcomes: list[Outcome],
    *,
    judge: Engine | None = None,
    you: bool = False,
    ranking: Ranking | None = None,
    seen: CachedEvaluator | None = None,
    rank: Rank | None = None,
    reply: int | None = None,
    key_stones: bool = True,
) -> Explanation:
    """As `explain_move`, for a caller that has searched already.

    `outcomes` are those of `move` and of `versus` or a pass, or none, to leave the reasons out.
    `seen` has the judge's evaluations so far. `reply` is the answer to `versus` to show, in place
    of the best. Without `key_stones` no stone is removed, so each has a relevance of 0.
    """
    facts = tactical_facts(position, move)[:MOST_DEEDS]
    removals = remove_each(engine, position) if key_stones else _remove_none(engine, position)
    chains = removals.chains
    if not key_stones:
        scores = shares = np.zeros(len(chains))
    elif ranking is None:
        scores, shares = _by_removal(engine, position, removals, move, facts)
    else:
        scores = outside_scores(ranking, engine, position, move)
        shares = scores / (np.abs(scores).max(initial=0) or 1)

    account = None
    contrast = None
    unsettled = []
    named = {fact.thanks_to for fact in facts if fact.thanks_to is not None}
    if outcomes:
        other = position.pass_move if versus is None else versus
        if reply is not None and outcomes[1].line[:1] != (reply,):
            outcomes = [outcomes[0], replace(outcomes[1], line=(reply,))]
        trial = Trial(Lookahead(engine, position, judge, seen), move, other, outcomes)
        account = account_of(trial, Audience.of(rank), is_asked=versus is not None, you=you)
        for points in account.mentions.values():
            named.update(map(position.parse_move, points))
        unsettled = point_names(position, unsettled_stones(trial))
        if versus is not None:
            contrast = _contrast(position, removals, move, versus, trial.outlook)
    if ranking is None and move != position.pass_move:
        shares = without_strangers(position, chains, move, shares, named)
    highlights = Highlights.of(chains, shares)
    if account is None:
        key_chains = [chains[index] for index in highlights.supporting]
        if move == position.pass_move:
            key_chains = []  # any stone can seem to matter to a pass
        account = Account([word(each) for each in about_move(position, move, facts, key_chains)])

    by_stone, by_chain = removals.relevance(move, "renormalised")
    if not key_stones:  # not even a rounding error
        by_stone, by_chain = np.zeros_like(by_stone), np.zeros_like(by_chain)
    most_supporting_first = np.argsort(-by_chain, kind="stable").tolist()
    return Explanation(
        position=position,
        move=position.move_name(move),
        probability=float(removals.before[move]),
        summary=paragraph(account.sentences),
        heat=highlights.heat,
        stones=_stone_rows(position, removals, by_stone),
        chains=chain_rows(position, removals, by_chain, most_supporting_first),
        supporting=chain_rows(position, removals, scores, highlights.supporting),
        opposing=chain_rows(position, removals, scores, highlights.opposing),
        contrast=contrast,
        unsettled=unsettled,
        reasons=account.reasons,
        line=account.line,
        punishment=account.punishment,
        mentions=account.mentions,
        sentences=account.sentences,
    )


def _remove_none(engine: Engine, position: Position) -> Removals:
    """As if no stone made a difference to the policy."""
    is_legal = np.isin(np.arange(position.shape.moves), position.legal_moves())
    policy = policies_without(engine, position, [()])[0] * is_legal
    policy /= policy.sum()
    stones = np.flatnonzero(position.stones).tolist()
    chains = position.chains()
    unchanged = (np.tile(policy, (len(each), 1)) for each in (stones, chains))
    return Removals(stones, chains, policy, *unchanged)


def _by_removal(
    engine: Engine, position: Position, removals: Removals, move: int, facts: list[Fact]
) -> tuple[Array, Array]:
    """Each chain's key score and its share. The rules vouch for a stone that decides a ladder."""
    scores = key_scores(engine, position, removals, move)
    shares = dependable_shares(engine, position, removals, move, scores)
    whole = float(removals.before[move])
    return (
        with_ladder_stones(scores, removals, facts, whole),
        with_ladder_stones(shares, removals, facts, 1.0),
    )


def _stone_rows(position: Position, removals: Removals, relevance: Array) -> list[StoneRelevance]:
    """Every stone, the most supporting first."""
    colors = position.stones.ravel()
    rows = [
        StoneRelevance(position.move_name(point), COLOR_LETTER[colors[point]], value)
        for point, value in zip(removals.stones, relevance.tolist(), strict=True)
    ]
    return sorted(rows, key=lambda row: -row.relevance)


def chain_rows(
    position: Position, removals: Removals, relevance: Array, indices: list[int]
) -> list[ChainRelevance]:
    """The chains at `indices`, in that order."""
    colors = position.stones.ravel()
    rows = []
    for index in indices:
        chain = removals.chains[index]
        color = COLOR_LETTER[colors[chain[0]]]
        rows.append(ChainRelevance(point_names(position, chain), color, float(relevance[index])))
    return rows


def _contrast(
    position: Position, removals: Removals, move: int, versus: int, outlook: Outlook
) -> Contrast:
    return Contrast(
        versus=position.move_name(versus),
        probability=float(removals.before[versus]),
        points=outlook.points,
        stones=_stone_rows(position, removals, removals.contrast(move, versus)),
        saved=point_names(position, outlook.saved),
        killed=point_names(position, outlook.killed),
        area=point_names(position, outlook.area),
        ownership_shift=outlook.shift.round(_SHIFT_DECIMALS).tolist(),
    )
