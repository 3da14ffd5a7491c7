"""The annotated record is read back by sgfmill."""

import pytest
from sgfmill import sgf
from sgfmill.common import format_vertex

from support.reviews import BLUNDER, HOSTILE_NAME


@pytest.fixture(scope="module")
def game(review):
    return sgf.Sgf_game.from_bytes(review.to_sgf().encode())


@pytest.fixture(scope="module")
def line(game):
    """Node n holds move n."""
    return game.get_main_sequence()


def test_the_players_and_the_main_line_are_kept(game, line):
    assert game.get_player_name("b") == HOSTILE_NAME
    assert len(line) == 15


def test_kanames_comment_follows_the_records_own(line):
    comment = line[BLUNDER].get("C")
    assert comment.startswith("my own note\n\nKaname:")
    assert "A9 loses" in comment


def test_the_records_own_variations_are_kept(line):
    assert line[2][1].get("C") == "my own variation"


def test_a_mistake_gains_a_variation_that_begins_with_the_better_move(review, line):
    variation = line[BLUNDER - 1][1]
    assert format_vertex(variation.get("B")) == review.moves[BLUNDER - 1].best
