import json
import math
import os
import shutil
import socket
import subprocess
import sys
import tarfile
import time
import zipfile

import numpy as np
import pytest
import torch

from kaname import Engine, KanameError, Position, Record, load
from kaname.games.leaves import LEAD
from kaname.games.protocol import describe_all
from kaname.net.loading import read_network
from kaname.train.accuracy import prediction_accuracy
from kaname.train.batches import from_records, turned
from kaname.train.checkpoint import load_checkpoint
from kaname.train.games import GameSet
from kaname.train.losses import loss_terms
from kaname.train.recipe import load_recipe, preset_names
from kaname.train.teacher import Teacher, TeacherSource
from kaname.train.trainer import Trainer, new_network
from kaname.variants import GO

from support import EXAMPLE, FIXTURES, KANAME, kaname, random_game, refusal
from support.kernels import assert_agrees_with_torch

TINY = [
    "network.blocks=1",
    "network.channels=8",
    "run.batch=8",
    "run.reports=1",
    "data.validation_positions=8",
]
FLAGS = [word for setting in TINY for word in ("--set", setting)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Twenty random 5x5 games; a third have no result."""
    path = tmp_path_factory.mktemp("games")
    for seed in range(20):
        end = random_game(Position(5, rules="aga"), seed, 20)[-1]
        Record.of(end, {"RE": ["B+3.5", "W+R", "?"][seed % 3]}).save(path / f"{seed}.sgf")
    return path


@pytest.fixture(scope="module")
def games(folder):
    return GameSet.open([folder])


def test_archives_are_read_and_bad_records_named(folder, tmp_path):
    with tarfile.open(tmp_path / "a.tar.xz", "w:xz") as tar:
        tar.add(folder, "inner")
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as zipped:
        zipped.write(EXAMPLE, "good.sgf")
        zipped.writestr("bad.sgf", "(;SZ[9];B[aa];W[aa])")
    (tmp_path / "cut.tar.xz").write_bytes((tmp_path / "a.tar.xz").read_bytes()[:60])
    found = GameSet.open([tmp_path])
    assert len(found) == 21 and set(found.by_size) == {(5, 5), (19, 19)}
    assert "b.zip:bad.sgf: move 2" in found.skipped[0] and "cut.tar.xz" in found.skipped[1]


def test_cached_positions_are_the_records_positions(tmp_path):
    (tmp_path / "h.sgf").write_text("(;SZ[9]KM[0.5]RU[Chinese];B[cc];B[gg];W[ee];B[de];W[];B[dd])")
    for path, skipped in ((EXAMPLE, 0), (tmp_path / "h.sgf", 2)):
        record, found = load(path), GameSet.open([path])
        leaves, following = found.describe(found.picks(np.arange(found.positions)))
        expected = describe_all(list(record.positions())[skipped:-1])
        assert np.array_equal(
            leaves.planes[:, :, :9], expected.planes[:, :, :9]
        ) and np.array_equal(leaves.features, expected.features)
        assert (
            following[:, 0].tolist() == [move for _, move in record.moves[skipped:]]
            and following[-1, 1] == -1
        )


def test_a_split_is_by_game_and_keeps_copies_together(folder):
    rest, held_out = GameSet.open([folder, folder / "0.sgf", folder / "1.sgf"]).split(0.4)
    assert len(rest) + len(held_out) == 22 and min(len(rest), len(held_out)) > 2
    assert not set(rest.table["fingerprint"]) & set(held_out.table["fingerprint"])


def test_symmetries_move_planes_and_targets_together(games):
    batch = from_records(games, games.picks(np.arange(games.positions)))
    batch["ownership"] = batch["planes"][..., 1].reshape(-1, 25).copy()
    shown = turned(batch, np.random.default_rng(0))
    assert np.array_equal(shown["ownership"], shown["planes"][..., 1].reshape(-1, 25))
    assert shown["legal"][shown["policy"] > 0].all() and not np.array_equal(
        shown["policy"], batch["policy"]
    )
    assert not (shown["legal"][:, :25] & shown["ownership"]).any()


def test_losses_on_numbers_worked_out_by_hand():
    outputs = {
        "policy": torch.tensor([math.log(3), 0.0, 9.0, 0.0]).repeat(2, 1).view(2, 2, 2, 1),
        "value": torch.tensor([math.log(3), 0.0, -50.0])
        .repeat(2, 1)
        .view(2, 1, 1, 3)
        .requires_grad_(),
        "score": torch.tensor([0.0, 0.0, 0.5]).repeat(2, 1).view(2, 1, 1, 3),
    }
    batch = {
        "legal": torch.tensor([[True, True, False, False, True]] * 2),
        "policy": torch.tensor([[1.0, 0, 0, 0, 0], [0, 1, 0, 0, 0]]),
        "value": torch.tensor([[1.0, 0, 0], [math.nan] * 3]),
        "lead": torch.tensor([4.0, math.nan]),
        "score": torch.tensor([4.0, math.nan]),
    }
    terms = loss_terms(outputs, batch)
    assert terms["policy"].item() == pytest.approx(-(math.log(3 / 4) + math.log(1 / 4)) / 2)
    assert terms["value"].item() == pytest.approx(-math.log(3 / 4) / 2)
    assert terms["lead"].item() == pytest.approx((0.6 - 0.1) / 2)
    assert loss_terms(outputs, batch, "squared-error")["policy"].item() == pytest.approx(
        ((math.log(3) / 16 - 1) ** 2 + (math.log(3) / 16) ** 2 + 1 + 2 * (9 / 16) ** 2) / 4
    )
    terms["value"].backward()
    assert (
        outputs["value"].grad[0].any() and not outputs["value"].grad[1].any()
    )  # no result, no value training


@pytest.mark.parametrize(
    ("optimizer", "rate", "loss"),
    [
        ("muon", 0.01, "cross-entropy"),
        ("adamw", 0.01, "squared-error"),
        ("sgd", 0.05, "cross-entropy"),
        ("adagrad", 0.05, "cross-entropy"),
    ],
)
def test_each_optimiser_learns_a_game_by_heart(folder, tmp_path, optimizer, rate, loss):
    settings = [
        *TINY,
        "network.channels=32",
        f"optimizer.kind={optimizer}",
        f"optimizer.rate={rate}",
        f"loss.kind={loss}",
    ]
    settings += [
        "run.steps=120",
        "run.batch=16",
        "data.symmetries=true",
        "optimizer.warmup_steps=5",
        "run.minutes=0",
    ]
    one = GameSet.open([folder / "0.sgf"])
    recipe = load_recipe("small", settings)
    before = prediction_accuracy(Engine(new_network(recipe)), one)["top3"]
    network = Trainer(recipe, one, tmp_path, threads=1).run()
    assert (
        prediction_accuracy(Engine(tmp_path / "network.safetensors"), one)["top3"] > before + 0.25
    )
    assert_agrees_with_torch(network, 5, 5)


def test_masked_kernels_stay_zero(games, tmp_path):
    recipe = load_recipe("dropconnect", ["network.size=5", "run.steps=10", "run.reports=1"])
    before, after = new_network(recipe), Trainer(recipe, games, tmp_path, threads=1).run()
    (name,) = (f"{layer.name}/weight" for layer in after.layers if layer.options.get("masked"))
    cut = (before.weights[name] == 0).all((0, 1))
    assert cut.mean() == 0.5 and np.array_equal((after.weights[name] == 0).all((0, 1)), cut)
    assert not np.array_equal(before.weights[name], after.weights[name])
    assert Engine(after).analyze(Position(5), 10).best.move != "pass"
    with pytest.raises(KanameError, match="only on 5x5"):
        Engine(after).analyze(Position(9))


@pytest.mark.parametrize("hints", [[], [[1, 3]]])
def test_the_teachers_labels_fit_the_turned_planes(engine, hints):
    recipe = load_recipe("bundled", ["teacher.sizes=[[7,1]]", "teacher.reuse=2"]).teacher
    source, random = (
        TeacherSource(Teacher(engine.network, hints, 1), GameSet.open([EXAMPLE]), recipe),
        np.random.default_rng(0),
    )
    for _ in range(6):
        batch = source.batch((7, 7), 16, random)
    assert (
        batch["policy"].sum(1) == pytest.approx(1, abs=1e-4)
        and not batch["policy"][~batch["legal"]].any()
    )
    leaves = describe_all([Position(7)] * 16)._replace(
        planes=batch["planes"].reshape(16, 49, 22), features=batch["features"], legal=batch["legal"]
    )
    engine.fill(Position(7).shape, leaves, 0)
    assert leaves.priors[:8] == pytest.approx(batch["policy"][:8], abs=1e-5)
    assert np.corrcoef(leaves.values[:, LEAD], batch["lead"])[0, 1] > 0.9
    assert ("hint:block1" in batch) == bool(hints)


def test_distillation_draws_the_student_to_the_teacher(games, tmp_path):
    settings = [
        *TINY,
        "network.channels=32",
        "teacher.network=bundled",
        "teacher.hints=[[1,2]]",
        "teacher.sizes=[[5,2],[4,1]]",
    ]
    trainer = Trainer(
        load_recipe("small", [*settings, "run.steps=90", "run.reports=3"]),
        games,
        tmp_path,
        threads=1,
    )
    trainer.run()
    first, _, last = trainer.progress.reports
    assert (
        last["loss/hints"] < 0.8 * first["loss/hints"]
        and last["loss/policy"] < first["loss/policy"]
    )


def test_going_on_from_a_network_keeps_its_hints_and_adds_up_its_training(games, tmp_path):
    settings = [
        *TINY,
        "teacher.network=bundled",
        "teacher.hints=[[2,2]]",
        "teacher.sizes=[[9,1]]",
        "run.steps=2",
    ]
    start = GO.open_network("bundled")
    start.training = {
        "positions": 100,
        "hours": 2.0,
        "started_from": {"name": "first", "positions": 50, "hours": 1.0},
    }
    trainer = Trainer(load_recipe("small", settings), games, tmp_path, start=start, threads=1)
    trainer.run()
    assert (
        trainer.progress.reports[0]["loss/hints"] < 0.02
    )  # the teacher is the same network; a random map gives 1
    lines = kaname("net", "info", tmp_path / "network.safetensors").stdout.splitlines()
    assert lines[-2].split() == ["after", "name", "first,", "positions", "50,", "hours", "1"]
    assert lines[-1].startswith("in all         positions 166, hours 3")


def test_a_killed_run_resumes_to_the_same_network(folder, tmp_path):
    def arguments(name):
        return [
            "train",
            folder,
            "-o",
            tmp_path / name,
            "--steps",
            60,
            "--threads",
            1,
            *FLAGS,
            "--set",
            "run.checkpoint_seconds=0",
        ]

    with subprocess.Popen(
        [*KANAME, *map(str, arguments("killed"))], stderr=subprocess.DEVNULL
    ) as process:
        while (
            process.poll() is None and not (tmp_path / "killed" / "checkpoint.safetensors").exists()
        ):
            time.sleep(0.01)
        process.kill()
    assert 0 < load_checkpoint(tmp_path / "killed" / "checkpoint.safetensors")[0].steps < 60
    assert "Resuming" in kaname(*arguments("killed")).stderr
    kaname(*arguments("whole"))
    killed, whole = (
        read_network(tmp_path / name / "network.safetensors") for name in ("killed", "whole")
    )
    assert all(
        np.array_equal(killed.weights[name], weight) for name, weight in whole.weights.items()
    )
    assert sorted(path.name for path in (tmp_path / "killed").iterdir()) == [
        "checkpoint.safetensors",
        "curves.png",
        "logs",
        "network.safetensors",
    ]
    assert (
        "network.blocks = 1"
        in kaname(*arguments("whole"), "--set", "network.blocks=2", check=False).stderr
    )


TWO_PROCESSES = """
import os, sys, pathlib, torch
from kaname.train.games import GameSet
from kaname.train.recipe import load_recipe
from kaname.train.trainer import Trainer
games, out = map(pathlib.Path, sys.argv[1:3])
trainer, losses = Trainer(load_recipe("small", sys.argv[3:]), GameSet.open([games]), out), []
network = trainer.run(lambda found: losses.append(found["total"]))
(out / os.environ["RANK"]).write_text(repr([losses, [float(w.sum()) for w in network.weights.values()]]))
"""


def test_two_processes_see_different_data_and_keep_one_network(folder, tmp_path):
    (tmp_path / "run.py").write_text(TWO_PROCESSES)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launcher = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={port}",
    ]
    environment = os.environ | ({"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else {})
    subprocess.run(
        [*launcher, tmp_path / "run.py", folder, tmp_path, *TINY, "run.steps=6"],
        env=environment,
        check=True,
        timeout=500,
    )
    (losses, weights), (other_losses, other_weights) = (
        json.loads((tmp_path / rank).read_text()) for rank in "01"
    )
    assert len(losses) == 6 and losses != other_losses and weights == other_weights
    assert read_network(tmp_path / "network.safetensors").training["positions"] == 48


def test_a_stored_checkpoint_resumes(games, tmp_path):
    shutil.copy(FIXTURES / "checkpoint-1.safetensors", tmp_path / "checkpoint.safetensors")
    trainer = Trainer(
        load_recipe(
            "dropconnect",
            [
                "network.size=5",
                "network.layers=[[3,4,0],[3,4,0]]",
                "loss.kind=cross-entropy",
                "run.steps=5",
                "run.reports=1",
            ],
        ),
        games,
        tmp_path,
    )
    assert trainer.progress.steps == 3 and trainer.run().training["steps"] == 5


def test_evaluate_counts_what_the_policy_predicts(engine):
    record = load(EXAMPLE)
    priors = engine.evaluate(list(record.positions())[:-1]).priors
    ranks = np.array(
        [
            list(np.argsort(-row)).index(move)
            for row, (_, move) in zip(priors, record.moves, strict=True)
        ]
    )
    expected = {"positions": len(ranks), **{f"top{top}": (ranks < top).mean() for top in (1, 3, 5)}}
    assert json.loads(kaname("evaluate", EXAMPLE, "--json").stdout) == pytest.approx(expected)


@pytest.mark.parametrize("name", preset_names())
def test_every_preset_makes_a_network(name):
    recipe = load_recipe(name)
    network = new_network(recipe)
    assert network.extents(*network.board or (9, 9)) and recipe.run.minutes


@pytest.mark.parametrize(
    "setting",
    [
        "run.batch=0",
        "run.batch=many",
        "runs.batch=1",
        "run.bach=1",
        "loss.kind=hinge",
        "teacher.hints=[1]",
        "batch",
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(KanameError, match=r"^small: .*(batch|runs|bach|kind|hints)"):
        load_recipe("small", [setting])


def test_no_games_is_one_line(tmp_path):
    assert "no game records" in refusal("evaluate", tmp_path)
