"""What the commands that serve another program share."""

import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common

if TYPE_CHECKING:
    from kaname.engine import Engine
    from kaname.serve.lines import Inbox

_PATIENCE = 0.7  # seconds
Config = Annotated[
    list[Path] | None,
    typer.Option("-config", help="A KataGo settings file, for its search limits."),
]
Overrides = Annotated[
    list[str] | None,
    typer.Option("-override-config", metavar="KEY=VALUE,...", help="As in KataGo."),
]


def write(text: str) -> None:
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()


def _stop_on_failure(loading: "Future[Engine]") -> None:
    if error := loading.exception():
        common.complain(error)
        os._exit(1)


def load_engine(
    net: str | None, threads: int | None, seed: int = 0, game: str = "go"
) -> tuple["Future[Engine]", str]:
    """Also returns the network's name. A bad file is refused here, unless it is too large to read at once."""
    from kaname.engine import Engine
    from kaname.net.loading import name_of
    from kaname.serve.lines import start_engine
    from kaname.variants import variant_named

    variant = variant_named(game)
    path = variant.find_network(net)
    reading = ThreadPoolExecutor(1).submit(variant.open_network, path)
    if wait([reading], _PATIENCE).done:
        reading.result()
    common.announce_compiling()
    loading = start_engine(variant, lambda: Engine(reading.result(), threads=threads, seed=seed))
    loading.add_done_callback(_stop_on_failure)
    return loading, name_of(path)


def start(
    net: str | None, threads: int | None, seed: int = 0, game: str = "go"
) -> tuple["Future[Engine]", "Inbox"]:
    from kaname.serve.lines import Inbox

    return load_engine(net, threads, seed, game)[0], Inbox(sys.stdin.buffer)
