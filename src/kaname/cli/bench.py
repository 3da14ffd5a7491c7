"""kaname bench"""

import json
import shutil
from typing import Annotated

import typer

from kaname.cli import common


def bench(
    net: common.Net = None,
    size: Annotated[int, typer.Option(min=5, max=19)] = 19,
    visits: Annotated[
        int | None, typer.Option(min=2, help="For each search. By default, under a second's worth.")
    ] = None,
    rounds: Annotated[
        int, typer.Option(min=1, help="How many times to search each of four positions.")
    ] = 2,
    katago: Annotated[
        str | None, typer.Option(help="KataGo's program. By default, the one on the path.")
    ] = None,
    alone: Annotated[bool, typer.Option("--alone", help="Leave KataGo out.")] = False,
    threads: common.Threads = None,
    as_json: common.Json = False,
) -> None:
    """Measure evaluations and visits a second, beside KataGo if it is installed."""
    from kaname.arena.bench import benchmark
    from kaname.backends.cpu.simd import INSTRUCTIONS
    from kaname.net.catalogue import find_network

    engine, model = common.open_engine(net, threads), find_network(net)
    peer = None if alone else katago or shutil.which("katago")
    if not alone and not (peer and model.suffix != ".safetensors"):
        common.note(
            "KataGo cannot read this network; try --net b10c128."
            if peer
            else "KataGo is not on the path; see --katago."
        )
        peer = None
    with common.progress_bar() as update:
        found = benchmark(engine, model, peer, size, visits, rounds, update)
    found["instructions"] = INSTRUCTIONS
    if as_json:
        print(json.dumps(found))
        return
    print(f"{found['network']}, {size}x{size}, {found['visits']} visits a search, {INSTRUCTIONS}")
    names = {"kaname": "Kaname", "katago": f"KataGo {found.get('katago_version')}"}
    rows = [[title, *found[name].values()] for name, title in names.items() if name in found]
    common.print_table(["", "Threads", "Visits/s", "Evaluations/s"], rows)
    if peer:
        low, _, high = found["ratio_by_search"]
        print(
            f"Kaname makes {found['ratio']:.2f} times KataGo's visits a second ({low:.2f} to {high:.2f} by search)."
        )
