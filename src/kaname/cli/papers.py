"""kaname study, for the papers. Each is imported only once its libraries have been found."""

from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated

import typer

from kaname.cli import common, life
from kaname.cli.game_sets import open_games
from kaname.cli.study import app
from kaname.errors import KanameError
from kaname.files import exclusive
from kaname.words import gettext

if TYPE_CHECKING:
    from kaname.studies.study import Study

__all__ = ["app"]

app.command(
    "tactics", help=gettext("Measure solve on captures, cuts and races with known answers.")
)(life.study_tactics)

_PRODUCTS = ("*.png", "figure-*.svg", "figure-*.html", "*.safetensors")

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", show_default="runs/NAME", help=gettext("Naming the folder again resumes.")
    ),
]
Quick = Annotated[
    bool,
    typer.Option(
        "--quick", help=gettext("A trial of under two minutes, whose figures mean little.")
    ),
]
Full = Annotated[
    bool,
    typer.Option("--full", help=gettext("Enough to test the paper's claims. Most take hours.")),
]
Seed = Annotated[int, typer.Option(min=0)]
Records = Annotated[
    list[Path],
    typer.Option("--games", help=gettext("Records: a file, folder or archive. May be repeated.")),
]
BlockGames = Annotated[
    Path | None,
    typer.Option(
        help=gettext(
            "A self-play run or a folder of records. By default the bundled network plays some."
        )
    ),
]
Generations = Annotated[
    int | None,
    typer.Option(
        min=1, help=gettext("Of self-play, in place of the scale's. More of them extend a run.")
    ),
]
StrongNet = Annotated[
    str, typer.Option(metavar="NAME|FILE", help=gettext("The strong network to prune."))
]


def _scale(quick: bool, full: bool) -> str:
    if quick and full:
        raise KanameError(gettext("choose --quick or --full, not both"))
    if quick:
        return "quick"
    return "full" if full else "default"


def _open_study(
    name: str,
    output: Path | None,
    scale: str,
    threads: int | None,
    seed: int,
    *,
    precision: str,
    device: str,
) -> "Study":
    common.require_extra("train", "torch", "matplotlib", "tensorboard")
    from kaname.backends.choice import BackendChoice
    from kaname.backends.torch.devices import open_device
    from kaname.outputs import Outputs
    from kaname.studies.results import RESULTS
    from kaname.studies.study import Study

    backend = BackendChoice(precision, device)
    open_device(device)  # to refuse a missing one before any work
    folder = Outputs().folder(output or Path("runs") / name, holding=[RESULTS, *_PRODUCTS])
    common.announce_compiling()
    return Study(folder, scale, threads, seed, backend=backend)


def _run(study: "Study", paper: ModuleType, *inputs: object, **changes: int) -> None:
    """`paper` is a module of `kaname.studies`, and `inputs` are what its `run` takes last.

    The `changes` are to its plan.
    """
    from kaname.studies.results import RESULTS

    plan = replace(paper.PLANS[study.scale], **changes)
    with exclusive(study.folder), common.progress_bar() as update:
        results = paper.run(replace(study, progress=update), plan, *inputs)
    print("\n".join(paper.summary(results)))
    common.note(gettext("Wrote {path} and its plots", path=study.folder / RESULTS))


@app.command("alphago", help=gettext("Build AlphaGo for 9x9, from 9x9 records."))
def _run_alphago(
    *,
    games: Records,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "alphago", output, _scale(quick, full), threads, seed, precision=precision, device=device
    )
    from kaname.studies.alphago import paper as alphago

    _run(study, alphago, open_games(games))


@app.command(
    "katago-ablation", help=gettext("Self-play with each of KataGo's techniques off in turn.")
)
def _run_katago_ablation(
    *,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "katago-ablation",
        output,
        _scale(quick, full),
        threads,
        seed,
        precision=precision,
        device=device,
    )
    from kaname.studies.alphago import katago_ablation

    _run(study, katago_ablation)


@app.command("zero", help=gettext("Learn 9x9 from random weights by self-play, and play GNU Go."))
def _run_zero(
    *,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    generations: Generations = None,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "zero", output, _scale(quick, full), threads, seed, precision=precision, device=device
    )
    from kaname.studies.alphago import zero

    _run(study, zero, generations=generations or zero.PLANS[study.scale].generations)


@app.command("block-go", help=gettext("Block Go's patterns, five programs and network."))
def _run_block_go(
    *,
    games: BlockGames = None,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "block-go", output, _scale(quick, full), threads, seed, precision=precision, device=device
    )
    from kaname.studies.blockgo import paper as block_go
    from kaname.studies.blockgo.games import read_games

    _run(study, block_go, read_games(games) if games else None)


@app.command(
    "dropconnect",
    help=gettext(
        "Cut kernels from small networks and a strong one. It "
        "needs 9x9 records, and uses 19x19 ones too."
    ),
)
def _run_dropconnect(
    *,
    games: Records,
    net: StrongNet = "bundled",
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "dropconnect",
        output,
        _scale(quick, full),
        threads,
        seed,
        precision=precision,
        device=device,
    )
    from kaname.studies.dropconnect import paper as dropconnect
    from kaname.variants import GO

    GO.open_network(net)  # to refuse a bad one before the long work that precedes its turn
    _run(study, dropconnect, open_games(games), net)


@app.command(
    "which-stones",
    help=gettext("Train the which-stones network on 19x19 records, and look inside it."),
)
def _run_which_stones(
    *,
    games: Records,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "which-stones",
        output,
        _scale(quick, full),
        threads,
        seed,
        precision=precision,
        device=device,
    )
    from kaname.studies.which_stones import paper as which_stones

    _run(study, which_stones, open_games(games))


@app.command("chunk-td", help=gettext("Learn chunks of the board from GNU Go's games."))
def _run_chunk_td(
    *,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "chunk-td", output, _scale(quick, full), threads, seed, precision=precision, device=device
    )
    from kaname.studies import chunk_td

    _run(study, chunk_td)


@app.command("komi", help=gettext("Count Black's wins when GNU Go plays itself."))
def _run_komi(
    *,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "komi", output, _scale(quick, full), threads, seed, precision=precision, device=device
    )
    from kaname.studies import komi

    _run(study, komi)


@app.command("opponents", help=gettext("Check that the opponents by rank play at their ranks."))
def _run_opponents(
    *,
    output: Output = None,
    quick: Quick = False,
    full: Full = False,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Seed = 0,
) -> None:
    study = _open_study(
        "opponents", output, _scale(quick, full), threads, seed, precision=precision, device=device
    )
    from kaname.studies.quality import opponents

    _run(study, opponents)


@app.command("plot", help=gettext("Draw a paper's plots again from its results."))
def _plot(
    results: Annotated[
        Path, typer.Argument(help=gettext("A study's results.json, or its folder."))
    ],
    *,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help=gettext("By default, the results' folder.")),
    ] = None,
) -> None:
    common.require_extra("train", "torch", "matplotlib", "tensorboard")
    from kaname.outputs import Outputs
    from kaname.studies.redrawing import redraw
    from kaname.studies.results import RESULTS

    path = results / RESULTS if results.is_dir() else results
    folder = Outputs().folder(output or path.parent, holding=["*.png"])
    redraw(path, folder)
    common.note(gettext("Wrote the plots to {folder}", folder=folder))
