"""GTP 2 for any game, and for Go the extensions of KGS, Leela Zero, KataGo and GoGui.

Reading route: tables (every command, and which games have it), protocol (lines), options and
session (state). Then the handlers: admin, board, moves and clocks for any game, and go for Go.
"""

from kaname.serve.gtp.options import Options
from kaname.serve.gtp.protocol import serve
from kaname.serve.gtp.session import Session
from kaname.serve.gtp.tables import open_session

__all__ = ["Options", "Session", "open_session", "serve"]
