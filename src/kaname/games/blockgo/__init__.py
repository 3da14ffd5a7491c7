"""Block Go (Yen et al.). Reading route: pieces (tables), bits (bitboards), state (rules), planes, position."""

from kaname.games.blockgo.position import BlockPosition

__all__ = ["BlockPosition"]
