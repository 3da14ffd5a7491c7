"""kaname analysis"""

import sys
from typing import Annotated

import typer

from kaname.cli import common, serving
from kaname.errors import KanameError

# KaTrain says nothing of an engine that ends with status 1. Of standard error, it heeds only a line
# with "error", "starting" or "ready" in it, and one that begins "Tuning", which it shows in full.
_STARTING = "Starting: the network is loading"
_COMPILING = (f"{common.COMPILING}, before starting.", f"Tuning them {common.COMPILE_WAIT}.")
_READY = "Started, ready to begin handling requests"


def analysis(
    *,
    net: common.Net = None,
    threads: common.Threads = None,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    config: serving.Config = None,
    overrides: serving.Overrides = None,
    quit_without_waiting: Annotated[
        bool,
        typer.Option("-quit-without-waiting", help="Drop unfinished queries at the end of input."),
    ] = False,
    # Clients pass these two to KataGo. They are accepted, and change nothing.
    human_model: Annotated[str | None, typer.Option("-human-model", hidden=True)] = None,
    analysis_threads: Annotated[int | None, typer.Option("-analysis-threads", hidden=True)] = None,
) -> None:
    """Speak KataGo's JSON analysis protocol on standard input and output."""
    from kaname.serve.analysis import AnalysisServer, Settings
    from kaname.serve.lines import Inbox

    common.announce_compiling(_COMPILING)
    try:
        defaults = Settings.from_config(config or [], overrides or [])
        loading, _ = serving.load_engine(
            net, threads, precision=precision, device=device, complain=_complain
        )
    except KanameError as error:
        _complain(error)
        raise typer.Exit(1) from None

    common.note(_STARTING)
    if human_model:
        common.note("Human-like networks are not supported, so -human-model is ignored.")
    loading.add_done_callback(lambda _: common.note(_READY))
    server = AnalysisServer(loading, Inbox(sys.stdin.buffer), serving.write, defaults)
    server.serve(finish_queue=not quit_without_waiting)


def _complain(problem: object) -> None:
    common.complain(f"error: {problem}")
