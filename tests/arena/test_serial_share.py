"""The share of a thread's time that shuts other threads out."""

import itertools

import pytest

from kaname import Position
from kaname.arena.serial_share import serial_share

from support import played


def test_only_the_time_inside_the_kernels_is_left_out(engine, monkeypatch):
    """By a clock that ticks whenever it is read, the kernels take one tick in every two or so."""
    ticks = itertools.count()
    monkeypatch.setattr("time.thread_time", lambda: next(ticks))
    shares = serial_share(engine.network, played(Position(7), "D4 C4 C3 D3"), seconds=400)
    # Each batch of a search alone also reads the clock once, to ask whether to stop.
    assert shares.one_search == pytest.approx(3 / 5, abs=0.05)
    assert shares.many_searches == pytest.approx(1 / 2, abs=0.05)
