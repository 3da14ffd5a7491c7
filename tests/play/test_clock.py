"""Spending a clock, against a server's own bookkeeping."""

from dataclasses import dataclass

from hypothesis import given
from hypothesis import strategies as st

from kaname.play.clock import Clock

OVERRUN = 0.05  # seconds by which every move exceeds its budget
LONG_GAME = 170  # one player's moves


@dataclass
class ServerClock:
    system: str
    main: float
    period: float
    count: int

    def __post_init__(self):
        self.start_period()

    def start_period(self):
        self.period_left = self.period
        self.stones_left = self.count

    def seconds_allowed(self):
        """For the next move, before the game or a byo-yomi period is lost."""
        has_overtime = self.system in ("byoyomi", "canadian")
        return self.main + self.period_left if has_overtime else self.main

    def charge(self, seconds):
        overtime = seconds - self.main
        self.main = max(self.main - seconds, 0)
        if self.system == "fischer":
            self.main += self.period
        if self.system == "canadian" and overtime > 0:
            self.period_left -= overtime
            self.stones_left -= 1
            if self.stones_left == 0:
                self.start_period()

    def time_left(self):
        """The arguments of GTP's command."""
        if self.main:
            return self.main, 0
        return self.period_left, self.stones_left


@given(
    system=st.sampled_from(["absolute", "byoyomi", "canadian", "fischer"]),
    main=st.integers(0, 600),
    period=st.integers(2, 30),
    count=st.integers(1, 5),
    is_told=st.booleans(),
)
def test_no_clock_runs_out(system, main, period, count, is_told):
    if system in ("absolute", "fischer"):
        main += 20  # these have no overtime to fall back on
    clock = Clock(system, main, period, count)
    server = ServerClock(system, main, period, count)
    for move in range(LONG_GAME):
        used = clock.budget(empty_points=361 - 2 * move) + OVERRUN
        assert used <= server.seconds_allowed()
        server.charge(used)
        clock = clock.told(*server.time_left()) if is_told else clock.spent(used)


def test_with_no_clock_there_is_no_budget():
    assert Clock().budget(empty_points=361) is None


def test_most_of_a_byoyomi_period_is_used():
    assert 25 < Clock("byoyomi", main=0, period=30, count=3).budget(empty_points=100) < 30


def test_a_byoyomi_period_that_is_nearly_over_hurries_only_that_move():
    whole = Clock("byoyomi", main=0, period=30, count=3)
    nearly_over = whole.told(2, 3)
    assert nearly_over.budget(empty_points=100) < 2
    assert nearly_over.spent(1).budget(empty_points=100) == whole.budget(empty_points=100)
    assert nearly_over.told(30, 3).budget(empty_points=100) == whole.budget(empty_points=100)


def test_a_canadian_period_that_is_nearly_over_does_not_shorten_the_next():
    whole = Clock("canadian", main=0, period=300, count=10)
    after_last_stone = whole.told(2, 1).spent(1)
    assert after_last_stone.budget(empty_points=100) == whole.budget(empty_points=100)
