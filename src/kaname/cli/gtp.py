"""kaname gtp"""

import sys
from typing import Annotated

import typer

from kaname import __version__
from kaname.cli import common, serving
from kaname.terminal import printable


def gtp(
    *,
    net: common.Net = None,
    visits: Annotated[
        int | None,
        typer.Option(min=1, help="At most, a move. With no limit or clock: 800, or 10 seconds."),
    ] = None,
    seconds: Annotated[float | None, typer.Option(min=0, help="At most, a move.")] = None,
    threads: common.Threads = None,
    rules: Annotated[
        str | None, typer.Option(show_default="chinese", help="Until the client sets others.")
    ] = None,
    ponder: Annotated[bool, typer.Option("--ponder", help="Think on the opponent's time.")] = False,
    resign: Annotated[
        float, typer.Option(min=0, max=1, help="Resign below this win rate; 0 never does.")
    ] = 0.03,
    name: Annotated[
        str, typer.Option(help="The answer to `name`. Lizzie wants KataGo.")
    ] = "Kaname",
    version: Annotated[str, typer.Option(help="The answer to `version`.")] = __version__,
    seed: common.Seed = 0,
    game: common.GameName = "go",
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    config: serving.Config = None,
    overrides: serving.Overrides = None,
) -> None:
    """Speak the Go Text Protocol on standard input and output."""
    from kaname.serve.gtp import Options, open_session, serve
    from kaname.serve.katago.config import read_config
    from kaname.serve.lines import Inbox
    from kaname.variants import variant_named

    options = Options(printable(name), printable(version), resign_below=resign)
    warning = options.configure(
        read_config(config or [], overrides or []),
        rules=rules,
        visits=visits,
        seconds=seconds,
        ponder=ponder,
    )
    if warning:
        common.complain(warning)
    common.announce_compiling()
    loading, _ = serving.load_engine(net, threads, seed, game, precision=precision, device=device)
    inbox = Inbox(sys.stdin.buffer)
    serve(open_session(variant_named(game), options, loading, inbox, serving.write))
