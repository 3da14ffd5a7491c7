"""What all the games of a match share."""

from dataclasses import dataclass, field

from kaname.backends.choice import BackendChoice
from kaname.games.protocol import Game
from kaname.variants import GO, variant_named


@dataclass(frozen=True)
class Conditions:
    """The board, rules, openings and arithmetic. A match resumes only under the same ones."""

    size: int
    komi: float
    rules: str  # for a game with one set of rules, the game's name
    opening_moves: int
    seed: int
    game: str = GO.name
    # For the referee, and for those of Kaname's players that name none of their own.
    precision: str = field(default="auto", repr=False)
    device: str = field(default="cpu", repr=False)

    @staticmethod
    def for_start(start: Game, opening_moves: int | None, seed: int) -> "Conditions":
        """For games from this empty board. With no `opening_moves`, its game's usual number."""
        variant = variant_named(start.shape.game)
        return Conditions(
            size=start.shape.width,
            komi=start.komi,
            rules=variant.rules_name(start) or variant.name,
            opening_moves=variant.opening_moves if opening_moves is None else opening_moves,
            seed=seed,
            game=variant.name,
        )

    @property
    def backend(self) -> BackendChoice:
        """How networks are run."""
        return BackendChoice(self.precision, self.device)

    @property
    def start(self) -> Game:
        """The empty board."""
        return variant_named(self.game).start(self.size, self.komi, self.rules)
