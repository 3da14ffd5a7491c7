"""The command line: one small module a command, which parses, calls and prints.

Each command imports what it needs when it runs, so that --help is instant.
Reading route: this file (errors and exit statuses), streams (closed pipes), common (shared
options), then any command.
"""

import os
import sys
import threading
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer

from kaname import __version__
from kaname.cli import (
    analysis,
    bench,
    coach,
    evaluate,
    explain,
    games,
    gtp,
    info,
    life,
    match,
    net,
    papers,
    play,
    review,
    selfplay,
    streams,
    train,
)
from kaname.cli.common import complain
from kaname.errors import KanameError
from kaname.files import cause, discard_unfinished

_SUCCEEDED = 0
_FAILED = 1
_INTERRUPTED = 130  # as a shell reports Ctrl-C
_STDERR = 2
_SHOW_CURSOR = b"\x1b[?25h"  # a progress bar hides it
_LISTENING_SECONDS = 0.1  # between looks for Ctrl-C

_COMMANDS: list[Callable[..., None]] = [  # in the order of --help
    review.review,
    explain.explain,
    coach.progress,
    coach.problems,
    life.status,
    life.solve,
    play.play,
    info.info,
    gtp.gtp,
    analysis.analysis,
    train.train,
    selfplay.selfplay,
    evaluate.evaluate,
    match.match,
    bench.bench,
]
# These have nothing to do once their output is not read. The others go on, to write their files.
_ONLY_PRINTING = ("info", "gtp", "analysis")

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in _COMMANDS:
    app.command()(command)
app.add_typer(games.app, name="games")
app.add_typer(games.import_app, name="import")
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
    """Run a command and return its exit status. Bad input becomes one line on standard error."""
    try:
        app(review.with_bare_json(arguments), prog_name="kaname")
    except SystemExit as stop:  # Typer always ends so, even when all went well
        if stop.code is None:
            return _SUCCEEDED
        return stop.code if isinstance(stop.code, int) else _FAILED
    except KanameError as error:
        complain(error)
    except OSError as error:  # such as a full disk under a library's own files
        complain(f"{error.filename}: {cause(error)}" if error.filename else cause(error))
    except MemoryError:
        complain("out of memory")
    return _FAILED


def main() -> NoReturn:
    """The `kaname` program: run the process's arguments, and end the process."""
    # Idle threads of these libraries would otherwise spin on the cores that the kernels need.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:]
    only_prints = bool(arguments) and arguments[0] in _ONLY_PRINTING
    output = streams.take_over(on_lost_output=_exit_unread if only_prints else None)
    try:
        status = _run_in_thread(arguments)
    except KeyboardInterrupt:
        _exit_interrupted()
    streams.flush()
    if output.failure is not None:
        complain(f"standard output: {cause(output.failure)}")
        status = status or _FAILED
    os._exit(status)  # a thread may still be compiling, or waiting for input


def _run_in_thread(arguments: list[str]) -> int:
    """The main thread only waits, so that it hears Ctrl-C even in the middle of a compile."""
    status = _FAILED

    def work() -> None:
        nonlocal status
        status = run(arguments)

    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    while worker.is_alive():
        worker.join(_LISTENING_SECONDS)
    return status


def _exit_interrupted() -> NoReturn:
    discard_unfinished()
    # Straight to the descriptor, as the working thread may hold the stream's lock.
    if sys.stderr.isatty():
        os.write(_STDERR, _SHOW_CURSOR + b"\n")
    os.write(_STDERR, b"kaname: interrupted\n")
    os._exit(_INTERRUPTED)


def _exit_unread(failure: OSError | None) -> NoReturn:
    discard_unfinished()
    if failure is None:
        os._exit(_SUCCEEDED)
    complain(f"standard output: {cause(failure)}")
    os._exit(_FAILED)
