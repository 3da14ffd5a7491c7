"""kaname info"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common
from kaname.errors import RecordError

if TYPE_CHECKING:
    from kaname.records import Record
    from kaname.records.reading import Overrides


def _print_record(record: "Record") -> None:
    start, names = record.start, record.players
    facts = [f"{start.width}x{start.height}", f"{start.rules.name} rules", f"komi {start.komi:g}"]
    facts += [f"handicap {start.handicap}"] * bool(start.handicap) + [f"{len(record.moves)} moves"]
    which = f", game {record.number}" if record.number > 1 else ""
    lines = [f"{record.name}{which}: {names['B'] or 'Black'} (B) vs {names['W'] or 'White'} (W)"]
    lines += [
        "  " + ", ".join(filter(None, [*facts, record.result])),
        *(f"  note: {each}" for each in record.warnings),
    ]
    print("\n".join(map(common.printable, lines)))


def _print_block_game(file: Path, as_json: bool) -> None:
    from kaname.records.block_record import BlockRecord

    record = BlockRecord.load(file)
    red, blue, count = (
        record.players.get("B", "Red"),
        record.players.get("W", "Blue"),
        len(record.position.moves),
    )
    title = f"{file}: Block Go, {red} (Red) vs {blue} (Blue), {count} moves {record.result}"
    print(
        json.dumps({"file": str(file), **record.to_json()})
        if as_json
        else f"{common.printable(title)}\n{record.position}"
    )


def _games(
    file: Path, given: "Overrides", as_json: bool
) -> Iterator[tuple[str, "Record | RecordError"]]:
    from kaname.records.collection import read_all

    try:
        if file.suffix.lower() == ".blockgo":
            _print_block_game(file, as_json)
        elif first := next(found := read_all(file, given), None):
            yield first
            yield from found
        else:
            raise RecordError(f"{file}: no game records found")
    except RecordError as error:
        yield str(file), error


def info(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Records, folders, archives, or - for standard input."
        ),
    ],
    as_json: common.Json = False,
    komi: common.Komi = None,
    rules: common.Rules = None,
    encoding: common.Encoding = None,
    handicap: common.Handicap = None,
    pick: common.Pick = None,
) -> None:
    """Show what a record holds, as Kaname reads it."""
    given, failed, count = common.overrides(komi, rules, encoding, handicap, pick), False, 0
    for name, record in (each for file in files for each in _games(file, given, as_json)):
        count, failed = count + 1, failed or isinstance(record, RecordError)
        if isinstance(record, RecordError):
            print(json.dumps({"file": name, "error": str(record)})) if as_json else common.complain(
                record
            )
        else:
            print(json.dumps(record.summary())) if as_json else _print_record(record)
    if count == 1 and not (as_json or isinstance(record, RecordError)):
        print(record.position())
    raise typer.Exit(int(failed))
