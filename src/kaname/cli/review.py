"""kaname review"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common
from kaname.errors import KanameError, RecordError
from kaname.outputs import RECORD_SUFFIXES, STANDARD_STREAM

if TYPE_CHECKING:
    from kaname.engine import Engine
    from kaname.records import Record
    from kaname.review import Review
    from kaname.review.outputs import Plan

Games = Annotated[
    list[Path],
    typer.Argument(
        metavar="GAME...",
        help="SGF, GIB, NGF or UGF files, folders of them, or - for standard input.",
    ),
]
# These are text, as a Path would drop the last slash of `-o new/`.
Report = Annotated[
    str,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        show_default="GAME.html",
        help="The report; a folder for several games.",
    ),
]
JsonFile = Annotated[
    str | None,
    typer.Option("--json", metavar="[PATH]", help="Also write JSON; with no file, print it."),
]
SgfFile = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="Also write the record with comments and variations."),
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
    is_game = argument.lower().endswith(RECORD_SUFFIXES)
    return not is_option and not is_game


def review(
    games: Games,
    *,
    output: Report = ".",
    json_file: JsonFile = None,
    sgf: SgfFile = None,
    force: common.Force = False,
    net: common.Net = None,
    visits: Visits = 12,
    mistakes: Mistakes = 6,
    komi: common.Komi = None,
    rules: common.Rules = None,
    encoding: common.Encoding = None,
    handicap: common.Handicap = None,
    pick: common.Pick = None,
    branch: common.Branch = None,
    threads: common.Threads = None,
    seed: common.Seed = 0,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
) -> None:
    """Find the mistakes in a game, and explain the better moves."""
    from kaname.review.outputs import Form, plan_reviews

    overrides = common.overrides(
        komi=komi, rules=rules, encoding=encoding, handicap=handicap, pick=pick, branch=branch
    )
    choices = {Form.HTML: output, Form.JSON: json_file, Form.SGF: sgf}
    plans = plan_reviews(games, choices, overrides, force=force, network=net)
    engine = None  # opened for the first game that can be read
    has_failed = False
    for plan in plans:
        try:
            record = plan.game.read()
        except RecordError as error:
            common.complain(error)
            has_failed = True
            continue
        if engine is None:
            engine = common.open_engine(net, threads, seed, precision=precision, device=device)
        for warning in record.warnings:
            common.note(f"{record.name}: {warning}")
        result = _review_with_progress(engine, record, visits, mistakes)
        if not _write_files(result, plan):
            has_failed = True
        _print(result, plan)
    if has_failed:
        raise typer.Exit(1)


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


def _write_files(result: "Review", plan: "Plan") -> bool:
    """Were all written? One that fails gets its line, and does not cost the others."""
    are_all_written = True
    for form, target in plan.files.items():
        try:
            common.deliver(target, form.text(result))
        except KanameError as error:
            common.complain(error)
            are_all_written = False
    return are_all_written


def _print(result: "Review", plan: "Plan") -> None:
    if plan.printed is None:
        _print_mistakes(result)
    else:
        common.deliver(STANDARD_STREAM, plan.printed.text(result))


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
