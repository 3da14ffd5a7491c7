"""kaname study, for the two studies that measure Kaname itself"""

from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common
from kaname.files import check_writable

app = typer.Typer(no_args_is_help=True, help="Run an experiment, and write its results and plots.")

Output = Annotated[Path, typer.Option("--output", "-o")]
_QUICK_POSITIONS = 12


@app.command()
def relevance(
    *,
    games: Annotated[Path, typer.Option(help="Strong players' games on 19x19.")],
    output: Output = Path("runs/relevance"),
    net: common.Net = None,
    judge: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="The network whose opinion is measured.")
    ] = "b10c128",
    positions: Annotated[int, typer.Option(min=3, help="For each of the two tests.")] = 300,
    quick: Annotated[bool, typer.Option("--quick", help="Twelve positions at most.")] = False,
    threads: common.Threads = None,
    seed: common.Seed = 0,
) -> None:
    """Compare ways of finding the stones that motivate a move."""
    common.require_extra("train", "matplotlib")
    from kaname.studies.relevance import run, summary
    from kaname.studies.results import RESULTS

    check_writable(output / RESULTS)
    engine = common.open_engine(net, threads)
    judging_engine = common.open_engine(judge, threads)
    records = common.open_games([games])
    count = min(positions, _QUICK_POSITIONS) if quick else positions
    with common.progress_bar() as update:
        results = run(
            engine, judging_engine, records, count=count, seed=seed, folder=output, progress=update
        )
    for table in summary(results):
        common.print_table(table.headings, table.rows)
    common.note(f"Wrote {output / RESULTS}")


@app.command()
def judgement(
    *,
    games: Annotated[
        Path, typer.Option(help="A folder of GAME.sgf, each with a stronger network's GAME.json.")
    ],
    output: Output = Path("runs/judgement"),
    net: common.Net = None,
    quick: Annotated[bool, typer.Option("--quick", help="One game only.")] = False,
    threads: common.Threads = None,
) -> None:
    """Measure a default review against a stronger network's leads."""
    common.require_extra("train", "matplotlib")
    from kaname.studies.judgement import games_in, run, summary
    from kaname.studies.results import RESULTS

    records = games_in(games)
    if quick:
        records = records[:1]
    check_writable(output / RESULTS)
    engine = common.open_engine(net, threads)
    with common.progress_bar() as update:
        results = run(engine, records, output, update)
    print("\n".join(summary(results)))
