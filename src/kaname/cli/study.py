"""kaname study"""

from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common
from kaname.errors import KanameError
from kaname.files import check_writable

app = typer.Typer(no_args_is_help=True, help="Run an experiment, and write its results and plots.")


@app.command()
def relevance(
    games: Annotated[Path, typer.Option(help="Strong players' games on 19x19.")],
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("runs/relevance"),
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
    from kaname.studies.puzzles import KINDS
    from kaname.studies.relevance import run

    check_writable(output / "results.json")
    engines, chosen = (
        [common.open_engine(each, threads) for each in (net, judge)],
        common.open_games([games]),
    )
    with common.progress_bar() as update:
        found = run(
            engines[0],
            engines[1],
            chosen,
            min(positions, 12) if quick else positions,
            seed,
            output,
            update,
        )
    falls = [
        [
            name,
            f"{each['nats']:.2f}",
            "{:.2f} ({:.2f} to {:.2f})".format(each["ratio"], *each["interval"]),
        ]
        for name, each in found["deletion"].items()
    ]
    common.print_table(["Deletion", "Nats", "Ratio"], falls)
    shares = [
        [
            name,
            "{:.0%} ({:.0%} to {:.0%})".format(each["share"], *each["interval"]),
            *(f"{each[kind]:.0%}" for kind in KINDS),
        ]
        for name, each in found["puzzles"].items()
    ]
    common.print_table(["Puzzles", "Key in the top three", *KINDS], shares)
    common.note(f"Wrote {output / 'results.json'}")


@app.command()
def judgement(
    games: Annotated[
        Path, typer.Option(help="A folder of GAME.sgf, each with a stronger network's GAME.json.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("runs/judgement"),
    net: common.Net = None,
    quick: Annotated[bool, typer.Option("--quick", help="One game only.")] = False,
    threads: common.Threads = None,
) -> None:
    """Measure a default review against a stronger network's leads."""
    common.require_extra("train", "matplotlib")
    from kaname.studies.judgement import run

    if not (files := sorted(games.glob("*.sgf"))):
        raise KanameError(f"{games}: no SGF files in that folder")
    check_writable(output / "results.json")
    engine = common.open_engine(net, threads)
    with common.progress_bar() as update:
        found = run(engine, files[:1] if quick else files, output, update)
    print(
        f"{found['network']}: mean lead error {found['lead_error']:.2f} points over {found['moves']:,} moves"
    )
    for name, title in (
        ("found", "The reference's big mistakes found"),
        ("confirmed", "Our big mistakes confirmed"),
    ):
        if (each := found[name])["moves"]:
            print(
                "{}: {:.0%} of {} ({:.0%} to {:.0%})".format(
                    title, each["share"], each["moves"], *each["interval"]
                )
            )
    print(f"{found['seconds_for_200_moves']:.1f} seconds for 200 moves")
