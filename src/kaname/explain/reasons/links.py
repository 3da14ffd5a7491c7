"""Cutting and connecting: chains that are one group in one future, and two in another."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from kaname.explain.groups import find_groups
from kaname.explain.reasons.finding import Finding
from kaname.explain.reasons.trial import Scene, Trial
from kaname.explain.reasons.words import Say
from kaname.games.go import Position
from kaname.jit import Array

_REACH = 2  # lines from the deciding point, for a chain to be one of those that it parts
_LEAST_SWING = 0.05  # in the ownership of the part that is cut off
_NO_GROUP = -1


def find(trial: Trial) -> Iterator[Finding]:
    """The weightiest cut that the move makes, and the weightiest that it prevents."""
    if trial.move == trial.position.pass_move:
        return
    scenes = (
        [trial.answered] if trial.rejected.reply == trial.move else [trial.answered, trial.taken]
    )
    for color in (trial.mover, -trial.mover):
        found = [each for scene in scenes if scene for each in _parted(trial, scene, color)]
        if found:
            yield max(found, key=lambda finding: finding.points)


def _labels(position: Position, ownership: Array | None = None) -> Array:
    """[points]: the same number for the stones of one group."""
    labels = np.full(position.pass_move, _NO_GROUP)
    for number, group in enumerate(find_groups(position, ownership)):
        labels[group.stones] = number
    return labels


def _parted(trial: Trial, worse: Scene, color: int) -> Iterator[Finding]:
    """Pairs of `color`'s chains that are joined in its better scene and parted in its other."""
    reply = worse.moves[-1]
    is_ours = color == trial.mover
    joined, parted = (trial.chosen, worse) if is_ours else (worse, trial.chosen)
    point = reply if is_ours else trial.move
    away = trial.distances([point])
    chains = [chain for chain in trial.position.chains() if trial.colors[chain[0]] == color]
    near = [chain for chain in chains if away[chain].min() <= _REACH]
    if len(near) < 2 or not trial.is_near([trial.move], reply, _REACH):
        return
    together = _labels(joined.position)
    apart = _labels(parted.position)
    for first, second in combinations(near, 2):
        is_joined = together[first[0]] == together[second[0]] != _NO_GROUP
        is_parted = _NO_GROUP != apart[first[0]] != apart[second[0]] != _NO_GROUP
        if not (is_joined and is_parted):
            continue
        parts = [
            trial.nearest_first([each for each in chains if apart[each[0]] == apart[end[0]]], point)
            for end in (first, second)
        ]
        weaker, stronger = sorted(parts, key=lambda part: trial.fate(parted, part))
        swing = trial.fate(joined, weaker) - trial.fate(parted, weaker)
        ends = [first[0], second[0]]
        if swing < _LEAST_SWING or _ends_joined(trial, parted, ends):
            continue
        if _ends_joined(trial, joined, ends):
            yield _finding(trial, worse, weaker, stronger)


def _ends_joined(trial: Trial, scene: Scene, ends: list[int]) -> bool:
    """Once the line is played on. A cutting stone that is simply captured has cut nothing."""
    ending = trial.ending(scene)
    first, second = _labels(ending.position, trial.mover * ending.ownership)[ends]
    return bool(first == second != _NO_GROUP)


def _finding(trial: Trial, worse: Scene, weaker: list[int], stronger: list[int]) -> Finding:
    is_ours = trial.colors[weaker[0]] == trial.mover
    reply = worse.moves[-1]
    was_one_group = len(set(_labels(trial.position)[[weaker[0], stronger[0]]])) == 1
    is_around = trial.distances(weaker)[:-1] <= 1
    points = max(float((trial.chosen.ownership - worse.ownership)[is_around].sum()), 0.0)
    stones = _ends_first(trial, weaker, stronger)
    if is_ours:
        kind = "connection" if was_one_group else "link"
        finding = Finding("cut", kind, stones, points, trial.local_line(worse))
        template = Say.KEEPS_CONNECTED if was_one_group else Say.LINKS_UP
        finding.say(template, group=weaker, rest=stronger)
        return finding.say(Say.CUT_THERE if reply == trial.move else Say.CUT_AT, reply=reply)
    kind = "cut" if was_one_group else "split"
    finding = Finding("cut", kind, stones, points, trial.local_line(trial.chosen))
    template = Say.CUTS if was_one_group else Say.KEEPS_APART
    finding.say(template, group=weaker, rest=stronger)
    return finding.say(
        Say.CONNECTED_THERE if reply == trial.move else Say.CONNECTED_AT, reply=reply
    )


def _ends_first(trial: Trial, weaker: list[int], stronger: list[int]) -> list[int]:
    """The two chains at the cut, and then the rest of the weaker part."""
    chain_of = {stone: chain for chain in trial.position.chains() for stone in chain}
    return list(dict.fromkeys([*chain_of[weaker[0]], *chain_of[stronger[0]], *weaker]))
