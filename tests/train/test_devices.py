"""`--precision` and `--device` reach every network that the lab's commands run."""

import json

import pytest

from kaname.arena.conditions import Conditions
from kaname.arena.players import PlayerSpec
from kaname.backends.choice import BackendChoice
from kaname.net.loading import read_network
from kaname.studies.matches import play, player
from kaname.studies.study import Study
from kaname.train.selfplay.players import worker_count
from kaname.variants import GO

from support import kaname_here, refusal_here
from support.training import TINY_SELF_PLAY, TINY_TRAINING, TORCH_CPU, as_flags

IN_TORCH = ["--precision=float32", f"--device={TORCH_CPU}"]
ONLY_IN_TORCH = {BackendChoice("float32", TORCH_CPU)}


@pytest.fixture
def choices(monkeypatch):
    """How each engine of this process has been told to run its network."""
    seen = set()
    make_backend = BackendChoice.__call__

    def noting(choice, network):
        seen.add(choice)
        return make_backend(choice, network)

    monkeypatch.setattr(BackendChoice, "__call__", noting)
    return seen


def test_evaluate_finds_in_torch_what_the_kernels_find(records, choices):
    command = ["evaluate", records, "--positions=40", "--json"]
    in_torch = json.loads(kaname_here(*command, *IN_TORCH).stdout)
    assert choices == ONLY_IN_TORCH
    in_kernels = json.loads(kaname_here(*command, "--precision=float32").stdout)
    assert in_torch == pytest.approx(in_kernels, abs=0.03)


def test_a_matchs_players_and_referee_follow_its_options(tmp_path, choices):
    options = ["--size=4", "--games=1", "-o", tmp_path, *IN_TORCH]
    kaname_here("match", "kaname:visits=2", "random", *options)
    assert choices == ONLY_IN_TORCH


def test_a_players_own_precision_overrules_the_matchs(tmp_path, choices):
    options = ["--size=4", "--games=1", "-o", tmp_path, *IN_TORCH]
    kaname_here("match", "kaname:visits=2,precision=int16", "random", *options)
    assert BackendChoice("int16", TORCH_CPU) in choices


def test_self_play_plays_and_rates_on_the_device(tmp_path, choices):
    kaname_here("selfplay", tmp_path, "--generations=1", *as_flags(TINY_SELF_PLAY), *IN_TORCH)
    assert choices == ONLY_IN_TORCH


@pytest.mark.parametrize(
    ("device", "games", "workers"), [("cpu", 128, 16), ("cuda", 128, 4), ("cuda", 6, 1)]
)
def test_on_a_gpu_fewer_processes_play_more_games_each(device, games, workers):
    assert worker_count(16, games, BackendChoice(device=device)) == workers


def test_training_is_measured_on_the_device(records, tmp_path, choices):
    flags = as_flags([*TINY_TRAINING, "data.validation_share=0.3"])
    kaname_here("train", records, "-o", tmp_path, "--steps=2", "--threads=1", *flags, *IN_TORCH)
    assert choices == ONLY_IN_TORCH


def test_batches_built_ahead_by_other_processes_teach_the_same_across_a_pause(records, tmp_path):
    command = ["train", records, "--steps=4", *as_flags(TINY_TRAINING), *IN_TORCH]
    kaname_here(*command, "-o", tmp_path / "alone", "--threads=1")
    kaname_here(*command, "-o", tmp_path / "helped", "--threads=1", "--pause-after=0")
    kaname_here(*command, "-o", tmp_path / "helped", "--threads=3")
    alone = read_network(tmp_path / "alone" / "network.safetensors")
    helped = read_network(tmp_path / "helped" / "network.safetensors")
    for name, weight in alone.weights.items():
        assert helped.weights[name] == pytest.approx(weight, abs=1e-4)


def test_a_studys_engines_and_matches_follow_its_choice(tmp_path, choices):
    study = Study(tmp_path, "quick", threads=1, backend=BackendChoice("float32", TORCH_CPU))
    network = GO.open_network("bundled")
    study.engine(network)
    players = [player("one", network, visits=1), PlayerSpec("other", "random")]
    play(study, "match", players, Conditions(4, 7, "chinese", opening_moves=0, seed=0), games=1)
    assert choices == ONLY_IN_TORCH


@pytest.mark.parametrize(
    "command", [["selfplay"], ["match", "random", "random", "-o"], ["study", "chunk-td", "-o"]]
)
@pytest.mark.parametrize("option", ["--device=cuda:99", "--precision=int4"])
def test_a_missing_device_or_precision_is_refused_before_any_work(tmp_path, command, option):
    _, _, value = option.partition("=")
    assert repr(value) in refusal_here(*command, tmp_path / "out", option)
    assert not (tmp_path / "out").exists()
