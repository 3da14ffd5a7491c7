"""What an explanation holds, and its JSON. Points and moves are names, such as "D4"."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from kaname.explain import wording
from kaname.explain.sentences import fill
from kaname.explain.statements import GO_SIDES
from kaname.explain.themes import Theme
from kaname.games import diagram
from kaname.games.go import Position
from kaname.games.points import BLACK, WHITE

ColorLetter = Literal["B", "W"]
COLOR_LETTER: dict[int, ColorLetter] = {BLACK: "B", WHITE: "W"}
_RELEVANCE_DIGITS = 5
_HEAT_DECIMALS = 2


def point_names(position: Position, moves: Iterable[int]) -> list[str]:
    """As results hold them."""
    return [position.move_name(move) for move in moves]


class StoneRelevance(Struct, frozen=True):
    """How much of the move's probability is lost without one stone."""

    point: str
    color: ColorLetter
    relevance: float


class ChainRelevance(Struct, frozen=True):
    """How much of the move's probability is lost without a whole chain."""

    points: list[str]
    color: ColorLetter
    relevance: float


class Contrast(Struct, frozen=True):
    """Why the move rather than `versus`. Relevance here is in log odds between the two."""

    versus: str
    probability: float  # of `versus`
    points: float  # that the move gains over it
    stones: list[StoneRelevance]
    saved: list[str]  # the mover's stones that should live with the move and die with `versus`
    killed: list[str]  # opposing stones that should do the reverse
    area: list[str]  # where most of the gain lies, if it lies in one place
    ownership_shift: list[float]  # towards the mover, row by row


class Reason(Struct, frozen=True):
    """One thing that the move achieves, or that is wrong with the move it is compared with."""

    theme: Theme
    text: str
    stones: list[str]  # those at stake, the chain most at stake first
    points: float  # at stake, by estimate
    line: list[str]  # that shows it, from the mover's move or pass in the explained position


class SavedExplanation(Struct, frozen=True, omit_defaults=True):
    """An `Explanation`'s JSON, field for field. Its figures are rounded."""

    format: Literal[1]
    move: str
    color: ColorLetter
    probability: float
    summary: str
    heat: dict[str, float]
    stones: list[StoneRelevance]
    chains: list[ChainRelevance]
    supporting: list[ChainRelevance]
    opposing: list[ChainRelevance]
    contrast: Contrast | None = None
    # Files that were written before there were reasons have none of these.
    reasons: list[Reason] | UnsetType = UNSET
    line: list[str] | UnsetType = UNSET
    punishment: list[str] | UnsetType = UNSET
    mentions: dict[str, list[str]] | UnsetType = UNSET

    def restore(self, width: int, height: int) -> "Explanation":
        """The explanation again, on a board of this size. Its position has no rules or history."""
        position = Position(
            width,
            height,
            black=[stone.point for stone in self.stones if stone.color == "B"],
            white=[stone.point for stone in self.stones if stone.color == "W"],
            to_move=self.color,
            handicap=0,
        )
        return Explanation(
            position=position,
            move=position.move_name(position.parse_move(self.move)),
            probability=self.probability,
            summary=self.summary,
            heat={position.parse_move(point): heat for point, heat in self.heat.items()},
            stones=self.stones,
            chains=self.chains,
            supporting=self.supporting,
            opposing=self.opposing,
            contrast=self.contrast,
            reasons=self.reasons or [],
            line=self.line or [],
            punishment=self.punishment or [],
            mentions=self.mentions or {},
        )


class Explanation(Struct, frozen=True, eq=False):
    """Why a move: a `summary` in words, and the stones that motivate it.

    `stones` and `chains` list every one on the board, the most supporting first. `supporting` and
    `opposing` are the few key chains. Two explanations are equal if their JSON is.
    """

    position: Position
    move: str
    probability: float  # the network's, with the order of moves hidden
    summary: str
    heat: dict[int, float]  # by point, -1 to 1, for drawing; noise is left out
    stones: list[StoneRelevance]
    chains: list[ChainRelevance]
    supporting: list[ChainRelevance]
    opposing: list[ChainRelevance]  # these call for play elsewhere
    contrast: Contrast | None  # with another move, if one was given
    reasons: list[Reason] = []  # the weightiest first; none for a matter of judgement
    line: list[str] = []  # best play, from the move on
    punishment: list[str] = []  # best play, from the other move or a pass on
    mentions: dict[str, list[str]] = {}  # the points that each phrase for some stones stands for

    def __repr__(self) -> str:
        return f"<Explanation: {self.summary}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and self.saved() == other.saved()

    def saved(self) -> SavedExplanation:
        """The typed form of `to_json()`."""
        name = self.position.move_name
        contrast = self.contrast
        if contrast is not None:
            contrast = replace(contrast, stones=_rounded(contrast.stones))
        return SavedExplanation(
            format=1,
            move=self.move,
            color=COLOR_LETTER[self.position.to_move],
            probability=self.probability,
            summary=self.summary,
            heat={name(point): round(heat, _HEAT_DECIMALS) for point, heat in self.heat.items()},
            stones=_rounded(self.stones),
            chains=_rounded(self.chains),
            supporting=_rounded(self.supporting),
            opposing=_rounded(self.opposing),
            contrast=contrast,
            reasons=self.reasons,
            line=self.line,
            punishment=self.punishment,
            mentions=self.mentions,
        )

    def to_json(self) -> dict[str, Any]:
        """What `kaname explain --json` prints, as plain dicts and lists."""
        return msgspec.to_builtins(self.saved())

    def to_svg(self) -> str:
        """The board, with the move starred, the key stones ringed and the summary beneath."""
        mover = self.position.to_move
        caption = fill(wording.CAPTION, side=GO_SIDES[mover], move=self.move, summary=self.summary)
        return diagram.as_svg(
            self.position.stones,
            proposed=(mover, self.position.parse_move(self.move)),
            heat=self.heat,
            caption=caption,
        )

    _repr_svg_ = to_svg


_Row = TypeVar("_Row", StoneRelevance, ChainRelevance)


def _rounded(rows: list[_Row]) -> list[_Row]:
    return [replace(row, relevance=float(f"{row.relevance:.{_RELEVANCE_DIGITS}g}")) for row in rows]
