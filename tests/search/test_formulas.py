"""The survey's equations for the search, each on numbers worked out apart from the code."""

import math
from dataclasses import replace

import numpy as np
import pytest

from kaname.search.exploration import drawn_index, noisy, pruned_visits
from kaname.search.search import Search
from kaname.search.select import ROOT_MOVE
from kaname.search.settings import SearchSettings
from kaname.search.tree import new_paths

from support.noughts import Noughts
from support.searching import Scripted, run

CORNER = 0
EDGE = 1
LAST_MOVE = 8  # which the search takes for the pass

# PUCT as the equations have it: plain averages, wins only, and a virtual loss of three games.
PLAIN = SearchSettings(
    exploration=2.0,
    exploration_growth=0,
    variance_scaling=0,
    first_play_reduction=0,
    root_first_play_reduction=0,
    virtual_loss=3.0,
    visits_per_pending=1e9,
    score_weight=0,
    relative_score_weight=0,
    good_child_bias=0,
    noise_pruning=0,
    bias_correction=0,
    transpositions=False,
    confidence=0,
)


def searched(evaluator, visits, **settings):
    return run(Search(Noughts(), visits, replace(PLAIN, **settings)), evaluator)


def root_move(search, move):
    moves, _ = search.root_moves()
    return next(each for each in moves if each["move"] == move)


def test_equation_1_spreads_visits_by_the_prior():
    # With equal values the larger P / (1 + N) wins: .7, .35, [.3], .23, .175, [.15], .14, .117
    search = searched(Scripted({CORNER: 0.7, EDGE: 0.3}), visits=9)
    assert root_move(search, CORNER)["visits"] == 6
    assert root_move(search, EDGE)["visits"] == 2


def test_equation_1_explores_by_the_square_root_of_the_visits():
    _, exploration = searched(Scripted({CORNER: 0.7, EDGE: 0.3}), visits=9).root_moves()
    assert exploration == pytest.approx(2 * math.sqrt(8), rel=1e-3)


@pytest.fixture
def search_with_rollouts():
    """Three visits to the corner, each worth 0.5, and each with one win in four rollouts."""
    evaluator = Scripted({CORNER: 1}, value=0.5, rollouts=4, rollout_sum=-2)
    return searched(evaluator, visits=4, rollout_weight=0.25)


def test_equations_2_to_6_keep_separate_counts_and_undo_the_virtual_loss(search_with_rollouts):
    corner = root_move(search_with_rollouts, CORNER)
    assert corner["visits"] == 3
    assert corner["value"] == pytest.approx(0.75 * (1.5 / 3) + 0.25 * (-6 / 12))


def test_a_pending_leaf_is_three_losses_in_both_counts(search_with_rollouts):
    search_with_rollouts.goal += 1
    assert search_with_rollouts.select(new_paths(2), start=0, count=1) == 1
    evaluated = (1.5 - 3) / (3 + 3)
    played_out = (-6 - 3) / (12 + 3)
    corner = root_move(search_with_rollouts, CORNER)
    assert corner["value"] == pytest.approx(0.75 * evaluated + 0.25 * played_out)


def test_equation_14_has_the_dirichlets_moments():
    random = np.random.default_rng(0)
    priors = np.array([0.5, 0.3, 0.2, 0, 0])
    samples = np.array([noisy(priors, 0.25, random) for _ in range(20_000)])
    assert samples.mean(0) == pytest.approx([0.425, 0.275, 0.2, 0.05, 0.05], abs=0.002)
    assert samples.var(0) == pytest.approx(0.25**2 * 0.2 * 0.8 / (10.83 + 1), rel=0.05)


@pytest.mark.parametrize(("forced", "visits"), [(0, 1), (2, math.sqrt(2 * 0.5 * 25))])
def test_equation_15_forces_playouts_on_a_bad_move(forced, visits):
    evaluator = Scripted({CORNER: 0.5, EDGE: 0.5}, value=-0.9)
    search = searched(evaluator, visits=27, exploration=0.05, forced_playouts=forced)
    assert root_move(search, CORNER)["visits"] == visits


def test_pruning_takes_back_the_forced_playouts_that_puct_would_not_have_made():
    moves = np.zeros(5, ROOT_MOVE)
    moves["visits"] = [79, 9, 5, 6, 1]
    moves["prior"] = [0.5, 0.2, 0.1, 0.1, 0.1]
    moves["value"] = [0.5, 0.3, -0.2, 0.6, -0.9]
    # The best scores 0.5 + 10 * 0.5 / 80 = 0.5625. Of 100 visits, 6, 4, 4 and 4 may be forced.
    # At 7 visits the second scores 0.55, and at 6 it would pass the best.
    # The third falls to one visit, and goes.
    assert pruned_visits(moves, exploration=10, forced=2).tolist() == [79, 7, 0, 6, 0]


@pytest.mark.parametrize(("temperature", "share"), [(1, 3 / 4), (0.5, 9 / 10), (0, 1)])
def test_a_lower_temperature_favours_the_most_visited_move(temperature, share):
    random = np.random.default_rng(0)
    visits = np.array([1, 0, 3])
    draws = [drawn_index(visits, temperature, random) for _ in range(4000)]
    assert draws.count(2) / len(draws) == pytest.approx(share, abs=0.02)


def test_the_bias_towards_passing_breaks_a_tie():
    search = searched(Scripted({CORNER: 0.5, LAST_MOVE: 0.5}), visits=10, pass_bias=0.3)
    moves, _ = search.root_moves()
    corner, passing = moves[:2]
    assert (corner["move"], passing["move"]) == (CORNER, LAST_MOVE)
    assert passing["value"] - corner["value"] == pytest.approx(0.3)
    assert passing["visits"] > corner["visits"]
