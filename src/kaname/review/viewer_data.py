"""A review as the pages show it."""

from dataclasses import replace
from typing import Any

import numpy as np

from kaname.games.go import Position
from kaname.games.points import LETTER, star_points
from kaname.jit import Array
from kaname.net.catalogue import BUNDLED
from kaname.review.findings import Findings

BUNDLED_NOTE = (
    "This is Kaname's small built-in network. It finds most large mistakes, but its lead is often a few points "
    "off and it misreads hard fights. For a stronger one, run: kaname net get b10c128 --use"
)


def stones_text(position: Position) -> str:
    return "".join(".BW"[stone] for stone in position.stones.ravel().tolist())


def ownership_text(ownership: Array) -> str:
    """A letter a point, from "a" for White's to "u" for Black's."""
    return bytes(np.rint(10 * ownership.ravel().clip(-1, 1) + ord("k")).astype(np.uint8)).decode()


def viewer_data(review: Findings) -> dict[str, Any]:
    """What viewer.js shows. The review need not be finished."""
    review = replace(
        review, analyses=dict(review.analyses), explanations=dict(review.explanations)
    )  # hold it still
    record, start = review.record, review.record.start
    positions = [
        {"stones": stones_text(position), "to_move": LETTER[position.to_move]}
        for position in review.positions
    ]
    estimates = {
        number: {
            "winrate": round(each.winrate, 3),
            "lead": round(each.lead, 1),
            "ownership": ownership_text(each.ownership),
        }
        for number, each in review.analyses.items()
    }
    return {
        "width": start.width,
        "height": start.height,
        "stars": star_points(start.width, start.height),
        "players": {"B": record.players["B"] or "Black", "W": record.players["W"] or "White"},
        "ranks": {"B": record.tree.text("BR"), "W": record.tree.text("WR")},
        "facts": [
            *filter(None, [record.tree.text("DT"), record.result]),
            f"{start.rules.name.title().replace('Aga', 'AGA')} rules",
            f"komi {start.komi:g}",
            *([f"handicap {start.handicap}"] if start.handicap else []),
        ],
        "network": review.network,
        "note": BUNDLED_NOTE if review.network == BUNDLED else "",
        "warnings": record.warnings,
        "played": [
            {"color": LETTER[color], "move": start.move_name(move)} for color, move in record.moves
        ],
        "positions": [
            position | estimates.get(number, {}) for number, position in enumerate(positions)
        ],
        "moves": {move.number: vars(move) for move in review.moves},
        "repeats": {move.number: review.repeats(move) for move in review.mistakes},
        "explanations": {number: each.to_json() for number, each in review.explanations.items()},
    }
