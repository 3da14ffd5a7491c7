"""`kaname net average`."""

from dataclasses import replace

import numpy as np
import pytest

from kaname.net.catalogue import find_network
from kaname.net.loading import read_network
from kaname.net.native_file import save_network

from support import kaname_here, refusal_here


@pytest.fixture
def tripled(tmp_path):
    """The file of the bundled network with three times its weights."""
    network = read_network(find_network("bundled"))
    weights = {name: 3 * weight for name, weight in network.weights.items()}
    path = tmp_path / "tripled.safetensors"
    save_network(replace(network, weights=weights, training={"steps": 7}), path)
    return path


def test_every_weight_is_halfway_and_the_file_says_so(tripled, tmp_path):
    kaname_here("net", "average", "bundled", tripled, "-o", tmp_path / "mean.safetensors")
    mean = read_network(tmp_path / "mean.safetensors")
    for name, weight in read_network(find_network("bundled")).weights.items():
        np.testing.assert_allclose(mean.weights[name], 2 * weight, rtol=1e-6)
    assert mean.training == {"steps": 7, "averaged_with": "kaname-b6c96"}


def test_networks_with_other_layers_are_refused(tmp_path):
    output = tmp_path / "mean.safetensors"
    line = refusal_here("net", "average", "bundled", "kaname-blockgo", "-o", output)
    assert "the same layers" in line
    assert not output.exists()


def test_neither_network_is_overwritten(tripled):
    before = tripled.read_bytes()
    refusal_here("net", "average", "bundled", tripled, "-o", tripled, "--force")
    assert tripled.read_bytes() == before
