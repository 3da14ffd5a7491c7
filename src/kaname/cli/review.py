"""kaname review"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common
from kaname.errors import RecordError
from kaname.files import write_file

if TYPE_CHECKING:
    from kaname.engine import Engine
    from kaname.records import Record
    from kaname.records.reading import Overrides
    from kaname.review import Review
    from kaname.review.outputs import Plan

_RECORD_SUFFIXES = (".sgf", ".gib", ".ngf")

Games = Annotated[
    list[Path],
    typer.Argument(
        metavar="GAME...", help="SGF, GIB or NGF files, folders of them, or - for standard input."
    ),
]
Report = Annotated[
    Path,
    typer.Option(
        "--output", "-o", show_default="GAME.html", help="The report; a folder for several games."
    ),
]
JsonFile = Annotated[
    Path | None, typer.Option("--json", help="Also write JSON; with no file, print it.")
]
SgfFile = Annotated[
    Path | None, typer.Option(help="Also write the record with comments and variations.")
]
Visits = Annotated[
    int, typer.Option(min=1, help="For each move; suspect moves get eight times as many.")
]
Mistakes = Annotated[int, typer.Option(min=0, help="How many of each player's to explain.")]


def with_bare_json(arguments: list[str]) -> list[str]:
    """Spell out a bare `review --json` as `--json -`. In Typer, no option's value is optional."""
    if arguments[:1] != ["review"] or "--json" not in arguments:
        return arguments
    place = arguments.index("--json") + 1
    rest = arguments[place:]
    if rest and _can_name_json_file(rest[0]):
        return arguments
    return [*arguments[:place], "-", *rest]


def _can_name_json_file(argument: str) -> bool:
    is_option = argument.startswith("-") and argument != "-"
    is_game = argument.lower().endswith(_RECORD_SUFFIXES)
    return not is_option and not is_game


def review(
    games: Games,
    *,
    output: Report = Path(),
    json_file: JsonFile = None,
    sgf: SgfFile = None,
    net: common.Net = None,
    visits: Visits = 12,
    mistakes: Mistakes = 6,
    komi: common.Komi = None,
    rules: common.Rules = None,
    encoding: common.Encoding = None,
    handicap: common.Handicap = None,
    pick: common.Pick = None,
    threads: common.Threads = None,
    seed: common.Seed = 0,
) -> None:
    """Find the mistakes in a game, and explain the better moves."""
    from kaname.review.outputs import Form, plan_reviews

    overrides = common.overrides(komi, rules, encoding, handicap, pick)
    plans = plan_reviews(games, {Form.HTML: output, Form.JSON: json_file, Form.SGF: sgf})
    engine = None  # opened for the first game that can be read
    has_failed = False
    for plan in plans:
        try:
            record = _read_game(plan.game, overrides)
        except RecordError as error:
            common.complain(error)
            has_failed = True
            continue
        if engine is None:
            engine = common.open_engine(net, threads, seed)
        for warning in record.warnings:
            common.note(f"{record.name}: {warning}")
        result = _review_with_progress(engine, record, visits, mistakes)
        if not plan.uses_standard_output:
            _print_mistakes(result)
        _write(result, plan)
    if has_failed:
        raise typer.Exit(1)


def _read_game(game: Path, overrides: "Overrides") -> "Record":
    from kaname.records.reading import parse_one, read_source

    data, name = read_source(game)
    record = parse_one(data, name, overrides)
    if not record.moves:
        raise RecordError(f"{record.name}: the game has no moves to review")
    return record


def _review_with_progress(
    engine: "Engine", record: "Record", visits: int, mistakes: int
) -> "Review":
    from kaname.review import review_game

    with common.progress_bar() as update:
        return review_game(
            engine,
            record,
            visits=visits,
            mistakes=mistakes,
            progress=lambda _, stage, share: update(stage, share),
        )


def _print_mistakes(result: "Review") -> None:
    from kaname.explain import wording
    from kaname.review import terminal

    console = common.console()
    console.print(common.printable(terminal.title(result)), style="bold")
    console.print(terminal.final_standing(result))
    console.print()
    rows = terminal.mistake_rows(result)
    if rows:
        common.print_table(list(wording.MISTAKE_HEADINGS), rows, left=terminal.TEXT_COLUMNS)
    else:
        console.print(wording.NO_MISTAKES)


def _write(result: "Review", plan: "Plan") -> None:
    from kaname.review.outputs import STANDARD_STREAM

    for form, target in plan.targets.items():
        if target == STANDARD_STREAM:
            print(form.text(result), end="", flush=True)
        else:
            write_file(target, form.text(result))
            common.note(f"Wrote {target}")
