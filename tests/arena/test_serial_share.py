"""The share of a thread's time that shuts other threads out."""

import itertools

import pytest

from kaname import Position
from kaname.arena.serial_share import serial_share

from support import played


def test_only_the_time_inside_the_kernels_is_left_out(engine, monkeypatch):
    """By a clock that ticks whenever it is read, a call of the kernels takes one tick in two."""
    ticks = itertools.count()
    monkeypatch.setattr("time.perf_counter", lambda: next(ticks))
    shares = serial_share(engine.network, played(Position(7), "D4 C4 C3 D3"), seconds=0.5)
    assert shares.one_search == pytest.approx(1 / 2, abs=0.1)
    assert shares.many_searches == pytest.approx(1 / 2, abs=0.1)
