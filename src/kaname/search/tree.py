"""The tree's arrays. With transpositions it is a graph, layered by depth, so it has no cycles.

A node's legal moves are a run in `moves` and `priors`. Those that have been tried come first, in the order
tried, and each has a link; the best untried one comes next. Values are Black's.
"""

from typing import NamedTuple

import numpy as np

from kaname.games.leaves import Shape
from kaname.jit import Array, helper, kernel, widen
from kaname.search.settings import SETTINGS

NONE = -1
ROOT = 0
MAX_DEPTH = 192

# Columns of a node's `own` evaluation and of its `mean` over the subtree.
OUTCOME, SCORE, SCORE_SQUARED, LEAD, UTILITY, UTILITY_SQUARED = range(6)
STATS = 6

NODE = np.dtype(
    [
        ("key", np.uint64),  # of the position and its depth
        ("context", np.uint64),
        ("own", np.float64, STATS),
        ("mean", np.float64, STATS),
        ("error", np.float64),  # weighted; what this node has added to its context's total
        ("error_weight", np.float64),
        ("context_error", np.float64),  # the totals, kept on the first node of each context
        ("context_weight", np.float64),
        ("context_node", np.int32),
        ("next_by_key", np.int32),
        ("next_by_context", np.int32),
        ("visits", np.int32),
        ("first_move", np.int32),
        ("move_count", np.int32),  # 0 if the game is over
        ("tried", np.int32),
        ("first_link", np.int32),
        ("player", np.int32),
    ],
    align=True,
)
LINK = np.dtype(
    [
        *((name, np.int32) for name in ("move_index", "child", "visits", "pending", "next")),
        *(
            (name, np.float32) for name in ("rollouts", "rollout_sum")
        ),  # AlphaGo's Nr and Wr; `visits` is its Nv
    ]
)
HEADER = np.dtype(
    [
        *((name, np.int64) for name in ("nodes", "links", "moves", "root_depth")),
        ("score_centre", np.float64),
        ("score_scale", np.float64),
        ("settings", SETTINGS),
    ]
)


class Tree(NamedTuple):
    header: Array  # [1] HEADER
    nodes: Array  # [nodes] NODE
    ownership: Array  # [nodes, points] int8, in 127ths
    links: Array  # [links] LINK
    moves: Array  # [moves] int16
    priors: Array  # [moves] float32
    buckets: Array  # [2, buckets] int32: chains of nodes by key and by context
    weights: Array  # [moves of one node] float64, scratch


class Paths(NamedTuple):
    """Routes from the root to the leaves that one thread is evaluating."""

    moves: Array  # [rows, MAX_DEPTH] int16
    links: Array  # [rows, MAX_DEPTH] int32
    lengths: Array  # [rows] int32


def new_paths(rows: int) -> Paths:
    return Paths(
        np.zeros((rows, MAX_DEPTH), np.int16),
        np.zeros((rows, MAX_DEPTH), np.int32),
        np.zeros(rows, np.int32),
    )


def bytes_per_node(shape: Shape) -> int:
    return NODE.itemsize + shape.points + 2 * LINK.itemsize + 6 * shape.moves


def new_tree(shape: Shape, nodes: int, buckets: int) -> Tree:
    return Tree(
        np.zeros(1, HEADER),
        np.zeros(nodes, NODE),
        np.zeros((nodes, shape.points), np.int8),
        np.zeros(2 * nodes, LINK),
        np.empty(nodes * shape.moves, np.int16),
        np.empty(nodes * shape.moves, np.float32),
        np.full((2, buckets), NONE, np.int32),
        np.zeros(shape.moves),
    )


def grown(tree: Tree, shape: Shape, nodes: int) -> Tree:
    larger, used = new_tree(shape, nodes, tree.buckets.shape[1]), int(tree.header["moves"][0])
    for old, new in zip(
        tree._replace(moves=tree.moves[:used], priors=tree.priors[:used]), larger, strict=True
    ):
        new[: len(old)] = old
    return larger


