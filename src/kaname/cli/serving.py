"""What the commands that serve another program share."""

import os
import sys
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common

if TYPE_CHECKING:
    from kaname.engine import Engine
    from kaname.serve.lines import Inbox

Config = Annotated[list[Path] | None, typer.Option("-config", help="A KataGo settings file, for its search limits.")]
Overrides = Annotated[list[str] | None, typer.Option("-override-config", metavar="KEY=VALUE,...", help="As in KataGo.")]


def write(text: str) -> None:
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()


def _stop_on_failure(loading: "Future[Engine]") -> None:
    if error := loading.exception():
        common.complain(error)
        os._exit(1)


def load_engine(net: str | None, threads: int | None, seed: int = 0) -> tuple["Future[Engine]", str]:
    """Also returns the network's name. A bad one is refused here; the kernels are prepared in the background."""
    from kaname.engine import Engine
    from kaname.net.catalogue import find_network
    from kaname.net.loading import read_network
    from kaname.serve.lines import start_engine

    network = read_network(find_network(net))
    common.announce_compiling()
    loading = start_engine(lambda: Engine(network, threads=threads, seed=seed))
    loading.add_done_callback(_stop_on_failure)
    return loading, network.name


def start(net: str | None, threads: int | None, seed: int = 0) -> tuple["Future[Engine]", "Inbox"]:
    from kaname.serve.lines import Inbox

    return load_engine(net, threads, seed)[0], Inbox(sys.stdin.buffer)
