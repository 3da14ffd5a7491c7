"""What a config file and `overrideSettings` choose."""

import pytest

from kaname.games.points import BLACK, WHITE
from kaname.serve.analysis import Settings

from support.analysis import QUERY, replies_to


@pytest.mark.parametrize(
    ("overrides", "goal"),
    [
        ("maxVisits=20,maxPlayouts=900", 20),
        ("maxPlayouts=900,maxVisits=20", 20),
        ("maxPlayouts=20,maxVisits=900", 20),
        ("maxPlayouts=900", 900),
        ("maxTime=3", 500),
    ],
)
def test_the_lower_of_visits_and_playouts_holds(overrides, goal):
    assert Settings.from_config([], [overrides]).goal == goal


def test_a_querys_visits_do_not_lift_a_limit_on_playouts(engine):
    query = QUERY | {"maxVisits": 50, "overrideSettings": {"maxPlayouts": 4}}
    [answer] = replies_to(engine, query)
    assert answer["rootInfo"]["visits"] == 4


@pytest.mark.parametrize(
    ("text", "side"), [("b", BLACK), ("W", WHITE), ("white", WHITE), ("SideToMove", None)]
)
def test_a_side_is_a_letter_or_a_word(text, side):
    assert Settings.from_config([], [f"reportAnalysisWinratesAs={text}"]).side == side
