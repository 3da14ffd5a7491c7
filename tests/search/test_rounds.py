"""Rounds that run wholly in kernels, against those in which Python does a part."""

import threading

import pytest

from kaname import Engine, Position
from kaname.backends.relay import Relay
from kaname.jit.locks import KernelLock
from kaname.search.search import Search

from support import played

OPENING = "E5 C3 G4"


class DescribedInPython(Position):
    describer = None

    def describe(self, *rows):
        Position.describer.fget(self).describe(*rows)


def analyses(engine, position):
    """Of a long search alone, whose tree has to grow, and then of short ones together."""
    alone = engine.analyze(position, 700)
    searches = [Search(position.play(move), 9, engine.settings) for move in range(20)]
    engine.run_all(position.shape, searches)
    return [alone, *(search.analysis() for search in searches)]


@pytest.fixture(scope="module")
def in_kernels():
    return analyses(Engine("bundled", threads=1), played(Position(9), OPENING))


def test_an_evaluator_in_python_gives_the_same_searches(in_kernels):
    backend = Engine("bundled").backend
    engine = Engine("bundled", threads=1, backend=lambda _: Relay(backend))
    assert analyses(engine, played(Position(9), OPENING)) == in_kernels


def test_a_game_in_python_gives_the_same_searches(in_kernels):
    position = played(DescribedInPython(9), OPENING)
    assert analyses(Engine("bundled", threads=1), position) == in_kernels


def test_a_tree_can_be_read_while_threads_make_it_grow():
    engine = Engine("bundled", threads=3)
    search = engine.search(played(Position(7), "D4"), 2500)
    readings = []

    def read():
        if search.visits:
            analysis = search.analysis()
            readings.append((analysis.visits, sum(each.visits for each in analysis.candidates)))
        return False

    engine.run(search, read)
    assert search.visits == 2500
    assert not search.pending
    assert all(visits == of_moves + 1 for visits, of_moves in readings)
    assert len(readings) > 10


def test_a_lock_that_is_held_makes_another_thread_wait():
    lock = KernelLock()
    events = []

    def take():
        with lock:
            events.append("taken")

    other = threading.Thread(target=take)
    with lock:
        other.start()
        other.join(0.05)
        events.append("released")
    other.join()
    assert events == ["released", "taken"]
