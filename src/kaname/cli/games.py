"""kaname games and kaname import, which fill and empty the store"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from kaname.cli import common
from kaname.cli.coaching import claim_outputs, take_in
from kaname.errors import KanameError
from kaname.files import replacing
from kaname.outputs import STANDARD_STREAM, names_folder
from kaname.terminal import printable

if TYPE_CHECKING:
    from kaname.coach.listing import GameRow
    from kaname.coach.ogs import ImportState

_COLUMN_WIDTHS = (5, 10, 16, 16, 7, 5, 8)  # of a list of games

app = typer.Typer(no_args_is_help=True, help="List, add, remove or export the games in the store.")
import_app = typer.Typer(no_args_is_help=True, help="Fetch a player's games into the store.")


@app.command("list")
def list_games(
    search: Annotated[
        str, typer.Argument(metavar="[TEXT]", help="A part of a name, date, event or file.")
    ] = "",
    *,
    last: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="N", help="Only the newest.")
    ] = None,
    as_json: common.Json = False,
) -> None:
    """Show the games, the newest first, each with its number."""
    from kaname.coach.database import Database, default_path
    from kaname.coach.listing import Listing

    rows = Listing(Database(default_path())).page(search, limit=last)
    if as_json:
        print(json.dumps({"format": 1, "games": msgspec.to_builtins(rows)}))
    elif rows:
        _print_rows(rows)
    else:
        common.note("No game matches." if search else "The store has no games yet.")


def _print_rows(rows: list["GameRow"]) -> None:
    """By hand, since a table of rich's takes seconds for some thousand rows."""
    from rich.cells import set_cell_size

    lines = [["game", "date", "Black", "White", "result", "moves", "reviewed"]]
    for row in rows:
        reviewed = "no" if row.review is None else "yes"
        cells = [row.id, row.date, row.black, row.white, row.result, row.moves, reviewed]
        lines.append([printable(cell) for cell in cells])
    for line in lines:
        print("  ".join(map(set_cell_size, line, _COLUMN_WIDTHS)).rstrip())


@app.command()
def add(
    games: common.Games,
    *,
    komi: common.Komi = None,
    rules: common.Rules = None,
    encoding: common.Encoding = None,
) -> None:
    """Keep games in the store. One that is there already is not added again."""
    from kaname.coach.pages import counted
    from kaname.coach.store import Store
    from kaname.records.overrides import Overrides

    given = Overrides(komi=komi, rules=rules, encoding=encoding)
    intake = take_in(Store(), games, given)
    if intake.games:
        known = len(intake.games) - intake.new
        print(f"Added {counted(intake.new, 'game')}; {known:,} in the store already")
    if intake.failures:
        raise typer.Exit(1)


@app.command()
def remove(
    numbers: Annotated[list[int], typer.Argument(help="As `kaname games list` shows them.")],
) -> None:
    """Take games out of the store, with their reviews and practice. No file is touched."""
    from kaname.coach.pages import counted
    from kaname.coach.store import Store

    Store().remove(numbers)
    print(f"Removed {counted(len(set(numbers)), 'game')}")


@app.command()
def export(
    numbers: Annotated[
        list[int] | None, typer.Argument(help="As `kaname games list` shows them. With none, all.")
    ] = None,
    *,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="PATH", help="One SGF collection, or a folder of files."
        ),
    ] = "-",
    force: common.Force = False,
) -> None:
    """Write games as SGF."""
    from kaname.coach.store import NoSuchGameError, Store

    store = Store()
    games = list(dict.fromkeys(numbers or store.games.numbers()))
    if not games:
        raise KanameError("the store has no games yet")
    for game in games:
        if store.games.row(game) is None:
            raise NoSuchGameError(game)
    outputs = claim_outputs(store, [], force=force)
    if names_folder(output):
        files = {outputs.file(Path(output, f"game-{game}.sgf")): [game] for game in games}
    else:
        files = {outputs.file_or_folder(output, "games.sgf"): games}
    for target, held in files.items():
        if target == STANDARD_STREAM:
            for text in store.export(held):
                common.deliver(target, text)
            return
        with replacing(target) as scratch, scratch.open("wb") as file:
            file.writelines(text.encode() for text in store.export(held))
    common.note(f"Wrote {output}")


@import_app.command()
def ogs(
    name: Annotated[str, typer.Argument(help="The player's name on online-go.com.")],
    *,
    last: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the player's newest games.")
    ] = None,
) -> None:
    """Fetch a player's finished games from OGS. Only the new ones are downloaded."""
    from kaname.coach.ogs import import_games
    from kaname.coach.pages import counted
    from kaname.coach.store import Store

    common.announce_compiling()
    store = Store()
    was_waiting = False
    with common.progress_bar(logged=False) as update:

        def show(state: "ImportState") -> None:
            nonlocal was_waiting
            if state.waiting_seconds and not was_waiting:
                common.note(f"OGS asks for a pause of {counted(state.waiting_seconds, 'second')}")
            was_waiting = state.waiting_seconds > 0
            share = state.seen / state.total if state.total else None
            update(f"Fetched {counted(state.added, 'game')}", share)

        result = import_games(store, name, last=last, progress=show)
    for problem in result.problems:
        common.complain(problem)
    void = f"; left out {result.void:,} cancelled, annulled or empty" if result.void else ""
    print(printable(f"Added {counted(result.added, 'new game')} of {result.name}'s{void}"))
    if result.problems:
        raise typer.Exit(1)
