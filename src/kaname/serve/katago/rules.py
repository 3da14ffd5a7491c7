"""Go's rules as KataGo states them: a name, or an object with a field for each rule."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec

from kaname.errors import KanameError
from kaname.games.go import Rules
from kaname.games.go.rules import RULE_SETS


class RulesObject(msgspec.Struct, rename="camel", frozen=True):
    """Every rule spelled out, as `kata-get-rules` gives them."""

    friendly_pass_ok: bool
    has_button: bool
    ko: str
    scoring: str
    suicide: bool
    tax: str
    white_handicap_bonus: str


class ParsedRules(NamedTuple):
    """The nearest that Kaname comes to the rules asked for."""

    rules: Rules
    left_out: str = ""  # says what is not supported, if anything


_BOOLEANS = {"TRUE": True, "FALSE": False}
_KO_RULES = {"SIMPLE": "simple", "POSITIONAL": "positional", "SITUATIONAL": "situational"}
# KataGo's field: the attribute of `Rules`, and its value for each of KataGo's.
_FIELDS: dict[str, tuple[str, Mapping[str, Any]]] = {
    "ko": ("ko", _KO_RULES),
    "scoring": ("scoring", {"AREA": "area", "TERRITORY": "territory"}),
    "suicide": ("suicide", _BOOLEANS),
    "whiteHandicapBonus": ("compensation", {"0": "0", "N-1": "N-1", "N": "N"}),
    "friendlyPassOk": ("dead_by_agreement", _BOOLEANS),
}
_FIXED_FIELDS = ("tax", "hasButton")  # they follow from the scoring
_IGNORED_FIELDS = ("komi",)
_NEAREST_SUPPORTED = {
    "stonescoring": "chinese",
    "ancientarea": "chinese",
    "ancientterritory": "japanese",
    "agabutton": "aga",
}


def rules_object(rules: Rules) -> RulesObject:
    """Rule sets that differ only in their name or usual komi give equal objects."""
    counts_territory = rules.scoring == "territory"
    return RulesObject(
        friendly_pass_ok=rules.dead_by_agreement and not counts_territory,
        has_button=False,
        ko=rules.ko.upper(),
        scoring=rules.scoring.upper(),
        suicide=rules.suicide,
        tax="SEKI" if counts_territory else "NONE",
        white_handicap_bonus=rules.compensation,
    )


def parse_rules(given: str | Mapping[str, object]) -> ParsedRules:
    """From a name, or from an object of changes to Tromp-Taylor's, which may come as JSON text."""
    if isinstance(given, str) and given.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):  # it is then refused as a name
            given = json.loads(given)
    if isinstance(given, str):
        return _named_rules(given)
    return change_rules(RULE_SETS["tromp-taylor"], given)


def change_rules(base: Rules, changes: Mapping[str, object]) -> ParsedRules:
    """`base` with some of KataGo's fields set. The result has a name if a known set is the same."""
    rules = replace(base, name="custom")
    for field, value in changes.items():
        if field not in _FIXED_FIELDS and field not in _IGNORED_FIELDS:
            rules = _with_field(rules, field, str(value))
    if rules.scoring == "territory":
        rules = replace(rules, dead_by_agreement=True)
    return ParsedRules(_known_equal(rules), _unsupported(rules, changes))


def _named_rules(name: str) -> ParsedRules:
    letters = re.sub(r"[\W_]", "", name.lower())
    if letters in _NEAREST_SUPPORTED:
        nearest = Rules.named(_NEAREST_SUPPORTED[letters])
        return ParsedRules(nearest, f"{name} rules are not supported")
    return ParsedRules(Rules.named(name))


def _with_field(rules: Rules, field: str, value: str) -> Rules:
    if field in _FIELDS:
        attribute, meanings = _FIELDS[field]
        if value.upper() in meanings:
            return replace(rules, **{attribute: meanings[value.upper()]})
    raise KanameError(f"the rule {field[:30]} cannot be {value[:30]}")


def _known_equal(rules: Rules) -> Rules:
    for known in RULE_SETS.values():
        if rules_object(known) == rules_object(rules):
            return known
    return rules


def _unsupported(rules: Rules, changes: Mapping[str, object]) -> str:
    in_force = msgspec.to_builtins(rules_object(rules))
    for field in _FIXED_FIELDS:
        wanted = str(changes.get(field, in_force[field]))
        if wanted.upper() != str(in_force[field]).upper():
            return f"{field} {wanted[:30]} is not supported with this scoring"
    return ""
