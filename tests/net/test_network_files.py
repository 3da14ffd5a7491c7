import functools
import hashlib
import http.server
import json
import os
import threading
from contextlib import suppress
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

from kaname import Engine, NetworkError, Position
from kaname.games.protocol import describe_all
from kaname.net import catalogue
from kaname.net.download import download
from kaname.net.loading import read_network

from support import FIXTURES, kaname, played, refusal, shared

TINY = FIXTURES / "network-1.safetensors"
POSITION = functools.partial(played, moves="E5 C4 C3")


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("KANAME_CONFIG", "KANAME_DATA", "HOME", "CONDA_PREFIX"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("KANAME_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield lambda name, data: (
            tmp_path / catalogue.DOWNLOADS[name].url.rpartition("/")[2]
        ).write_bytes(data)
        server.shutdown()


def test_a_stored_network_gives_its_stored_outputs():
    expected = json.loads((FIXTURES / "network-1.json").read_text())
    found = Engine(TINY).evaluate([POSITION(Position(5))], 0)
    assert found.priors[0] == pytest.approx(expected["priors"], abs=1e-4)
    assert found.values[0, :8] == pytest.approx(expected["values"], rel=1e-3, abs=1e-3)


def test_the_bundled_network_is_small_and_says_how_it_was_made():
    facts = json.loads(kaname("net", "info", "--json").stdout)
    assert os.path.getsize(facts["file"]) <= 5e6  # noqa: PTH202
    assert (
        facts["training"]["recipe"]["teacher"]["network"] == "g170e-b10c128"
        and facts["training"]["hours"] > 0
    )


@pytest.mark.parametrize("name", ["bundled", "b7c96h6kv3qk32v16tflrs-fson-bnh.bin.gz"])
def test_exports_agree_with_the_kernels(tmp_path, name):
    net = name if name == "bundled" else shared(f"networks/{name}")
    kaname("net", "export", net, "-o", tmp_path / "net.onnx", "--size", 9)
    kaname("net", "export", net, "-o", tmp_path / "net.safetensors")
    positions = [POSITION(Position(9, komi=komi)) for komi in (0, 5, 7)]
    ours, inputs = Engine(net).evaluate(positions, 0), describe_all(positions)
    assert np.array_equal(
        Engine(tmp_path / "net.safetensors").evaluate(positions, 0).values, ours.values
    )
    feed = {
        "planes": inputs.planes.reshape(3, 9, 9, -1).astype(np.float32),
        "features": inputs.features,
    }
    policy, passing, ownership = onnxruntime.InferenceSession(tmp_path / "net.onnx").run(
        ["policy", "pass", "ownership"], feed
    )
    weights = (
        np.exp(np.column_stack([policy[..., 0].reshape(3, -1), passing[:, 0, 0, 0]])) * inputs.legal
    )
    assert ours.priors == pytest.approx(weights / weights.sum(1, keepdims=True), abs=1e-4)
    assert ours.ownership == pytest.approx(-np.tanh(ownership.reshape(3, -1)), abs=1e-4)


def test_get_checks_shows_the_licence_and_can_set_the_default(home, mirror):
    assert "net get b6c96" in refusal("net", "info", "b6c96")
    assert "404" in refusal("net", "get", "b6c96")
    good = shared("networks/g170-b6c96.bin.gz").read_bytes()
    mirror("b6c96", good[:-1])
    assert "checksum" in refusal("net", "get", "b6c96")
    assert not list((home / "networks").iterdir())
    mirror("b6c96", good)
    assert "CC0" in kaname("net", "get", "b6c96", "--use").stdout
    assert Engine().network.name == "b6c96"
    kaname("net", "use", "bundled")
    assert Engine().network.name == catalogue.BUNDLED


def test_a_download_with_no_checksum_must_at_least_load(home, mirror, monkeypatch):
    mirror("b18c384", b"<html>Please log in</html>")
    with pytest.raises(NetworkError, match=r"http://.*not a KataGo"):
        download("b18c384")
    mirror("b18c384", TINY.read_bytes())
    checked = replace(
        catalogue.DOWNLOADS["b18c384"], sha256=hashlib.sha256(TINY.read_bytes()).hexdigest()
    )
    monkeypatch.setitem(catalogue.DOWNLOADS, "b18c384", checked)
    assert download("b18c384").read_bytes() == TINY.read_bytes()


def test_list_finds_other_programs_networks(home):
    for path in (
        home / ".katrain" / "theirs.bin.gz",
        home / "var" / "katago" / "weights" / "condas.txt.gz",
    ):
        path.parent.mkdir(parents=True)
        path.write_bytes(TINY.read_bytes())
    kaname("net", "use", "theirs")
    rows = [line.split() for line in kaname("net", "list").stdout.splitlines()]
    assert ["*", "theirs", "KaTrain,"] in [row[:3] for row in rows] and ["condas", "KataGo,"] in [
        row[:2] for row in rows
    ]
    (home / ".katrain" / "theirs.bin.gz").unlink()
    assert "net use bundled" in refusal("net", "info")


def rewritten(path, change):
    data = TINY.read_bytes()
    description = json.loads(
        json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"]["kaname"]
    )
    change(description)
    path.write_bytes(
        safetensors.numpy.save(safetensors.numpy.load(data), {"kaname": json.dumps(description)})
    )
    return path


def test_foreign_newer_and_cut_files_are_told_apart(tmp_path):
    (tmp_path / "foreign").write_bytes(safetensors.numpy.save({"x": np.zeros(3)}))
    (tmp_path / "cut").write_bytes(TINY.read_bytes()[:-9])
    rewritten(tmp_path / "newer", lambda description: description.update(format=2))
    for name, cause in (
        ("foreign", "not a Kaname"),
        ("cut", "truncated"),
        ("newer", "newer Kaname"),
    ):
        with pytest.raises(NetworkError, match=f"{name}: .*{cause}"):
            read_network(tmp_path / name)


JUNK = [
    None, -1, 0, 1, 2, 10**9, 1.5, "", "planes", "features", "conv", "pool", "add", "select", [], ["planes"],
    ["stem", "features"], [[]], {}, {"pad": 3}, {"pad": 1.0}, {"policy": "stem"},
]  # fmt: skip


@given(st.integers(0, 60), st.integers(0, 9), st.sampled_from(JUNK))
def test_any_damage_to_the_description_is_refused_or_harmless(tmp_path_factory, layer, key, value):
    def damage(description):
        part = description["layers"][layer] if layer < len(description["layers"]) else description
        part[list(part)[key % len(part)]] = value

    with suppress(NetworkError):
        engine = Engine(rewritten(tmp_path_factory.getbasetemp() / "damaged", damage), threads=1)
        assert engine.evaluate([Position(5)]).priors.sum() == pytest.approx(1)
