"""Playing strengths from beginner up. The weak ones draw their moves from the network's first impression."""

from dataclasses import dataclass

import numpy as np

from kaname.engine import Engine, deadline_in
from kaname.play.manners import G, Manners
from kaname.search.analysis import Analysis
from kaname.search.search import Search

_ENDGAME_VISITS = 12
_MOST_SECONDS = 8.0


@dataclass(frozen=True)
class Level:
    name: str
    visits: int = 1
    temperature: float = 0.0


def level_move(
    engine: Engine, manners: Manners[G], position: G, level: Level, random: np.random.Generator
) -> tuple[int, Analysis]:
    """Once the opponent has passed, even a beginner looks properly, so that the game comes to an end."""
    # A tree of its own: the engine's may hold a hint's visits, which would make a weak level strong.
    has_passed = position.moves[-1:] == ((-position.to_move, position.pass_move),)
    search = Search(position, max(level.visits, _ENDGAME_VISITS * has_passed), engine.settings)
    engine.run(search, deadline_in(_MOST_SECONDS))
    analysis = search.analysis()
    move = manners.choose_move(position, analysis)
    weights = analysis.policy[:-1].clip(0).astype(np.float64)
    weights[position.settled_moves()] = 0
    if level.temperature and not has_passed and move != position.pass_move and weights.any():
        weights **= 1 / level.temperature
        move = int(random.choice(len(weights), p=weights / weights.sum()))
    return move, analysis
