import functools

import numpy as np
import pytest

from kaname import Engine, Position, load
from kaname.search.driver import Driver
from kaname.search.search import Search
from kaname.search.settings import SearchSettings

from support import EXAMPLE, drawn, played
from support.noughts import Noughts


class Ignorant:
    def batch(self, shape):
        return 4

    def evaluate(self, shape, leaves, rows, symmetry=None):
        wanted = leaves.facts["wanted"][:rows].nonzero()[0]
        leaves.priors[wanted] = leaves.legal[wanted] / leaves.legal[wanted].sum(1, keepdims=True)
        leaves.ownership[wanted] = 0.5


@functools.cache
def minimax(game):
    return (
        game.score()
        if game.is_over
        else game.to_move * max(game.to_move * minimax(game.play(m)) for m in game.legal_moves())
    )


@pytest.mark.parametrize("transpositions", [True, False])
@pytest.mark.parametrize("threads", [1, 3])
def test_the_search_finds_perfect_play(threads, transpositions):
    games = [
        Noughts().play(first).play(second)
        for first in (0, 1, 4)
        for second in range(9)
        if second != first
    ]
    searches = [Search(game, 1500, SearchSettings(transpositions=transpositions)) for game in games]
    driver = Driver(Ignorant(), threads)
    driver.run(Noughts.shape, searches[1:])
    driver.run(Noughts.shape, searches[:1])
    for game, search in zip(games, searches, strict=True):
        analysis = search.analysis()
        assert minimax(game.play(analysis.best.index)) == minimax(game)
        assert analysis.winrate == pytest.approx((minimax(game) + 1) / 2, abs=0.2)
        assert (
            analysis.visits
            == 1500
            == 1 + sum(candidate.visits for candidate in analysis.candidates)
        )
        assert not search._tree.links["pending"].any()


def test_ownership_is_an_average_even_through_transpositions():
    search = Search(Noughts(), 120)
    Driver(Ignorant(), 1).run(Noughts.shape, [search])
    assert search._tree.header["nodes"] < 120
    assert search.analysis().ownership == pytest.approx(0.5, abs=0.01)


def test_seeded_runs_on_one_thread_repeat_exactly():
    position = load(EXAMPLE).position(40)
    first, again, other = (Engine(threads=1, seed=seed).analyze(position, 60) for seed in (1, 1, 2))
    assert first == again and np.array_equal(first.ownership, again.ownership)
    assert first != other


def test_the_tree_is_kept_for_the_next_move_and_for_no_other_game(engine):
    position = played(Position(9), "E5 C4")
    best = engine.analyze(position, 300).best
    after = position.play(best.move)
    kept = engine.analyze(after, 1)
    assert kept.visits >= best.visits > 10 and kept.lead == pytest.approx(best.lead, abs=0.3)
    assert engine.analyze(after, 400).visits == 400
    assert engine.analyze(after.with_rules(komi=0), 1).visits == 1


def test_the_cache_saves_evaluations_and_changes_no_result():
    driver, counts, results = Engine(threads=1), [], []
    for _ in range(2):
        search = Search(Position(7), 8)
        driver.run_all(search.game.shape, [search])
        counts.append(driver.evaluations)
        results.append(search.analysis())
    assert counts == [8, 8] and results[0] == results[1]


def test_a_search_stops_at_its_memory_cap(engine):
    search = Search(Position(7), settings=SearchSettings(memory_mb=1))
    engine.run_all(search.game.shape, [search])
    assert search.is_full and search.visits > 1000
    assert sum(array.nbytes for array in search._tree) < 1.1 * 2**20


def test_variations_are_legal(engine):
    position = played(Position(7, rules="aga"), "D4 C4 C3")
    for candidate in engine.analyze(position, 400).candidates:
        assert len(played(position, " ".join(candidate.variation)).moves) == 3 + len(
            candidate.variation
        )


def test_the_first_move_can_be_restricted(engine):
    search = Search(Position(9), 50)
    search.allow_only([0, 80])
    engine.run(search, lambda: False)
    assert {candidate.move for candidate in search.analysis().candidates} <= {"A9", "J1"}


def test_a_winning_pass_is_scored_exactly(engine):
    position = drawn(". . X O .\n" * 5, "W", rules="tromp-taylor", komi=0.5).play("pass")
    passing = next(each for each in engine.analyze(position, 400).candidates if each.move == "pass")
    assert (passing.winrate, passing.lead) == (1, 4.5)


def test_it_kills_a_straight_three(strong_engine):
    position = drawn(
        """
        . . . O X . .
        O O O O X . .
        X X X X X . .
        . . . . . X .
        . X . X . . .
        . . . . . X .
        . . . . . . .
        """,
        rules="chinese",
        komi=40.5,
    )
    analysis = strong_engine.analyze(position, 100)
    assert analysis.best.move == "B7" and analysis.ownership[1, 1] > 0.7


def test_a_kept_tree_never_offers_a_move_that_superko_forbids():
    """A node shared by two lines knows the history of only one."""
    random, driver = np.random.default_rng(0), Driver(Ignorant(), 1)
    for _ in range(12):
        search = Search(Position(2, rules="tromp-taylor"), 400)
        while not search.game.is_over:
            driver.run(search.game.shape, [search])
            moves, _ = search.root_moves()
            assert sorted(moves["move"]) == search.game.legal_moves()
            placements = moves["move"][moves["move"] != 4]
            search.move_to(
                search.game.play(int(random.choice(placements)) if len(placements) else 4),
                search.settings,
            )
