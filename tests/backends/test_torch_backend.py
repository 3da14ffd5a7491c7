"""The torch back end, on torch's CPU device, against the kernels."""

import functools

import pytest

from kaname import BlockPosition, Engine, KanameError, load
from kaname.backends.torch.backend import TorchBackend
from kaname.games.leaves import LEAD, WIN

from support import EXAMPLE, shared


def in_torch(net, precision="float32", threads=1):
    backend = functools.partial(TorchBackend, precision=precision, device="cpu")
    return Engine(net, threads=threads, backend=backend)


def in_kernels(net):
    return Engine(net, threads=1, precision="float32")


def assert_same_evaluations(net, positions):
    expected = in_kernels(net).evaluate(positions)
    found = in_torch(net).evaluate(positions)
    assert found.priors == pytest.approx(expected.priors, abs=1e-4)
    assert found.values == pytest.approx(expected.values, rel=1e-3, abs=2e-3)
    assert found.ownership == pytest.approx(expected.ownership, abs=1e-3)


@pytest.fixture(scope="module")
def positions():
    return list(load(EXAMPLE).positions())[::40]


def test_the_bundled_network_gives_what_the_kernels_give(positions):
    assert_same_evaluations("bundled", positions)


def test_a_transformer_gives_what_the_kernels_give(positions):
    assert_same_evaluations(shared("networks/b7c96h3tfrs-test5-cnorm.bin.gz"), positions)


def test_block_go_gives_what_the_kernels_give():
    assert_same_evaluations("kaname-blockgo", [BlockPosition(), BlockPosition().play("D4")])


@pytest.mark.parametrize("name", ["g170-b6c96", "b7c96h3tfrs-test5-cnorm"])
def test_half_precision_is_close_but_not_the_same(positions, name):
    net = shared(f"networks/{name}.bin.gz")
    expected = in_kernels(net).evaluate(positions[1:3])
    found = in_torch(net, "auto").evaluate(positions[1:3])
    assert found.priors == pytest.approx(expected.priors, abs=0.01)
    assert found.values[:, WIN] == pytest.approx(expected.values[:, WIN], abs=0.01)
    assert 1e-4 < abs(found.values[:, LEAD] - expected.values[:, LEAD]).max() < 0.3


def test_a_search_on_two_threads_reaches_the_kernels_verdict(positions):
    expected = in_kernels("bundled").analyze(positions[2], 30)
    found = in_torch("bundled", threads=2).analyze(positions[2], 30)
    assert found.lead == pytest.approx(expected.lead, abs=1.5)


def test_a_missing_device_is_named():
    with pytest.raises(KanameError, match=r"^the device 'cuda:99' is not available$"):
        Engine("bundled", device="cuda:99")
