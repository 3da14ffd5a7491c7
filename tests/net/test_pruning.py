import numpy as np
import pytest

from kaname import Engine, Position, load
from kaname.backends.cpu import step as kinds
from kaname.backends.cpu.program import Program
from kaname.net import architectures
from kaname.net.loading import read_network
from kaname.net.pruning import without_channels, without_kernels

from support import EXAMPLE, kaname, refusal, shared
from support.kernels import assert_agrees_with_torch


def test_removing_dead_channels_changes_nothing():
    network = architectures.residual(Position().shape, 2, 96, [2])
    inner = [
        layer
        for layer in network.layers
        if layer.op == "conv" and layer.inputs[0].startswith("relu")
    ]
    for layer in inner:
        if len(weight := network.weight(layer, "weight")) == 3 and any(
            each.inputs == (layer.name, f) for each in network.layers for f in ("stem", "block1")
        ):
            weight[:, :, ::2] = 0
    pruned = without_channels(network, 0.5)
    before, after = (Engine(each).evaluate([Position(7).play("C3")]) for each in (network, pruned))
    assert pruned.parameters < 0.65 * network.parameters and after.priors == pytest.approx(
        before.priors, abs=1e-6
    )


@pytest.mark.parametrize("name", ["networks/g170-b6c96.bin.gz", "bundled"])
def test_pruned_networks_skip_their_cut_kernels_and_agree_with_torch(engine, name):
    network = without_kernels(
        without_channels(engine.network if name == "bundled" else read_network(shared(name)), 0.5),
        0.95,
    )
    masked = [
        network.weight(layer, "weight") for layer in network.layers if layer.options.get("masked")
    ]
    assert len(masked) == 14 and [each.any((0, 1)).mean() for each in masked] == pytest.approx(
        [0.05] * 14, abs=0.002
    )
    assert [step.kind for step in Program(network, [network.outputs["policy"]]).steps].count(
        kinds.SPARSE
    ) == 14
    assert_agrees_with_torch(network, 9, 6)


def test_fine_tuning_wins_back_what_pruning_lost(engine, tmp_path):
    positions = [Position(5).play(move) for move in range(25)]
    command = [
        "net",
        "prune",
        "bundled",
        EXAMPLE,
        "--kernels",
        0.6,
        "--minutes",
        0,
        "--set",
        "teacher.sizes=[[5,1]]",
        "--threads",
        1,
    ]
    kaname(*command, "-o", tmp_path / "raw.safetensors")
    kaname(
        *command,
        "-o",
        tmp_path / "tuned.safetensors",
        "--set",
        "run.steps=30",
        "--set",
        "run.reports=1",
    )
    raw, tuned = (Engine(tmp_path / f"{name}.safetensors") for name in ("raw", "tuned"))
    errors = [
        np.abs(each.evaluate(positions, 0).priors - engine.evaluate(positions, 0).priors).sum()
        for each in (raw, tuned)
    ]
    assert errors[1] < 0.8 * errors[0] and tuned.analyze(load(EXAMPLE).position(9), 2).visits == 2
    assert all(
        np.array_equal(raw.network.weights[name] == 0, each == 0)
        for name, each in tuned.network.weights.items()
        if each.shape[0] == 3 < each.shape[-1]
    )
    assert "--channels or --kernels" in refusal(
        "net", "prune", "bundled", EXAMPLE, "-o", "x.safetensors"
    )
