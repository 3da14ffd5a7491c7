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
        raise KanameError(f"cannot listen on {host}, port {port}: {cause(error).partition(' (')[0]}") from None


def play(
    game: Annotated[Path | None, typer.Argument(help="An SGF file to study.")] = None,
    net: common.Net = None,
    host: Annotated[
        str, typer.Option(help="Any other address lets everyone on that network use the app.")
    ] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, show_default=f"{_USUAL_PORT} if it is free")] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
    threads: common.Threads = None,
) -> None:
    """Play and study in the browser."""
    import uvicorn

    from kaname.records import load
    from kaname.serve.web.actions import Actions
    from kaname.serve.web.server import create_app

    common.announce_compiling()
    record = load(game) if game else None
    with _listen(host, port) as listener:
        engine, name = serving.load_engine(net, threads)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        print(f"Kaname is at {address} (Ctrl-C stops it)", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        app = create_app(Actions(engine, name, threads, record), host)
        uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none")).run([listener])
