"""The GPU preset, rehearsed at toy size on torch's CPU device with a small transformer."""

from types import SimpleNamespace

import pytest

from kaname.net.loading import read_network
from kaname.train.checkpoint import load_checkpoint
from kaname.train.networks import new_network
from kaname.train.recipe import load_recipe

from support import kaname_here, shared
from support.training import TORCH_CPU, as_flags

TEACHER = "b7c96h3tfrs-test5-cnorm"
STEPS = 40
TOY_SIZE = [
    "network.blocks=1",
    "network.channels=32",
    "teacher.sizes=[[6,3],[4,1]]",  # a ladder needs six lines
    "teacher.hints=[[1,3]]",
    "teacher.window=128",
    "optimizer.warmup_steps=5",
    "optimizer.rate=0.01",
    "run.batch=16",
    "run.reports=2",
    "data.validation_share=0.2",
    "data.validation_positions=8",
]


@pytest.fixture(scope="module")
def job(records, tmp_path_factory):
    """Packed, run until a pause, and then run to its end."""
    folder = tmp_path_factory.mktemp("job")
    original = shared(f"networks/{TEACHER}.bin.gz")
    kaname_here("train", records, "--recipe=gpu", "--teacher", original, "--pack", folder)
    command = [
        "train",
        folder / "games.npz",
        "--recipe=gpu",
        f"--teacher={folder / TEACHER}.safetensors",
        f"--device={TORCH_CPU}",
        f"--output={folder / 'run'}",
        f"--steps={STEPS}",
        "--threads=2",  # so that other processes find the positions
        *as_flags(TOY_SIZE),
    ]
    paused = kaname_here(*command, "--pause-after=0")
    finished = kaname_here(*command)
    progress, _ = load_checkpoint(folder / "run" / "checkpoint.safetensors")
    return SimpleNamespace(paused=paused, finished=finished, progress=progress)


def test_a_paused_run_says_that_it_is_not_done(job):
    assert "Paused at 2% of its budget" in job.paused.stdout
    assert "Paused" not in job.finished.stdout


def test_it_goes_on_from_the_pause_to_the_end(job):
    assert "from step 1," in job.finished.stderr
    assert [report["steps"] for report in job.progress.reports] == [1, STEPS // 2, STEPS]


@pytest.mark.parametrize("loss", ["loss/hints", "loss/total"])
def test_the_student_draws_near_the_teacher(job, loss):
    _, first_half, second_half = job.progress.reports
    assert second_half[loss] < 0.9 * first_half[loss]


def test_the_full_sized_student_costs_about_as_much_as_b10c128():
    b10c128 = read_network(shared("networks/g170e-b10c128.bin.gz"))
    assert new_network(load_recipe("gpu")).parameters == pytest.approx(b10c128.parameters, rel=0.05)
