"""kaname evaluate"""

import json
from typing import Annotated

import typer

from kaname.cli import common

Positions = Annotated[
    int | None, typer.Option(min=1, help="Use about this many, evenly spaced, not all.")
]


def evaluate(
    games: common.Games,
    *,
    net: common.Net = None,
    as_json: common.Json = False,
    positions: Positions = None,
    precision: common.Precision = "auto",
    device: common.Device = "cpu",
    threads: common.Threads = None,
) -> None:
    """Measure how often a network predicts the moves of recorded games."""
    from kaname.train.accuracy import accuracy_summary, playable, prediction_accuracy

    engine = common.open_engine(net, threads, precision=precision, device=device)
    chosen = playable(common.open_games(games), engine.network.board)
    total = min(positions or chosen.positions, chosen.positions)
    with common.progress_bar() as update:

        def show(done: int) -> None:
            update("Predicting moves", done / total)

        found = prediction_accuracy(engine, chosen, positions, show)
    if as_json:
        print(json.dumps(found))
    else:
        print(f"{engine.network.name} on {accuracy_summary(found)}")
