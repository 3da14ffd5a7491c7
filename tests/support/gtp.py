"""Talking GTP to an engine in this process."""

import io
from concurrent.futures import Future

from kaname.serve.gtp import Options, open_session
from kaname.serve.gtp.protocol import respond
from kaname.serve.lines import Inbox
from kaname.variants import variant_named


def talker(engine, *, game="go", visits=8, **options):
    """Returns `say(*lines)`, which gives the last line's answer, and has the `session`.

    The session's input has ended, so streams stop at once. An `engine` of None never loads.
    """
    loading = Future()
    if engine is not None:
        loading.set_result(engine)
    written = []
    session = open_session(
        variant_named(game),
        Options(visits=visits, **options),
        loading,
        Inbox(io.BytesIO()),
        written.append,
    )

    def say(*lines):
        for line in lines:
            written.clear()
            respond(session, line)
        return "".join(written).removesuffix("\n\n").rstrip(" ")

    say.session = session
    return say


def text_of(answer):
    """What follows the "=" of a success."""
    assert answer.startswith("="), answer
    return answer.removeprefix("=").strip()


def set_position(black, white):
    """The command that lays out these points, which are separated by spaces."""
    stones = [f"b {point}" for point in black.split()]
    stones += [f"w {point}" for point in white.split()]
    return "set_position " + " ".join(stones)
