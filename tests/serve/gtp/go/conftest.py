"""Fixtures for Go's commands."""

import pytest

from support.gtp import talker


@pytest.fixture
def say(engine):
    """A session on an empty 9x9 board."""
    say = talker(engine)
    say("boardsize 9")
    return say
