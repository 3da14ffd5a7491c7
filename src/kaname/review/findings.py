"""What a review knows of a game, apart from any form that it is written in."""

from dataclasses import dataclass, field

from msgspec import Struct

from kaname.explain import Explanation, wording
from kaname.explain.result import COLOR_LETTER, ColorLetter
from kaname.explain.statements import Leads, Side
from kaname.games.go import Position
from kaname.records import Record
from kaname.search.analysis import Analysis

LEAST_LOSS = 1.5  # points, for a move to be a mistake
VARIATION_LENGTH = 8  # moves, at most
_REPEAT_SPAN = 40  # moves
_WINRATE_DECIMALS = 4
_POINT_DECIMALS = 2


class MoveReview(Struct, frozen=True):
    """One move: how the game stood after it, what it lost, and what the engine would play."""

    number: int  # from 1
    color: ColorLetter
    move: str
    winrate: float  # Black's, after the move
    lead: float  # likewise
    loss: float  # in points, for the mover; 0 for the engine's own choice
    best: str
    variation: list[str]  # begins with the best move

    def repeats(self, other: "MoveReview") -> bool:
        """Is this `other` again? To overlook one urgent point for ten turns is one mistake."""
        misses_same_point = self.color == other.color and self.best == other.best
        is_nearby = 0 < abs(self.number - other.number) <= _REPEAT_SPAN
        return misses_same_point and is_nearby and self.loss >= LEAST_LOSS

    def standing(self) -> Leads:
        """Who is ahead after the move, as a statement."""
        leader = Side.BLACK if self.lead >= 0 else Side.WHITE
        return Leads(leader, abs(self.lead), self.winrate)


@dataclass(repr=False)
class Findings:
    """A review as it fills in. Position n is the one after move n."""

    record: Record
    network: str
    positions: list[Position]
    analyses: dict[int, Analysis] = field(default_factory=dict)  # by position
    # Each is of the better move, and stands under the number of the mistake.
    explanations: dict[int, Explanation] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Review of {self.record.name}, {len(self.explanations)} mistakes explained>"

    @property
    def moves(self) -> list[MoveReview]:
        """Every move, once the review is finished. Until then, those searched so far."""
        numbers = range(1, len(self.positions))
        return [self._move(number) for number in numbers if self._is_searched(number)]

    @property
    def mistakes(self) -> list[MoveReview]:
        """The moves that a deeper search confirmed as mistakes, the worst first."""
        explained = [self._move(number) for number in self.explanations]
        return sorted(explained, key=lambda move: -move.loss)

    def repeats(self, mistake: MoveReview) -> list[int]:
        """The numbers of the other moves at which the player missed the same point."""
        return [move.number for move in self.moves if move.repeats(mistake)]

    def player_names(self) -> dict[str, str]:
        """By "B" and "W". A player whom the record does not name goes by their colour."""
        players = self.record.players
        return {
            "B": players["B"] or wording.NAMES[Side.BLACK],
            "W": players["W"] or wording.NAMES[Side.WHITE],
        }

    def _is_searched(self, number: int) -> bool:
        return number - 1 in self.analyses and number in self.analyses

    def _move(self, number: int) -> MoveReview:
        color, move = self.record.moves[number - 1]
        best = self.analyses[number - 1].best
        after = self.analyses[number]
        return MoveReview(
            number=number,
            color=COLOR_LETTER[color],
            move=self.positions[0].move_name(move),
            winrate=round(after.winrate, _WINRATE_DECIMALS),
            lead=round(after.lead, _POINT_DECIMALS),
            loss=round(self._loss(number), _POINT_DECIMALS),
            best=best.move,
            variation=best.variation[:VARIATION_LENGTH],
        )

    def _loss(self, number: int) -> float:
        color, move = self.record.moves[number - 1]
        before = self.analyses[number - 1]
        after = self.analyses[number]
        # Set-ups, and handicap stones played in a row, change the lead without anyone erring.
        is_interrupted = number in self.record.setups or after.to_move == color
        if move == before.best.index or is_interrupted:
            return 0.0
        return max(color * (before.lead - after.lead), 0.0)
