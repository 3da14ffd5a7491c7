"""The games by name."""

from kaname.errors import KanameError
from kaname.games.blockgo import BlockPosition
from kaname.games.go import Position, Rules

GAME_TITLES = {"go": "Go", "blockgo": "Block Go"}
AnyPosition = Position | BlockPosition


def check_game(game: str) -> str:
    if game not in GAME_TITLES:
        raise KanameError(f"unknown game {game[:40]!r}: choose from {', '.join(GAME_TITLES)}")
    return game


def new_game(game: str, size: int = 9, komi: float | None = None, rules: str | Rules = "chinese") -> AnyPosition:
    """An empty board. Block Go has one size, one komi and one set of rules."""
    return BlockPosition() if check_game(game) == "blockgo" else Position(size, rules=rules, komi=komi)
