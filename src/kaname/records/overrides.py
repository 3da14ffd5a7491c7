"""What a user knows better than the record."""

from collections.abc import Sequence
from dataclasses import dataclass

from kaname.games.go import Rules
from kaname.games.go.position import check_komi
from kaname.records.text import check_encoding


@dataclass
class Overrides:
    """None leaves a matter to the record. Komi, rules and encoding are checked at once."""

    komi: float | None = None
    rules: str | Rules | None = None
    encoding: str | None = None
    handicap: Sequence[str] | None = None  # Black's stones at the start, by name
    pick: int | None = None  # which game of a file, from 1
    branch: int | None = None  # which line of play in that game, from 1: the main line

    def __post_init__(self) -> None:
        if self.komi is not None:
            self.komi = check_komi(self.komi)
        if self.rules:
            self.rules = Rules.named(self.rules)
        self.encoding = check_encoding(self.encoding) if self.encoding else None
