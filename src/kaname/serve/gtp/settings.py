"""Commands that read and set the rules and the search's limits."""

import json
import time
from typing import Any

from kaname.errors import KanameError
from kaname.games.go import Rules
from kaname.search.search import UNLIMITED
from kaname.serve.gtp.protocol import command
from kaname.serve.gtp.session import Session
from kaname.serve.katago_terms import number, parse_rules, rules_object

_NO_TIME_LIMIT = 1e20
# Clients set these as a matter of course. Only the value that changes nothing is accepted.
_FIXED = {"playoutDoublingAdvantage": 0.0}


@command("kata-get-rules")
def get_rules(session: Session) -> str:
    return json.dumps(rules_object(session.rules), separators=(",", ":"))


def _adopt(session: Session, rules: Rules, left_out: str) -> None:
    if left_out:
        raise KanameError(left_out)
    session.rules = rules


@command("kata-set-rules")
def set_rules(session: Session, *words: str) -> None:
    _adopt(session, *parse_rules(" ".join(words)))


@command("kata-set-rule")
def set_rule(session: Session, name: str, value: str) -> None:
    _adopt(session, *parse_rules({name: value}, session.rules))


@command("kgs-rules")
def kgs_rules(session: Session, name: str) -> None:
    session.rules = Rules.named("chinese-kgs" if name.lower() == "chinese" else name)


def _parameters(session: Session) -> dict[str, Any]:
    return {
        "maxVisits": session.visits or UNLIMITED,
        "maxPlayouts": session.visits or UNLIMITED,
        "maxTime": _NO_TIME_LIMIT if session.seconds is None else session.seconds,
        "ponderingEnabled": session.ponder,
        "analysisWideRootNoise": session.analysis_widening,
    } | _FIXED


def set_parameter(session: Session, name: str, value: Any) -> None:
    if name in ("maxVisits", "maxPlayouts"):
        visits = number(value, name, 1, 2**63, whole=True)
        session.visits = visits if visits < UNLIMITED else None
    elif name == "maxTime":
        seconds = number(value, name, 0, _NO_TIME_LIMIT)
        session.seconds = seconds if seconds < _NO_TIME_LIMIT else None
    elif name == "ponderingEnabled" and str(value).lower() in ("true", "false"):
        session.ponder = str(value).lower() == "true"
    elif name == "analysisWideRootNoise":
        session.analysis_widening = number(value, name, 0, 5)
    elif name == "numSearchThreads":
        threads = number(value, name, 1, 512, whole=True)
        session.engine.threads = threads
    elif name in _FIXED:
        number(value, name, _FIXED[name], _FIXED[name])
    else:
        raise KanameError(f"cannot set {name[:40]} to {str(value)[:40]}")


command("kata-set-param")(set_parameter)


@command("kata-get-param")
def get_parameter(session: Session, name: str) -> str:
    if name == "numSearchThreads":
        return str(session.engine.threads)
    if name not in _parameters(session):
        raise KanameError(f"unknown parameter {name[:40]}")
    return json.dumps(_parameters(session)[name])


@command("kata-get-params")
def get_parameters(session: Session) -> str:
    return json.dumps(_parameters(session) | {"numSearchThreads": session.engine.threads})


@command("kata-list-params")
def list_parameters(session: Session) -> str:
    return " ".join([*_parameters(session), "numSearchThreads"])


@command("clear_cache")
def clear_cache(session: Session) -> None:
    if session.loading.done():
        session.engine.forget()


@command("cputime", "gomill-cpu_time")
def cputime(session: Session) -> str:
    return f"{time.process_time():.3f}"
