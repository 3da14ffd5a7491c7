"""The board, graph and styles that the app and every report share.

Reading route: pages (how Python puts a page together), then in static/: dom.js (building
elements), board.js, graph.js, viewer.js (a review on screen, with overview.js, views.js and
mistakes.js for its parts) and report.js (where a report starts). The scripts import each other by
bare names, such as "board", which a page's import map resolves.
"""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
STYLE_SHEETS = ("style.css", "board.css", "review.css")  # in the order of the cascade
