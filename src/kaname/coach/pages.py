"""What the progress page and the problem sheet share: their styles, and a few phrases."""

from pathlib import Path

from markupsafe import Markup

from kaname.coach.listing import GameRow
from kaname.explain.sentences import points_text
from kaname.explain.themes import THEME_NAMES
from kaname.ui import STATIC, pages

_TEMPLATES = Path(__file__).parent / "templates"
_STYLE_SHEETS = (STATIC / "style.css", _TEMPLATES / "coach.css")
SIDES = {"B": "Black", "W": "White"}


def render(name: str, **values: object) -> str:
    """One of the templates, as a page with no script that needs no other file."""
    return pages.render(
        _TEMPLATES / f"{name}.html.jinja",
        styles=[Markup(sheet.read_text("utf-8")) for sheet in _STYLE_SHEETS],
        counted=counted,
        points=points_text,
        occasion=occasion,
        sides=SIDES,
        theme_names=THEME_NAMES,
        **values,
    )


def counted(count: int, noun: str) -> str:
    """Such as "1 game" or "2,000 games"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def occasion(game: GameRow, color: str, number: int) -> str:
    """Where a move of this colour was played: "Move 57, as Black against Sai, 2025-03-14"."""
    opponent = game.white if color == "B" else game.black
    against = f" against {opponent}" if opponent else ""
    return f"Move {number}, as {SIDES[color]}{against}, {game.date or game.file}"
