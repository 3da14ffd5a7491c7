"""Streamed analysis in Leela Zero's and KataGo's forms, and the network's raw output."""

import time
from collections.abc import Generator, Iterator
from concurrent.futures import wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from kaname.errors import KanameError
from kaname.games import leaves as columns
from kaname.games.go import Position
from kaname.games.points import parse_color
from kaname.jit import Array
from kaname.search.search import Search
from kaname.serve.gtp.play import think
from kaname.serve.gtp.protocol import command
from kaname.serve.gtp.session import Session
from kaname.serve.katago_terms import estimate_fields, move_infos, number

_FLAGS = ("ownership", "rootInfo", "movesOwnership", "pvVisits", "pvEdgeVisits")
_IGNORED_FLAGS = ("ownershipStdev", "movesOwnershipStdev", "noResultValue")
_COLORS = ("b", "w", "black", "white")


@dataclass
class _Request:
    position: Position
    every: float = 1.0
    most_moves: int = 10_000
    flags: set[str] = field(default_factory=set)
    allowed: set[int] | None = None


def _request(session: Session, arguments: tuple[str, ...]) -> _Request:
    words, position = list(arguments), session.position
    if words and words[0].lower() in _COLORS:
        position = position.with_turn(parse_color(words.pop(0)))
    request, words = (
        _Request(position),
        ["interval", *words] if words and not words[0][0].isalpha() else words,
    )
    while words:
        key, taken = words[0], 4 if words[0] in ("avoid", "allow") else 2
        values, words = words[1:taken], words[taken:]
        if len(values) != taken - 1:
            raise KanameError(f"syntax error: {key[:30]} needs a value")
        if key == "interval":
            request.every = max(number(values[0], key, 0, 1e9) / 100, 0.02)
        elif key in ("minmoves", "maxmoves"):
            count = number(values[0], key, 0, 1e9, whole=True)
            request.most_moves = count if key == "maxmoves" else request.most_moves
        elif key in ("avoid", "allow"):
            moves = {position.parse_move(vertex) for vertex in values[1].split(",") if vertex}
            if parse_color(values[0]) == position.to_move:
                allowed = (
                    set(position.legal_moves()) if request.allowed is None else request.allowed
                )
                request.allowed = (allowed & moves if key == "allow" else allowed - moves) or {
                    position.pass_move
                }
        elif key in (*_FLAGS, *_IGNORED_FLAGS) and values[0].lower() in ("true", "false"):
            request.flags |= {key} if values[0].lower() == "true" else set()
        else:
            raise KanameError(f"syntax error: cannot read {key[:30]} {values[0][:30]}")
    return request


def _words(fields: dict[str, Any]) -> str:
    def text(value: Any) -> str:
        if isinstance(value, list):
            return " ".join(map(text, value))
        return f"{value:.6f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)

    return " ".join(f"{name} {text(value)}" for name, value in fields.items())


def _leela_line(search: Search, request: _Request) -> str:
    parts = []
    for info in move_infos(search.analysis(), search.game.to_move)[: request.most_moves]:
        rates = {
            name: round(10_000 * min(max(info[name], 0), 1)) for name in ("winrate", "prior", "lcb")
        }
        parts.append(
            "info "
            + _words(
                {
                    "move": info["move"],
                    "visits": info["visits"],
                    **rates,
                    "order": info["order"],
                    "pv": info["pv"],
                }
            )
        )
    return " ".join(parts)


def _katago_line(search: Search, request: _Request) -> str:
    analysis, side, parts = search.analysis(), search.game.to_move, []

    def listed(ownership: Array) -> list[float]:
        return (side * ownership).ravel().round(4).tolist()

    for info, candidate in zip(
        move_infos(analysis, side)[: request.most_moves], analysis.candidates, strict=False
    ):
        info |= {
            flag: candidate.variation_visits
            for flag in ("pvVisits", "pvEdgeVisits")
            if flag in request.flags
        }
        if "movesOwnership" in request.flags:
            info["movesOwnership"] = listed(search.ownership_after(candidate.index))
        parts.append("info " + _words(info))
    parts += ["rootInfo " + _words(estimate_fields(analysis, side))] * ("rootInfo" in request.flags)
    parts += (
        [_words({"ownership": listed(analysis.ownership)})] if "ownership" in request.flags else []
    )
    return " ".join(parts)


