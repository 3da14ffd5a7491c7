"""kaname study, for the five papers"""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from kaname.cli import common
from kaname.cli.study import app
from kaname.errors import KanameError
from kaname.files import exclusive

__all__ = ["app"]

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", show_default="runs/NAME", help="Naming the folder again resumes."
    ),
]
Quick = Annotated[
    bool, typer.Option("--quick", help="A trial of under two minutes, whose figures mean little.")
]
Full = Annotated[
    bool, typer.Option("--full", help="At or near the paper's scale, which takes many hours.")
]
Seed = Annotated[int, typer.Option(min=0)]
Records = Annotated[
    list[Path], typer.Option("--games", help="Records: a file, folder or archive. May be repeated.")
]


def _run(
    name: str,
    output: Path | None,
    quick: bool,
    full: bool,
    threads: int | None,
    seed: int,
    inputs: Callable[[], tuple[Any, ...]] = tuple,
) -> None:
    if quick and full:
        raise KanameError("choose --quick or --full, not both")
    common.require_extra("train", "torch", "matplotlib", "tensorboard")
    from kaname.studies.common import RESULTS, Study

    common.announce_compiling()
    module, given = importlib.import_module(f"kaname.studies.{name.replace('-', '_')}"), inputs()
    folder, scale = (
        output or Path("runs") / name,
        "quick" if quick else "full" if full else "default",
    )
    with exclusive(folder), common.progress_bar() as update:
        results = module.run(
            Study(folder, scale, threads, seed, update), module.PLANS[scale], *given
        )
    print("\n".join(module.summary(results)))
    common.note(f"Wrote {folder / RESULTS} and its plots")


@app.command()
def alphago(
    games: Records,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    """Build AlphaGo for 9x9, from 9x9 records."""
    _run("alphago", output, quick, full, threads, seed, lambda: (common.open_games(games),))


@app.command("katago-ablation")
def katago_ablation(
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    """Self-play with each of KataGo's techniques off in turn."""
    _run("katago-ablation", output, quick, full, threads, seed)


@app.command("block-go")
def block_go(
    games: Annotated[
        Path | None,
        typer.Option(
            help="A self-play run or a folder of records. By default the bundled network plays some."
        ),
    ] = None,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    """Block Go's patterns, five programs and network."""

    def inputs() -> tuple[Any, ...]:
        from kaname.studies.block_go import read_games

        return (games and read_games(games),)

    _run("block-go", output, quick, full, threads, seed, inputs)


@app.command()
def dropconnect(
    games: Records,
    net: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="The strong network to prune.")
    ] = "bundled",
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    """Cut kernels from small networks and a strong one. It needs 9x9 records, and uses 19x19 ones too."""
    from kaname.variants import GO

    GO.open_network(net)
    _run("dropconnect", output, quick, full, threads, seed, lambda: (common.open_games(games), net))


@app.command("which-stones")
def which_stones(
    games: Records,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    """Train the which-stones network on 19x19 records, and look inside it."""
    _run("which-stones", output, quick, full, threads, seed, lambda: (common.open_games(games),))


@app.command("chunk-td")
def chunk_td(
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    """Learn chunks of the board from GNU Go's games."""
    _run("chunk-td", output, quick, full, threads, seed)
