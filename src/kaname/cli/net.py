"""kaname net"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from kaname.cli import common
from kaname.errors import KanameError, NetworkError
from kaname.files import check_writable, write_file

app = typer.Typer(
    no_args_is_help=True, help="List, fetch, choose, inspect, prune and export networks."
)
Network = Annotated[str, typer.Argument(metavar="NAME|FILE")]


@app.command("list")
def list_networks() -> None:
    """Show the networks on this machine, and those that can be fetched. A star marks the default."""
    from kaname.net import catalogue

    found, default = catalogue.installed(), catalogue.default_choice()
    rows = [
        [
            "*" * (default in (name, str(path.resolve()))),
            name,
            f"{origin}, {path.stat().st_size / 1e6:.1f} MB",
        ]
        for name, (origin, path) in found.items()
        if path.exists()
    ]
    rows += [] if any(row[0] for row in rows) else [["*", default, "a file"]]
    rows += [
        ["", name, f"not fetched: {each.about}"]
        for name, each in catalogue.DOWNLOADS.items()
        if name not in found
    ]
    for (
        star,
        name,
        status,
    ) in rows:  # not a table, which would break a long name that is to be copied
        print(common.printable(f"{star:1} {name:14} {status}"))


class _PoochProgress:
    def __init__(self, update: Callable[[str, float | None], None]) -> None:
        self.total, self._done, self._update = 0, 0, update

    def update(self, count: int) -> None:
        self._done += count
        self._update("Downloading", min(self._done / self.total, 1) if self.total else None)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        pass


@app.command()
def get(
    name: str,
    make_default: Annotated[bool, typer.Option("--use", help="Also make it the default.")] = False,
) -> None:
    """Download one of KataGo's networks."""
    from kaname.net.catalogue import DOWNLOADS, download_path
    from kaname.net.download import download

    if name not in DOWNLOADS:
        raise NetworkError(f"{name}: no such download; choose from {', '.join(DOWNLOADS)}")
    print(f"{name}: {DOWNLOADS[name].licence}", flush=True)
    if download_path(name).exists():
        print(f"Already in {download_path(name)}")
    else:
        with common.progress_bar(logged=False) as update:
            path = download(name, _PoochProgress(update))
        print(
            f"Saved {path}; {'the checksum matches' if DOWNLOADS[name].sha256 else 'it loads; no checksum is known'}"
        )
    if make_default:
        use(name)


@app.command()
def use(net: Network) -> None:
    """Make a network the default. `bundled` goes back to Kaname's own."""
    from kaname.net.catalogue import choose_default
    from kaname.variants import GO

    network = GO.open_network(net)
    choose_default(net)
    print(f"The default network is now {network.name}")


@app.command()
def info(
    net: Annotated[str | None, typer.Argument(metavar="[NAME|FILE]")] = None,
    as_json: common.Json = False,
) -> None:
    """Show a network's shape, and how it was trained."""
    from kaname.net.catalogue import find_network
    from kaname.net.loading import read_network

    network = read_network(path := find_network(net))
    facts = {
        "name": network.name,
        "file": str(path),
        "game": network.game,
        "parameters": network.parameters,
        "blocks": sum(layer.name.startswith("block") for layer in network.layers),
        "layers": dict(Counter(layer.op for layer in network.layers)),
        "board": "{}x{}".format(*network.board) if network.board else "any",
        "outputs": list(network.outputs),
        "tables": {name: table.size for name, table in network.tables.items()},
        "model_version": network.version,
        "training": network.training,
    }
    if as_json:
        print(json.dumps(facts))
        return
    lines = facts | network.training | network.training.get("recipe", {})
    for name, value in (*lines.items(), *_earlier_training(network.training)):
        if name not in ("training", "recipe", "started_from"):
            print(common.printable(f"{name:14} {_brief(value)}"))


