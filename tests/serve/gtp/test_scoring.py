"""Counting over GTP."""

from kaname.games.points import BLACK, WHITE

from support import names
from support.endings import BENT_FOUR, SEKI_OF_THREE_IN_A_ROW, ending
from support.gtp import set_position, talker, text_of


def showing(engine, diagram):
    """A session on this board, on which nobody has passed, and the names of the dead stones."""
    position, dead = ending(diagram)
    black, white = (
        " ".join(names(position, (position.stones.ravel() == color).nonzero()[0]))
        for color in (BLACK, WHITE)
    )
    say = talker(engine)
    say("boardsize 9", "kata-set-rules japanese", "komi 6.5", set_position(black, white))
    return say, names(position, dead)


def test_a_bent_four_is_listed_as_dead(engine):
    say, dead = showing(engine, BENT_FOUR)
    assert set(text_of(say("final_status_list dead")).split()) == dead


def test_a_board_with_nothing_left_to_play_is_counted_without_passes(engine):
    say, _ = showing(engine, SEKI_OF_THREE_IN_A_ROW)
    assert say("final_score") == "= W+7.5"


def test_one_stone_is_not_given_the_whole_board(engine):
    say = talker(engine)
    result = text_of(say("boardsize 9", "komi 7", "play b E5", "final_score"))
    assert abs(float(result.lstrip("BW+"))) < 10
