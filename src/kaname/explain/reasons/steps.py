"""One move of a line, and a thing that it does."""

from dataclasses import dataclass, field

from kaname.explain.reasons.futures import Future
from kaname.explain.themes import Theme
from kaname.games.go import Position
from kaname.lazy import cached_property
from kaname.reading.groups import find_groups
from kaname.reading.tactics import tactical_facts
from kaname.words.reasons import How

FEW_LIBERTIES = 3
BESIDE = 2  # lines
NODES = 700  # for each tactical search. What takes more is too deep to tell in a sentence.
CUTTING = (How.CUTS, How.CROSSCUTS)
PARTING = (*CUTTING, How.KEEPS_APART)
JOINING = (How.CONNECTS, How.LINKS_UP)
SAVING = (How.RESCUES, How.SAVES)
_TAKING = (How.CAPTURES, How.TAKES_KO, How.DOUBLE_ATARI)


@dataclass(frozen=True)
class Means:
    """A sentence of `How` with its blanks. A `theme` overrules the one that the stakes suggest."""

    how: How
    blanks: dict[str, object] = field(default_factory=dict)
    theme: Theme | None = None
    terms: tuple[str, ...] = ()
    proof: list[int] = field(default_factory=list)  # from the move to the capture, by the rules
    thanks_to: list[int] = field(default_factory=list)  # a distant stone that decides a ladder

    @property
    def named(self) -> set[int]:
        """The stones in its blanks."""
        lists = [each for each in self.blanks.values() if isinstance(each, list)]
        return {stone for stones in lists for stone in stones}

    @property
    def wins_stones(self) -> bool:
        """At once, or by a line that the rules prove?"""
        return bool(self.proof) or self.how in _TAKING

    @property
    def is_decisive(self) -> bool:
        """Does it win stones or cut, and so show what a line is for?"""
        return self.wins_stones or self.how in CUTTING

    @property
    def is_about_ground(self) -> bool:
        """And not about stones?"""
        return self.theme in ("size", "framework")

    def captures(self, stones: list[int]) -> bool:
        """All of these?"""
        return self.named >= set(stones) and (bool(self.proof) or self.how is How.CAPTURES)


def _group_numbers(position: Position) -> dict[int, int]:
    groups = enumerate(find_groups(position))
    return {stone: number for number, group in groups for stone in group.stones}


class Step:
    """The last of some `moves` that lead into the `future`.

    Attributes:
        start, before, after: the explained position, and those on either side of the move.
        facts: the chains of each of the move's tactical facts, by kind.
    """

    def __init__(self, future: Future, moves: list[int]) -> None:
        self.future = future
        self.first = moves[0]
        self.point = moves[-1]
        self.start = future.lookahead.position
        self.before = future.lookahead.reached(moves[:-1])
        self.after = future.lookahead.reached(moves)
        self.color = self.before.to_move
        self.facts = {fact.kind: fact.chains for fact in tactical_facts(self.before, self.point)}

    @cached_property
    def if_theirs(self) -> Position | None:
        """With the opponent's stone on the point instead, if that is legal."""
        their_turn = self.before.with_turn(-self.color)
        return their_turn.play(self.point) if their_turn.accepts([self.point]) else None

    @cached_property
    def links(self) -> tuple[dict[int, int], dict[int, int]]:
        """A number for each stone's group by shape: after the move, and `if_theirs`."""
        return _group_numbers(self.after), _group_numbers(self.if_theirs) if self.if_theirs else {}

    def named(self, *chains: list[int]) -> list[int]:
        """The stones that a reader can see: those there at the start, or the line's first."""
        stones = [stone for chain in chains for stone in chain]
        is_unchanged = (self.start.stones == self.before.stones).ravel()
        seen = [stone for stone in stones if is_unchanged[stone] and self.start.stones.flat[stone]]
        if not seen and self.first in stones and self.first != self.point:
            seen = [self.first]
        return self.start.nearest_first([seen], self.point) if seen else []

    def touched(self, color: int) -> list[int]:
        """The stones of that colour next to the move, those of the largest chains first."""
        before = self.before
        stones = [
            each for each in before.neighbours(self.point) if before.stones.flat[each] == color
        ]
        return sorted(stones, key=lambda stone: -len(before.chain_at(stone)))

    def beside(self, color: int, lines: int = BESIDE) -> list[list[int]]:
        """The chains of that colour by the move that can be named, the nearest first."""
        near = self.before.chains_near(self.point, lines, color)
        standing = [self.named(chain) for chain in near if self.after.stones.flat[chain[0]]]
        return sorted(
            filter(None, standing), key=lambda chain: self.start.distance(chain, self.point)
        )
