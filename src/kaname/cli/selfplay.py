"""kaname selfplay"""

from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common
from kaname.files import check_writable

_FAIR_KOMI = {7: 9.0}


def selfplay(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The run's folder. Naming it again resumes.")
    ],
    size: Annotated[int | None, typer.Option(min=2, max=19, show_default="7")] = None,
    komi: Annotated[float | None, typer.Option(show_default="9 on 7x7, else 7")] = None,
    minutes: Annotated[
        float | None,
        typer.Option(min=0, show_default="10", help="The time budget, over all resumptions."),
    ] = None,
    generations: Annotated[int | None, typer.Option(min=1, help="A budget in generations.")] = None,
    game: common.GameName = "go",
    recipe: Annotated[
        str | None,
        typer.Option("--preset", "--recipe", help="katago (the default), zero, or a TOML file."),
    ] = None,
    settings: common.Settings = None,
    start: common.From = None,
    device: common.Device = "cpu",
    threads: common.Threads = None,
    seed: Annotated[int | None, typer.Option(min=0)] = None,
    cluster: common.ClusterAddress = None,
) -> None:
    """Train a network by playing against itself."""
    common.require_extra("train", "torch", "matplotlib", "tensorboard")
    from kaname.train.recipe import load_recipe
    from kaname.train.selfplay.run import LATEST, PLOT, STATE, SelfPlay
    from kaname.variants import GO, variant_named

    given: dict[str, object] = {
        "network.game": None if variant_named(game) is GO else game,
        "run.seed": seed,
    }
    given |= {
        "selfplay.size": size,
        "selfplay.komi": _FAIR_KOMI.get(size, 7.0) if size and komi is None else komi,
    }
    if minutes is not None or generations:
        given |= {"run.minutes": minutes or 0, "selfplay.generations": generations or 0}
    overrides = [f"{name}={value}" for name, value in given.items() if value is not None]
    chosen = load_recipe(
        recipe or variant_named(game).self_play_preset, [*overrides, *(settings or [])]
    )
    check_writable(folder / STATE)
    common.announce_compiling()
    network = variant_named(chosen.network.game).open_network(start) if start else None
    run = SelfPlay(
        chosen,
        folder,
        start=network,
        device=device,
        threads=threads,
        cluster=common.open_cluster(cluster),
    )
    with common.progress_bar() as update:
        history = run.run(update)
    last, best = history.generations[-1], history.generations[history.best]
    print(
        f"{last.number} generations, {last.games:,} games, {last.positions:,} positions in {last.seconds / 60:.1f} min"
    )
    print(f"Elo over the first network: {best.elo:+.0f} \u00b1 {best.elo_radius:.0f}")
    total, in_kernels = (
        sum(each.effort.get(name, 0) for each in history.generations)
        for name in ("total", "in_kernels")
    )
    if total:
        print(f"Playing spent {in_kernels / total:.0%} of its time in the network kernels")
    print(f"Network: {folder / LATEST}\nPlot: {folder / PLOT}")
