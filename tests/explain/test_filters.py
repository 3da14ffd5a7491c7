"""The filter viewer, on a filter whose weights are known."""

import numpy as np
import pytest

from kaname import NetworkError, Position
from kaname.explain.filters import FilterViewer, gallery_html, reach
from kaname.net import architectures
from kaname.net.loading import read_network

from support import EXAMPLE, kaname, random_game, shared

OWN_PLANE = 0
OPPOSING_PLANE = 1


@pytest.fixture(scope="module")
def network():
    """Its first filter sees a diamond of opposing stones, worth 1, 2, 3 and 4."""
    network = architectures.plain(Position(9).shape, [[3, 2, 0], [3, 2, 0]])
    first = next(weight for name, weight in network.weights.items() if name.endswith("/weight"))
    first[:] = 0
    first[:, :, OPPOSING_PLANE, 0] = [[0, 1, 0], [2, 0, 3], [0, 4, 0]]
    first[1, 1, OWN_PLANE, 0] = -0.5
    return network


@pytest.fixture(scope="module")
def viewer(network):
    return FilterViewer(network, layer=1, threads=1)


@pytest.fixture(scope="module")
def examples(viewer):
    diamond = Position(9, white=["C8", "B7", "D7", "C6", "H2"], black=["D8"])
    positions = [*random_game(Position(9), 0, 12), diamond]
    (first_filters,) = viewer.examples(positions, 1, lambda *_: None)
    return first_filters


def test_a_filter_built_to_see_a_shape_is_shown_that_shape(examples):
    assert examples[0].response == pytest.approx(10, abs=1e-4)
    assert examples[0].window == (range(1, 4), range(1, 4))


def test_each_stones_relevance_is_its_weight_in_the_filter(examples):
    best = examples[0]
    found = {best.position.move_name(point): value for point, value in best.relevance.items()}
    assert found == pytest.approx({"C8": 1, "B7": 2, "D7": 3, "C6": 4, "D8": 0}, abs=1e-4)


def test_the_strongest_examples_come_first(examples):
    assert np.all(np.diff([example.response for example in examples]) <= 1e-5)


def test_two_3x3_layers_see_two_lines_away(network):
    assert reach(network, "layer2") == 2


def test_each_residual_block_sees_two_lines_further():
    network = read_network(shared("networks/g170-b6c96.bin.gz"))
    assert [reach(network, name) for name in ("stem", "block1", "block3")] == [2, 4, 8]


def test_a_missing_layer_is_refused_with_those_that_exist(network):
    with pytest.raises(NetworkError, match="layers 1 to 2"):
        FilterViewer(network, 3)


def test_a_networks_name_stays_text_in_the_gallery(viewer, examples, monkeypatch):
    monkeypatch.setattr(viewer.network, "name", "<b>net</b>")
    page = gallery_html(viewer, [examples])
    assert "<h1>&lt;b&gt;net&lt;/b&gt;, layer1</h1>" in page
    assert "<b>" not in page


def test_the_command_draws_nine_examples_of_each_filter(tmp_path):
    net = shared("networks/g170-b6c96.bin.gz")
    options = ["--layer", 1, "--first", 2, "--positions", 60]
    kaname("net", "filters", net, EXAMPLE, *options, "-o", tmp_path / "f.html")
    page = (tmp_path / "f.html").read_text()
    assert page.count("<section>") == 2
    assert page.count("<svg") == 18
    assert "9x9 points" in page
