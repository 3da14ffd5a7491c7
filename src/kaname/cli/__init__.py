"""The command line: one small module a command. Each imports what it needs late, so that --help is instant."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import typer

from kaname import __version__
from kaname.cli import (
    analysis,
    bench,
    evaluate,
    explain,
    gtp,
    info,
    match,
    net,
    papers,
    play,
    review,
    selfplay,
    train,
)
from kaname.cli.common import complain
from kaname.errors import KanameError
from kaname.files import cause, discard_unfinished

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_COMMANDS: list[Callable[..., None]] = [
    review.review,
    explain.explain,
    play.play,
    info.info,
    gtp.gtp,
    analysis.analysis,
]
_COMMANDS += [train.train, selfplay.selfplay, evaluate.evaluate, match.match, bench.bench]
for command in _COMMANDS:
    app.command()(command)
app.add_typer(net.app, name="net")
app.add_typer(papers.app, name="study")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"kaname {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A Go engine for ordinary CPUs that shows which stones motivate a move."""


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status."""
    try:
        app(review.with_bare_json(arguments), prog_name="kaname")
    except KanameError as error:
        complain(error)
    except BrokenPipeError:
        pass
    except OSError as error:  # such as a full disk under a library's own files
        complain(f"{error.filename}: {cause(error)}" if error.filename else cause(error))
    except MemoryError:
        complain("out of memory")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    return 1


def main() -> None:
    # Idle threads of these libraries would otherwise spin on the cores that the kernels need.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    # The work has a thread of its own, so that Ctrl-C is heard even in the middle of a compile.
    status = [1]
    worker = threading.Thread(target=lambda: status.append(run(sys.argv[1:])), daemon=True)
    try:
        worker.start()
        while worker.is_alive():
            worker.join(0.1)
    except KeyboardInterrupt:
        discard_unfinished()
        os.write(
            2,
            b"\x1b[?25h\nkaname: interrupted\n"
            if sys.stderr.isatty()
            else b"kaname: interrupted\n",
        )
        os._exit(130)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except (OSError, ValueError) as error:
            if (
                isinstance(error, OSError)
                and not isinstance(error, BrokenPipeError)
                and not status[-1]
            ):
                status.append(1)
                with suppress(OSError):
                    complain(f"standard output: {cause(error)}")
    os._exit(status[-1])  # a thread may still be compiling, or waiting for input
