"""The rules by which a trend or a habit is claimed, against tables and against chance."""

import numpy as np
import pytest

from kaname.coach.evidence import is_habit, loss_interval, t_quantile, trend_of

TRIALS = 1000


@pytest.mark.parametrize(("freedom", "tabled"), [(4, 2.776), (9, 2.262), (30, 2.042), (120, 1.98)])
def test_students_t_is_that_of_the_tables(freedom, tabled):
    assert t_quantile(freedom) == pytest.approx(tabled, abs=0.01)


def test_nine_games_show_no_trend_however_steep():
    assert trend_of([9, 8, 7, 6, 5, 4, 3, 2, 1]) is None


def test_a_clear_change_is_a_trend_either_way():
    losses = [3.1, 2.9, 3.3, 2.8, 3.0, 1.9, 2.1, 2.0, 1.8, 2.2]
    assert trend_of(losses).direction == "better"
    assert trend_of(losses[::-1]).direction == "worse"


@pytest.mark.parametrize("games", [10, 40])
def test_a_player_who_does_not_change_is_seldom_told_of_a_trend(games):
    histories = np.random.default_rng(0).lognormal(0.5, 0.5, (TRIALS, games))
    claims = [losses for losses in histories.tolist() if trend_of(losses).direction]
    assert len(claims) <= 0.06 * TRIALS


def test_an_interval_mostly_holds_the_true_loss():
    dice = np.random.default_rng(0)
    held = 0
    for _ in range(TRIALS):
        moves = dice.integers(30, 70, 12)
        losses = moves * dice.normal(2.0, 0.5, 12)
        low, high = loss_interval(losses.tolist(), moves.tolist())
        if low <= 2.0 <= high:
            held += 1
    assert 0.92 * TRIALS <= held <= 0.98 * TRIALS


def test_four_games_give_no_interval():
    assert loss_interval([50, 60, 70, 80], [50] * 4) is None


@pytest.mark.parametrize(("games_with", "games"), [(3, 5), (5, 10), (8, 20), (450, 2000)])
def test_what_comes_up_often_in_enough_games_is_a_habit(games_with, games):
    assert is_habit(games_with, games)


@pytest.mark.parametrize(("games_with", "games"), [(1, 1), (4, 4), (2, 5), (4, 10), (300, 2000)])
def test_what_is_rare_or_seen_in_few_games_is_no_habit(games_with, games):
    assert not is_habit(games_with, games)
