"""The ways in which clients state the time."""

import pytest

from kaname.games.points import BLACK, WHITE
from kaname.play.clock import Clock

from support.gtp import talker


@pytest.mark.parametrize(
    ("line", "clock"),
    [
        ("time_settings 600 30 5", Clock("canadian", 600, 30, 5)),
        ("time_settings 600 0 0", Clock("absolute", 600)),
        ("time_settings 0 1 0", Clock()),
        ("kgs-time_settings none", Clock()),
        ("kgs-time_settings byoyomi 60 10 3", Clock("byoyomi", 60, 10, 3)),
        ("kata-time_settings fischer 60 5", Clock("fischer", 60, 5)),
        ("kata-time_settings fischer-capped 60 5 90 -1", Clock("fischer", 60, 5, most=90)),
    ],
)
def test_each_game_starts_with_the_clocks_that_were_set(line, clock):
    say = talker(None)
    say("time_settings 1 1 1", line, "time_left b 2 0", "clear_board")
    assert say.session.clocks == {BLACK: clock, WHITE: clock}
