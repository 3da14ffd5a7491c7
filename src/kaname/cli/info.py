"""kaname info"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common
from kaname.errors import RecordError

if TYPE_CHECKING:
    from kaname.records import Record


def _print_record(record: "Record") -> None:
    start, names = record.start, record.players
    facts = [f"{start.width}x{start.height}", f"{start.rules.name} rules", f"komi {start.komi:g}"]
    facts += [f"handicap {start.handicap}"] * bool(start.handicap) + [f"{len(record.moves)} moves"]
    lines = [f"{record.name}: {names['B'] or 'Black'} (B) vs {names['W'] or 'White'} (W)"]
    lines += ["  " + ", ".join(filter(None, [*facts, record.result])), *(f"  note: {each}" for each in record.warnings)]
    print("\n".join(map(common.printable, lines)))


def info(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="SGF files.")],
    as_json: common.Json = False,
    komi: common.Komi = None,
    rules: common.Rules = None,
) -> None:
    """Show what a record holds, as Kaname reads it."""
    from kaname.records import load

    common.announce_compiling()
    failed = False
    for file in files:
        try:
            record = load(file, komi=komi, rules=rules)
        except RecordError as error:
            failed = True
            if as_json:
                print(json.dumps({"file": str(file), "error": str(error)}))
            else:
                common.complain(error)
            continue
        if as_json:
            print(json.dumps(record.summary()))
        else:
            _print_record(record)
            if len(files) == 1:
                print(record.position())
    raise typer.Exit(int(failed))
