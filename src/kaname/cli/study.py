"""kaname study"""

from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common
from kaname.files import check_writable

app = typer.Typer(no_args_is_help=True, help="Run an experiment, and write its results and plots.")


@app.command()
def relevance(
    games: Annotated[Path, typer.Option(help="Strong players' games on 19x19.")],
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("runs/relevance"),
    net: common.Net = None,
    judge: Annotated[str, typer.Option(metavar="NAME|FILE", help="The network whose opinion is measured.")] = "b10c128",
    positions: Annotated[int, typer.Option(min=3, help="For each of the two tests.")] = 300,
    quick: Annotated[bool, typer.Option("--quick", help="Twelve positions at most.")] = False,
    threads: common.Threads = None,
    seed: common.Seed = 0,
) -> None:
    """Compare ways of finding the stones that motivate a move."""
    common.require_extra("train", "matplotlib")
    from kaname.studies.relevance import run

    check_writable(output / "results.json")
    engines, chosen = [common.open_engine(each, threads) for each in (net, judge)], common.open_games([games])
    with common.progress_bar() as update:
        found = run(engines[0], engines[1], chosen, min(positions, 12) if quick else positions, seed, output, update)
    rows = []
    for name, fall in found["deletion"].items():
        puzzles = found["puzzles"][name]
        ratio, share = (
            "{:.2f} ({:.2f}-{:.2f})".format(fall["ratio"], *fall["interval"]),
            "{:.0%} ({:.0%}-{:.0%})".format(puzzles["share"], *puzzles["interval"]),
        )
        rows.append(
            [
                name,
                f"{fall['nats']:.2f}",
                ratio,
                share,
                *(f"{puzzles[kind]:.0%}" for kind in ("atari", "cut", "ladder")),
            ]
        )
    common.print_table(["Method", "Nats", "Ratio", "Puzzles", "Atari", "Cut", "Ladder"], rows)
    common.note(f"Wrote {output / 'results.json'}")
