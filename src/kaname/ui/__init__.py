"""The board, graph and styles that the app and every report share."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