def _analyze(line: Any, session: Session, *arguments: str) -> Iterator[str]:
    request = _request(session, arguments)
    if session.loading.done():
        session.engine.network.extents(*session.size)  # refuse now: a stream cannot

    def stream() -> Iterator[str]:
        while wait([session.loading], 0.05).not_done:
            if session.inbox.has_mail():
                return
        search = session.search(request.position, widening=session.analysis_widening)
        search.allow_only(request.allowed)
        while not session.inbox.has_mail():
            due = time.monotonic() + request.every
            session.engine.run(search, partial(should_stop, due))
            while not should_stop(due):  # the tree is full
                time.sleep(0.02)
            if time.monotonic() >= due:
                yield line(search, request)

    def should_stop(due: float) -> bool:
        return session.inbox.has_mail() or time.monotonic() >= due

    return stream()


def _genmove_analyze(line: Any, commit: bool, session: Session, *arguments: str) -> Iterator[str]:
    request = _request(session, arguments)
    if session.loading.done():
        session.engine.network.extents(*session.size)

    def stream(thinking: Generator[Search, None, str]) -> Iterator[str]:
        while True:
            try:
                yield line(next(thinking), request)
            except StopIteration as done:
                yield f"play {done.value}"
                return

    return stream(
        think(
            session,
            request.position.to_move,
            commit=commit,
            every=request.every,
            allowed=request.allowed,
        )
    )


command("lz-analyze")(partial(_analyze, _leela_line))
command("kata-analyze")(partial(_analyze, _katago_line))
command("lz-genmove_analyze")(partial(_genmove_analyze, _leela_line, True))
command("kata-genmove_analyze")(partial(_genmove_analyze, _katago_line, True))
command("kata-search_analyze")(partial(_genmove_analyze, _katago_line, False))


def _raw_output(session: Session, position: Position, symmetry: int) -> Iterator[str]:
    found = session.engine.evaluate([position], symmetry)
    values = found.values[0].tolist()
    policy = [
        f"{prior:8.6f}" if legal else "    NAN"
        for prior, legal in zip(found.priors[0], found.legal[0], strict=True)
    ]

    def rows(cells: list[str]) -> Iterator[str]:
        return (
            " ".join(cells[row * position.width : (row + 1) * position.width]) + " "
            for row in range(position.height)
        )

    yield f"symmetry {symmetry}\nwhiteWin {values[columns.LOSS]:.6f}\nwhiteLoss {values[columns.WIN]:.6f}"
    yield f"noResult {max(1 - values[columns.WIN] - values[columns.LOSS], 0):.6f}"
    yield f"whiteLead {-values[columns.LEAD]:.3f}\nwhiteScoreSelfplay {-values[columns.SCORE]:.3f}"
    yield f"whiteScoreSelfplaySq {values[columns.SCORE_SQUARED]:.3f}\nvarTimeLeft {values[columns.TIME_LEFT]:.3f}"
    yield f"shorttermWinlossError {values[columns.WIN_ERROR]:.3f}"
    yield f"shorttermScoreError {values[columns.SCORE_ERROR]:.3f}"
    yield from ("policy", *rows(policy), f"policyPass {policy[-1]} ")
    yield from ("whiteOwnership", *rows([f"{-owner:9.7f}" for owner in found.ownership[0]]))


@command("kata-raw-nn")
def raw_nn(session: Session, first: str, second: str = "") -> str:
    position = session.position.with_turn(parse_color(first)) if second else session.position
    which = second or first
    chosen = (
        range(8)
        if which.lower() == "all"
        else [number(which, "syntax error: a symmetry", 0, 7, whole=True)]
    )
    return "\n".join(
        line for symmetry in chosen for line in _raw_output(session, position, symmetry)
    )
