"""The ablation of KataGo's techniques, from end to end."""

import itertools
import json

import numpy as np
import pytest

from kaname.studies.alphago import katago_ablation
from kaname.studies.alphago.katago_ablation import ABLATIONS, PLANS, recipe_of, slow_down
from kaname.studies.study import Study

from support.studies import finish

GAMES = 2


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ablation")
    tiny = {"seeds": 1, "channels": 8, "generation_games": 1, "games": GAMES, "visits": 4}
    return finish(katago_ablation, folder, **tiny)


def test_the_full_method_is_measured_for_longer_than_the_others(study):
    ends = [run["curve"][-1][0] for run in study.results["runs"]]
    assert ends == [3, 2, 2, 2, 2, 2, 2, 2]


def test_a_curve_is_the_share_of_points_taken_from_the_four_opponents(study):
    stages = study.folder / "quick-0" / "seed-1" / "zero-curve"
    points = [json.loads(path.read_text()) for path in stages.glob("2-v-*.json")]
    assert len(points) == 4
    assert study.results["runs"][-1]["curve"][2] == [2, sum(points) / (4 * GAMES)]


def test_a_gain_is_the_area_between_a_curve_and_the_full_methods(study):
    full, *_, zero = (np.array(run["curve"])[:3, 1] for run in study.results["runs"])
    start, middle, end = zero - full
    assert study.results["runs"][-1]["gain"]["mean"] == pytest.approx(
        (start + 2 * middle + end) / 4
    )


def test_it_is_plotted_and_summed_up(study):
    assert study.plots == {"katago-ablation"}
    assert study.summary[0].startswith("no playout cap randomisation: area ")


def test_table_1s_factors_stand_beside_ours(study):
    factors = [run["papers_factor"] for run in study.results["runs"]]
    assert factors == [1, 1.37, 1.25, 1.6, 1.3, 1.65, 1.55, None]


def test_a_run_with_only_full_searches_plays_as_many_visits_in_fewer_games(tmp_path):
    recipes = [recipe_of(Study(tmp_path, "full"), PLANS["full"], each, 0) for each in ABLATIONS]
    # A quarter of the full method's moves have 64 visits and the rest 16, which averages 28.
    assert [recipe.selfplay.games for recipe in recipes] == [48, 21, 48, 48, 48, 48, 48, 21]


def test_studies_with_other_seeds_share_no_run(tmp_path):
    plan = PLANS["full"]
    studies = [Study(tmp_path, "full", seed=seed) for seed in (0, 1)]
    runs = itertools.product(studies, range(plan.seeds + 1))  # with the opponents'
    seeds = {recipe_of(study, plan, ABLATIONS[0], seed).run.seed for study, seed in runs}
    assert len(seeds) == 2 * (plan.seeds + 1)


@pytest.mark.parametrize("factor", [0.8, 1, 1.5, 4])
def test_a_run_that_learns_so_many_times_more_slowly_has_that_factor(factor):
    # A line to 0.8 in eight steps has a mean height of 0.4, and a slower one of 0.4 / factor.
    line = np.arange(13) / 10
    assert slow_down(0.4 / factor - 0.4, line, steps=8) == pytest.approx(factor, rel=0.001)


@pytest.mark.parametrize("gain", [0.25, -0.4])
def test_there_is_no_factor_beyond_what_the_curve_shows(gain):
    assert slow_down(gain, np.arange(13) / 10, steps=8) is None


def test_there_is_no_factor_if_more_work_brought_no_gain():
    assert slow_down(0, np.full(13, 0.5), steps=8) is None
