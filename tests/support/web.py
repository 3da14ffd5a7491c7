"""Talking to the app's server as a program would."""

import json
import tempfile
import threading
import urllib.error
import urllib.request
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kaname import Engine, Position, Record
from kaname.explain.judging import JUDGE_PRECISION
from kaname.net.judges import choose_lineup
from kaname.serve.web.app import all_routes
from kaname.serve.web.judge import AppJudge
from kaname.serve.web.listening import LOOPBACK, listen, url_of
from kaname.serve.web.server import create_app, create_server

from support import played

# Black's fifth move, A9, misses the ladder at C5 that catches White's D5.
_MOVES = "E5 E4 D4 F4 D3 F5 E6 D5 A9 C5 C4 D6"
GAME = Record.of(played(Position(9), _MOVES), {"PB": "<b>Ann</b>"}).to_sgf()
_stores = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # a queue may still be writing


@dataclass(frozen=True)
class Answer:
    status: int
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def send(url, body=None, headers=None):
    """GET, or POST a `body` of bytes or of JSON."""
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(urllib.request.Request(url, data, headers or {}), timeout=300)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return Answer(response.status, response.read().decode())


def _default_lineup():
    return choose_lineup(None, None, warn=print)


def routes_of(engine, opening, choose=_default_lineup, store=None):
    """All the app's routes, on an engine that is ready, and with the lineup that `choose` gives.

    With no `store` file named, the app has an empty one of its own.
    """
    store = store or Path(tempfile.mkdtemp(dir=_stores.name)) / "games.sqlite"
    ready = Future()
    ready.set_result(engine)
    new_engine = partial(Engine, threads=1)
    judge = AppJudge(choose, partial(new_engine, precision=JUDGE_PRECISION), ready)
    return all_routes(ready, engine.network.name, new_engine, judge, opening, store=store)


@contextmanager
def serving(routes):
    """Yields the address of a server in this process."""
    server = create_server(create_app(routes))
    with listen(LOOPBACK, 0) as listener:
        url = url_of(listener, LOOPBACK)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
