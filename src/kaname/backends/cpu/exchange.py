"""Between a batch of leaves and a session's tensors: symmetries on the way in, probabilities on the way out."""

import numpy as np

from kaname.games.leaves import (
    LEAD,
    LOSS,
    SCORE,
    SCORE_ERROR,
    SCORE_SQUARED,
    TIME_LEFT,
    WIN,
    WIN_ERROR,
    Layout,
    Leaves,
)
from kaname.games.points import BLACK
from kaname.jit import Array, helper, kernel, widen


@helper
def _symmetry(leaves: Leaves, row: int, count: int, chosen: int, salt: int) -> int:
    by_key = (
        (leaves.facts[row].key ^ np.uint64(salt)) * np.uint64(0x9E3779B97F4A7C15)
    ) >> np.uint64(61)
    return (widen(by_key) if chosen < 0 else chosen) % count


@kernel
def write_inputs(
    leaves: Leaves,
    rows: Array,
    layout: Layout,
    chosen: int,
    salt: int,
    planes: Array,
    features: Array,
) -> None:
    for board in range(len(rows)):
        row = rows[board]
        symmetry = _symmetry(leaves, row, len(layout.places), chosen, salt)
        shown = layout.places[symmetry]
        for place in range(len(shown)):
            source, target = leaves.planes[row, shown[place]], planes[board, place]
            for plane in range(len(source)):
                target[plane] = source[plane]
        for index in range(leaves.features.shape[1]):
            features[board, 0, index] = leaves.features[row, layout.features[symmetry, index]]


@helper
def _at_place(output: Array, place: int, channel: int) -> float:
    return output[place, channel] if len(output) > 1 else output[0, place]


@helper
def _softplus(value: float) -> float:
    return value if value > 40 else np.log1p(np.exp(value))


@helper
def _legal_softmax(logits: Array, legal: Array) -> None:
    highest, total = np.float32(-np.inf), 0.0
    for move in range(len(logits)):
        if legal[move]:
            highest = max(highest, logits[move])
    for move in range(len(logits)):
        logits[move] = np.exp(logits[move] - highest) if legal[move] else 0.0
        total += logits[move]
    scale = np.float32(1 / total)
    for move in range(len(logits)):
        logits[move] *= scale


@helper
def _read_values(
    value: Array, score: Array, scales: Array, version: int, leaves: Leaves, row: int
) -> None:
    player, values = leaves.facts[row].player, leaves.values[row]
    highest = max(value[0], value[1], value[2])
    win, loss = np.exp(np.float64(value[0] - highest)), np.exp(np.float64(value[1] - highest))
    total = (
        win + loss + (np.exp(np.float64(value[2] - highest)) if leaves.facts[row].can_void else 0.0)
    )
    values[WIN], values[LOSS] = (
        (win / total, loss / total) if player == BLACK else (loss / total, win / total)
    )
    decided = (win + loss) / total  # a game with no result scores zero
    mean, deviation = score[0] * scales[0], _softplus(np.float64(score[1])) * scales[1]
    values[SCORE], values[SCORE_SQUARED] = (
        player * mean * decided,
        (mean**2 + deviation**2) * decided,
    )
    values[LEAD] = player * score[2] * scales[2] * decided
    values[TIME_LEFT] = _softplus(np.float64(score[3])) * scales[3] if version >= 9 else -1.0
    for column, index in ((WIN_ERROR, 4), (SCORE_ERROR, 5)):
        raw = np.float64(score[index])
        variance = _softplus(raw / 2) ** 2 if version >= 14 else _softplus(raw)
        values[column] = np.sqrt(variance * scales[index]) if version >= 10 else -1.0


@kernel
def read_outputs(
    leaves: Leaves,
    rows: Array,
    layout: Layout,
    chosen: int,
    salt: int,
    outputs: tuple,
    channels: Array,
    scales: Array,
    version: int,
) -> bool:
    """Returns whether every result is a finite number."""
    policy, passing, value, score, ownership = outputs
    check = 0.0
    for board in range(len(rows)):
        row = rows[board]
        symmetry = _symmetry(leaves, row, len(layout.places), chosen, salt)
        shown, priors = layout.places[symmetry], leaves.priors[row]
        for seen in range(len(priors)):
            move, logit = layout.moves[symmetry, seen], np.float32(0)
            if not leaves.legal[row, move]:
                continue
            for cell in range(channels.shape[1]):
                place, channel = widen(layout.cells[seen, cell]), widen(channels[seen, cell])
                logit += (
                    passing[board, 0, channel]
                    if place == len(shown)
                    else _at_place(policy[board], place, channel)
                )
            priors[move] = logit
            check += float(logit)
        for place in range(len(shown)):
            owned = 1 - 2 / (
                1 + np.exp(np.float32(2) * _at_place(ownership[board], place, widen(0)))
            )
            leaves.ownership[row, shown[place]] = leaves.facts[row].player * owned
            check += owned
        _legal_softmax(priors, leaves.legal[row])
        _read_values(value[board, 0], score[board, 0], scales, version, leaves, row)
        check += (
            leaves.values[row, WIN] + leaves.values[row, SCORE_SQUARED] + leaves.values[row, LEAD]
        )
    return np.isfinite(check)
