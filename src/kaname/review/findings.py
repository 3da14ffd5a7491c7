"""What a review says of a game, apart from any form that it is written in."""

from dataclasses import dataclass, field

from kaname.explain import Explanation
from kaname.games.go import Position
from kaname.games.points import LETTER
from kaname.records import Record
from kaname.search.analysis import Analysis

_VARIATION_LENGTH = 8
LEAST_LOSS = 1.5
_REPEAT_SPAN = 40  # moves


@dataclass(frozen=True)
class MoveReview:
    number: int
    color: str
    move: str
    winrate: float  # Black's, after the move
    lead: float
    loss: float  # in points, for the mover; 0 for the engine's own choice
    best: str
    variation: list[str]  # from the best move

    def repeats(self, other: "MoveReview") -> bool:
        """A player who overlooks one urgent point for ten turns has made one mistake, not ten."""
        same = (self.color, self.best) == (other.color, other.best) and self.number != other.number
        return same and self.loss >= LEAST_LOSS and abs(self.number - other.number) <= _REPEAT_SPAN


@dataclass(repr=False)
class Findings:
    record: Record
    network: str
    positions: list[Position]
    analyses: dict[int, Analysis] = field(default_factory=dict)  # by position
    explanations: dict[int, Explanation] = field(
        default_factory=dict
    )  # of the better move, by the mistake's number

    def __repr__(self) -> str:
        return f"<Review of {self.record.name}, {len(self.explanations)} mistakes explained>"

    @property
    def moves(self) -> list[MoveReview]:
        """Every move, once the review is finished."""
        known = self.analyses
        return [
            self._move(n) for n in range(1, len(self.positions)) if n in known and n - 1 in known
        ]

    @property
    def mistakes(self) -> list[MoveReview]:
        """Those that a deeper search confirmed, the worst first."""
        return sorted(map(self._move, self.explanations), key=lambda move: -move.loss)

    def repeats(self, mistake: MoveReview) -> list[int]:
        """The other moves at which the player missed the same point."""
        return [move.number for move in self.moves if move.repeats(mistake)]

    def _move(self, number: int) -> MoveReview:
        (color, move), before, after = (
            self.record.moves[number - 1],
            self.analyses[number - 1],
            self.analyses[number],
        )
        # Handicap stones and set-ups change the lead without anyone having erred.
        blameless = (
            move == before.best.index or number in self.record.setups or after.to_move == color
        )
        return MoveReview(
            number,
            LETTER[color],
            self.positions[0].move_name(move),
            round(after.winrate, 4),
            round(after.lead, 2),
            0.0 if blameless else round(max(color * (before.lead - after.lead), 0.0), 2),
            before.best.move,
            before.best.variation[:_VARIATION_LENGTH],
        )
