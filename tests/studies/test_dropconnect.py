"""The DropConnect study, from end to end."""

import numpy as np
import pytest

from kaname.net.loading import read_network
from kaname.studies.dropconnect import paper as dropconnect
from kaname.train.recipe import load_recipe
from kaname.train.trainer import Trainer

from support.studies import GAME_LENGTH, assert_plays_and_explains, crawling_games, finish


def finish_in(folder, games):
    return finish(dropconnect, folder, games, "bundled", large_board_steps=2, visits=2)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return crawling_games(tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="module")
def study(tmp_path_factory, games):
    return finish_in(tmp_path_factory.mktemp("dropconnect"), games)


def test_a_second_run_gives_the_same_results_from_the_kept_stages(study, games, monkeypatch):
    monkeypatch.setattr(Trainer, "step", lambda *_: pytest.fail("it trained again"))
    assert finish_in(study.folder, games).results == study.results


def share_of_kernels_cut(path):
    """Between the first two layers."""
    kernels = read_network(path).weights["conv4/weight"]  # [height, width, inputs, outputs]
    return np.mean(~kernels.any(axis=(0, 1)))


def test_the_games_are_split_as_the_papers_7500_to_1106(study):
    assert study.results["positions"] == {"training": 13 * GAME_LENGTH, "test": 3 * GAME_LENGTH}


def test_both_depths_are_tried_at_each_ratio(study):
    tried = [(run["layers"], run["ratio"]) for run in study.results["runs"]]
    assert tried == [(2, 0), (2, 0.9), (4, 0), (4, 0.9)]


def test_future_work_is_five_networks_on_9x9_and_two_on_19x19(study):
    names = [run["name"] for run in study.results["future_work"]]
    assert names == ["more planes", "cross-entropy", "AdamW", *["all three"] * 2, *["19x19"] * 2]


@pytest.mark.parametrize(("name", "share"), [("whole", 0), ("cut", 0.9)])
def test_cut_kernels_stay_cut_through_training(study, name, share):
    found = share_of_kernels_cut(study.folder / f"{name}.safetensors")
    assert found == pytest.approx(share, abs=0.01)


def test_a_pruned_network_is_measured_against_the_original(study):
    original, pruned = study.results["pruning"]
    assert original["name"] == "original"
    assert original["speed"] == 1
    assert pruned["name"] == "channels-50"
    assert pruned["opponent"] == "original"


def test_a_cut_network_is_a_player(study):
    assert_plays_and_explains(study.folder / "cut.safetensors")


def test_it_is_plotted_and_summed_up(study):
    assert study.plots == {"dropconnect-paper", "dropconnect-further", "dropconnect-pruning"}
    assert study.summary[0].startswith("paper, 2 layers, 0% cut: top-1")


def test_the_papers_optimiser_does_not_overshoot_on_its_first_batches(tmp_path):
    # Outputs of zero lose a half. One overshoot would stay in AdaGrad's sums, and stall it.
    recipe = load_recipe("dropconnect", ["network.disconnection=0"])
    trainer = Trainer(recipe, crawling_games(tmp_path), tmp_path / "run", threads=1)
    assert max(trainer.step(0)["policy"] for _ in range(5)) < 0.6


def test_the_cost_of_cutting_is_the_accuracy_lost_between_the_ends(study):
    whole, cut, *_ = study.results["runs"]
    assert study.results["costs"][0]["by_seed"] == [whole["top1"] - cut["top1"]]
