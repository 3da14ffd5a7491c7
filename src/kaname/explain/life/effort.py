"""How many visits to spend by default, so that the wait is alike on any board and network."""

from kaname.engine import Engine
from kaname.games.go import Position

_FULL_BOARD = 19 * 19
_USUAL_WEIGHTS = 3_200_000  # b10c128 has just under so many. A smaller network is simply quicker.
_LEAST_VISITS = 24


def scaled_visits(engine: Engine, position: Position, visits: int) -> int:
    """What costs about as much here as `visits` of b10c128 on 19x19."""
    board_cost = position.shape.points / _FULL_BOARD
    network_cost = max(engine.network.parameters / _USUAL_WEIGHTS, 1)
    return max(int(visits / (board_cost * network_cost)), _LEAST_VISITS)
