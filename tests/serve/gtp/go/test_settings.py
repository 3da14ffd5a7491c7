"""Rules and parameters in KataGo's terms."""

import json

from support.gtp import text_of


def test_one_rule_is_changed_and_the_others_stay(say):
    assert say("kata-set-rules japanese", "kata-set-rule ko POSITIONAL") == "="
    rules = json.loads(text_of(say("kata-get-rules")))
    assert rules["ko"] == "POSITIONAL"
    assert rules["scoring"] == "TERRITORY"


def test_the_rules_that_it_states_can_be_set_again(say):
    say("kata-set-rules japanese", "kata-set-rule ko POSITIONAL")
    rules = text_of(say("kata-get-rules"))
    say("kgs-rules new_zealand", f"kata-set-rules {rules}")
    assert text_of(say("kata-get-rules")) == rules


def test_a_parameter_is_read_back_as_it_was_set(say):
    assert say("kata-set-param maxVisits 5", "kata-get-param maxVisits") == "= 5"
