"""kaname study, for the studies that measure Kaname itself"""

from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common, exam, life, rank
from kaname.cli.game_sets import open_games
from kaname.cli.study_lessons import study_lessons
from kaname.cli.study_reasons import study_reasons, study_sheet
from kaname.errors import KanameError
from kaname.outputs import Outputs
from kaname.words import gettext

app = typer.Typer(
    no_args_is_help=True, help=gettext("Run an experiment, and write its results and plots.")
)

Output = Annotated[Path, typer.Option("--output", "-o")]
_QUICK_POSITIONS = 12

app.command("life", help=gettext("Measure status and solve on problems with known answers."))(
    life.study_life
)
app.command(
    "exam",
    help=gettext(
        "Mark networks against a teacher, on the games that training held out and on drills."
    ),
)(exam.study_exam)
app.command(
    "rank", help=gettext("Measure the rank estimate and the human model on held-out players.")
)(rank.study_rank)
app.command("lessons", help=gettext("Set a review's first lessons beside human teachers' notes."))(
    study_lessons
)
app.command(
    "reasons", help=gettext("Measure reasons against human teachers', and test their claims.")
)(study_reasons)
app.command("sheet", help=gettext("Write explanations of random mistakes beside their boards."))(
    study_sheet
)


@app.command("relevance", help=gettext("Compare ways of finding the stones that motivate a move."))
def _study_relevance(
    *,
    games: Annotated[Path, typer.Option(help=gettext("Strong players' games on 19x19."))],
    output: Output = Path("runs/relevance"),
    net: common.Net = None,
    judge: Annotated[
        str,
        typer.Option(metavar="NAME|FILE", help=gettext("The network whose opinion is measured.")),
    ] = "b10c128",
    method: Annotated[
        list[str] | None,
        typer.Option(
            metavar="MODULE:FUNCTION", help=gettext("A ranking of your own. Repeat it for more.")
        ),
    ] = None,
    positions: Annotated[
        int, typer.Option(min=3, help=gettext("For each of the two tests."))
    ] = 300,
    quick: Annotated[
        bool, typer.Option("--quick", help=gettext("Twelve positions at most."))
    ] = False,
    threads: common.Threads = None,
    seed: common.Seed = 0,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
) -> None:
    common.require_extra("train", "matplotlib")
    from kaname.studies.outside import imported_function
    from kaname.studies.quality.relevance import run, summary
    from kaname.studies.results import RESULTS

    outside = {name: imported_function(name) for name in method or []}
    Outputs().folder(output, holding=[RESULTS, "relevance.png"])
    engine = common.open_engine(net, threads, precision=precision, device=device)
    judging_engine = common.open_engine(judge, threads, precision=precision, device=device)
    records = open_games([games])
    count = min(positions, _QUICK_POSITIONS) if quick else positions
    with common.progress_bar() as update:
        results = run(
            engine,
            judging_engine,
            records,
            count=count,
            seed=seed,
            folder=output,
            progress=update,
            outside=outside,
        )
    for table in summary(results):
        common.print_table(table.headings, table.rows)
    common.note(gettext("Wrote {path}", path=output / RESULTS))


@app.command(
    "judgement", help=gettext("Measure a default review against a stronger network's leads.")
)
def _study_judgement(
    *,
    games: Annotated[
        Path,
        typer.Option(
            help=gettext("A folder of GAME.sgf, each with a stronger network's GAME.json.")
        ),
    ],
    output: Output = Path("runs/judgement"),
    net: common.Net = None,
    judge: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE|none", help=gettext("A stronger network to have the last word.")
        ),
    ] = "none",
    seed: common.Seed = 0,
    quick: Annotated[bool, typer.Option("--quick", help=gettext("One game only."))] = False,
    threads: common.Threads = None,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
) -> None:
    common.require_extra("train", "matplotlib")
    from kaname.studies.quality.judgement import games_in, run, summary
    from kaname.studies.results import RESULTS

    records = games_in(games)
    if quick:
        records = records[:1]
    Outputs().folder(output, holding=[RESULTS, "judgement.png"])
    engine = common.open_engine(net, threads, seed, precision=precision, device=device)
    judging_engine = None
    if judge != "none":
        judging = common.judge_precision(precision)
        judging_engine = common.open_engine(judge, threads, precision=judging, device=device)
    with common.progress_bar() as update:
        results = run(engine, records, output, update, judge=judging_engine)
    print("\n".join(summary(results)))


@app.command(
    "precision", help=gettext("Measure what int16 and int8 change in a network's evaluations.")
)
def _compare_precisions(
    *,
    games: Annotated[Path, typer.Option(help=gettext("Records: a file, folder or archive."))],
    net: common.Net = None,
    positions: Annotated[
        int, typer.Option(min=1, max=50_000, help=gettext("Evenly spaced."))
    ] = 1000,
    threads: common.Threads = None,
) -> None:
    from kaname.studies.quality.precision import measure, summary
    from kaname.train.accuracy import playable
    from kaname.variants import GO

    network = GO.open_network(net)
    chosen = playable(open_games([games]), network.board).sample(positions)
    with common.progress_bar() as update:
        results = measure(network, chosen, threads, update)
    print("\n".join(summary(results)))


@app.command("counting", help=gettext("Measure how often finished games are counted right."))
def _study_counting(
    *,
    games: Annotated[
        list[Path] | None,
        typer.Option(help=gettext("Records with counted results. Repeat it for several sources.")),
    ] = None,
    most: Annotated[
        int, typer.Option(min=1, help=gettext("Games in all, taken from the sources in turn."))
    ] = 200,
    positions: Annotated[
        Path | None,
        typer.Option(help=gettext("A folder like online-go/goban's autoscore_test_files.")),
    ] = None,
    peer: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=COMMAND", help=gettext("A GTP program to compare. Repeat it for more.")
        ),
    ] = None,
    output: Output = Path("runs/counting"),
    net: common.Net = None,
    threads: common.Threads = None,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
) -> None:
    from kaname.studies.quality.counting import named_commands, run, summary
    from kaname.studies.quality.endings import ending_sets
    from kaname.studies.results import RESULTS

    if not games and not positions:
        raise KanameError(gettext("give --games, --positions or both"))
    peers = named_commands(peer or [])
    Outputs().folder(output, holding=[RESULTS])
    engine = common.open_engine(net, threads, precision=precision, device=device)
    sets = ending_sets(games or [], most, positions)
    with common.progress_bar() as update:
        results = run(engine, sets, peers, output, update)
    common.print_table(*summary(results), left=(0, 1, 2))
    common.note(gettext("Wrote {path}", path=output / RESULTS))
