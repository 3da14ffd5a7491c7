"""Options and output that several commands share."""

import importlib.util
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kaname.errors import KanameError

if TYPE_CHECKING:
    from rich.console import Console

    from kaname.cluster import Cluster
    from kaname.engine import Engine
    from kaname.records.reading import Overrides
    from kaname.train.games import GameSet

Net = Annotated[
    str | None,
    typer.Option(
        "--net",
        "-model",
        metavar="NAME|FILE",
        help="The network; `kaname net list` shows the default.",
    ),
]
Threads = Annotated[int | None, typer.Option(min=1, max=512, help="By default, one a core.")]
Seed = Annotated[
    int, typer.Option(min=0, help="With --threads 1, the same seed gives the same result.")
]
Komi = Annotated[float | None, typer.Option(help="Overrule the record's komi.")]
Rules = Annotated[
    str | None, typer.Option(help="Overrule the record's rules, such as japanese, chinese or aga.")
]
Encoding = Annotated[
    str | None, typer.Option(help="Overrule the record's text encoding, such as gbk or euc-kr.")
]
Handicap = Annotated[
    str | None, typer.Option(metavar="D4,Q16", help="Overrule Black's stones at the start.")
]
Pick = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Which game of a file that holds several.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Games = Annotated[list[Path], typer.Argument(help="Records, folders, or tar or zip archives.")]
GameName = Annotated[str, typer.Option("--game", metavar="go|blockgo")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="SECTION.NAME=VALUE", help="Change one setting of the recipe."),
]
From = Annotated[
    str | None, typer.Option("--from", metavar="NAME|FILE", help="Go on from this network.")
]
Device = Annotated[str, typer.Option(help="A torch device, such as cpu, cuda or mps.")]
ClusterAddress = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Spread the work over this Ray cluster."),
]
_SKIPS_SHOWN = 5


def printable(text: object) -> str:
    """Names and comments come from strangers' files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in str(text))


def note(text: object) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def complain(problem: object) -> None:
    note(f"kaname: {problem}")


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def print_table(
    headings: list[str], rows: list[list[Any]], *, left: tuple[int, ...] = (0,)
) -> None:
    """Columns are aligned to the right but for those in `left`."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="left" if index in left else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    console().print(table)


def announce_compiling() -> None:
    from kaname import jit

    jit.on_first_compile(
        lambda: note("Compiling the kernels for this processor. This takes up to 45 seconds, once.")
    )


def open_engine(net: str | None, threads: int | None, seed: int = 0, game: str = "go") -> "Engine":
    from kaname.engine import Engine
    from kaname.variants import variant_named

    announce_compiling()
    variant = variant_named(game)
    engine = Engine(variant.open_network(net), threads=threads, seed=seed)
    variant.warm_up(engine)
    return engine


def overrides(
    komi: float | None,
    rules: str | None,
    encoding: str | None,
    handicap: str | None,
    pick: int | None,
) -> "Overrides":
    from kaname.records.reading import Overrides

    announce_compiling()
    return Overrides(
        komi,
        rules,
        encoding,
        None if handicap is None else handicap.replace(",", " ").split(),
        pick,
    )


def open_cluster(address: str | None) -> "Cluster | None":
    if not address:
        return None
    require_extra("cluster", "ray")
    from kaname.cluster import Cluster

    return Cluster(address)


def require_extra(extra: str, *modules: str) -> None:
    if missing := [module for module in modules if not importlib.util.find_spec(module)]:
        raise KanameError(
            f"this command needs {missing[0]}: in Kaname's folder, run pip install '.[{extra}]'"
        )


@contextmanager
def progress_bar(
    *, shown: bool = True, logged: bool = True
) -> Iterator[Callable[[str, float | None], None]]:
    """Yields `update(text, share done or None)`. Away from a terminal, `logged` prints each fifth."""
    from rich import progress
    from rich.console import Console

    terminal, fifths = Console(stderr=True), [0]
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    bar = progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=terminal,
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not (shown and terminal.is_terminal),
    )
    task = bar.add_task("", total=None)

    def update(text: str, share: float | None) -> None:
        bar.update(
            task, description=text, **({} if share is None else {"completed": share, "total": 1})
        )  # type: ignore[arg-type]
        if (
            shown
            and logged
            and not terminal.is_terminal
            and share is not None
            and fifths[-1] < int(5 * share) < 5
        ):
            fifths.append(int(5 * share))
            note(f"{share:4.0%} {text}")

    if bar.disable:
        yield update
    else:
        with bar:
            yield update


def open_games(sources: list[Path], *, quiet: bool = False) -> "GameSet":
    from kaname.train.games import GameSet

    announce_compiling()
    with progress_bar(shown=not quiet) as update:
        games = GameSet.open(sources, lambda count: update(f"Reading games: {count:,}", None))
    if not quiet:
        note(
            f"{len(games):,} games with {games.positions:,} positions; {len(games.skipped):,} skipped"
        )
        for line in games.skipped[:_SKIPS_SHOWN]:
            note(f"skipped {line}")
        if len(games.skipped) > _SKIPS_SHOWN:
            note(f"The rest are named in {', '.join(map(str, games.lists_of_skipped))}")
    return games
