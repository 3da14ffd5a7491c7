"""kaname train"""

from pathlib import Path
from typing import Annotated

import typer

from kaname.cli import common
from kaname.errors import KanameError

Folder = Annotated[
    Path, typer.Option("--output", "-o", help="The run's folder. Naming it again resumes.")
]
RecipeName = Annotated[
    str, typer.Option(help="A TOML file, or small, bundled, which-stones or dropconnect.")
]
Minutes = Annotated[
    float | None, typer.Option(min=0, help="The time budget, over all resumptions.")
]
Steps = Annotated[int | None, typer.Option(min=1, help="A budget in steps.")]
TeacherName = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help="Learn from this network's outputs.")
]


def train(
    games: common.Games,
    *,
    output: Folder = Path("runs/train"),
    recipe: RecipeName = "small",
    settings: common.Settings = None,
    minutes: Minutes = None,
    steps: Steps = None,
    teacher: TeacherName = None,
    start: common.From = None,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    cluster: common.ClusterAddress = None,
    threads: common.Threads = None,
) -> None:
    """Train a network on game records, or on a teacher's view of them."""
    common.require_extra("train", "torch", "matplotlib", "tensorboard")
    from kaname.outputs import Outputs
    from kaname.train.options import training_recipe
    from kaname.train.processes import is_leader
    from kaname.train.trainer import CHECKPOINT, CURVES, NETWORK, Trainer
    from kaname.variants import GO

    chosen = training_recipe(recipe, settings or [], minutes=minutes, steps=steps, teacher=teacher)
    Outputs(games).folder(output, holding=[NETWORK, CHECKPOINT, CURVES])
    network = GO.open_network(start) if start else None
    if cluster and not chosen.teacher.network:
        raise KanameError("--cluster spreads a teacher's work, so it needs --teacher")
    trainer = Trainer(
        chosen,
        common.open_games(games, quiet=not is_leader()),
        output,
        start=network,
        precision=precision,
        device=device,
        threads=threads,
        cluster=common.open_cluster(cluster),
    )
    progress = trainer.progress
    if progress.steps and is_leader():
        reached = f"step {progress.steps:,}, {trainer.share_done:.0%} of its budget"
        common.note(f"Resuming {output} from {reached}")
    with common.progress_bar(shown=is_leader()) as update:

        def show(losses: dict[str, float]) -> None:
            update(f"Step {progress.steps:,}, loss {losses['total']:.3f}", trainer.share_done)

        trainer.run(show)
    if is_leader():
        print(progress.summary())
        print(f"Network: {output / NETWORK}")
        print(f"Curves: {output / CURVES}")
