"""The ablation of KataGo's techniques, from end to end."""

import itertools

import numpy as np
import pytest

from kaname.studies import katago_ablation

from support.studies import finish

GAMES = 2


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ablation")
    tiny = {"minutes": 1e-3, "channels": 8, "generation_games": 1, "games": GAMES, "visits": 4}
    return finish(katago_ablation, folder, **tiny)


def test_the_papers_ratings_are_given_from_the_full_method(study):
    papers = [run["paper"] for run in study.results["runs"]]
    assert papers == [0, None, -87, -53, -176, -74, -190, -161, None]


def test_ours_are_too(study):
    assert study.results["runs"][0]["elo"] == 0


def test_each_pair_shares_the_points_of_its_games(study):
    points = np.array(study.results["points"])
    assert points + points.T == pytest.approx(GAMES * (1 - np.eye(9)))


def test_more_points_mean_a_higher_rating(study):
    # This holds for Bradley-Terry ratings whenever all pairs play equally often.
    totals = np.sum(study.results["points"], axis=1)
    elos = [run["elo"] for run in study.results["runs"]]
    for one, other in itertools.combinations(range(9), 2):
        assert np.sign(elos[one] - elos[other]) == np.sign(totals[one] - totals[other])


def test_it_is_plotted_and_summed_up(study):
    assert study.plots == {"katago-ablation"}
    assert study.summary[0].startswith("full method: Elo +0")
