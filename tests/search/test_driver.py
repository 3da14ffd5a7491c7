"""Searches on one thread and on several, alone and in shared batches."""

import itertools

import numpy as np
import pytest

from kaname import Engine, Position, load
from kaname.search.driver import Driver
from kaname.search.search import Search
from kaname.search.settings import SearchSettings

from support import EXAMPLE, played
from support.noughts import Noughts
from support.searching import Ignorant, minimax

VISITS = 1500
CORNER_EDGE_AND_CENTRE = (0, 1, 4)


@pytest.fixture(
    scope="module",
    params=itertools.product([1, 3], [True, False]),
    ids=lambda param: "threads={}, transpositions={}".format(*param),
)
def searches(request):
    """Of every opening of Noughts. The threads share the first; the others share batches."""
    threads, transpositions = request.param
    settings = SearchSettings(transpositions=transpositions)
    searches = []
    for first in CORNER_EDGE_AND_CENTRE:
        game = Noughts().play(first)
        searches += [Search(game.play(reply), VISITS, settings) for reply in game.legal_moves()]
    driver = Driver(Ignorant(), threads)
    driver.run(Noughts.shape, searches[1:])
    driver.run(Noughts.shape, searches[:1])
    return searches


def test_the_search_finds_perfect_play(searches):
    for search in searches:
        after = search.game.play(search.analysis().best.index)
        assert minimax(after) == minimax(search.game)


def test_the_win_rate_nears_that_of_perfect_play(searches):
    for search in searches:
        perfect = (minimax(search.game) + 1) / 2
        assert search.analysis().winrate == pytest.approx(perfect, abs=0.2)


def test_a_search_stops_exactly_at_its_goal(searches):
    assert {search.analysis().visits for search in searches} == {VISITS}


def test_every_visit_but_the_first_goes_to_a_candidate(searches):
    for search in searches:
        assert sum(each.visits for each in search.analysis().candidates) == VISITS - 1


def test_no_virtual_loss_is_left_behind(searches):
    for search in searches:
        assert not search._tree.links["pending"].any()


def test_seeded_runs_on_one_thread_repeat_exactly():
    position = load(EXAMPLE).position(40)
    first, again, other = (Engine(threads=1, seed=seed).analyze(position, 60) for seed in (1, 1, 2))
    assert first == again
    assert np.array_equal(first.ownership, again.ownership)
    assert first != other


def test_the_cache_saves_evaluations_and_changes_no_result():
    engine = Engine(threads=1)
    position = Position(7)
    first = Search(position, 8)
    engine.run_all(position.shape, [first])
    assert engine.evaluations == 8

    again = Search(position, 8)
    engine.run_all(position.shape, [again])
    assert engine.evaluations == 8
    assert again.analysis() == first.analysis()


def searched_repeatably(engine, position):
    search = Search(position, 40)
    search.is_repeatable = True
    engine.run_all(position.shape, [search])
    analysis = search.analysis()
    return analysis.lead, analysis.policy.tolist()


def test_a_repeatable_search_reuses_the_evaluations_of_another():
    position = played(Position(9), "C3 G7 C7")
    engine = Engine("bundled", threads=1)
    first = searched_repeatably(engine, position)
    spent = engine.evaluations
    assert searched_repeatably(engine, position) == first
    assert engine.evaluations < 1.1 * spent  # two positions may want one slot


def test_a_repeatable_search_reuses_nothing_that_was_reached_by_other_moves():
    position = played(Position(9), "C3 G7 C7")
    transposed = played(Position(9), "C7 G7 C3")
    assert transposed.key == position.key
    fresh = searched_repeatably(Engine("bundled", threads=1), position)
    engine = Engine("bundled", threads=1)
    engine.analyze(transposed, 40)
    assert searched_repeatably(engine, transposed) != fresh
    assert searched_repeatably(engine, position) == fresh


def test_no_thread_takes_all_the_leaves_that_a_young_search_allows():
    """It allows a leaf a thread, although each batch has room for four."""
    sizes = []

    class Watched(Ignorant):
        def evaluate(self, shape, leaves, rows, symmetry=None):
            sizes.append(rows)
            super().evaluate(shape, leaves, rows, symmetry)

    Driver(Watched(), threads=4).run(Noughts.shape, [Search(Noughts(), 60)])
    assert set(sizes) == {1}


def test_searches_of_different_sizes_cannot_share_a_batch():
    searches = [Search(Position(5), 2), Search(Position(7), 2)]
    with pytest.raises(ValueError, match="share a board size"):
        Driver(Ignorant(), threads=1).run(Position(5).shape, searches)


@pytest.mark.parametrize("count", [1, 3, 40])
def test_each_search_is_reported_once_however_few_there_are_for_the_threads(count):
    searches = [Search(Noughts(), goal) for goal in range(20, 20 + count)]
    reported = []
    Driver(Ignorant(), threads=4).run(Noughts.shape, searches, finished=reported.append)
    assert sorted(search.visits for search in reported) == list(range(20, 20 + count))
