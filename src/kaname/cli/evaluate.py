"""kaname evaluate"""

import json
from typing import Annotated

import typer

from kaname.cli import common


def evaluate(
    games: common.Games,
    net: common.Net = None,
    as_json: common.Json = False,
    positions: Annotated[
        int | None, typer.Option(min=1, help="Use about this many, evenly spaced, not all.")
    ] = None,
    threads: common.Threads = None,
) -> None:
    """Measure how often a network predicts the moves of recorded games."""
    from kaname.train.accuracy import TOPS, playable, prediction_accuracy

    engine = common.open_engine(net, threads)
    chosen = playable(common.open_games(games), engine.network.board)
    total = min(positions or chosen.positions, chosen.positions)
    with common.progress_bar() as update:
        found = prediction_accuracy(
            engine, chosen, positions, lambda done: update("Predicting moves", done / total)
        )
    if as_json:
        print(json.dumps(found))
    else:
        shares = ", ".join(f"top-{top} {found[f'top{top}']:.1%}" for top in TOPS)
        print(f"{engine.network.name} on {found['positions']:,} positions: {shares}")
