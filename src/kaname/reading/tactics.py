"""What a move does, as facts that the rules alone establish. No network is asked."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from kaname.games.go import Position
from kaname.games.points import EMPTY
from kaname.lazy import cached_property

FactKind = Literal["ko", "capture", "escape", "ladder", "atari", "cut", "connection"]
_LONGEST_LADDER = 80  # moves
FAR = 4  # lines from a move, for a stone to be no part of the local fight
_LADDER_LIBERTIES = 2  # a chain with more is out of any ladder


@dataclass(frozen=True)
class Fact:
    """One thing that a move does to some chains.

    ko, capture   the move takes `chains`
    escape        `chains` were in atari, and no ladder takes them after the move
    ladder        `chains` are put in atari, could run, and would still be caught
    atari         `chains` are put in atari
    cut           the move is the only liberty that `chains` share, and no ladder takes it
    connection    the move joins `chains`, which shared no other liberty
    """

    kind: FactKind
    chains: list[list[int]]
    thanks_to: int | None = None  # a distant stone without which the ladder would go the other way


def tactical_facts(position: Position, move: int) -> list[Fact]:
    """All that the move does, the most telling first."""
    if move == position.pass_move:
        return []
    after = position.play(move, strict=False)
    is_suicide = after.stones.flat[move] == EMPTY
    if is_suicide:
        return []
    played = _PlayedMove(position, move, after)
    facts = (played.capture(), played.escape(), played.atari(), played.cut(), played.connection())
    return [fact for fact in facts if fact is not None]


class _PlayedMove:
    """The board before and after a move, with a method to look for each kind of fact."""

    def __init__(self, before: Position, move: int, after: Position) -> None:
        self.before = before
        self.move = move
        self.after = after
        self.mover = before.to_move
        self.liberties = after.liberties()

        colors = before.stones.ravel()
        beside = set(before.neighbours(move))
        touching = [chain for chain in before.chains_near(move, 1) if beside.intersection(chain)]
        theirs = [chain for chain in touching if colors[chain[0]] == -self.mover]
        self.ours = [chain for chain in touching if colors[chain[0]] == self.mover]
        self.taken = [chain for chain in theirs if after.stones.flat[chain[0]] == EMPTY]
        self.standing = [chain for chain in theirs if chain not in self.taken]

        in_atari = (before.liberties() == 1) & (colors == self.mover)
        is_relieved = in_atari & (self.liberties > 1)
        chains = before.chains() if is_relieved.any() else []
        endangered = [chain for chain in chains if is_relieved[chain[0]]]
        self.saved = [chain for chain in endangered if self._is_safe(chain[0])]

    @cached_property
    def laddered(self) -> set[int]:
        return set(self.after.laddered())

    def capture(self) -> Fact | None:
        if not self.taken:
            return None
        return Fact("ko" if self._takes_ko() else "capture", self.taken)

    def escape(self) -> Fact | None:
        # A ko can be taken back, so it saves nothing.
        if not self.saved or self._takes_ko():
            return None
        return Fact("escape", self.saved, self._decisive_stone(self.saved[0][0]))

    def atari(self) -> Fact | None:
        threatened = [chain for chain in self.standing if self.liberties[chain[0]] == 1]
        if not threatened:
            return None
        target = threatened[0]
        is_ladder = len(threatened) == 1 and target[0] in self.laddered and self._can_run(target)
        if is_ladder:
            return Fact("ladder", threatened, self._decisive_stone(target[0]))
        return Fact("atari", threatened)

    def cut(self) -> Fact | None:
        pair = self._separate_pair(self.standing)
        if not pair or not self._is_safe(self.move):
            return None
        return Fact("cut", pair, self._decisive_stone(self.move))

    def connection(self) -> Fact | None:
        pair = self._separate_pair(self.ours)
        is_escape = any(chain in self.saved for chain in self.ours)
        if not pair or is_escape or not self._is_safe(self.move):
            return None
        return Fact("connection", pair)

    def _is_safe(self, stone: int) -> bool:
        liberties = self.liberties[stone]
        return liberties > _LADDER_LIBERTIES or (liberties > 1 and stone not in self.laddered)

    def _takes_ko(self) -> bool:
        takes_one_stone = sum(map(len, self.taken)) == 1
        return takes_one_stone and not self.ours and self.liberties[self.move] == 1

    def _can_run(self, chain: list[int]) -> bool:
        """Would extending give a chain in atari a second liberty, and so a real ladder?"""
        (liberty,) = self.after.liberties_of(chain)
        if liberty not in self.after.legal_moves():
            return False
        return self.after.play(liberty).liberties()[chain[0]] == _LADDER_LIBERTIES

    def _separate_pair(self, chains: list[list[int]]) -> list[list[int]]:
        """Two of the chains whose only shared liberty is the move, the larger first, or none."""
        for larger, smaller in combinations(sorted(chains, key=len, reverse=True), 2):
            shared = self.before.liberties_of(larger) & self.before.liberties_of(smaller)
            if shared == {self.move}:
                return [larger, smaller]
        return []

    def _decisive_stone(self, target: int) -> int | None:
        return decisive_stone(self.after, target, self.mover)


def decisive_stone(position: Position, target: int, color: int) -> int | None:
    """A distant stone of `color`'s, without which the ladder on `target` ends otherwise."""
    if position.liberties()[target] > _LADDER_LIBERTIES:
        return None

    def distance(stones: list[int]) -> int:
        return position.distance(stones, target)

    is_caught = target in position.laddered()
    for chain in sorted(position.chains(), key=distance):
        if position.stones.flat[chain[0]] != color or distance(chain) < FAR or target in chain:
            continue
        is_caught_without = target in position.lifted(chain).laddered()
        if is_caught_without != is_caught:
            return min(chain, key=lambda stone: distance([stone]))
    return None


def ladder_line(position: Position, stone: int) -> list[int]:
    """The moves of a ladder that takes `stone`, by both sides, as far as it runs plainly."""
    hunted = position.stones.flat[stone]
    line: list[int] = []
    while len(line) < _LONGEST_LADDER and position.stones.flat[stone] == hunted:
        liberties = sorted(position.liberties_of(position.chain_at(stone)))
        moves = [move for move in liberties if position.accepts([move])]
        if position.to_move != hunted:
            moves = [move for move in moves if _is_caught(position.play(move), stone)]
        if not moves:
            break
        line.append(moves[0])
        position = position.play(moves[0])
    return line


def _is_caught(position: Position, stone: int) -> bool:
    is_taken = position.stones.flat[stone] == EMPTY
    return is_taken or (position.liberties()[stone] == 1 and stone in position.laddered())
