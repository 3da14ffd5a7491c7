"""kaname train"""

import json
from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common
from kaname.errors import KanameError
from kaname.files import check_writable


def train(
    games: common.Games,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The run's folder. Naming it again resumes.")
    ] = Path("runs/train"),
    recipe: Annotated[
        str, typer.Option(help="A TOML file, or small, bundled, which-stones or dropconnect.")
    ] = "small",
    settings: common.Settings = None,
    minutes: Annotated[
        float | None, typer.Option(min=0, help="The time budget, over all resumptions.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="A budget in steps.")] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Learn from this network's outputs.")
    ] = None,
    start: common.From = None,
    device: common.Device = "cpu",
    cluster: common.ClusterAddress = None,
    threads: common.Threads = None,
) -> None:
    """Train a network on game records, or on a teacher's view of them."""
    common.require_extra("train", "torch", "matplotlib", "tensorboard")
    from kaname.train.recipe import load_recipe
    from kaname.train.trainer import CURVES, NETWORK, Trainer, is_leader
    from kaname.variants import GO

    overrides = (
        [f"run.minutes={minutes or 0}", f"run.steps={steps or 0}"]
        if minutes is not None or steps
        else []
    )
    overrides += [f"teacher.network={json.dumps(teacher, ensure_ascii=False)}"] if teacher else []
    chosen = load_recipe(recipe, [*(settings or []), *overrides])
    check_writable(output / NETWORK)
    network = GO.open_network(start) if start else None
    if cluster and not chosen.teacher.network:
        raise KanameError("--cluster spreads a teacher's work, so it needs --teacher")
    data, workers = common.open_games(games, quiet=not is_leader()), common.open_cluster(cluster)
    trainer = Trainer(
        chosen, data, output, start=network, device=device, threads=threads, cluster=workers
    )
    progress = trainer.progress
    if progress.steps and is_leader():
        common.note(
            f"Resuming {output} from step {progress.steps:,}, {trainer.share_done:.0%} of its budget"
        )
    with common.progress_bar(shown=is_leader()) as update:
        trainer.run(
            lambda losses: update(
                f"Step {progress.steps:,}, loss {losses['total']:.3f}", trainer.share_done
            )
        )
    if is_leader():
        top1 = progress.reports[-1].get("held_out/top1")
        print(
            f"{progress.steps:,} steps, {progress.positions:,} positions, {progress.seconds / 60:.1f} minutes",
            end="",
        )
        print("" if top1 is None else f"; top-1 on held-out games {top1:.1%}")
        print(f"Network: {output / NETWORK}\nCurves: {output / CURVES}")
