"""A search as kernels see it: where its tree and its position lie, and how far it has got.

Whoever calls these kernels holds the seat's lock.
"""

import numpy as np

from kaname.arrays import Array
from kaname.games.leaves import SCORED, VALUES, Leaves
from kaname.jit import Struct, helper, kernel, widen
from kaname.jit.linking import ONE, array_at
from kaname.search.backup import add_leaves
from kaname.search.select import select_leaves
from kaname.search.tree import BUCKETS, HEADER, LINK, LINKS_PER_NODE, NODE, Paths, Tree, extent
from kaname.threads.calls import unchecked

BURST = 64  # the most visits at one turn, counting those that need no evaluation

_ADDRESSES = (*Tree._fields, "allowed", "position", "describe", "lock")
_SIZES = ("capacity", "points", "move_count")
_COUNTS = (
    "goal",
    "visits",  # of the root
    "pending",  # leaves that are out for evaluation
    "used",  # of the capacity
    "barred",  # legal moves that are not allowed at the root
)
SEAT = np.dtype(
    [
        *((name, np.int64) for name in (*_ADDRESSES, *_SIZES, *_COUNTS)),
        ("root_values", np.float32, VALUES),
        ("has_root_values", np.bool_),
        ("is_repeatable", np.bool_),
    ],
    align=True,
)


@unchecked
@kernel
def note_tree(seats: Array, tree: Tree, allowed: Array) -> None:
    """In `seats` [1] SEAT. The caller must keep the arrays alive."""
    seat = seats[0]
    seat.header = tree.header.ctypes.data
    seat.nodes = tree.nodes.ctypes.data
    seat.ownership = tree.ownership.ctypes.data
    seat.links = tree.links.ctypes.data
    seat.moves = tree.moves.ctypes.data
    seat.priors = tree.priors.ctypes.data
    seat.buckets = tree.buckets.ctypes.data
    seat.weights = tree.weights.ctypes.data
    seat.allowed = allowed.ctypes.data
    seat.capacity, seat.points = tree.ownership.shape
    seat.move_count = len(allowed)
    seat.visits, seat.used = extent(tree)


@helper
def _tree_of(seat: Struct) -> Tree:
    nodes = seat.capacity
    return Tree(
        array_at(seat.header, ONE, HEADER),
        array_at(seat.nodes, (nodes,), NODE),
        array_at(seat.ownership, (nodes, seat.points), np.int8),
        array_at(seat.links, (LINKS_PER_NODE * nodes,), LINK),
        array_at(seat.moves, (nodes * seat.move_count,), np.int16),
        array_at(seat.priors, (nodes * seat.move_count,), np.float32),
        array_at(seat.buckets, BUCKETS, np.int32),
        array_at(seat.weights, (seat.move_count,), np.float64),
    )


@helper
def settings_of(seat: Struct) -> Struct:
    """As SETTINGS."""
    return array_at(seat.header, ONE, HEADER)[0].settings


@helper
def visits_left(seat: Struct) -> int:
    """To its goal, or to its settings' cap."""
    return min(seat.goal, widen(settings_of(seat).visit_cap)) - seat.visits


def nodes_needed(used: int, pending: int, barred: int) -> int:
    """For another burst, which adds at most a node and a link a visit, and the barred moves'."""
    return used + pending + BURST + barred // LINKS_PER_NODE


_nodes_needed = helper(nodes_needed)


@helper
def has_room(seat: Struct) -> bool:
    """For another burst?"""
    return _nodes_needed(seat.used, seat.pending, seat.barred) <= seat.capacity


@kernel
def take_leaves(seats: Array, paths: Paths, start: int, count: int) -> int:
    """Put up to `count` paths to new leaves in the rows from `start`. Returns how many."""
    seat = seats[0]
    if seat.is_repeatable:
        count = 0 if seat.pending else 1
    budget = min(visits_left(seat) - seat.pending, BURST)
    found = 0
    if seat.visits == 0:
        # The first leaf is the root itself, and there is no other until it is back.
        paths.lengths[start] = 0
        found = 0 if seat.pending else 1
    elif count > 0 and budget > 0 and has_room(seat):
        tree = _tree_of(seat)
        allowed = array_at(seat.allowed, (seat.move_count,), np.bool_)
        found = select_leaves(tree, allowed, paths, start, count, budget)
        seat.visits, seat.used = extent(tree)
    seat.pending += found
    return found


@kernel
def return_leaves(seats: Array, paths: Paths, leaves: Leaves, start: int, stop: int) -> None:
    """Take back the rows that `take_leaves` filled, once they have been evaluated."""
    seat = seats[0]
    if seat.visits == 0 and leaves.facts[start].status != SCORED:
        seat.has_root_values = True
        for column in range(VALUES):
            seat.root_values[column] = leaves.values[start, column]
    tree = _tree_of(seat)
    add_leaves(tree, paths, leaves, start, stop)
    seat.visits, seat.used = extent(tree)
    seat.pending -= stop - start
