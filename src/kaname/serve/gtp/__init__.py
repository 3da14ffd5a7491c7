"""GTP 2 with KGS's, Leela Zero's, KataGo's and GoGui's extensions.

Reading route: protocol (lines), session (state), then one module for each family of commands.
"""

from kaname.serve.gtp import analyze, blockgo, board, gogui, play, settings  # noqa: F401 (they register their commands)
from kaname.serve.gtp.protocol import serve
from kaname.serve.gtp.session import Session

__all__ = ["Session", "serve"]
