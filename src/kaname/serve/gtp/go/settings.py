"""Commands that read and set the rules and the search's limits, mostly in KataGo's terms."""

import json
import time

import msgspec

from kaname.errors import KanameError
from kaname.games.go import Rules
from kaname.serve.gtp.go.session import GoSession
from kaname.serve.katago.rules import ParsedRules, change_rules, parse_rules, rules_object
from kaname.serve.numbers import parse_whole_number

_THREADS = "numSearchThreads"  # the one parameter that is the engine's, and so waits for it
_MAX_THREADS = 512


def get_rules(session: GoSession) -> str:
    """As a JSON object, which `set_rules` takes back."""
    return msgspec.json.encode(rules_object(session.options.rules)).decode()


def set_rules(session: GoSession, *words: str) -> None:
    """By a name or a JSON object. Rules that Kaname could only come near are refused."""
    _adopt(session, parse_rules(" ".join(words)))


def set_rule(session: GoSession, name: str, value: str) -> None:
    """Change one field of `get_rules`."""
    _adopt(session, change_rules(session.options.rules, {name: value}))


def _adopt(session: GoSession, parsed: ParsedRules) -> None:
    if parsed.left_out:
        raise KanameError(parsed.left_out)
    session.options.rules = parsed.rules


def kgs_rules(session: GoSession, name: str) -> None:
    """By KGS's names. Its Chinese rules have superko."""
    if name.lower() == "chinese":
        name = "chinese-kgs"
    session.options.rules = Rules.named(name)


def get_parameter(session: GoSession, name: str) -> str:
    """As a JSON value."""
    if name == _THREADS:
        return str(session.engine.threads)
    parameters = session.options.parameters()
    if name not in parameters:
        raise KanameError(f"unknown parameter {name[:40]}")
    return json.dumps(parameters[name])


def set_parameter(session: GoSession, name: str, value: str) -> None:
    """One of `list_parameters`, for this game and later ones."""
    if name == _THREADS:
        session.engine.threads = parse_whole_number(value, name, 1, _MAX_THREADS)
    else:
        session.options.set_parameter(name, value)


def get_parameters(session: GoSession) -> str:
    """All of them, as a JSON object."""
    return json.dumps(session.options.parameters() | {_THREADS: session.engine.threads})


def list_parameters(session: GoSession) -> str:
    """Their names, on one line."""
    return " ".join([*session.options.parameters(), _THREADS])


def clear_cache(session: GoSession) -> None:
    """Drop the tree and the stored evaluations. An engine that is still loading has none."""
    if session.loading.done():
        session.engine.forget()


def cputime(session: GoSession) -> str:
    """The seconds that all threads have used since the start."""
    return f"{time.process_time():.3f}"
