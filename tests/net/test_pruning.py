"""Smaller networks, and fine-tuning them."""

import numpy as np
import pytest

from kaname import Engine, Position, load
from kaname.backends.cpu.float_steps import Sparse
from kaname.backends.cpu.program import Program
from kaname.net import architectures
from kaname.net.loading import read_network
from kaname.net.pruning import without_channels, without_kernels

from support import EXAMPLE, kaname, refusal, shared
from support.kernels import assert_agrees_with_torch


def test_removing_dead_channels_changes_nothing():
    network = architectures.residual(Position().shape, 2, 96, [2])
    for block in network.blocks:
        last_convolution, _ = block.inputs
        network.weights[f"{last_convolution}/weight"][:, :, ::2] = 0
    pruned = without_channels(network, 0.5)

    positions = [Position(7).play("C3")]
    before = Engine(network, precision="float32").evaluate(positions)
    after = Engine(pruned, precision="float32").evaluate(positions)
    assert pruned.parameters < 0.65 * network.parameters
    assert after.priors == pytest.approx(before.priors, abs=1e-6)


@pytest.fixture(params=["networks/g170-b6c96.bin.gz", "bundled"])
def sparse(request, engine):
    """A network of six blocks, with a twentieth of its kernels left."""
    whole = engine.network if request.param == "bundled" else read_network(shared(request.param))
    return without_kernels(without_channels(whole, 0.5), 0.95)


def test_each_convolution_keeps_its_share_of_kernels(sparse):
    masked = [layer for layer in sparse.layers if layer.options.get("masked")]
    shares = [sparse.weight(layer, "weight").any(axis=(0, 1)).mean() for layer in masked]
    assert shares == pytest.approx([0.05] * 14, abs=0.002)


def test_cut_kernels_are_skipped(sparse):
    steps = Program(sparse, [sparse.outputs["policy"]]).steps
    assert [type(step) for step in steps].count(Sparse) == 14


def test_a_pruned_network_agrees_with_torch(sparse):
    assert_agrees_with_torch(sparse, 9, 6)


def pruned_by_command(output, *settings):
    options = ["--kernels", 0.6, "--minutes", 0, "--threads", 1]
    for setting in ("teacher.sizes=[[5,1]]", *settings):
        options += ["--set", setting]
    kaname("net", "prune", "bundled", EXAMPLE, "-o", output, *options)
    return Engine(output)


def test_fine_tuning_wins_back_what_pruning_lost_and_regrows_nothing(engine, tmp_path):
    raw = pruned_by_command(tmp_path / "raw.safetensors")
    tuned = pruned_by_command(tmp_path / "tuned.safetensors", "run.steps=30", "run.reports=1")

    positions = [Position(5).play(move) for move in range(25)]
    original = engine.evaluate(positions, 0).priors
    raw_error = np.abs(raw.evaluate(positions, 0).priors - original).sum()
    tuned_error = np.abs(tuned.evaluate(positions, 0).priors - original).sum()
    assert tuned_error < 0.8 * raw_error
    assert tuned.analyze(load(EXAMPLE).position(9), 2).visits == 2
    for name, weight in tuned.network.weights.items():
        is_3x3_kernel = weight.ndim == 4 and len(weight) == 3
        if is_3x3_kernel:
            assert np.array_equal(weight == 0, raw.network.weights[name] == 0), name


def test_pruning_must_be_told_how_much_to_remove():
    line = refusal("net", "prune", "bundled", EXAMPLE, "-o", "x.safetensors")
    assert "--channels or --kernels" in line
