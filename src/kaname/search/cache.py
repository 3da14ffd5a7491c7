"""Recent evaluations, in a table of fixed size where a newcomer replaces whatever had its slot."""

from typing import NamedTuple

import numpy as np

from kaname.arrays import Array
from kaname.games.leaves import VALUES, Leaves, Shape
from kaname.jit import helper, kernel
from kaname.jit.locks import KernelLock, acquire, release
from kaname.threads.calls import unchecked

DEFAULT_MEGABYTES = 64
_KEY_BYTES = np.dtype(np.uint64).itemsize
_NUMBER_BYTES = np.dtype(np.float32).itemsize
_NO_ENTRY = 0
_FNV_PRIME = np.uint64(0x100000001B3)


class Table(NamedTuple):
    """Slots get entries in the order of their first use, since fresh memory is slow to touch."""

    keys: Array  # [slots] uint64
    entry_of: Array  # [slots] int32
    last_entry: Array  # [1] int32
    entries: Array  # [1 + slots, moves + VALUES + points] float32
    lock: int  # so that no thread sees half an entry


@helper
def _copy(source: Array, target: Array) -> None:
    """As many numbers as the shorter one has."""
    for index in range(min(len(source), len(target))):
        target[index] = source[index]


@helper
def _key(leaves: Leaves, row: int, is_exact: bool) -> np.uint64:
    """The position's key, which an exact one extends by hashing all that a network is shown."""
    key = leaves.facts[row].key
    if is_exact:
        for mark in leaves.planes[row].flat:
            key = (key ^ np.uint64(mark)) * _FNV_PRIME
        for bits in leaves.features[row].view(np.uint32):
            key = (key ^ np.uint64(bits)) * _FNV_PRIME
    return key


def _fetch_rows(table: Table, leaves: Leaves, start: int, stop: int, is_exact: bool) -> int:
    missing = 0
    for row in range(start, stop):
        facts = leaves.facts[row]
        if not facts.wanted:
            continue
        key = _key(leaves, row, is_exact)
        slot = key % np.uint64(len(table.keys))
        acquire(table.lock)
        facts.wanted = table.keys[slot] != key
        if not facts.wanted:
            rest = table.entries[table.entry_of[slot]]
            for column in (leaves.priors, leaves.values, leaves.ownership):
                _copy(rest, column[row])
                rest = rest[column.shape[1] :]
        release(table.lock)
        missing += facts.wanted
    return missing


def _store_rows(table: Table, leaves: Leaves, start: int, stop: int, is_exact: bool) -> None:
    for row in range(start, stop):
        facts = leaves.facts[row]
        if not facts.wanted:
            continue
        key = _key(leaves, row, is_exact)
        slot = key % np.uint64(len(table.keys))
        acquire(table.lock)
        table.keys[slot] = key
        if table.entry_of[slot] == _NO_ENTRY:
            table.last_entry[0] += 1
            table.entry_of[slot] = table.last_entry[0]
        rest = table.entries[table.entry_of[slot]]
        for column in (leaves.priors, leaves.values, leaves.ownership):
            _copy(column[row], rest)
            rest = rest[column.shape[1] :]
        release(table.lock)
        facts.wanted = False


# As `EvaluationCache` has them, for kernels and for Python.
fetch_rows = helper(_fetch_rows)
store_rows = helper(_store_rows)
_fetch = unchecked(kernel(_fetch_rows))
_store = unchecked(kernel(_store_rows))


class EvaluationCache:
    """Priors, values and ownership by position key, for one shape. Threads may share it.

    A position may be held as reached by other moves, which a network sees. With `is_exact` only
    the very same inputs match, so an answer is what the evaluator would have given.
    """

    def __init__(self, shape: Shape, megabytes: float = DEFAULT_MEGABYTES) -> None:
        self.shape = shape
        numbers = shape.moves + VALUES + shape.points
        slot_bytes = _KEY_BYTES + _NUMBER_BYTES * numbers
        slots = max(1, int(megabytes * 2**20) // slot_bytes)
        self._lock = KernelLock()
        self.table = Table(
            keys=np.zeros(slots, np.uint64),
            entry_of=np.zeros(slots, np.int32),
            last_entry=np.zeros(1, np.int32),
            entries=np.zeros((1 + slots, numbers), np.float32),
            lock=self._lock.handle,
        )

    def fetch(self, leaves: Leaves, start: int, stop: int, *, is_exact: bool) -> int:
        """Fill in the rows that are known. Returns how many are still wanted."""
        return _fetch(self.table, leaves, start, stop, is_exact)

    def store(self, leaves: Leaves, start: int, stop: int, *, is_exact: bool) -> None:
        """Keep what has just been evaluated in these rows, which stop being wanted."""
        _store(self.table, leaves, start, stop, is_exact)
