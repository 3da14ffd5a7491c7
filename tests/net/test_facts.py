"""What `kaname net info` says."""

import json
from pathlib import Path

from kaname.net.facts import Facts
from kaname.net.graph import Network

from support import kaname


def rows_for(training):
    network = Network("net", planes=1, features=1, training=training)
    return Facts.of(network, Path("net.safetensors")).rows()


def test_the_bundled_network_is_small_and_says_how_it_was_made():
    facts = json.loads(kaname("net", "info", "--json").stdout)
    assert Path(facts["file"]).stat().st_size <= 5e6
    assert facts["training"]["recipe"]["teacher"]["network"] == "b10c384"
    assert facts["training"]["hours"] > 0


def test_earlier_training_is_listed_and_summed():
    earlier = {"name": "first", "positions": 10, "hours": 0.5}
    rows = rows_for({"positions": 5, "hours": 2.0, "started_from": earlier})
    assert rows[-2] == ("after", "name first, positions 10, hours 0.5")
    assert rows[-1] == ("in all", "positions 15, hours 2.5")


def test_there_is_no_sum_over_training_of_unknown_length():
    rows = rows_for({"positions": 5, "hours": 2.0, "started_from": {"name": "first"}})
    assert rows[-1] == ("after", "name first")
