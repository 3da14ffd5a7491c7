"""From a search to a move, a pass or a resignation."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from kaname.engine import Engine
from kaname.games.protocol import Game
from kaname.search.analysis import Analysis

G = TypeVar("G", bound=Game)
RESIGN = "resign"
RESIGN_BELOW = 0.03  # the win rate
_HOPELESS_TURNS = 3


class Manners(Generic[G]):
    """The plain way to play: the search's move, to the very end, counted as the board stands."""

    def choose_move(self, position: G, analysis: Analysis, *, capture_dead: bool = False) -> int:
        """The move to play. With `capture_dead`, nothing is left for the players to agree on."""
        return analysis.best.index

    def is_hopeless(self, position: G, analysis: Analysis, resign_below: float) -> bool:
        """Is the game so far lost that playing on would be rude?"""
        return False

    def random_move(self, position: G, random: np.random.Generator) -> int:
        """A move with no thought in it, but one that lets the game come to an end."""
        return int(random.choice(position.legal_moves()))

    def stopgap_move(self, position: G) -> int:
        """A move without the network, for when the clock cannot wait for it."""
        return self.random_move(position, np.random.default_rng(0))

    def final_score(self, engine: Engine, position: G) -> float:
        """Black's margin at the end of a game."""
        return position.score()


@dataclass
class Resigner:
    """One player's patience: it gives up after three hopeless turns in a row."""

    manners: Manners[Any]
    resign_below: float = RESIGN_BELOW
    _hopeless_turns: int = 0

    def gives_up(self, position: Game, analysis: Analysis) -> bool:
        """Call this once on each of the player's turns."""
        if self.manners.is_hopeless(position, analysis, self.resign_below):
            self._hopeless_turns += 1
        else:
            self._hopeless_turns = 0
        return self._hopeless_turns >= _HOPELESS_TURNS
