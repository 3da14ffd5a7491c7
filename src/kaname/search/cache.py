"""Recent evaluations, in a table of fixed size where a newcomer replaces whatever had its slot."""

import numpy as np

from kaname.games.leaves import VALUES, Leaves, Shape
from kaname.jit import Array, helper, kernel, widen


@helper
def _exchange(stored: Array, offset: int, live: Array, storing: bool) -> int:
    for index in range(len(live)):
        if storing:
            stored[offset + index] = live[index]
        else:
            live[index] = stored[offset + index]
    return offset + len(live)


@kernel
def _sweep(
    keys: Array, entries: Array, leaves: Leaves, start: int, stop: int, storing: bool
) -> int:
    """Holds the GIL, so no thread sees half an entry."""
    missing = 0
    for row in range(start, stop):
        facts = leaves.facts[row]
        slot = facts.key % np.uint64(len(keys))
        if facts.wanted and (storing or keys[slot] == facts.key):
            offset = widen(0)
            for part in (leaves.priors, leaves.values, leaves.ownership):
                offset = _exchange(entries[slot], offset, part[row], storing)
            keys[slot], facts.wanted = facts.key, False
        missing += facts.wanted
    return missing


class EvaluationCache:
    def __init__(self, shape: Shape, megabytes: float = 64) -> None:
        self.shape, width = shape, shape.moves + VALUES + shape.points
        slots = max(1, int(megabytes * 2**20) // (4 * width + 8))
        self._keys, self._entries = np.zeros(slots, np.uint64), np.zeros((slots, width), np.float32)

    def fetch(self, leaves: Leaves, start: int, stop: int) -> int:
        """Fill in the rows that are known. Returns how many are still wanted."""
        return _sweep(self._keys, self._entries, leaves, start, stop, False)

    def store(self, leaves: Leaves, rows: int) -> None:
        _sweep(self._keys, self._entries, leaves, 0, rows, True)
