"""The AlphaGo study, from end to end."""

import numpy as np
import pytest

from kaname.net.loading import read_network
from kaname.studies import alphago

from support.studies import assert_plays_and_explains, crawling_games, finish, games_played

TINY = {
    "policy_steps": 5,
    "pattern_positions": 300,
    "value_games": 26,
    "policy_games": 4,
    "visits": 2,
    "test_positions": 50,
}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return crawling_games(tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="module")
def study(games, tmp_path_factory):
    return finish(alphago, tmp_path_factory.mktemp("alphago"), games, **TINY)


def test_the_rollout_policy_learns_that_each_move_touches_the_last(study):
    # Five guesses cover all four neighbours. Five at random would find about one move in ten.
    assert study.results["accuracy"]["rollouts"]["top5"] > 0.6


def test_a_constant_value_errs_by_the_variance_of_so_many_wins_and_losses(study):
    value = study.results["value"]
    shares = np.arange(value["positions"] + 1) / value["positions"]
    won, lost = np.meshgrid(shares, shares)
    variances = (won + lost - (won - lost) ** 2)[won + lost <= 1 + 1e-9]
    assert 0 < value["of_a_constant"] <= 1
    assert np.isclose(variances, value["of_a_constant"]).any()


def test_the_three_mixes_play_each_other_to_the_end(study):
    mixes = study.results["lambda"]
    assert [games_played(pair) for pair in mixes["pairs"]] == [2, 2, 2]
    assert mixes["forfeits"] == 0


def test_rollouts_are_timed(study):
    assert study.results["rollout_microseconds"] > 0


def test_reinforce_changes_the_policy(study):
    before = read_network(study.folder / "supervised.safetensors").weights
    after = read_network(study.folder / "reinforced.safetensors").weights
    assert any(not np.array_equal(before[name], after[name]) for name in before)


def test_the_whole_is_a_player(study):
    assert_plays_and_explains(study.folder / "alphago.safetensors")


def test_it_is_plotted_and_summed_up(study):
    assert study.plots == {"alphago"}
    assert study.summary[0].startswith("The rollouts policy predicts")


def test_running_it_again_keeps_its_results(study, games):
    again = finish(alphago, study.folder, games, **TINY)
    assert again.results["policies"] == study.results["policies"]
