"""A move's explanation, and the forms that it takes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kaname.engine import Engine
from kaname.errors import IllegalMoveError
from kaname.explain.outlook import Outcome, Outlook, compare, search_outcomes
from kaname.explain.relevance import (
    KEY_CHAINS,
    Removals,
    key_scores,
    remove_each,
    with_ladder_stones,
)
from kaname.explain.sentences import summarise
from kaname.explain.tactics import tactical_facts
from kaname.games import diagram
from kaname.games.go import Position
from kaname.games.go.position import Move
from kaname.games.points import COLOR_NAME, LETTER
from kaname.jit import Array

FORMAT = 1
DEFAULT_VISITS = 32
_LEAST_SHARE = 0.1  # of the move's probability, for a chain to stand out from the noise
_LEAST_OF_STRONGEST = 0.45
_MOST_OTHER_STONES = 8


@dataclass(frozen=True)
class StoneRelevance:
    point: str
    color: str
    relevance: float


@dataclass(frozen=True)
class ChainRelevance:
    points: list[str]
    color: str
    relevance: float


@dataclass(frozen=True)
class Contrast:
    """Why the move rather than `versus`. Relevance here is in log odds between the two."""

    versus: str
    probability: float
    points: float  # that the move gains over it
    stones: list[StoneRelevance]
    saved: list[str]  # stones that change owner
    killed: list[str]
    area: list[str]
    ownership_shift: list[float]  # towards the mover, row by row


@dataclass(frozen=True, repr=False)
class Explanation:
    """Stones and chains are sorted with the most supporting first."""

    position: Position
    move: str
    probability: float  # the network's, with the order of moves hidden
    stones: list[StoneRelevance]
    chains: list[ChainRelevance]
    supporting: list[ChainRelevance]  # the few key chains
    opposing: list[ChainRelevance]  # the few that call for play elsewhere
    heat: dict[int, float]  # by point, -1 to 1, for drawing; noise is left out
    summary: str
    contrast: Contrast | None

    def __repr__(self) -> str:
        return f"<Explanation: {self.summary}>"

    def to_json(self) -> dict[str, Any]:
        def rows(items: list[Any]) -> list[dict[str, Any]]:
            return [vars(item) | {"relevance": float(f"{item.relevance:.5g}")} for item in items]

        found = {"format": FORMAT, "move": self.move, "color": LETTER[self.position.to_move]}
        lists = {
            name: rows(getattr(self, name))
            for name in ("stones", "chains", "supporting", "opposing")
        }
        contrast = (
            {"contrast": vars(self.contrast) | {"stones": rows(self.contrast.stones)}}
            if self.contrast
            else {}
        )
        heat = {
            self.position.move_name(point): round(value, 2) for point, value in self.heat.items()
        }
        return (
            found
            | {"probability": self.probability, "summary": self.summary, "heat": heat}
            | lists
            | contrast
        )

    def to_svg(self) -> str:
        player = self.position.to_move
        return diagram.as_svg(
            self.position.stones,
            proposed=(player, self.position.parse_move(self.move)),
            heat=self.heat,
            caption=f"{COLOR_NAME[player]} {self.move} (\u2605). {self.summary}",
        )

    _repr_svg_ = to_svg


def _shares(relevance: Array, probability: float) -> Array:
    """The change as a share of the larger probability: -1 to 1 whether the move is likely or not."""
    return relevance / np.maximum(np.maximum(probability, probability - relevance), 1e-12)


def _standing_out(shares: Array) -> list[int]:
    least = max(_LEAST_SHARE, _LEAST_OF_STRONGEST * shares.max(initial=0))
    return [
        int(index)
        for index in np.argsort(-shares, kind="stable")[:KEY_CHAINS]
        if shares[index] >= least
    ]


def _heat(removals: Removals, move: int, by_chain: Array, key: list[int]) -> dict[int, float]:
    """The key chains whole, and any other stone that stands out.

    Almost any removal can sink an unlikely move, and where many stones seem to stand out, none does.
    """
    by_stone = _shares(removals.relevance(move, "specific")[0], float(removals.before[move]))
    in_key = {stone: float(by_chain[index]) for index in key for stone in removals.chains[index]}
    heat = dict(zip(removals.stones, by_stone.tolist(), strict=True)) | in_key
    strongest = max(max(map(abs, heat.values()), default=0.0), 2 * _LEAST_SHARE)
    shown = [
        point for point, value in heat.items() if abs(value) >= _LEAST_OF_STRONGEST * strongest
    ]
    if sum(point not in in_key for point in shown) > _MOST_OTHER_STONES:
        shown = [point for point in shown if point in in_key]
    return {point: heat[point] / strongest for point in shown}


def _stone_list(position: Position, removals: Removals, relevance: Array) -> list[StoneRelevance]:
    colors, pairs = position.stones.ravel(), zip(removals.stones, relevance.tolist(), strict=True)
    stones = (
        StoneRelevance(position.move_name(point), LETTER[colors[point]], value)
        for point, value in pairs
    )
    return sorted(stones, key=lambda stone: -stone.relevance)


def _contrast(
    position: Position, removals: Removals, move: int, versus: int, outlook: Outlook
) -> Contrast:
    stones = _stone_list(position, removals, removals.contrast(move, versus)[0])
    saved, killed, area = (
        [position.move_name(p) for p in part]
        for part in (outlook.saved, outlook.killed, outlook.area)
    )
    name, probability = position.move_name(versus), float(removals.before[versus])
    return Contrast(
        name,
        probability,
        outlook.points,
        stones,
        saved,
        killed,
        area,
        outlook.shift.round(2).tolist(),
    )


def explain_outcomes(
    engine: Engine, position: Position, move: int, versus: int | None, outcomes: list[Outcome]
) -> Explanation:
    """`outcomes` are those of `move` and of `versus` or a pass, or empty to leave the comparison out."""
    removals, colors = remove_each(engine, position), position.stones.ravel().tolist()
    probability = float(removals.before[move])
    by_stone, by_chain = removals.relevance(move, "renormalised")
    facts = tactical_facts(position, move)[:2]
    strongest = with_ladder_stones(
        key_scores(engine, position, removals, move), removals, facts, move
    )
    supporting, opposing = (
        _standing_out(sign * _shares(strongest, probability)) for sign in (1, -1)
    )

    def chains(indices: Any, relevance: Array) -> list[ChainRelevance]:
        members = ((removals.chains[index], float(relevance[index])) for index in indices)
        return [
            ChainRelevance([position.move_name(p) for p in chain], LETTER[colors[chain[0]]], v)
            for chain, v in members
        ]

    outlook = compare(position, *outcomes) if outcomes else None
    key = [removals.chains[index] for index in supporting]
    return Explanation(
        position,
        position.move_name(move),
        probability,
        _stone_list(position, removals, by_stone),
        chains(np.argsort(-by_chain, kind="stable"), by_chain),
        chains(supporting, strongest),
        chains(opposing, strongest),
        _heat(removals, move, _shares(strongest, probability), supporting + opposing),
        summarise(position, move, facts, key, outlook, versus),
        _contrast(position, removals, move, versus, outlook)
        if outlook and versus is not None
        else None,
    )


def explain_move(
    engine: Engine,
    position: Position,
    move: Move | None = None,
    *,
    versus: Move | None = None,
    visits: int = DEFAULT_VISITS,
) -> Explanation:
    """Explain `move`, or the engine's own choice. `visits` go into each search that the summary draws on."""
    index = (
        engine.analyze(position, max(visits, 1)).best.index
        if move is None
        else position.parse_move(move)
    )
    other = None if versus is None else position.parse_move(versus)
    pair = [index, position.pass_move if other is None else other]
    for each in pair:
        position.play(each)  # raises if illegal
    if other == index:
        raise IllegalMoveError(f"{position.move_name(index)} cannot be compared with itself")
    comparable = visits > 0 and pair[0] != pair[1] and "score" in engine.network.outputs
    return explain_outcomes(
        engine,
        position,
        index,
        other,
        search_outcomes(engine, position, pair, visits) if comparable else [],
    )
