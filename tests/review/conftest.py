"""One finished review, for every test that only reads it."""

import pytest

from kaname import Engine, review_game

from support.reviews import blunder_game


@pytest.fixture(scope="session")
def review():
    """Of the blunder game. It has an engine of its own, so that no other test can change it."""
    return review_game(Engine("bundled", threads=1), blunder_game())
