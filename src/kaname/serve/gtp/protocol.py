"""GTP's lines: reading a command, finding its handler, and writing the answer.

A handler takes the session and the command's words. It returns its answer, or an iterator of lines for an
answer that comes bit by bit. It raises KanameError, before changing anything, to refuse.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from kaname.errors import KanameError
from kaname.serve.gtp.session import Session
from kaname.serve.lines import MAX_LINE
from kaname.variants import VARIANTS

Answer = str | Iterator[str] | None
Handler = TypeVar("Handler", bound=Callable[..., Answer])
_HANDLERS: dict[str, dict[str, Callable[..., Answer]]] = {game: {} for game in VARIANTS}
EVERY_GAME = tuple(VARIANTS)
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


def command(*names: str, games: tuple[str, ...] = ("go",)) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        for game in games:
            _HANDLERS[game].update(dict.fromkeys(names, handler))
        return handler

    return register


def _dispatch(session: Session, name: str, words: list[str]) -> Any:
    if not (handler := _HANDLERS[session.game].get(name)):
        raise KanameError("unknown command")
    try:
        inspect.signature(handler).bind(session, *words)
    except TypeError:
        raise KanameError("syntax error: wrong number of arguments") from None
    return handler(session, *words)


def respond(session: Session, line: str) -> None:
    words = _CONTROL.sub("", line).partition("#")[0].split()
    if not words:
        return
    number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
    try:
        if len(line) > MAX_LINE:
            raise KanameError("the line is too long")
        answer = _dispatch(session, words[0] if words else "", words[1:])
    except KanameError as error:
        session.write(f"?{number} {' '.join(str(error).split())}\n\n")
        return
    if answer is None or isinstance(answer, str):
        text = re.sub(r"\n\s*\n", "\n", answer or "").rstrip()  # a blank line would end the answer
        session.write(f"={number} {text}\n\n")
        return
    session.write(f"={number}\n")
    for part in answer:
        session.write(part + "\n")
    session.write("\n")


def serve(session: Session) -> None:
    while session.is_open and (line := session.inbox.take()) is not None:
        respond(session, line)
        if session.is_open:
            session.idle()


@command("protocol_version", games=EVERY_GAME)
def protocol_version(session: Session) -> str:
    return "2"


@command("name", games=EVERY_GAME)
def name(session: Session) -> str:
    return session.name


@command("version", games=EVERY_GAME)
def version(session: Session) -> str:
    return session.version


@command("known_command", games=EVERY_GAME)
def known_command(session: Session, name: str) -> str:
    return str(name in _HANDLERS[session.game]).lower()


@command("list_commands", games=EVERY_GAME)
def list_commands(session: Session) -> str:
    return "\n".join(sorted(_HANDLERS[session.game]))


@command("quit", games=EVERY_GAME)
def quit_(session: Session) -> None:
    session.is_open = False


@command("stop", "kgs-game_over", games=EVERY_GAME)
def stop(session: Session) -> None:
    session.pondering_on = []
