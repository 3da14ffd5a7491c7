"""Do the stones that Kaname points to really motivate the move? Two tests, for each way of ranking them.

Deletion: take off the two stones ranked first, and see how far another network's log probability falls.
Puzzles: is the chain that is the key by construction among the first three?
"""

import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from kaname.arena.rating import Tally
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain.relevance import (
    METHODS,
    Removals,
    key_scores,
    policies_without,
    remove_each,
    with_ladder_stones,
)
from kaname.explain.tactics import tactical_facts
from kaname.files import write_file
from kaname.games.go import Position
from kaname.plots import save_figure
from kaname.studies.puzzles import KINDS, Puzzle
from kaname.train.games import GameSet

_NEAREST, _KEY, _SHOWN = "nearest", "key chains", "with the rules"
_RESAMPLES = 2000


def _sample(
    games: GameSet, random: np.random.Generator, first: int, last: int
) -> tuple[Position, int]:
    """A position after `first` to `last` moves, and the move played in it."""
    for _ in range(1000):
        row, ply = int(random.integers(len(games))), int(random.integers(first, last))
        moves = games.moves(row)
        if (
            ply < len(moves)
            and int(moves[ply]) in (position := games.position(row, ply)).legal_moves()[:-1]
        ):
            return position, int(moves[ply])
    raise KanameError(f"too few of the games last {first} moves")


def _distances(position: Position, points: list[int], move: int) -> np.ndarray:
    rows, columns = np.divmod(points, position.width)
    return np.hypot(rows - move // position.width, columns - move % position.width)


def deletion_falls(
    engine: Engine, judge: Engine, position: Position, move: int
) -> dict[str, float]:
    removals = remove_each(engine, position)
    scores = {name: removals.relevance(move, name)[0] for name in METHODS}
    scores[_NEAREST] = -_distances(position, removals.stones, move)
    pairs = [
        [removals.stones[index] for index in np.argsort(-score, kind="stable")[:2]]
        for score in scores.values()
    ]
    whole, *altered = np.log(
        np.maximum(policies_without(judge, position, [[], *pairs])[:, move], 1e-9)
    )
    return {name: float(whole - each) for name, each in zip(scores, altered, strict=True)}


def _finds_key(engine: Engine, removals: Removals, puzzle: Puzzle, method: str) -> bool:
    if method == _NEAREST:
        scores = np.array(
            [-_distances(puzzle.position, chain, puzzle.move).min() for chain in removals.chains]
        )
    elif method in (_KEY, _SHOWN):
        facts = tactical_facts(puzzle.position, puzzle.move)[:2] if method == _SHOWN else []
        scores = with_ladder_stones(
            key_scores(engine, puzzle.position, removals, puzzle.move), removals, facts, puzzle.move
        )
    else:
        scores = removals.strongest_in_chain(*removals.relevance(puzzle.move, method))
    return any(
        set(removals.chains[index]) & set(puzzle.key)
        for index in np.argsort(-scores, kind="stable")[:3]
    )


def _plot(results: dict[str, Any], path: Path) -> None:
    figure = Figure(figsize=(9, 3), layout="constrained")
    panels = (
        ("deletion", "ratio", "Deletion: fall, against the two nearest stones"),
        ("puzzles", "share", "Puzzles: key chain in the top three"),
    )
    for axes, (test, value, title) in zip(figure.subplots(1, 2), panels, strict=True):
        values, ends = (
            np.array([each[field] for each in results[test].values()])
            for field in (value, "interval")
        )
        axes.barh(
            list(results[test]), values, xerr=np.abs(ends.T - values), color="#6aa6dd", capsize=3
        )
        axes.set_title(title, fontsize="medium")
    save_figure(figure, path)


def run(
    engine: Engine,
    judge: Engine,
    games: GameSet,
    count: int,
    seed: int,
    folder: Path,
    progress: Callable[[str, float], object],
) -> dict[str, Any]:
    """`count` positions for deletion, and as many puzzles, a third of each kind."""
    if (19, 19) not in games.by_size:
        raise KanameError("this study needs games on 19x19")
    games, random = games.by_size[19, 19], np.random.default_rng(seed)
    falls, solved = (
        defaultdict(list),
        defaultdict[str, dict[str, list[bool]]](lambda: defaultdict(list)),
    )
    for done in range(count):
        progress("Taking stones off", done / count)
        for name, fall in deletion_falls(engine, judge, *_sample(games, random, 20, 200)).items():
            falls[name].append(fall)
        kind, puzzle = list(KINDS)[done % len(KINDS)], None
        while not puzzle:
            puzzle = KINDS[kind](_sample(games, random, 10, 50)[0], random)
        removals = remove_each(engine, puzzle.position)
        for name in (*METHODS, _KEY, _SHOWN, _NEAREST):
            solved[name][kind].append(_finds_key(engine, removals, puzzle, name))
    results: dict[str, Any] = {
        "format": 1,
        "network": engine.network.name,
        "judge": judge.network.name,
    }
    results |= {"count": count, "deletion": {}, "puzzles": {}}
    resamples, nearest = random.integers(count, size=(_RESAMPLES, count)), np.array(falls[_NEAREST])
    for name, each in falls.items():
        interval = np.percentile(
            np.array(each)[resamples].mean(1) / nearest[resamples].mean(1), [2.5, 97.5]
        ).tolist()
        results["deletion"][name] = {
            "nats": np.mean(each),
            "ratio": np.mean(each) / nearest.mean(),
            "interval": interval,
        }
    for name, kinds in solved.items():
        tally = Tally(hits := sum(map(sum, kinds.values())), 0, count - hits)
        by_kind = {kind: float(np.mean(found)) for kind, found in kinds.items()}
        results["puzzles"][name] = {"share": tally.score, "interval": tally.interval, **by_kind}
    write_file(folder / "results.json", json.dumps(results, indent=1))
    _plot(results, folder / "relevance.png")
    return results
