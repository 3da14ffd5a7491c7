"""Go. Reading route: board (stones), state (history and rules), planes (network input), position (the API)."""

from kaname.games.go.position import Position
from kaname.games.go.rules import Rules

__all__ = ["Position", "Rules"]
