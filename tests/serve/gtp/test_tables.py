"""Which commands a game has."""

import pytest

from kaname.variants import VARIANTS
from kaname.variants.blockgo import BlockGo

from support.gtp import talker


class Newcomer(BlockGo):
    """A game of which the GTP package has never heard."""

    name = "newcomer"
    title = "Newcomer"

    def board_text(self, position):
        return f"{len(position.moves)} moves"


@pytest.fixture
def say(block_engine, monkeypatch):
    monkeypatch.setitem(VARIANTS, Newcomer.name, Newcomer())
    return talker(block_engine, game=Newcomer.name)


def test_a_game_registered_late_has_the_plain_commands(say):
    assert say("list_commands") == talker(None, game="blockgo")("list_commands")


def test_the_plain_commands_ask_the_variant(say):
    assert say("genmove b", "genmove w", "showboard") == "= 2 moves"
    assert say("komi 0") == "? komi is always 3.5 in Newcomer"


@pytest.mark.parametrize(("game", "answer"), [("go", "= true"), ("blockgo", "= false")])
def test_only_go_has_gos_commands(game, answer):
    assert talker(None, game=game)("known_command fixed_handicap") == answer