def _earlier_training(training: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """A line for each network that this one went on from, and one for the totals."""
    stages = [training]
    while isinstance(earlier := stages[-1].get("started_from"), dict):
        stages.append(earlier)
        yield (
            "after",
            {name: earlier[name] for name in ("name", "positions", "hours") if name in earlier},
        )
    amounts = {
        name: [stage.get(name, "unknown") for stage in stages] for name in ("positions", "hours")
    }
    if len(stages) > 1 and all(
        isinstance(each, int | float) for column in amounts.values() for each in column
    ):
        yield "in all", {name: sum(column) for name, column in amounts.items()}


def _brief(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_brief(each)}" for name, each in value.items())
    return f"{value:.4g}" if isinstance(value, float) else str(value).replace("'", "")


@app.command()
def filters(
    net: Network,
    games: common.Games,
    layer: Annotated[
        int, typer.Option(help="A block's number, or 0 for the first convolution.")
    ] = 1,
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("filters.html"),
    positions: Annotated[
        int, typer.Option(min=9, max=50_000, help="How many to look through.")
    ] = 3000,
    most: Annotated[
        int | None, typer.Option("--first", min=1, help="Show only this many filters.")
    ] = None,
    threads: common.Threads = None,
) -> None:
    """Write a gallery of the positions that excite each filter most."""
    from kaname.explain.filters import FilterViewer, gallery_html
    from kaname.net.catalogue import find_network
    from kaname.net.loading import read_network
    from kaname.train.accuracy import playable

    check_writable(output)
    viewer = FilterViewer(read_network(find_network(net)), layer, threads)
    commonest = max(
        playable(common.open_games(games), viewer.network.board).by_size.values(), key=len
    )
    picks = (
        pick
        for _, batch in commonest.spread(positions, positions)
        for pick in zip(*batch, strict=True)
    )
    with common.progress_bar() as update:
        page = gallery_html(
            viewer, viewer.examples([commonest.position(*pick) for pick in picks], most, update)
        )
    write_file(output, page)
    common.note(f"Wrote {output}")


@app.command()
def prune(
    net: Network,
    games: common.Games,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .safetensors file.")],
    channels: Annotated[
        float, typer.Option(min=0, max=0.99, help="The share to remove inside each block.")
    ] = 0,
    kernels: Annotated[
        float, typer.Option(min=0, max=0.99, help="The share to cut from each convolution.")
    ] = 0,
    minutes: Annotated[
        float, typer.Option(min=0, help="Of fine-tuning against the original.")
    ] = 10,
    settings: common.Settings = None,
    threads: common.Threads = None,
) -> None:
    """Make a network smaller, and fine-tune it on the original's view of the games."""
    common.require_extra("train", "torch", "matplotlib", "tensorboard")
    from kaname.net.native_file import SUFFIX, save_network
    from kaname.train.fine_tune import pruning_trainer
    from kaname.train.recipe import load_recipe

    if not (channels or kernels):
        raise KanameError("say how much to remove, with --channels or --kernels")
    if output.suffix != SUFFIX:
        raise KanameError(f"{output}: the name must end in {SUFFIX}")
    check_writable(output)
    recipe = load_recipe("fine-tune", [f"run.minutes={minutes}", *(settings or [])])
    folder = output.with_name(f"{output.stem}-k{kernels:g}-c{channels:g}")
    trainer = pruning_trainer(
        net, kernels, channels, recipe, common.open_games(games), folder, threads
    )
    with common.progress_bar() as update:
        tuned = recipe.run.minutes or recipe.run.steps
        network = (
            trainer.run(lambda _: update("Fine-tuning", trainer.share_done))
            if tuned
            else trainer.network()
        )
    save_network(network, output)
    print(
        f"Wrote {output}, with {sum(int((each != 0).sum()) for each in network.weights.values()):,} weights left"
    )


@app.command()
def export(
    net: Network,
    output: Annotated[Path, typer.Option("--output", "-o", help="An .onnx or .safetensors file.")],
    size: Annotated[
        int, typer.Option(min=2, max=19, help="The board that an ONNX file is for.")
    ] = 19,
    half: Annotated[
        bool, typer.Option("--half", help="Store a .safetensors file's weights in 16 bits.")
    ] = False,
) -> None:
    """Write a network as ONNX, or in Kaname's own format."""
    from kaname.net.catalogue import find_network
    from kaname.net.loading import read_network
    from kaname.net.native_file import SUFFIX, save_network

    if output.suffix not in (".onnx", SUFFIX):
        raise KanameError(f"{output}: the name must end in .onnx or {SUFFIX}")
    network = read_network(find_network(net))
    if output.suffix == SUFFIX:
        save_network(network, output, half=half)
    elif not network.layers:
        raise NetworkError(f"{net}: it is a table of patterns, with no layers for ONNX")
    else:
        common.require_extra("train", "torch", "onnx")
        from kaname.backends.torch.export import export_onnx

        export_onnx(network, output, *network.board or (size, size))
    common.note(f"Wrote {output}")
