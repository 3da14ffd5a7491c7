"""Which stones motivate a move: take each off the board, and see what becomes of the move's probability.

This is Burwick and Ewig's prediction relevance. Every input plane is rebuilt for the altered board, and move
order is hidden throughout, or the last move would always matter most just for being last.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kaname.engine import Engine
from kaname.explain.tactics import FAR, Fact, lines_away
from kaname.games.go import Position
from kaname.games.points import neighbours
from kaname.jit import Array

KEY_CHAINS = 3
_AS_MUCH = 0.6
_FLOOR = 1e-12


def _among(policies: Array, kept: Array) -> Array:
    policies = np.maximum(policies, _FLOOR) * kept
    return policies / np.maximum(policies.sum(-1, keepdims=True), _FLOOR**2)


def _rivals(before: Array, after: Array, move: int) -> tuple[Array, Array]:
    """The move's renormalised probability after each removal, and how far the other moves' shares diverge."""
    others = (before > 0) & (np.arange(len(before)) != move)
    old, new = _among(before, others)[others], _among(after, others)[:, others]
    return _among(after, before > 0)[:, move], (old * np.log(old / new)).sum(1)


def plain(before: Array, after: Array, move: int) -> Array:
    """The paper's: the probability lost."""
    return before[move] - after[:, move]


def renormalised(before: Array, after: Array, move: int) -> Array:
    """The same among the moves of the real position: the hole that a stone leaves is no rival."""
    return before[move] - _among(after, before > 0)[:, move]


def sarfa(before: Array, after: Array, move: int) -> Array:
    """Puri et al., ICLR 2020: the harmonic mean of the loss, and of how little else changes."""
    kept, divergence = _rivals(before, after, move)
    lost, sameness = np.maximum(before[move] - kept, 0), 1 / (1 + divergence)
    return 2 * lost * sameness / (lost + sameness)


def specific(before: Array, after: Array, move: int) -> Array:
    """The part of the loss that is also a loss against the move's present rivals.

    Taking off a big chain makes an urgent point of the hole, which draws probability from every move alike.
    """
    kept, divergence = _rivals(before, after, move)
    against_rivals = kept / (kept + (1 - kept) * np.exp(-divergence))
    return before[move] - np.where(
        kept < before[move], np.minimum(against_rivals, before[move]), kept
    )


METHODS = {method.__name__: method for method in (plain, renormalised, sarfa, specific)}


@dataclass(frozen=True)
class Removals:
    """The network's policy with each stone, and each whole chain, taken off."""

    stones: list[int]
    chains: list[list[int]]
    before: Array  # [moves], 0 where illegal in the real position
    without_stone: Array  # [stones, moves]
    without_chain: Array  # [chains, moves]

    def relevance(self, move: int, method: str) -> tuple[Array, Array]:
        """For each stone, and for each chain."""
        by_stone, by_chain = (
            METHODS[method](self.before, each, move)
            for each in (self.without_stone, self.without_chain)
        )
        return by_stone, by_chain

    def contrast(self, move: int, other: int) -> tuple[Array, Array]:
        """The log odds of `move` against `other` that are lost, for each stone and for each chain."""

        def odds(policies: Array) -> Array:
            return np.log(policies[..., move] + _FLOOR) - np.log(policies[..., other] + _FLOOR)

        return odds(self.before) - odds(self.without_stone), odds(self.before) - odds(
            self.without_chain
        )

    def strongest_in_chain(self, by_stone: Array, by_chain: Array) -> Array:
        """[chains]: a chain matters as much as the whole of it does, or the one stone that matters most."""
        slot = {stone: index for index, stone in enumerate(self.stones)}
        effects = (
            [whole, *by_stone[[slot[s] for s in chain]]]
            for chain, whole in zip(self.chains, by_chain, strict=True)
        )
        return np.array([max(each, key=abs) for each in effects])


def policies_without(engine: Engine, position: Position, groups: Sequence[Sequence[int]]) -> Array:
    """[groups, moves]. All are seen in one orientation, so that only the removal differs."""
    return engine.evaluate([position.lifted(group) for group in groups], symmetry=0).priors.astype(
        np.float64
    )


def remove_each(engine: Engine, position: Position) -> Removals:
    chains, stones = position.chains(), np.flatnonzero(position.stones).tolist()
    groups = list(dict.fromkeys([(), *((stone,) for stone in stones), *map(tuple, chains)]))
    policies, row = (
        policies_without(engine, position, groups),
        {group: i for i, group in enumerate(groups)},
    )
    legal = np.isin(np.arange(position.shape.moves), position.legal_moves())
    before = policies[0] * legal / (policies[0] * legal).sum()
    return Removals(
        stones,
        chains,
        before,
        policies[1 : len(stones) + 1],
        policies[[row[tuple(chain)] for chain in chains]],
    )


def key_scores(engine: Engine, position: Position, removals: Removals, move: int) -> Array:
    """[chains]: how key chains are chosen. It is `specific` relevance, with two corrections.

    A cut often stays a good point, as a mere extension, when the chain that it cuts vanishes. So for each
    opposing chain that the move touches, we also ask what would become of the move if that chain were our own.

    In a contact fight every nearby chain is indispensable, and they crowd out the one that a player would
    overlook. So a distant chain that matters about as much is given at least the last place.
    """
    scores, player = (
        removals.strongest_in_chain(*removals.relevance(move, "specific")),
        position.to_move,
    )
    around = neighbours(move, position.width, position.height) if move != position.pass_move else []
    targets = {point for point in around if position.stones.flat[point] == -player}
    if touched := [
        index for index, chain in enumerate(removals.chains) if targets.intersection(chain)
    ]:
        swapped = [
            position.edited(dict.fromkeys(removals.chains[index], player)) for index in touched
        ]
        lost = specific(
            removals.before, engine.evaluate(swapped, symmetry=0).priors.astype(np.float64), move
        )
        scores[touched] = np.maximum(scores[touched], lost)
    far = [
        index
        for index, chain in enumerate(removals.chains)
        if lines_away(position, chain, move) >= FAR
    ]
    if far and len(scores) > KEY_CHAINS and scores[far].max() > _AS_MUCH * scores.max() > 0:
        best = far[int(scores[far].argmax())]
        scores[best] = max(scores[best], np.nextafter(np.sort(scores)[-KEY_CHAINS], 1))
    return scores


def with_ladder_stones(scores: Array, removals: Removals, facts: list[Fact], move: int) -> Array:
    """A stone that the rules show to decide a ladder is credited with the whole move, whatever the network thinks."""
    credited = [any(fact.thanks_to in chain for fact in facts) for chain in removals.chains]
    return np.where(credited, removals.before[move], scores)
