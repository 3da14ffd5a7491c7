"""A run remembers its recipe, so naming its folder again is enough."""

import shutil
from dataclasses import asdict

import numpy as np
import pytest

from kaname.net.loading import read_network
from kaname.net.native_file import save_network
from kaname.train.checkpoint import load_checkpoint
from kaname.train.networks import new_network
from kaname.train.options import self_play_choice, training_choice
from kaname.train.selfplay.history import History

from support import FIXTURES, kaname_here, refusal_here
from support.training import TINY_SELF_PLAY, TINY_TRAINING, as_flags, tiny_self_play, tiny_training


@pytest.fixture(scope="module")
def one_generation(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zero")
    flags = ["--preset=zero", *as_flags(TINY_SELF_PLAY), "--generations=1", "--threads=1"]
    kaname_here("selfplay", folder, *flags)
    return folder


@pytest.fixture
def played(one_generation, tmp_path):
    return shutil.copytree(one_generation, tmp_path / "run")


@pytest.mark.parametrize("repeated", [[], ["--preset=zero"], ["--size=4"]])
def test_self_play_resumes_with_no_setting_repeated(played, repeated):
    done = kaname_here("selfplay", played, *repeated, "--generations=2", "--threads=1")
    assert "2 generations, 12 games" in done.stdout
    expected = tiny_self_play("selfplay.generations=2", preset="zero")
    assert History.load(played / "run.json").recipe == asdict(expected)


def test_a_setting_that_is_changed_on_the_way_is_remembered_too(played):
    kaname_here("selfplay", played, "--set=selfplay.visits=5")
    assert self_play_choice(played, None).recipe.selfplay.visits == 5
    assert self_play_choice(played, "zero").recipe.selfplay.visits == 5


def test_a_run_whose_budget_is_spent_says_how_to_extend_it(played):
    assert "more --minutes or --generations" in kaname_here("selfplay", played).stderr


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [
        ("--size=5", "this run has selfplay.size = 4; use another folder"),
        ("--set=network.blocks=2", "this run has network.blocks = 1; use another folder"),
        ("--set=optimizer.kind=sgd", "this run has optimizer.kind = muon; use another folder"),
        ("--preset=katago", "this run has network.planes = [0, 1, 2, 9"),
        ("--game=blockgo", "this run has network.game = go"),
        ("--set=run.batch=0", "run.batch must be from 1 to 65536"),
    ],
)
def test_a_conflicting_setting_gets_one_line_and_is_not_remembered(played, flag, complaint):
    before = (played / "run.json").read_bytes()
    assert complaint in refusal_here("selfplay", played, flag)
    assert (played / "run.json").read_bytes() == before


def test_a_run_that_has_grown_keeps_the_size_that_it_grew_to(played):
    history = History.load(played / "run.json")
    history.recipe["selfplay"]["grow"] = [[2, 32]]
    history.grown = 1
    history.save(played / "run.json")
    complaint = refusal_here("selfplay", played, "--set=selfplay.grow=[]")
    assert "selfplay.grow must begin with [[2, 32]]" in complaint


def test_a_self_play_run_of_the_first_release_resumes_by_its_name_alone(tmp_path):
    folder = shutil.copytree(FIXTURES / "selfplay-1", tmp_path / "run")
    done = kaname_here("selfplay", folder, "--generations=2", "--threads=1")
    assert "2 generations, 4 games" in done.stdout


def train(records, folder, *flags):
    kaname_here("train", records, "-o", folder, "--threads=1", *flags)
    return read_network(folder / "network.safetensors")


@pytest.mark.parametrize("repeated", [[], ["--recipe=small"]])
def test_paused_training_ends_as_if_it_had_not_been_stopped(records, tmp_path, repeated):
    flags = [*as_flags([*TINY_TRAINING, "optimizer.rate=0.01"]), "--steps=4"]
    whole = train(records, tmp_path / "whole", *flags)
    paused = train(records, tmp_path / "paused", *flags, "--pause-after=0")
    assert paused.training["steps"] == 1
    resumed = train(records, tmp_path / "paused", *repeated)
    np.testing.assert_equal(resumed.weights, whole.weights)


def test_training_remembers_the_network_that_it_went_on_from(records, tmp_path):
    start = tmp_path / "wider.safetensors"
    save_network(new_network(tiny_training("network.channels=12")), start)
    first = train(records, tmp_path, *as_flags(TINY_TRAINING), "--steps=1", "--from", start)
    start.unlink()
    second = train(records, tmp_path, "--steps=2")
    assert second.training["steps"] == 2
    assert second.training["started_from"] == first.training["started_from"] == {"name": "wider"}


def test_training_refuses_another_network_before_it_reads_the_games(tmp_path):
    shutil.copy(FIXTURES / "checkpoint-1.safetensors", tmp_path / "checkpoint.safetensors")
    complaint = refusal_here("train", FIXTURES, "-o", tmp_path, "--set=network.size=7")
    assert "this run has network.size = 5; use another folder" in complaint


def test_a_recipe_file_that_is_named_again_is_read_again(records, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("[optimizer]\nrate = 0.01\n")
    train(records, tmp_path, "--recipe", file, *as_flags(TINY_TRAINING), "--steps=1")
    file.write_text("[optimizer]\nrate = 0.02\n")
    assert training_choice(tmp_path, None).recipe.optimizer.rate == 0.01
    assert training_choice(tmp_path, str(file)).recipe.optimizer.rate == 0.02


def test_a_checkpoint_of_format_1_gives_its_recipe(records, tmp_path):
    checkpoint = shutil.copy(
        FIXTURES / "checkpoint-1.safetensors", tmp_path / "checkpoint.safetensors"
    )
    # Its network lacks the last layer that its squared-error loss would be given.
    train(records, tmp_path, "--steps=5", "--set=loss.kind=cross-entropy")
    progress, _ = load_checkpoint(checkpoint)
    assert progress.steps == 5
    assert progress.recipe["optimizer"]["kind"] == "adagrad"


def test_as_in_the_first_release_trains_options_overrule_its_settings():
    assert training_choice(None, None, ["run.steps=9"], steps=5).recipe.run.steps == 5


def test_as_in_the_first_release_self_plays_settings_overrule_its_options(tmp_path):
    choice = self_play_choice(tmp_path, None, ["selfplay.generations=9"], generations=5)
    assert choice.recipe.selfplay.generations == 9
