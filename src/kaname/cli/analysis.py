"""kaname analysis"""

from typing import Annotated

import typer

from kaname.cli import common, serving


def analysis(
    net: common.Net = None,
    threads: common.Threads = None,
    config: serving.Config = None,
    overrides: serving.Overrides = None,
    quit_without_waiting: Annotated[
        bool,
        typer.Option("-quit-without-waiting", help="Drop unfinished queries at the end of input."),
    ] = False,
    human_model: Annotated[str | None, typer.Option("-human-model", hidden=True)] = None,
    analysis_threads: Annotated[int | None, typer.Option("-analysis-threads", hidden=True)] = None,
) -> None:
    """Speak KataGo's JSON analysis protocol on standard input and output."""
    from kaname.serve.analysis import AnalysisServer
    from kaname.serve.katago_terms import read_config
    from kaname.serve.query import Settings

    # KataGo's example file says BLACK, and a file that says nothing means the side to move.
    given = {"reportAnalysisWinratesAs": "SIDETOMOVE" if config else "BLACK"} | read_config(
        config or [], overrides or []
    )
    defaults, _ = Settings().overridden(given)
    if human_model:
        common.note("Human-like networks are not supported, so -human-model is ignored.")
    engine, inbox = serving.start(net, threads)
    engine.add_done_callback(
        lambda _: common.note("Started, ready to begin handling requests")
    )  # KaTrain shows this
    AnalysisServer(engine, inbox, lambda line: serving.write(line + "\n"), defaults).serve(
        finish_queue=not quit_without_waiting
    )
