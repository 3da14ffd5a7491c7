"""Block Go's patterns: the stones around an empty point, out to Coulom's sizes 3 to 9.

A point (dx, dy) away lies in the patterns of size |dx| + |dy| + max(|dx|, |dy|) and up. Of the sizes that were
played often enough to be in the table, a point takes the largest. Hashes are kept a ring at a time, for each side.
"""

import hashlib

import numpy as np

from kaname.games.blockgo.pieces import CELLS, POINTS, SIZE
from kaname.games.blockgo.state import STATE, advance
from kaname.jit import Array, Struct, helper, kernel, widen
from kaname.patterns.mm import NO_FEATURE

RINGS = 7


def _size(dy: int, dx: int) -> int:
    return abs(dy) + abs(dx) + max(abs(dy), abs(dx))


def _tables() -> tuple[Array, Array, Array, Array]:
    offsets: list[tuple[int, ...]] = [
        (dy, dx) for dy in range(-4, 5) for dx in range(-4, 5) if 0 < _size(dy, dx) <= 9
    ]
    ring = np.array([max(_size(*offset), 3) - 3 for offset in offsets])
    # Stored tables depend on these numbers, so they come from a hash that will never change.
    noise = np.frombuffer(
        hashlib.shake_128(b"Block Go").digest(8 * (3 * len(offsets) + RINGS)), "<u8"
    ).astype(np.uint64)
    flips = [(down, across) for down in (1, -1) for across in (1, -1)]
    images = [
        [offsets.index((dy * down, dx * across)[::swap]) for dy, dx in offsets]
        for swap in (1, -1)
        for down, across in flips
    ]
    codes = noise[RINGS:].reshape(-1, 3)[
        np.array(images)
    ]  # [symmetry, offset]: own, opposing, off the board
    rows, columns = np.divmod(np.arange(POINTS), SIZE)
    blank, seen_from = np.tile(noise[:RINGS], (8, POINTS, 1)), np.full((POINTS, len(offsets)), -1)
    for index, (dy, dx) in enumerate(offsets):
        inside = (np.minimum(rows + dy, columns + dx) >= 0) & (
            np.maximum(rows + dy, columns + dx) < SIZE
        )
        blank[:, ~inside, ring[index]] ^= codes[:, index, 2, None]
        seen_from[inside.nonzero()[0] + dy * SIZE + dx, index] = inside.nonzero()[0]
    return ring, codes, blank, seen_from


_RING, _CODES, _BLANK, _SEEN_FROM = _tables()
_STALE = -1
VIEW = np.dtype(
    [
        ("state", STATE),
        ("symmetry", np.int64),
        ("hashes", np.uint64, (2, POINTS, RINGS)),
        ("features", np.int32, (2, POINTS)),
    ],
    align=True,
)
SLOT = np.dtype([("key", np.uint64), ("feature", np.int64)])


@helper
def clear_view(view: Struct, symmetry: int) -> None:
    view.symmetry = symmetry
    for side in range(2):
        for point in range(POINTS):
            view.features[side, point] = _STALE
            for ring in range(RINGS):
                view.hashes[side, point, ring] = _BLANK[symmetry, point, ring]


@helper
def show_stone(view: Struct, side: int, stone: int) -> None:
    for offset in range(len(_RING)):
        point = _SEEN_FROM[stone, offset]
        for viewer in range(2 * (point >= 0)):
            view.hashes[viewer, point, _RING[offset]] ^= _CODES[
                view.symmetry, offset, viewer ^ side
            ]
            view.features[viewer, point] = _STALE


@helper
def play_in_view(view: Struct, move: int) -> None:
    for cell in range(4):
        if CELLS[move, cell] != POINTS:
            show_stone(view, view.state.side, widen(CELLS[move, cell]))
    advance(view.state, move)


@helper
def _slot_of(slots: Array, key: np.uint64) -> int:
    slot = widen(key >> np.uint64(8)) & (len(slots) - 1)
    while slots[slot].feature != NO_FEATURE and slots[slot].key != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@helper
def feature_at(view: Struct, slots: Array, point: int) -> int:
    """For the side to move. The point after the last has no feature."""
    side = view.state.side
    if point == POINTS:
        return widen(NO_FEATURE)
    if view.features[side, point] == _STALE:
        key, view.features[side, point] = np.uint64(0), NO_FEATURE
        for ring in range(RINGS):
            key ^= view.hashes[side, point, ring]
            feature = slots[_slot_of(slots, key)].feature
            if feature == NO_FEATURE:
                break
            view.features[side, point] = feature
    return widen(view.features[side, point])


@kernel
def _enter(slots: Array, keys: Array, features: Array) -> None:
    for index in range(len(keys)):
        slot = slots[_slot_of(slots, keys[index])]
        slot.key, slot.feature = keys[index], features[index]


def hash_table(keys: Array, features: Array) -> Array:
    slots = np.zeros(1 << (2 * len(keys)).bit_length(), SLOT)
    _enter(slots, keys, features.astype(np.int64))
    return slots


@kernel
def played_keys(view: Struct, start: Struct, moves: Array, keys: Array) -> int:
    """Fill `keys` [stones, RINGS, symmetries] with the patterns that a game's stones were placed in."""
    stones = 0
    for symmetry in range(8):
        view.state, stones = start, 0
        clear_view(view, symmetry)
        for move in moves:
            for cell in range(4):
                if CELLS[move, cell] != POINTS:
                    key = np.uint64(0)
                    for ring in range(RINGS):
                        key ^= view.hashes[view.state.side, CELLS[move, cell], ring]
                        keys[stones, ring, symmetry] = key
                    stones += 1
            play_in_view(view, widen(move))
    return stones
