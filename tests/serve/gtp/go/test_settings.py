"""Rules and parameters in KataGo's terms."""

import itertools
import json

import pytest

from support.gtp import talker, text_of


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


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("goe", "ing"),
        ("koPOSITIONALscoreAREAtaxNONEsui1", "tromp-taylor"),
        ('{"ko": "SIMPLE", "score": "TERRITORY", "suicide": false}', "japanese"),
    ],
)
def test_rules_are_taken_in_each_of_katagos_spellings(say, text, name):
    assert say(f"kata-set-rules {text}") == "="
    assert say.session.position.rules.name == name


@pytest.mark.parametrize("text", ["stone-scoring", "koSIMPLEscoreAREAtaxALLsui0", '{"tax":"ALL"}'])
def test_rules_that_cannot_be_followed_are_refused(say, text):
    assert "not supported" in say(f"kata-set-rules {text}")
    assert say.session.position.rules.name == "chinese"


@pytest.mark.parametrize(
    "limits",
    [
        ("maxVisits 5", "maxPlayouts 1125899906842624"),
        ("maxVisits 1125899906842624", "maxPlayouts 5"),
        ("maxPlayouts 5", "maxVisits 40"),
        ("maxVisits 5", "maxPlayouts 40"),
    ],
)
def test_the_lower_of_visits_and_playouts_holds(say, limits):
    say("clear_cache", *(f"kata-set-param {limit}" for limit in limits))
    assert "rootInfo visits 5 " in say("kata-search_analyze b rootInfo true")


def test_several_parameters_are_set_at_once(say):
    assert say('kata-set-params {"maxTime": 1.5, "ponderingEnabled": true}') == "="
    assert say("kata-get-param maxTime") == "= 1.5"
    assert say("kata-get-param ponderingEnabled") == "= true"


@pytest.mark.parametrize(
    "text",
    ['{"maxVisits": 3, "maxTime": -1}', '{"maxVisits": 3, "numSearchThreads": 0}', "[3]", "{"],
)
def test_if_one_parameter_is_refused_none_is_set(say, text):
    before = say("kata-get-params")
    assert say(f"kata-set-params {text}").startswith("?")
    assert say("kata-get-params") == before


def test_the_parameters_that_it_states_can_be_set_again(say):
    stated = text_of(say("kata-get-params"))
    assert say(f"kata-set-params {stated}") == "="
    assert text_of(say("kata-get-params")) == stated


def lead_of(answer):
    return float(answer.split("rootInfo")[1].split("scoreLead")[1].split()[0])


@pytest.mark.parametrize("color", ["b", "w"])
def test_an_advantage_is_the_movers_unless_a_player_is_named(strong_engine, color):
    say = talker(strong_engine, visits=1)
    search = f"kata-search_analyze {color} rootInfo true"
    even = lead_of(say("boardsize 13", search))
    ahead = lead_of(say("kata-set-param playoutDoublingAdvantage 3", search))
    opponent = "w" if color == "b" else "b"
    behind = lead_of(say(f"kata-set-param playoutDoublingAdvantagePla {opponent}", search))
    assert behind < even < ahead


def test_pondering_with_an_advantage_grows_the_tree_of_the_next_move(engine, monkeypatch):
    say = talker(engine, ponder=True)
    say("boardsize 5", "kata-set-param playoutDoublingAdvantage 1", "genmove b")
    polls = itertools.count()
    monkeypatch.setattr(say.session.inbox, "has_mail", lambda: next(polls) >= 40)
    say.session.ponder()
    assert engine.search(say.session.position.with_advantage(1, "b")).visits > 30


@pytest.mark.parametrize(
    ("parameters", "command", "sees_history"),
    [
        ("{}", "kata-analyze w", False),
        ("{}", "kata-search w", True),
        ('{"analysisIgnorePreRootHistory": false}', "kata-analyze w", True),
        ('{"ignorePreRootHistory": true}', "kata-search w", False),
    ],
)
def test_only_analysis_ignores_history_unless_told_otherwise(
    say, engine, monkeypatch, parameters, command, sees_history
):
    polls = itertools.count()
    monkeypatch.setattr(say.session.inbox, "has_mail", lambda: next(polls) >= 10)
    say("clear_cache", f"kata-set-params {parameters}", "play b E5", command)
    position = say.session.position
    searched = position if sees_history else position.without_history()
    assert engine.search(searched).visits > 0
