"""`kata-raw-nn`, against KataGo's own."""

import json

import numpy as np
import pytest

from kaname import Engine

from support import katago_gtp, parse_raw_nn, shared
from support.gtp import talker, text_of

GAME = ("boardsize 7", "komi 9", "play b C3", "play b E5", "play w D4", "play b C4")


def words_on_each_line(text):
    return [len(line.split()) for line in text.splitlines()]


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"playoutDoublingAdvantage": 2},
        {"playoutDoublingAdvantage": 1.5, "playoutDoublingAdvantagePla": "BLACK"},
        {"ignorePreRootHistory": True},
    ],
)
def test_the_rules_layout_and_figures_are_katagos(tmp_path, parameters):
    lines = [f"kata-set-params {json.dumps(parameters)}", *GAME]
    model = shared("networks/g170-b6c96.bin.gz")
    with katago_gtp(model, tmp_path) as katago:
        for line in lines:
            katago.ask(line)
        their_text = katago.ask("kata-raw-nn 5")
        their_rules = katago.ask("kata-get-rules")
    say = talker(Engine(model, threads=1, precision="float32"))
    our_text = text_of(say(*lines, "kata-raw-nn 5"))

    assert json.loads(text_of(say("kata-get-rules"))) == json.loads(their_rules)
    assert words_on_each_line(our_text) == words_on_each_line(their_text)
    ours = parse_raw_nn(our_text)
    theirs = parse_raw_nn(their_text)
    assert list(ours) == list(theirs)
    for name, values in ours.items():
        assert np.allclose(values, theirs[name], atol=2e-3, rtol=1e-4, equal_nan=True), name


def test_there_is_no_ninth_symmetry(say):
    assert say("kata-raw-nn 8").startswith("? syntax error")


@pytest.mark.parametrize("arguments", ["1 0.0", "b 1", "black 1 0"])
def test_a_colour_and_an_optimism_may_surround_the_symmetry(say, arguments):
    assert text_of(say(f"kata-raw-nn {arguments}")) == text_of(say("kata-raw-nn 1"))
