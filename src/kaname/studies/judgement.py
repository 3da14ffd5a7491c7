"""How far a default review can be trusted, against a much stronger network's leads.

Beside each GAME.sgf lies GAME.json, whose "lead" lists Black's lead before move 1 and after every move.
"""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from kaname.arena.rating import Tally
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.files import read_bytes, write_file
from kaname.jit import Array
from kaname.plots import save_figure
from kaname.records import load
from kaname.review import review_game

_CLOSE = 20  # points; in a game more lopsided than this, a lead means little
_BIG_LOSS, _CHARGED = 5.0, 2.5


def _reference(path: Path, moves: int) -> Array:
    try:
        return np.array(json.loads(read_bytes(path, KanameError, 1 << 24))["lead"], float).reshape(
            moves + 1
        )
    except (ValueError, KeyError, TypeError):
        raise KanameError(f"{path}: needs a list `lead` of {moves + 1} numbers") from None


def _agreement(accuser: Array, witness: Array) -> dict[str, Any]:
    agreed = witness[accuser >= _BIG_LOSS] >= _CHARGED
    tally = Tally(int(agreed.sum()), 0, int((~agreed).sum()))
    return {"moves": tally.games} | (
        {"share": tally.score, "interval": tally.interval} if tally.games else {}
    )


def run(
    engine: Engine, games: list[Path], folder: Path, progress: Callable[[str, float], object]
) -> dict[str, Any]:
    rows, seconds = [], 0.0
    for done, game in enumerate(games):
        progress(game.name, done / len(games))
        record, began = load(game), time.perf_counter()
        leads = _reference(game.with_suffix(".json"), len(record.moves))
        for move, (color, _) in zip(review_game(engine, record).moves, record.moves, strict=True):
            before, after = leads[move.number - 1 : move.number + 1]
            rows.append((before, after, move.lead, color * (before - after), move.loss))
        seconds += time.perf_counter() - began
    table = np.array(rows).reshape(-1, 5)
    _, their_lead, our_lead, their_loss, our_loss = table[np.abs(table[:, 0]) <= _CLOSE].T
    if not len(our_lead):
        raise KanameError(f"no move was played within {_CLOSE} points of an even game")
    results = {
        "format": 1,
        "network": engine.network.name,
        "moves": len(our_lead),
        "lead_error": float(np.abs(our_lead - their_lead).mean()),
        "found": _agreement(their_loss, our_loss),
        "confirmed": _agreement(our_loss, their_loss),
        "seconds_for_200_moves": 200 * seconds / len(table),
    }
    write_file(folder / "results.json", json.dumps(results, indent=1))
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    panels = (("Lead", their_lead, our_lead), ("Loss", their_loss, our_loss))
    for axes, (title, theirs, ours) in zip(figure.subplots(1, 2), panels, strict=True):
        axes.scatter(theirs, ours, s=7, alpha=0.5)
        axes.axline((0, 0), slope=1, color="grey", linewidth=0.8)
        axes.set(title=f"{title}, in points", xlabel="reference", ylabel=engine.network.name)
    save_figure(figure, folder / "judgement.png")
    return results
