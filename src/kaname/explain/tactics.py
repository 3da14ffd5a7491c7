"""What a move does, as facts that the rules alone establish. No network is asked."""

from dataclasses import dataclass
from typing import Literal

from kaname.games.go import Position
from kaname.games.go.regions import connected_sets
from kaname.games.points import EMPTY, neighbours

Kind = Literal["ko", "capture", "escape", "ladder", "atari", "cut", "connection"]
FAR = 4  # lines from a move, for a stone to be no part of the local fight


@dataclass(frozen=True)
class Fact:
    """
    ko, capture   the move takes `chains`
    escape        `chains` were in atari, and now no ladder takes them
    ladder        `chains` are put in atari, could run, and would still be caught
    atari         `chains` are put in atari
    cut           `chains` would be joined by a stone here, share no other liberty, and no ladder takes the move
    connection    the move joins `chains`, which shared no other liberty
    """

    kind: Kind
    chains: list[list[int]]
    thanks_to: int | None = None  # a distant stone without which the ladder would go the other way


def lines_away(position: Position, stones: list[int], move: int) -> int:
    row, column = divmod(move, position.width)
    return min(
        max(abs(stone // position.width - row), abs(stone % position.width - column))
        for stone in stones
    )


def _liberties(position: Position, chain: list[int]) -> set[int]:
    stones = position.stones.ravel()
    return {
        p
        for stone in chain
        for p in neighbours(stone, position.width, position.height)
        if stones[p] == EMPTY
    }


def _separate_pair(position: Position, chains: list[list[int]], move: int) -> list[list[int]]:
    """Two of the chains whose only shared liberty is `move`, the larger first."""
    ordered = sorted(chains, key=len, reverse=True)
    pairs = (
        [first, second] for index, first in enumerate(ordered) for second in ordered[index + 1 :]
    )
    return next(
        (
            pair
            for pair in pairs
            if _liberties(position, pair[0]) & _liberties(position, pair[1]) == {move}
        ),
        [],
    )


def _decisive_stone(after: Position, move: int, target: int) -> int | None:
    """One of the mover's distant stones, without which the ladder on `target` would end the other way."""
    if after.liberties()[target] > 2:
        return None
    caught = target in after.laddered()
    for chain in sorted(after.chains(), key=lambda chain: lines_away(after, chain, move)):
        far_and_ours = (
            lines_away(after, chain, move) >= FAR and after.stones.flat[chain[0]] == -after.to_move
        )
        if far_and_ours and (target in after.lifted(chain).laddered()) != caught:
            return min(chain, key=lambda stone: lines_away(after, [stone], move))
    return None


def _can_run(after: Position, chain: list[int]) -> bool:
    """Would extending give a chain in atari a second liberty, and so a ladder worth the name?"""
    (liberty,) = _liberties(after, chain)
    return liberty in after.legal_moves() and after.play(liberty).liberties()[chain[0]] == 2


def tactical_facts(position: Position, move: int) -> list[Fact]:
    """The most telling first."""
    if move == position.pass_move:
        return []
    player, stones, after = (
        position.to_move,
        position.stones.ravel(),
        position.play(move, strict=False),
    )
    if after.stones.flat[move] == EMPTY:
        return []
    touching = [chain for chain, border in connected_sets(position.stones) if move in border]
    ours, theirs = (
        [chain for chain in touching if stones[chain[0]] == color] for color in (player, -player)
    )
    liberties, caught, facts = after.liberties(), set(after.laddered()), []

    def is_safe(stone: int) -> bool:
        return liberties[stone] > 1 and stone not in caught

    if taken := [chain for chain in theirs if after.stones.flat[chain[0]] == EMPTY]:
        is_ko = sum(map(len, taken)) == 1 and not ours and liberties[move] == 1
        facts.append(Fact("ko" if is_ko else "capture", taken))
    in_atari = (position.liberties() == 1) & (stones == player)
    saved = [chain for chain in position.chains() if in_atari[chain[0]] and is_safe(chain[0])]
    if saved and not any(fact.kind == "ko" for fact in facts):  # a ko can be taken back
        facts.append(Fact("escape", saved, _decisive_stone(after, move, saved[0][0])))
    standing = [chain for chain in theirs if chain not in taken]
    if threatened := [chain for chain in standing if liberties[chain[0]] == 1]:
        target = threatened[0]
        if len(threatened) == 1 and target[0] in caught and _can_run(after, target):
            facts.append(Fact("ladder", threatened, _decisive_stone(after, move, target[0])))
        else:
            facts.append(Fact("atari", threatened))
    if is_safe(move) and (pair := _separate_pair(position, standing, move)):
        facts.append(Fact("cut", pair, _decisive_stone(after, move, move)))
    if (
        is_safe(move)
        and not any(chain in saved for chain in ours)
        and (pair := _separate_pair(position, ours, move))
    ):
        facts.append(Fact("connection", pair))
    return facts
