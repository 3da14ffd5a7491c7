"""Learning from another network."""

import numpy as np
import pytest
import torch

from kaname import Engine, Position
from kaname.backends.choice import BackendChoice
from kaname.games.leaves import LEAD
from kaname.games.protocol import describe_all
from kaname.train.data.batches import from_records, turned
from kaname.train.data.games import GameSet
from kaname.train.distill.labels import turned_afresh
from kaname.train.distill.teacher import Teacher, TeacherSource
from kaname.train.learning.losses import as_tensors
from kaname.train.recipe import load_recipe
from kaname.train.trainer import Trainer
from kaname.variants import GO

from support import EXAMPLE, kaname
from support.training import TORCH_CPU, tiny_training


@pytest.mark.parametrize(
    ("hints", "device", "threads"), [([], "cpu", 1), ([[1, 3]], "cpu", 1), ([], TORCH_CPU, 3)]
)
def test_the_teachers_labels_fit_the_turned_planes(hints, device, threads):
    engine = Engine("bundled", threads=1, precision="float32")
    recipe = load_recipe("bundled", ["teacher.sizes=[[7,1]]", "teacher.reuse=2"]).teacher
    teacher = Teacher(engine.network, hints, threads, BackendChoice("float32", device))
    source = TeacherSource(teacher, GameSet.open([EXAMPLE]), recipe)
    random = np.random.default_rng(0)
    for _ in range(6):  # until half of a batch is reused
        tensors = source.batch((7, 7), 16, random)
    batch = {name: values.numpy() for name, values in tensors.items()}
    assert batch["policy"].sum(1) == pytest.approx(1, abs=1e-4)
    assert not batch["policy"][~batch["legal"]].any()
    assert ("hint:block1" in batch) == bool(hints)

    leaves = describe_all([Position(7)] * 16)._replace(
        planes=batch["planes"].reshape(16, 49, 22), features=batch["features"], legal=batch["legal"]
    )
    engine.fill(Position(7).shape, leaves, symmetry=0)
    fresh = slice(8)
    assert leaves.priors[fresh] == pytest.approx(batch["policy"][fresh], abs=1e-5)
    assert np.corrcoef(leaves.values[:, LEAD], batch["lead"])[0, 1] > 0.9


@pytest.mark.parametrize(
    ("precision", "device", "most_error"),
    [("float32", TORCH_CPU, 1e-4), ("auto", TORCH_CPU, 0.02), ("int16", "cpu", 0.02)],
)
def test_a_teacher_gives_the_same_hints_however_it_is_run(precision, device, most_error):
    network = GO.open_network("bundled")
    positions = [Position(9), Position(9).play("C3"), Position(9).play("E5").play("C4")]

    def hint(backend):
        teacher = Teacher(network, [[1, 4]], 1, backend)
        return teacher.label(describe_all(positions), (9, 9))["hint:block1"].float()

    expected = hint(BackendChoice("float32"))
    found = hint(BackendChoice(precision, device))
    assert (found - expected).norm() / expected.norm() < most_error


def test_distillation_draws_the_student_to_the_teacher(games, tmp_path):
    recipe = tiny_training(
        "network.channels=32",
        "teacher.network=bundled",
        "teacher.hints=[[1,2]]",
        "teacher.sizes=[[5,2],[4,1]]",
        "run.steps=90",
        "run.reports=3",
    )
    trainer = Trainer(recipe, games, tmp_path, threads=1)
    trainer.run()
    first, _, last = trainer.progress.reports
    assert last["loss/hints"] < 0.8 * first["loss/hints"]
    assert last["loss/policy"] < first["loss/policy"]


def test_labels_turn_on_a_device_as_records_do_in_numpy(games):
    batch = from_records(games, games.draw(np.random.default_rng(0), 40))
    expected = turned(batch, np.random.default_rng(1))
    found = turned_afresh(as_tensors(batch, torch.device(TORCH_CPU)), np.random.default_rng(1))
    np.testing.assert_equal({name: each.numpy() for name, each in found.items()}, expected)
    assert (expected["planes"] != batch["planes"]).any()


@pytest.mark.parametrize(("fades", "weight"), [("false", 8), ("true", 8 / 4)])
def test_fading_hints_lose_weight_as_the_rate_falls(games, tmp_path, fades, weight):
    recipe = tiny_training(
        "teacher.network=bundled",
        "teacher.hints=[[1,2]]",
        "optimizer.decay_share=1",
        "loss.hints=8",
        f"loss.hints_fade={fades}",
    )
    losses = Trainer(recipe, games, tmp_path, threads=1).step(share_done=3 / 4)
    hints = losses.pop("hints")
    total = losses.pop("total")
    others = sum(getattr(recipe.loss, name) * loss for name, loss in losses.items())
    assert total - others == pytest.approx(weight * hints, rel=1e-4)


@pytest.fixture(scope="module")
def self_taught(games, tmp_path_factory):
    """A trainer that has taken two steps from the bundled network, with that as its teacher."""
    recipe = tiny_training(
        "teacher.network=bundled", "teacher.hints=[[2,2]]", "teacher.sizes=[[9,1]]", "run.steps=2"
    )
    start = GO.open_network("bundled")
    start.training = {
        "positions": 100,
        "hours": 2.0,
        "started_from": {"name": "first", "positions": 50, "hours": 1.0},
    }
    trainer = Trainer(recipe, games, tmp_path_factory.mktemp("taught"), start=start, threads=1)
    trainer.run()
    return trainer


def test_going_on_from_a_network_fits_its_hints_at_once(self_taught):
    assert self_taught.progress.reports[0]["loss/hints"] < 0.02  # a random map gives 1


def test_going_on_from_a_network_adds_up_its_training(self_taught):
    info = kaname("net", "info", self_taught.folder / "network.safetensors").stdout
    *_, earliest, in_all = info.splitlines()
    assert earliest.split() == ["after", "name", "first,", "positions", "50,", "hours", "1"]
    assert in_all.startswith("in all         positions 166, hours 3")
