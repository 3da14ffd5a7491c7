"""Elo, its intervals and the sequential test, against published values and known strengths."""

import math

import numpy as np
import pytest

from kaname.arena.rating import Tally, elo, ratings

TRUE_ELOS = np.array([-200.0, 50, 150])


def expected_points(elos, games):
    """[i, j]: what i scores against j, with no luck."""
    points = games / (1 + 10 ** ((elos[None, :] - elos[:, None]) / 400))
    np.fill_diagonal(points, 0)
    return points


def test_three_wins_in_four_are_191_elo():
    assert elo(0.75) == pytest.approx(190.85, abs=0.01)


@pytest.mark.parametrize(("score", "expected"), [(0, -math.inf), (1, math.inf)])
def test_a_clean_sweep_has_no_finite_elo(score, expected):
    assert elo(score) == expected


@pytest.mark.parametrize(
    ("wins", "losses", "published"), [(81, 182, (0.2553, 0.3662)), (0, 20, (0, 0.1611))]
)
def test_the_interval_is_wilsons(wins, losses, published):
    """The values are from Newcombe (1998), table II."""
    assert Tally(wins, 0, losses).interval == pytest.approx(published, abs=1e-4)


def test_margins_are_counted_by_their_sign():
    assert Tally.of([3.5, 0, -0.5, 12, 1]) == Tally(wins=3, draws=1, losses=1)


def test_the_sequential_statistic_is_the_log_of_the_likelihoods_ratio():
    expected = math.log(0.75**3 * 0.25 / 0.5**4)
    assert Tally(3, 0, 1).log_likelihood_ratio(0, 190.85) == pytest.approx(expected, abs=1e-4)


def test_ratings_recover_true_strengths():
    found, _ = ratings(expected_points(TRUE_ELOS, 10_000))
    assert found == pytest.approx(TRUE_ELOS, abs=0.5)


def test_ratings_can_be_measured_from_one_player():
    found, _ = ratings(expected_points(TRUE_ELOS, 10_000), anchor=0)
    assert found == pytest.approx([0, 250, 350], abs=0.5)


def test_ten_thousand_games_a_pair_fix_a_rating_to_a_few_elo():
    _, radii = ratings(expected_points(TRUE_ELOS, 10_000))
    assert radii.min() > 2
    assert radii.max() < 8
