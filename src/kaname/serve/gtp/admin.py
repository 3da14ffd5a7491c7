"""Commands about the engine itself, in any game."""

import json
from typing import Any

from kaname.serve.gtp.session import Session


def protocol_version(session: Session[Any]) -> str:
    """GTP's, as opposed to the engine's."""
    return "2"


def name(session: Session[Any]) -> str:
    """The owner may choose it, since some clients offer more to an engine called KataGo."""
    return session.options.name


def version(session: Session[Any]) -> str:
    """The owner may choose it, since some clients refuse a low one."""
    return session.options.version


def known_command(session: Session[Any], command: str) -> str:
    """Answers true or false."""
    return json.dumps(command in session.commands)


def list_commands(session: Session[Any]) -> str:
    """Those of the game being played, one a line."""
    return "\n".join(sorted(session.commands))


def quit_session(session: Session[Any]) -> None:
    """No later line is read."""
    session.is_open = False


def stop(session: Session[Any]) -> None:
    """Give up pondering. A running analysis has ended already, as it does for any input."""
    session.ponder_on = None
