"""Star points."""

import itertools

from kaname import Position
from kaname.arena.gtp_client import GtpClient
from kaname.games.points import handicap_points

from support import names, program

SIZES_AND_HANDICAPS = [(7, 4), (8, 3), *itertools.product((9, 13, 19), range(2, 10))]


def test_fixed_handicap_is_gnu_gos():
    with GtpClient([program("gnugo"), "--mode", "gtp"]) as gnugo:
        for size, stones in SIZES_AND_HANDICAPS:
            gnugo.ask(f"boardsize {size}")
            gnugo.ask("clear_board")
            theirs = set(gnugo.ask(f"fixed_handicap {stones}").split())
            assert names(Position(size), handicap_points(stones, size, size)) == theirs
