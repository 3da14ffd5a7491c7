"""A review says how far to trust it, by what its networks hold and not by what they are called."""

import shutil
from dataclasses import replace

import pytest

from kaname import Engine, parse, review_game
from kaname.net.catalogue import find_network
from kaname.net.loading import read_network
from kaname.review import trust
from kaname.review.trust import KNOWN, network_key

from support import shared

UNKNOWN = "0" * 16


def by(review, *names):
    """The review, as if made by these known networks: the engine's, and then any judge."""
    keys = tuple(KNOWN[name].key if name in KNOWN else UNKNOWN for name in names)
    judge = names[1] if len(names) > 1 else None
    return replace(review, network=names[0], judge=judge, network_keys=keys)


@pytest.mark.parametrize(
    ("name", "file"), [("b6c96", "g170-b6c96.bin.gz"), ("b10c128", "g170e-b10c128.bin.gz")]
)
def test_katagos_files_have_the_keys_in_the_table(name, file):
    assert network_key(read_network(shared(f"networks/{file}"))) == KNOWN[name].key


def test_the_bundled_network_is_known_under_any_name(tmp_path):
    copy = shutil.copy(find_network("bundled"), tmp_path / "b28c512.safetensors")
    assert network_key(read_network(copy)) == KNOWN["bundled"].key


def test_a_changed_network_that_keeps_its_name_gets_a_warning_in_the_record():
    network = read_network(find_network("bundled"))
    name, weight = next(iter(network.weights.items()))
    network.weights[name] = weight / 2
    review = review_game(Engine(network, threads=1), parse("(;SZ[5];B[cc])"), visits=1)
    assert "Warning: the network kaname-b6c96 is of unknown quality" in review.to_sgf()


def test_a_judge_is_known_by_its_weights(engine, strong_engine):
    review = review_game(engine, parse("(;SZ[5];B[cc])"), mistakes=0, judge=strong_engine)
    assert review.network_keys == (KNOWN["bundled"].key, KNOWN["b10c128"].key)


def test_the_figures_are_those_of_the_network_with_the_last_word(review):
    note = trust.note(by(review, "bundled", "b10c384"))
    assert note.startswith(
        "Judged by the network b10c384, and explained by Kaname's built-in network."
    )
    assert f"off by {KNOWN['b10c384'].as_judge.lead_error:.1f} points" in note


def test_a_stored_review_by_the_first_bundled_network_keeps_its_own_figures(review):
    stored = replace(review, network_keys=("7e831236af823a2f",))
    assert trust.warning(stored) is None
    assert "Kaname's built-in network" in trust.note(stored)
    assert "off by 2.4 points" in trust.note(stored)
    assert "kaname net get b10c384" in trust.download_offer(stored)


def test_a_large_network_of_katagos_is_called_strong_and_gets_no_warning(review):
    judged = by(review, "bundled", "b28c512")
    assert "b28c512 is strong, but not measured here" in trust.note(judged)
    assert trust.warning(judged) is None


@pytest.mark.parametrize(
    ("names", "doubt"),
    [
        (["mine"], "any lead"),
        (["bundled", "mine"], "any lead"),
        (["mine", "b10c384"], "the explanations"),
    ],
)
def test_a_warning_says_what_an_unknown_network_puts_in_doubt(review, names, doubt):
    assert f"mine is of unknown quality, so {doubt}" in trust.warning(by(review, *names))


@pytest.mark.parametrize("names", [["bundled", "b10c384"], ["b10c128"], ["mine"]])
def test_no_download_is_offered_unless_the_bundled_network_had_the_last_word(review, names):
    assert trust.download_offer(by(review, *names)) is None


def test_the_bundled_network_alone_offers_the_judge(review):
    assert trust.download_offer(review).endswith("kaname net get b10c384")
