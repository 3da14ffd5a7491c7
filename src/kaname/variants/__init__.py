"""What each game adds to its rules. This is the only package that knows every game.

Reading route: variant (what a game provides), then go and blockgo.
"""

from pathlib import Path
from typing import Any

from kaname.variants.blockgo import BlockGo
from kaname.variants.go import Go
from kaname.variants.variant import VARIANTS, SavedGame, Variant, register, variant_named

__all__ = [
    "BLOCK_GO",
    "GO",
    "VARIANTS",
    "SavedGame",
    "Variant",
    "register",
    "variant_named",
    "variant_of_file",
]


def variant_of_file(path: Path) -> Variant[Any]:
    """The game whose records have this suffix. Go's records go by many, so it is the default."""
    for variant in VARIANTS.values():
        if path.suffix.lower() == variant.record_suffix:
            return variant
    return GO


GO = Go()
BLOCK_GO = BlockGo()
register(GO)
register(BLOCK_GO)
