"""A reason as it is found, with the claims in it that can be put to a test."""

from dataclasses import dataclass, field
from typing import Literal, Self

from kaname.explain.result import Effect, point_names
from kaname.explain.themes import Theme
from kaname.games.go import Position
from kaname.words.principles import Principle
from kaname.words.reasons import Besides, But, Say
from kaname.words.statements import Message

Said = tuple[Message, dict[str, object]]  # a sentence, and its blanks

_GENERAL = (None, Principle.BIGGEST_FIRST, Principle.COMPARE_MOVES, Principle.FINISH_THE_FIGHT)
_FOR_SAVING = (Principle.URGENT_BEFORE_BIG, Principle.WATCH_ATARI)
_SIZES = (But.SMALLER, But.WORTH_LITTLE)
_WORTHLESS = (But.NO_GAIN, But.OWN_TERRITORY, But.CUT_FAILS, But.CONNECTED_ALREADY, But.HEAVY)


def _is_specific(principle: Principle | None) -> tuple[bool, bool]:
    return principle not in _GENERAL, principle is not None


@dataclass(frozen=True)
class Credit:
    """That one of the two moves helps or harms some stones. `Trial.bears_out` tests it."""

    move: int
    stones: list[int]
    helps: bool

    def as_effect(self, position: Position) -> Effect:
        """As a reason holds it."""
        stones = point_names(position, self.stones)
        return Effect(position.move_name(self.move), stones, "helps" if self.helps else "harms")


@dataclass(frozen=True)
class Claim:
    """What a reason says will happen after `moves`.

    lives, dies, captured   of `stones`
    sente, gote             the last move is, or is not, answered near it or near `stones`
    """

    kind: Literal["lives", "dies", "captured", "sente", "gote"]
    moves: list[int]
    stones: list[int]


@dataclass
class Finding:
    """`say` adds its sentences. Its marks are the stones that those name."""

    theme: Theme
    points: float  # that it explains
    line: list[int]  # that shows it
    punishment: list[int] = field(default_factory=list)  # if it tells what follows the other move
    effects: list[Credit] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    principle: Principle | None = None
    is_fault: bool = False  # is it about the other move alone?
    is_against_a_pass: bool = False  # although the trial's other move is none
    aim: Said | None = None  # of the other move, if this shows it
    said: list[Said] = field(default_factory=list)

    def say(self, message: Message, **blanks: object) -> Self:
        """`kaname.words.reasons` lists the blanks. The two moves and the sides need not be given.

        Stones are lists of points, `reply` and `point` are moves, `owner` is a colour, and amounts
        are numbers. A `region` is a Region, a point that it is around or two that it is between.
        The subject is the move, unless `by` gives a line that ends with another.
        """
        self.said.append((message, blanks))
        return self

    @property
    def says_sente(self) -> bool:
        """Has a sentence told that the move must be answered?"""
        return any(message is Say.FORCES for message, _ in self.said)

    def names(self, stones: list[int]) -> bool:
        """Has a sentence called these stones by one name?"""
        groups = (blanks.get("group") for _, blanks in self.said)
        return any(isinstance(group, list) and set(group) >= set(stones) for group in groups)

    def followed_by(self, other: "Finding") -> "Finding":
        """This fault, and then the `other`'s story. Its theme is what happens to stones, if any."""
        is_only_ground = other.theme in ("size", "framework")
        is_the_lesson = is_only_ground or self.points > other.points
        lead, rest = (self, other) if is_the_lesson else (other, self)
        (verdict, blanks), *said = other.said
        if self.punishment:  # whose line is shown, so the words follow no other
            said = [each for each in said if "is_the_point" not in each[1]]
        if self.punishment and isinstance(verdict, But) and "group" not in blanks:
            pass  # the other move has been refuted, so its size is beside the point
        elif verdict in _SIZES and self.said[-1][0] in _WORTHLESS:
            said.insert(0, (Besides.MISSES_GROUND, {"region": blanks["region"]}))
        elif verdict.name in Besides.__members__:
            said.insert(0, (Besides[verdict.name], blanks))
        elif not isinstance(verdict, But) or "group" in blanks:
            said.insert(0, (verdict, blanks))
        principle = max(lead.principle, rest.principle, key=_is_specific)
        if self.said[-1][0] is But.HEAVY and principle in _FOR_SAVING:
            principle = self.principle
        return Finding(
            theme=lead.theme if self.punishment or is_only_ground else other.theme,
            points=max(self.points, other.points),
            line=self.line if self.punishment else other.line,
            punishment=self.punishment or other.punishment,
            effects=self.effects + other.effects,
            claims=self.claims + other.claims,
            terms=self.terms + other.terms,
            principle=principle,
            aim=self.aim,
            said=self.said + said,
        )
