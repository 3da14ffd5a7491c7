"""Talking GTP to an engine in this process."""

import io
from concurrent.futures import Future

from kaname.serve.gtp import Session
from kaname.serve.gtp.protocol import respond
from kaname.serve.lines import Inbox


def talker(engine, **options):
    """A session in this process, whose input has ended: streams stop at once."""
    loading, written = Future(), []
    if engine:
        loading.set_result(engine)
    session = Session(loading, Inbox(io.BytesIO()), written.append, **{"visits": 8} | options)

    def say(*lines):
        for line in lines:
            written.clear()
            respond(session, line)
        return "".join(written).removesuffix("\n\n").rstrip(" ")

    say.session = session
    return say
