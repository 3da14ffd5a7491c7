"""Recent evaluations, in a table of fixed size where a newcomer replaces whatever had its slot."""

import numpy as np

from kaname.games.leaves import VALUES, Leaves, Shape
from kaname.jit import Array, helper, kernel, widen

DEFAULT_MEGABYTES = 64
_KEY_BYTES = np.dtype(np.uint64).itemsize
_NUMBER_BYTES = np.dtype(np.float32).itemsize


@helper
def _exchange(entry: Array, offset: int, part: Array, is_storing: bool) -> int:
    """Copy `part` to or from its place in an entry. Returns where the next part begins."""
    for index in range(len(part)):
        if is_storing:
            entry[offset + index] = part[index]
        else:
            part[index] = entry[offset + index]
    return offset + len(part)


@kernel
def _sweep(
    keys: Array, entries: Array, leaves: Leaves, start: int, stop: int, is_storing: bool
) -> int:
    """Store or fetch the wanted rows, and return how many are still wanted.

    `keys` is [slots], and `entries` [slots, moves + VALUES + points]. This holds the GIL, so no
    thread sees half an entry.
    """
    missing = 0
    for row in range(start, stop):
        facts = leaves.facts[row]
        if not facts.wanted:
            continue
        slot = facts.key % np.uint64(len(keys))
        if is_storing or keys[slot] == facts.key:
            offset = widen(0)
            for column in (leaves.priors, leaves.values, leaves.ownership):
                offset = _exchange(entries[slot], offset, column[row], is_storing)
            keys[slot] = facts.key
            facts.wanted = False
        else:
            missing += 1
    return missing


class EvaluationCache:
    """Priors, values and ownership by position key, for one shape. Threads may share it."""

    def __init__(self, shape: Shape, megabytes: float = DEFAULT_MEGABYTES) -> None:
        self.shape = shape
        numbers = shape.moves + VALUES + shape.points
        slot_bytes = _KEY_BYTES + _NUMBER_BYTES * numbers
        slots = max(1, int(megabytes * 2**20) // slot_bytes)
        self._keys = np.zeros(slots, np.uint64)
        self._entries = np.zeros((slots, numbers), np.float32)

    def fetch(self, leaves: Leaves, start: int, stop: int) -> int:
        """Fill in the rows that are known. Returns how many are still wanted."""
        return _sweep(self._keys, self._entries, leaves, start, stop, False)

    def store(self, leaves: Leaves, rows: int) -> None:
        """Keep what has just been evaluated in the first `rows` rows, which stop being wanted."""
        _sweep(self._keys, self._entries, leaves, 0, rows, True)
