"""A review as one HTML file that needs nothing else. The page is drawn by the modules in static/."""

import base64
import hashlib
import json
import re
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from kaname.games.go import Position
from kaname.games.points import LETTER, star_points
from kaname.jit import Array
from kaname.net.catalogue import BUNDLED
from kaname.review.findings import Findings

STATIC = Path(__file__).parent / "static"
_MODULES = ("dom.js", "board.js", "graph.js", "viewer.js", "report.js")  # each after those that it imports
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
    review = replace(review, analyses=dict(review.analyses), explanations=dict(review.explanations))  # hold it still
    record, start = review.record, review.record.start
    positions = [
        {"stones": stones_text(position), "to_move": LETTER[position.to_move]} for position in review.positions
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
        "played": [{"color": LETTER[color], "move": start.move_name(move)} for color, move in record.moves],
        "positions": [position | estimates.get(number, {}) for number, position in enumerate(positions)],
        "moves": {move.number: vars(move) for move in review.moves},
        "repeats": {move.number: review.repeats(move) for move in review.mistakes},
        "explanations": {number: each.to_json() for number, each in review.explanations.items()},
    }


def report_html(review: Findings) -> str:
    data = viewer_data(review)
    sources = "".join((STATIC / name).read_text("utf-8") for name in _MODULES)
    script = re.sub(r"^import .*\n|^export ", "", sources, flags=re.MULTILINE)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # With "<" escaped, no name or comment can close the script element.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<link rel="icon" href="data:,">
<title>{escape(data["players"]["B"])} vs {escape(data["players"]["W"])}: Kaname review</title>
<style>{(STATIC / "style.css").read_text("utf-8")}</style>
</head>
<body>
<main id="review"><noscript>This report needs JavaScript.</noscript></main>
<script type="application/json" id="data">{payload}</script>
<script type="module">{script}</script>
</body>
</html>
"""
