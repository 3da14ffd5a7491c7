"""kaname gtp"""

from typing import Annotated

import typer

from kaname import __version__
from kaname.cli import common, serving

_FROM_CONFIG = ("maxVisits", "maxPlayouts", "maxTime", "ponderingEnabled", "analysisWideRootNoise")


def gtp(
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
    config: serving.Config = None,
    overrides: serving.Overrides = None,
) -> None:
    """Speak the Go Text Protocol on standard input and output."""
    from kaname.serve.gtp import Session, serve
    from kaname.serve.gtp.settings import set_parameter
    from kaname.serve.katago_terms import parse_rules, read_config
    from kaname.variants import variant_named

    given = read_config(config or [], overrides or [])
    chosen_rules = parse_rules(rules or given.get("rules", "chinese"))[0]
    resign = 0 if given.get("allowResignation", "").lower() == "false" else resign
    engine, inbox = serving.start(net, threads, seed, game)
    session = Session(
        engine,
        inbox,
        serving.write,
        common.printable(name),
        common.printable(version),
        resign_below=resign,
        rules=chosen_rules,
        komi=variant_named(game).start().komi,
        game=game,
    )
    for key in given.keys() & _FROM_CONFIG:
        set_parameter(session, key, given[key])
    session.visits, session.ponder = visits or session.visits, ponder or session.ponder
    session.seconds = session.seconds if seconds is None else seconds
    serve(session)
