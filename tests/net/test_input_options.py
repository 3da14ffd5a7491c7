"""KataGo's `preferPassAliveUnderSuicideRules`, which a model's header may set."""

import gzip

import pytest

from kaname import Engine, NetworkError
from kaname.games.leaves import LEAD
from kaname.games.protocol import describe_all
from kaname.net.loading import read_network
from kaname.search.search import Search

from support import drawn, kaname_here, shared

MODEL = "networks/b7c96h3tfrs-test5-cnorm.bin.gz"
FLAG_WORD = 12  # after the name, three sizes, seven scales and the rank encoder
AREA_PLANES = slice(18, 20)
# The corner is a sure eye only if White may not fill it and take the stones off by suicide.
CORNER = """
    O . X . X
    . . X X X
    X X X . .
    . . . . O
    . . O . .
"""


def model_with_flag(flag, folder):
    words = gzip.decompress(shared(MODEL).read_bytes()).split(maxsplit=FLAG_WORD + 1)
    words[FLAG_WORD] = flag
    path = folder / "flagged.bin"
    path.write_bytes(b"\n".join(words))
    return path


@pytest.fixture
def flagged(tmp_path):
    return model_with_flag(b"1", tmp_path)


@pytest.fixture
def position():
    return drawn(CORNER, rules="chinese")


@pytest.fixture
def expected_lead(position):
    """From the same weights, shown the areas of a rule set that allows suicide."""
    engine = Engine(shared(MODEL), threads=1)
    leaves = describe_all([position])
    with_suicide = describe_all([position.with_rules("tromp-taylor")])
    leaves.planes[..., AREA_PLANES] = with_suicide.planes[..., AREA_PLANES]
    engine.fill(position.shape, leaves)
    return leaves.values[0, LEAD]


def test_a_network_without_the_flag_sees_areas_by_the_rules(position, expected_lead):
    lead = Engine(shared(MODEL), threads=1).evaluate([position]).values[0, LEAD]
    assert abs(lead - expected_lead) > 0.01


def test_the_flag_holds_in_an_evaluation(flagged, position, expected_lead):
    lead = Engine(flagged, threads=1).evaluate([position]).values[0, LEAD]
    assert lead == pytest.approx(expected_lead, abs=1e-3)


def test_the_flag_holds_in_searches_made_elsewhere(flagged, position, expected_lead):
    search = Search(position, goal=1)
    Engine(flagged, threads=1).run_all(position.shape, [search])
    assert search.analysis().lead == pytest.approx(expected_lead, abs=1e-3)


def test_a_flagged_engine_keeps_its_tree(flagged, position):
    engine = Engine(flagged, threads=1)
    best = engine.analyze(position, 30).best
    assert engine.search(position.play(best.move)).visits > 1


def test_the_flag_survives_an_export(flagged, tmp_path):
    kaname_here("net", "export", flagged, "-o", tmp_path / "net.safetensors")
    assert read_network(tmp_path / "net.safetensors").input_options == ("pass_alive_with_suicide",)


def test_a_flag_that_is_neither_0_nor_1_is_damage(tmp_path):
    with pytest.raises(NetworkError, match="damaged"):
        read_network(model_with_flag(b"2", tmp_path))
