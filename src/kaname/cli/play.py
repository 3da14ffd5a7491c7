"""kaname play"""

import socket
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common, serving
from kaname.errors import KanameError
from kaname.files import cause

_USUAL_PORT = 8361


def _listen(host: str, port: int | None) -> socket.socket:
    """The usual port keeps a tab's game across restarts. If it is taken, any other will do."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, _USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        raise KanameError(
            f"cannot listen on {host}, port {port}: {cause(error).partition(' (')[0]}"
        ) from None


def play(
    file: Annotated[
        Path | None, typer.Argument(metavar="[GAME]", help="A record to study, or a .blockgo file.")
    ] = None,
    net: common.Net = None,
    host: Annotated[
        str, typer.Option(help="Any other address lets everyone on that network use the app.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, show_default=f"{_USUAL_PORT} if it is free")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
    threads: common.Threads = None,
    game: common.GameName = "go",
    pick: common.Pick = None,
) -> None:
    """Play and study in the browser."""
    import uvicorn

    from kaname.records import load
    from kaname.records.block_record import SUFFIX, BlockRecord
    from kaname.serve.web.actions import Actions
    from kaname.serve.web.block_actions import BlockActions
    from kaname.serve.web.server import create_app
    from kaname.variants import variant_named

    common.announce_compiling()
    saved = BlockRecord.load(file) if file and file.suffix.lower() == SUFFIX else None
    record = load(file, pick=pick) if file and not saved else None
    blocks = BlockActions(threads, saved, shown_first=variant_named(game).name == "blockgo")
    with _listen(host, port) as listener:
        engine, name = serving.load_engine(net, threads)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        print(f"Kaname is at {address} (Ctrl-C stops it)", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        app = create_app(Actions(engine, name, threads, record), blocks, host)
        uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none")).run(
            [listener]
        )
