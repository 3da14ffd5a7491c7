"""kaname study reasons and kaname study sheet"""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common
from kaname.files import write_file
from kaname.outputs import Outputs
from kaname.words import gettext

if TYPE_CHECKING:
    from kaname.engine import Engine

Games = Annotated[Path, typer.Option(help=gettext("Games with teachers' notes, as .jsonl.xz."))]
Output = Annotated[Path, typer.Option("--output", "-o")]


def _stronger_engine(
    name: str, threads: int | None, precision: str, device: str
) -> "Engine | None":
    if name == "none":
        return None
    judging = common.judge_precision(precision)
    return common.open_engine(name, threads, precision=judging, device=device)


def study_reasons(
    *,
    games: Games,
    output: Output = Path("runs/reasons"),
    net: common.Net = None,
    checker: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE|none", help=gettext("A stronger network to test the claims.")
        ),
    ] = "none",
    notes: Annotated[int, typer.Option(min=1, help=gettext("Of each theme, at most."))] = 100,
    reviews: Annotated[int, typer.Option(min=0, help=gettext("Games to review."))] = 6,
    seed: common.Seed = 0,
    threads: common.Threads = None,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
) -> None:
    """Measure reasons against human teachers', and test their claims."""
    from kaname.records.teaching import read_taught_games
    from kaname.studies.reasons import measures
    from kaname.studies.results import RESULTS

    written = output / RESULTS
    Outputs().folder(output, holding=[written.name])
    taught = list(read_taught_games(games))
    engine = common.open_engine(net, threads, precision=precision, device=device)
    checking_engine = _stronger_engine(checker, threads, precision, device)
    plan = measures.Plan(notes=notes, reviews=reviews, seed=seed)
    with common.progress_bar() as update:
        results = measures.run(engine, checking_engine, taught, plan, output, update)
    common.print_table(*measures.summary(results))
    common.note(gettext("Wrote {path}", path=written))


def study_sheet(
    *,
    games: Games,
    output: Output = Path("runs/sheet"),
    net: common.Net = None,
    judge: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE|none", help=gettext("A stronger network to have the last word.")
        ),
    ] = "none",
    count: Annotated[int, typer.Option(min=1, help=gettext("Mistakes, one from each game."))] = 30,
    tuning: Annotated[
        bool, typer.Option("--tuning", help=gettext("Draw from the games that are not held out."))
    ] = False,
    seed: common.Seed = 0,
    threads: common.Threads = None,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
) -> None:
    """Write explanations of random mistakes beside their boards."""
    from kaname.records.teaching import read_taught_games
    from kaname.studies.reasons.sheet import SHEET, mistakes, sheet_of

    Outputs().folder(output, holding=[SHEET])
    chosen = [game for game in read_taught_games(games) if game.is_held_out != tuning]
    engine = common.open_engine(net, threads, precision=precision, device=device)
    judging_engine = _stronger_engine(judge, threads, precision, device)
    found = []
    with common.progress_bar() as update:
        for mistake in islice(mistakes(engine, judging_engine, chosen, seed), count):
            found.append(mistake)
            update(mistake.record.name, len(found) / count)
    write_file(output / SHEET, sheet_of(found))
    common.note(gettext("Wrote {path}", path=output / SHEET))
