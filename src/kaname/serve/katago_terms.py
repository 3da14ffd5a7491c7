"""KataGo's way of writing rules, settings and search results."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from kaname.errors import KanameError
from kaname.files import read_bytes
from kaname.games.go import Rules
from kaname.games.go.rules import RULE_SETS
from kaname.search.analysis import Analysis, Estimate

_FIELDS: dict[str, tuple[str, dict[str, Any]]] = {
    "ko": ("ko", {"SIMPLE": "simple", "POSITIONAL": "positional", "SITUATIONAL": "situational"}),
    "scoring": ("scoring", {"AREA": "area", "TERRITORY": "territory"}),
    "suicide": ("suicide", {"TRUE": True, "FALSE": False}),
    "whiteHandicapBonus": ("compensation", {"0": "0", "N-1": "N-1", "N": "N"}),
    "friendlyPassOk": ("dead_by_agreement", {"TRUE": True, "FALSE": False}),
}
_NEAREST = {
    "stonescoring": "chinese",
    "ancientarea": "chinese",
    "ancientterritory": "japanese",
    "agabutton": "aga",
}


def rules_object(rules: Rules) -> dict[str, Any]:
    territory = rules.scoring == "territory"
    return {
        "friendlyPassOk": rules.dead_by_agreement and not territory,
        "hasButton": False,
        "ko": rules.ko.upper(),
        "scoring": rules.scoring.upper(),
        "suicide": rules.suicide,
        "tax": "SEKI" if territory else "NONE",
        "whiteHandicapBonus": rules.compensation,
    }


def parse_rules(given: Any, base: Rules = RULE_SETS["tromp-taylor"]) -> tuple[Rules, str]:
    """From a name, or an object of changes to `base`. Also says what had to be left out, if anything."""
    if isinstance(given, str) and given.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            given = json.loads(given)
    if isinstance(given, str):
        nearest = _NEAREST.get(re.sub(r"[\W_]", "", given.lower()))
        return Rules.named(nearest or given), f"{given} rules are not supported" if nearest else ""
    if not isinstance(given, dict):
        raise KanameError("rules must be a name or an object")
    rules = base
    for key, value in given.items():
        if key in _FIELDS and str(value).upper() in _FIELDS[key][1]:
            rules = replace(rules, **{_FIELDS[key][0]: _FIELDS[key][1][str(value).upper()]})
        elif key not in ("tax", "hasButton", "komi"):
            raise KanameError(f"the rule {key[:30]} cannot be {str(value)[:30]}")
    rules = replace(
        rules,
        name="custom",
        dead_by_agreement=rules.dead_by_agreement or rules.scoring == "territory",
    )
    stated = rules_object(rules)
    rules = next((known for known in RULE_SETS.values() if rules_object(known) == stated), rules)
    ignored = [
        key
        for key in ("tax", "hasButton")
        if str(given.get(key, stated[key])).upper() != str(stated[key]).upper()
    ]
    return (
        rules,
        f"{ignored[0]} {str(given[ignored[0]])[:30]} is not supported with this scoring"
        if ignored
        else "",
    )


def read_config(files: list[Path], overrides: list[str]) -> dict[str, str]:
    """KataGo's `key = value` files, then its `key=value,key=value` overrides."""
    lines = [
        line
        for file in files
        for line in read_bytes(file, KanameError, 1 << 20)
        .decode("utf-8-sig", "replace")
        .splitlines()
    ]
    items = [
        *(line.partition("#")[0] for line in lines),
        *(item for text in overrides for item in text.split(",")),
    ]
    return {
        key.strip(): value.strip()
        for key, equals, value in (item.partition("=") for item in items)
        if equals
    }


def number(value: Any, name: str, least: float, most: float, *, whole: bool = False) -> Any:
    with suppress(ValueError, TypeError, OverflowError):
        parsed = float(value)
        if (
            least <= parsed <= most
            and not isinstance(value, bool)
            and (parsed.is_integer() or not whole)
        ):
            return int(parsed) if whole else parsed
    raise KanameError(f"{name} must be a {'whole ' * whole}number from {least:g} to {most:g}")


def estimate_fields(estimate: Estimate, side: int) -> dict[str, Any]:
    """As `side` sees it."""
    return {
        "visits": estimate.visits,
        "utility": round(side * estimate.utility, 6),
        "winrate": round(0.5 + side * (estimate.winrate - 0.5), 6),
        "scoreMean": round(side * estimate.lead, 4),
        "scoreStdev": round(estimate.score_deviation, 4),
        "scoreLead": round(side * estimate.lead, 4),
        "scoreSelfplay": round(side * estimate.score, 4),
        "weight": estimate.visits,
    }


def move_infos(analysis: Analysis, side: int) -> list[dict[str, Any]]:
    infos = []
    for order, candidate in enumerate(analysis.candidates):
        bound = candidate.winrate + (candidate.utility_bound - candidate.utility) / 2
        infos.append(
            {"move": candidate.move, **estimate_fields(candidate, side)}
            | {
                "edgeVisits": candidate.visits,
                "edgeWeight": candidate.visits,
                "prior": round(candidate.prior, 8),
            }
            | {
                "lcb": round(0.5 + side * (bound - 0.5), 6),
                "utilityLcb": round(side * candidate.utility_bound, 6),
            }
            | {"order": order, "pv": candidate.variation}
        )
    return infos
