"""Commands that set the clocks, in any game."""

from typing import Any

from kaname.errors import KanameError
from kaname.games.points import parse_color
from kaname.play.clock import Clock
from kaname.serve.gtp.session import Session
from kaname.serve.numbers import parse_number, parse_whole_number

_LARGEST = 1e9  # of seconds, stones or periods


def time_settings(session: Session[Any], main: str, period: str, stones: str) -> None:
    """GTP's own form: main time, then so many stones in each period."""
    session.set_time_control(_canadian_clock(main, period, stones))


def named_time_settings(session: Session[Any], system: str, *values: str) -> None:
    """KGS's and KataGo's form: one of `list_time_settings`, then its values."""
    match system.lower(), values:
        case "none", ():
            clock = Clock()
        case "absolute", (main,):
            clock = Clock("absolute", _seconds(main))
        case "byoyomi", (main, period, periods):
            clock = Clock("byoyomi", _seconds(main), _seconds(period), _count(periods))
        case "canadian", (main, period, stones):
            clock = _canadian_clock(main, period, stones)
        case "fischer", (main, increment):
            clock = Clock("fischer", _seconds(main), _seconds(increment))
        case "fischer-capped", (main, increment, most, most_a_move):
            clock = Clock(
                "fischer",
                _seconds(main),
                _seconds(increment),
                most=_cap(most),
                most_a_move=_cap(most_a_move),
            )
        case _:
            raise KanameError("syntax error: unknown time system, or the wrong number of values")
    session.set_time_control(clock)


def list_time_settings(session: Session[Any]) -> str:
    """The systems that `named_time_settings` knows."""
    return "none absolute byoyomi canadian fischer fischer-capped"


def time_left(session: Session[Any], color: str, seconds: str, count: str = "0") -> None:
    """`count` is the stones or periods left in overtime, and 0 in main time."""
    player = parse_color(color)
    session.clocks[player] = session.clocks[player].told(_seconds(seconds), _count(count))


def _canadian_clock(main: str, period: str, stones: str) -> Clock:
    """GTP says "absolute" with a period of 0, and "no limit" with 0 stones."""
    clock = Clock("canadian", _seconds(main), _seconds(period), _count(stones))
    if clock.period == 0 and clock.main > 0:
        return Clock("absolute", clock.main)
    if clock.period == 0 or clock.count == 0:
        return Clock()
    return clock


def _seconds(text: str) -> float:
    """A negative time is taken as none left."""
    return max(parse_number(text, "syntax error: a time", -_LARGEST, _LARGEST), 0.0)


def _cap(text: str) -> float | None:
    seconds = _seconds(text)
    return seconds if seconds > 0 else None


def _count(text: str) -> int:
    return parse_whole_number(text, "syntax error: a count", 0, _LARGEST)