@helper
def find_node(tree: Tree, key: np.uint64) -> int:
    index = widen(tree.buckets[0, key % np.uint64(tree.buckets.shape[1])])
    while index != NONE and tree.nodes[index].key != key:
        index = tree.nodes[index].next_by_key
    return index


@helper
def enrol(tree: Tree, index: int) -> None:
    """Enter a node in both hash tables."""
    node = tree.nodes[index]
    bucket = node.key % np.uint64(tree.buckets.shape[1])
    node.next_by_key, tree.buckets[0, bucket] = tree.buckets[0, bucket], index
    node.error = node.error_weight = node.context_error = node.context_weight = 0.0
    bucket = node.context % np.uint64(tree.buckets.shape[1])
    first = widen(tree.buckets[1, bucket])
    while first != NONE and tree.nodes[first].context != node.context:
        first = tree.nodes[first].next_by_context
    if first == NONE:
        first, node.next_by_context, tree.buckets[1, bucket] = index, tree.buckets[1, bucket], index
    node.context_node = first


@helper
def bring_forward(tree: Tree, index: int) -> None:
    """Put the best untried move just after the tried ones. Cheaper than sorting: most are never tried."""
    node = tree.nodes[index]
    front = best = node.first_move + node.tried
    for other in range(front, node.first_move + node.move_count):
        if tree.priors[other] > tree.priors[best]:
            best = other
    if best != front:
        tree.moves[front], tree.moves[best] = tree.moves[best], tree.moves[front]
        tree.priors[front], tree.priors[best] = tree.priors[best], tree.priors[front]


@kernel
def copy_subtree(old: Tree, root: int, new: Tree, renamed: Array, order: Array) -> None:
    """Copy what lies under `root`, breadth first. `renamed` [old nodes] starts as NONE; `order` is scratch."""
    header = new.header[0]
    renamed[root], order[0], header.nodes = ROOT, root, 1
    index = 0
    while index < header.nodes:
        source = old.nodes[order[index]]
        new.nodes[index] = source
        node = new.nodes[index]
        for point in range(new.ownership.shape[1]):
            new.ownership[index, point] = old.ownership[order[index], point]
        for offset in range(source.move_count):
            new.moves[header.moves + offset] = old.moves[source.first_move + offset]
            new.priors[header.moves + offset] = old.priors[source.first_move + offset]
        node.first_move, header.moves = header.moves, header.moves + source.move_count
        link = source.first_link
        node.first_link = NONE if link == NONE else header.links
        while link != NONE:
            new.links[header.links] = old.links[link]
            copy, link = new.links[header.links], old.links[link].next
            header.links += 1
            copy.move_index += node.first_move - source.first_move
            copy.next = NONE if link == NONE else header.links
            if copy.child != NONE:
                if renamed[copy.child] == NONE:
                    renamed[copy.child], order[header.nodes] = header.nodes, copy.child
                    header.nodes += 1
                copy.child = renamed[copy.child]
        enrol(new, index)
        index += 1


@kernel
def mean_ownership(
    tree: Tree, start: int, result: Array, shares: Array, waiting: Array, queue: Array
) -> None:
    """Add to `result` the ownership under `start`, weighted by visits. The other arrays are zeros, [nodes]."""
    for counting in (
        True,
        False,
    ):  # first count each node's parents, then visit it after the last of them
        queue[0], shares[start], head, tail = start, 1.0, 0, 1
        while head < tail:
            index = queue[head]
            head += 1
            share, link = shares[index] / tree.nodes[index].visits, tree.nodes[index].first_link
            for point in range(0 if counting else len(result)):
                result[point] += (
                    (shares[index] if link == NONE else share) * tree.ownership[index, point] / 127
                )
            while link != NONE:
                child = tree.links[link].child
                if child != NONE:
                    waiting[child] += 1 if counting else -1
                    shares[child] += 0.0 if counting else share * tree.links[link].visits
                    if waiting[child] == counting:
                        queue[tail] = child
                        tail += 1
                link = tree.links[link].next
