"""kaname analysis"""

import sys
from typing import Annotated

import typer

from kaname.cli import common, serving

_READY = "Started, ready to begin handling requests"  # KaTrain shows it


def analysis(
    *,
    net: common.Net = None,
    threads: common.Threads = None,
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

    defaults = Settings.from_config(config or [], overrides or [])
    if human_model:
        common.note("Human-like networks are not supported, so -human-model is ignored.")
    loading, _ = serving.load_engine(net, threads)
    loading.add_done_callback(lambda _: common.note(_READY))
    server = AnalysisServer(loading, Inbox(sys.stdin.buffer), serving.write, defaults)
    server.serve(finish_queue=not quit_without_waiting)
