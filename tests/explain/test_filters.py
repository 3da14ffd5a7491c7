import numpy as np
import pytest

from kaname import NetworkError, Position
from kaname.explain.filters import FilterViewer, reach
from kaname.net import architectures
from kaname.net.loading import read_network

from support import EXAMPLE, kaname, random_game, shared


def test_a_filter_built_to_see_a_shape_is_shown_that_shape():
    network = architectures.plain(Position(9).shape, [[3, 2, 0], [3, 2, 0]])
    first = next(weight for name, weight in network.weights.items() if name.endswith("/weight"))
    first[:] = 0
    first[[0, 1, 1, 2], [1, 0, 2, 1], 1, 0] = 1, 2, 3, 4  # a diamond of opposing stones
    first[1, 1, 0, 0] = -0.5
    diamond = Position(9, white=["C8", "B7", "D7", "C6", "H2"], black=["D8"])
    positions = [*random_game(Position(9), 0, 12), diamond]
    (examples,) = FilterViewer(network, 1, 1).examples(positions, 1, lambda *_: None)
    best = examples[0]
    assert (best.response, best.window) == (pytest.approx(10, abs=1e-4), (range(1, 4), range(1, 4)))
    found = {diamond.move_name(point): value for point, value in best.relevance.items()}
    assert found == pytest.approx({"C8": 1, "B7": 2, "D7": 3, "C6": 4, "D8": 0}, abs=1e-4)
    assert np.all(np.diff([example.response for example in examples]) <= 1e-5)
    assert reach(network, "layer2") == 2
    with pytest.raises(NetworkError, match="layers 1 to 2"):
        FilterViewer(network, 3)


def test_a_gallery_of_katagos_filters(tmp_path):
    net = shared("networks/g170-b6c96.bin.gz")
    assert [reach(read_network(net), name) for name in ("stem", "block1", "block3")] == [2, 4, 8]
    kaname(
        "net",
        "filters",
        net,
        EXAMPLE,
        "--layer",
        1,
        "--first",
        2,
        "--positions",
        60,
        "-o",
        tmp_path / "f.html",
    )
    page = (tmp_path / "f.html").read_text()
    assert page.count("<section>") == 2 and page.count("<svg") == 18 and "9x9 points" in page
