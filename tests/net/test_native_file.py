"""Kaname's own network file, and exports."""

import json
import math
from contextlib import suppress
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
import safetensors
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

from kaname import Engine, NetworkError, Position
from kaname.games.protocol import describe_all
from kaname.net.loading import read_network
from kaname.net.native_file import save_network

from support import FIXTURES, kaname, played, shared

TINY = FIXTURES / "network-1.safetensors"
OPENING = "E5 C4 C3"
JUNK = [
    None, -1, 0, 1, 2, 10**9, 1.5, "", "planes", "features", "conv", "pool", "add", "select", [],
    ["planes"], ["stem", "features"], [[]], {}, {"pad": 3}, {"pad": 1.0}, {"policy": "stem"},
]  # fmt: skip


def description_in(path):
    with safetensors.safe_open(path, "numpy") as file:
        return json.loads(file.metadata()["kaname"])


def tiny_described_as(description):
    tensors = safetensors.numpy.load_file(TINY)
    return safetensors.numpy.save(tensors, {"kaname": json.dumps(description)})


def test_a_stored_network_gives_its_stored_outputs():
    expected = json.loads((FIXTURES / "network-1.json").read_text())
    found = Engine(TINY, precision="float32").evaluate([played(Position(5), OPENING)], 0)
    assert found.priors[0] == pytest.approx(expected["priors"], abs=1e-4)
    assert found.values[0, :8] == pytest.approx(expected["values"], rel=1e-3, abs=1e-3)


def test_a_stored_description_is_written_back_unchanged(tmp_path):
    save_network(read_network(TINY), tmp_path / "copy")
    stored = description_in(TINY)
    written = description_in(tmp_path / "copy")
    assert {field: written[field] for field in stored} == stored


def test_notes_on_training_may_hold_nan(tmp_path):
    save_network(replace(read_network(TINY), training={"loss": math.nan}), tmp_path / "net")
    assert math.isnan(read_network(tmp_path / "net").training["loss"])


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (lambda: safetensors.numpy.save({"x": np.zeros(3)}), "not a Kaname"),
        (lambda: TINY.read_bytes()[:-9], "truncated"),
        (lambda: tiny_described_as({"format": 2}), "newer Kaname"),
    ],
)
def test_foreign_cut_and_newer_files_are_told_apart(tmp_path, contents, cause):
    (tmp_path / "bad").write_bytes(contents())
    with pytest.raises(NetworkError, match=f"bad: .*{cause}"):
        read_network(tmp_path / "bad")


@given(st.integers(0, 60), st.integers(0, 9), st.sampled_from(JUNK))
def test_any_damage_to_the_description_is_refused_or_harmless(tmp_path_factory, layer, field, junk):
    description = description_in(TINY)
    layers = description["layers"]
    part = layers[layer] if layer < len(layers) else description
    part[list(part)[field % len(part)]] = junk
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(tiny_described_as(description))
    with suppress(NetworkError):
        priors = Engine(path, threads=1).evaluate([Position(5)]).priors
        assert priors.sum() == pytest.approx(1)


@pytest.fixture(params=["bundled", "b7c96h6kv3qk32v16tflrs-fson-bnh.bin.gz"])
def net(request):
    return "bundled" if request.param == "bundled" else shared(f"networks/{request.param}")


@pytest.fixture
def positions():
    return [played(Position(9, komi=komi), OPENING) for komi in (0, 5, 7)]


def test_an_exported_network_gives_the_same_values(tmp_path, net, positions):
    kaname("net", "export", net, "-o", tmp_path / "net.safetensors")
    original = Engine(net).evaluate(positions, 0)
    exported = Engine(tmp_path / "net.safetensors").evaluate(positions, 0)
    assert np.array_equal(exported.values, original.values)


def test_an_onnx_export_agrees_with_the_kernels(tmp_path, net, positions):
    kaname("net", "export", net, "-o", tmp_path / "net.onnx", "--size", 9)
    inputs = describe_all(positions)
    planes = inputs.planes.reshape(3, 9, 9, -1).astype(np.float32)
    runtime = onnxruntime.InferenceSession(tmp_path / "net.onnx")
    policy, passing, ownership = runtime.run(
        ["policy", "pass", "ownership"], {"planes": planes, "features": inputs.features}
    )
    logits = np.column_stack([policy[..., 0].reshape(3, -1), passing[:, 0, 0, 0]])
    weights = np.where(inputs.legal, np.exp(logits), 0)

    ours = Engine(net, precision="float32").evaluate(positions, 0)
    assert ours.priors == pytest.approx(weights / weights.sum(1, keepdims=True), abs=1e-4)
    assert ours.ownership == pytest.approx(-np.tanh(ownership.reshape(3, -1)), abs=1e-4)
