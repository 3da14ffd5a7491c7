"""Block Go (Yen et al.).

Reading route: position (the API), pieces (tables), bits (sets of points), state (the rules), planes
(what a network is shown).
"""

from kaname.games.blockgo.position import BlockPosition

__all__ = ["BlockPosition"]
