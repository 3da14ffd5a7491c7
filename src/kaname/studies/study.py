"""A study's folder, whose finished stages are remembered, and the tools that every stage needs."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, ParamSpec, TypedDict, TypeVar

from kaname.backends.choice import BackendChoice
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.files import read_bytes, write_file
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.net.native_file import SUFFIX, save_network
from kaname.studies.results import FORMAT, write_results
from kaname.train.data.batches import BatchSource
from kaname.train.data.games import GameSet, Size
from kaname.train.recipe import Recipe, load_recipe
from kaname.train.trainer import Trainer
from kaname.words import gettext

P = ParamSpec("P")
T = TypeVar("T")
Settings = dict[str, object]  # changes to a recipe, by "section.name"

_LARGEST_STAGE = 1 << 30  # bytes
_FEWEST_GAMES = 8


class Header(TypedDict):
    """How every paper's results begin."""

    format: int
    study: str  # its command
    scale: str
    seed: int
    precision: str
    device: str
    plan: dict[str, object]


@dataclass
class Study:
    """One run of a study. `progress` is told what is being done, and what share of it is done."""

    folder: Path
    scale: str
    threads: int | None = None
    seed: int = 0
    progress: Callable[[str, float | None], object] = lambda *_: None
    backend: BackendChoice = field(default_factory=BackendChoice)

    @property
    def work(self) -> Path:
        """Where stages are kept. A run of another scale, seed or arithmetic has its own."""
        name = f"{self.scale}-{self.seed}"
        if self.backend != BackendChoice():
            device = self.backend.device.replace(":", "")  # which Windows refuses in a name
            name += f"-{self.backend.precision}-{device}"
        return self.folder / name

    def remembered(
        self, name: str, compute: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """What `compute` returns, by way of a JSON file. It is not called if the file is there."""
        path = self.work / f"{name}.json"
        if not path.exists():
            self.progress(name, None)
            write_file(path, json.dumps(compute(*args, **kwargs)))
        try:
            return json.loads(read_bytes(path, KanameError, _LARGEST_STAGE))
        except ValueError:
            raise KanameError(
                gettext("{path}: the file is damaged; delete it to redo that stage", path=path)
            ) from None

    def network(
        self, name: str, make: Callable[P, Network], /, *args: P.args, **kwargs: P.kwargs
    ) -> Network:
        """As `remembered`, for a network. A copy is left beside the results, for `--net`."""
        path = self.work / f"{name}{SUFFIX}"
        if not path.exists():
            self.progress(name, None)
            save_network(make(*args, **kwargs), path)
        network = read_network(path)
        save_network(network, self.folder / path.name)
        return network

    def recipe(self, preset: str, settings: Mapping[str, object]) -> Recipe:
        """A preset with the study's seed, and then the `settings`."""
        changes = {"run.seed": self.seed, **settings}
        lines = [f"{name}={json.dumps(value)}" for name, value in changes.items()]
        return load_recipe(preset, lines)

    def trainer(
        self,
        name: str,
        recipe: Recipe,
        data: GameSet | BatchSource,
        *,
        start: Network | None = None,
        held_out: GameSet | None = None,
    ) -> Trainer:
        """A trainer that keeps its checkpoints in the stage `name`."""
        return Trainer(
            recipe,
            data,
            self.work / name,
            start=start,
            held_out=held_out,
            precision=self.backend.precision,
            device=self.backend.device,
            threads=self.threads,
        )

    def finish(self, name: str, trainer: Trainer) -> Network:
        """Train to the end of the budget, showing progress."""
        return trainer.run(
            lambda _: self.progress(gettext("Training {name}", name=name), trainer.share_done)
        )

    def engine(self, network: Network) -> Engine:
        """With the study's threads, seed and back end."""
        return Engine(network, threads=self.threads, seed=self.seed, backend=self.backend)

    def header(self, name: str, plan: Any) -> Header:
        """What this run was asked to do. `plan` is a dataclass."""
        return {
            "format": FORMAT,
            "study": name,
            "scale": self.scale,
            "seed": self.seed,
            "precision": self.backend.precision,
            "device": self.backend.device,
            "plan": asdict(plan),
        }

    def report(self, results: Header) -> None:
        """Write the results at the top of the folder, in place of any other scale's."""
        write_results(self.folder, results)


def without_losses(*names: str) -> Settings:
    """Settings that leave these targets untrained."""
    return {f"loss.{name}": 0 for name in names}


def of_size(games: GameSet, size: Size) -> GameSet:
    """The games on one board. Raises KanameError if they are too few to split."""
    if size not in games.by_size or len(games.by_size[size]) < _FEWEST_GAMES:
        width, height = size
        raise KanameError(
            gettext(
                "this study needs at least eight games on {width}x{height}",
                width=width,
                height=height,
            )
        )
    return games.by_size[size]
