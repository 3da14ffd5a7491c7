"""Choosing moves, and the clocks that limit it."""

import time
from collections.abc import Generator, Iterable
from concurrent.futures import wait

from kaname.engine import deadline_in
from kaname.errors import KanameError
from kaname.games.points import EMPTY, parse_color
from kaname.play.clock import LAG, Clock
from kaname.play.manners import RESIGN
from kaname.search.search import UNLIMITED, Search
from kaname.serve.gtp.protocol import EVERY_GAME, command
from kaname.serve.gtp.session import Session
from kaname.serve.katago_terms import number
from kaname.variants import variant_named

_USUAL_VISITS, _USUAL_SECONDS = 800, 10.0  # with no limit and no clock


def think(
    session: Session,
    color: int,
    *,
    commit: bool = True,
    capture_dead: bool = False,
    every: float = float("inf"),
    allowed: Iterable[int] | None = None,
) -> Generator[Search, None, str]:
    """Yields the search `every` so many seconds and when it ends, then returns the move. `commit` plays it."""
    began, position, clock = time.monotonic(), session.turn_of(color), session.clocks[color]
    manners = variant_named(session.game).manners
    budget = clock.budget(int((position.stones == EMPTY).sum()), LAG + session.slowest_stop)
    if wait([session.loading], None if budget is None else max(budget, clock.main / 3)).not_done:
        move = position.move_name(manners.stopgap_move(position))
    else:
        limits = [each for each in (budget, session.seconds) if each is not None]
        visits = session.visits or (UNLIMITED if limits else _USUAL_VISITS)
        deadline = began + min(limits, default=float("inf") if session.visits else _USUAL_SECONDS)
        search = session.search(position, visits)
        search.allow_only(allowed)
        while True:
            session.engine.run(search, deadline_in(min(deadline - time.monotonic(), every)))
            yield search
            if search.is_done or time.monotonic() >= deadline:
                break
        analysis = search.analysis()
        gives_up = (
            commit and not capture_dead and session.resigners[color].gives_up(position, analysis)
        )
        chosen = (
            analysis.best.index
            if allowed is not None
            else manners.choose_move(position, analysis, capture_dead=capture_dead)
        )
        move = RESIGN if gives_up else position.move_name(chosen)
        session.slowest_stop = max(
            0.9 * session.slowest_stop, min(time.monotonic() - deadline, 2.0)
        )
    if commit:
        session.clocks[color] = clock.spent(time.monotonic() - began)
    if commit and move != RESIGN:
        session.push(position.parse_move(move), color)
        session.pondering_on = (
            []
            if session.history[-1].is_over or not session.loading.done()
            else session.history[-1:]
        )
    return move


def _move(thinking: Generator[Search, None, str]) -> str:
    while True:
        try:
            next(thinking)
        except StopIteration as done:
            return done.value


@command("genmove", games=EVERY_GAME)
def genmove(session: Session, color: str) -> str:
    return _move(think(session, parse_color(color)))


@command("reg_genmove", "kata-search", games=EVERY_GAME)
def reg_genmove(session: Session, color: str) -> str:
    return _move(think(session, parse_color(color), commit=False))


@command("kgs-genmove_cleanup")
def genmove_cleanup(session: Session, color: str) -> str:
    return _move(think(session, parse_color(color), capture_dead=True))


def _seconds(text: str) -> float:
    return max(number(text, "syntax error: a time", -1e9, 1e9), 0.0)


def _count(text: str) -> int:
    return number(text, "syntax error: a count", 0, 1e9, whole=True)


def _set_clock(session: Session, clock: Clock) -> None:
    session.time_control, session.clocks = clock, dict.fromkeys(session.clocks, clock)


@command("time_settings", games=EVERY_GAME)
def time_settings(session: Session, main: str, period: str, stones: str) -> None:
    clock = Clock("canadian", _seconds(main), _seconds(period), _count(stones))
    if clock.period == 0 and clock.main > 0:
        clock = Clock("absolute", clock.main)
    _set_clock(
        session, clock if clock.system == "absolute" or (clock.period and clock.count) else Clock()
    )


@command("kgs-time_settings", "kata-time_settings", games=EVERY_GAME)
def named_time_settings(session: Session, system: str, *values: str) -> None:
    match system.lower(), values:
        case "none", ():
            _set_clock(session, Clock())
        case "absolute", (main,):
            _set_clock(session, Clock("absolute", _seconds(main)))
        case "byoyomi", (main, period, periods):
            _set_clock(session, Clock("byoyomi", _seconds(main), _seconds(period), _count(periods)))
        case "canadian", (main, period, stones):
            time_settings(session, main, period, stones)
        case ("fischer", (main, increment)) | ("fischer-capped", (main, increment, _, _)):
            limit, each_move = (_seconds(value) or None for value in values[2:] or ("0", "0"))
            _set_clock(
                session,
                Clock(
                    "fischer",
                    _seconds(main),
                    _seconds(increment),
                    most=limit,
                    most_a_move=each_move,
                ),
            )
        case _:
            raise KanameError("syntax error: unknown time system, or the wrong number of values")


@command("kata-list_time_settings")
def list_time_settings(session: Session) -> str:
    return "none absolute byoyomi canadian fischer fischer-capped"


@command("time_left", games=EVERY_GAME)
def time_left(session: Session, color: str, seconds: str, count: str = "0") -> None:
    player = parse_color(color)
    session.clocks[player] = session.clocks[player].told(_seconds(seconds), _count(count))
