"""The tree's arrays. With transpositions it is a graph, layered by depth, so it has no cycles.

A node's legal moves are a run in `moves` and `priors`. Those that have been tried come first, in
the order tried, and each has a link; the best untried one comes next. Values are Black's.
"""

from typing import NamedTuple

import numpy as np

from kaname.arrays import Array
from kaname.games.leaves import Shape
from kaname.jit import helper, widen
from kaname.search.settings import SETTINGS

NONE = -1  # in place of a node or a link
ROOT = 0
MAX_DEPTH = 192
LINKS_PER_NODE = 2  # room for transpositions, which add a link and no node
OWNERSHIP_SCALE = 127  # what 1 becomes in a byte

# Columns of a node's `own` evaluation and of its `mean` over the subtree.
OUTCOME = 0  # 1 for a win and -1 for a loss
SCORE = 1
SCORE_SQUARED = 2
LEAD = 3
UTILITY = 4
UTILITY_SQUARED = 5
STATS = 6

# Rows of `Tree.buckets`.
_BY_KEY = 0
_BY_CONTEXT = 1
_BUCKETS = 2048
BUCKETS = (2, _BUCKETS)  # the shape of `Tree.buckets`
_EMPTY_BUCKETS = np.full(BUCKETS, NONE, np.int32)

_BYTES_PER_MOVE = np.dtype(np.int16).itemsize + np.dtype(np.float32).itemsize

NODE = np.dtype(
    [
        ("key", np.uint64),  # of the position and its depth
        ("context", np.uint64),  # of the local tactic that led here; 0 for none
        ("own", np.float64, STATS),
        ("mean", np.float64, STATS),
        ("error", np.float64),  # weighted; what this node has added to its context's total
        ("error_weight", np.float64),
        ("context_error", np.float64),  # the totals, kept on the first node of each context
        ("context_weight", np.float64),
        ("context_node", np.int32),  # that first node
        ("next_by_key", np.int32),
        ("next_by_context", np.int32),
        ("visits", np.int32),
        ("first_move", np.int32),  # where its run in `moves` starts
        ("move_count", np.int32),  # 0 if the game is over
        ("tried", np.int32),
        ("first_link", np.int32),
        ("player", np.int32),
    ],
    align=True,
)
LINK = np.dtype(
    [
        ("move_index", np.int32),  # into `moves` and `priors`
        ("child", np.int32),  # NONE until it has been evaluated
        ("visits", np.int32),  # AlphaGo's Nv
        ("pending", np.int32),  # visits that await an evaluation
        ("next", np.int32),  # the parent's next link
        ("rollouts", np.float32),  # AlphaGo's Nr
        ("rollout_sum", np.float32),  # and its Wr
    ]
)
HEADER = np.dtype(
    [
        ("nodes", np.int64),  # how many of each are in use
        ("links", np.int64),
        ("moves", np.int64),
        ("transpositions", np.int64),  # how many have been met, since the tree's first root
        ("root_depth", np.int64),  # moves played since the tree's first root
        ("score_centre", np.float64),  # the score that relative utility is measured from
        ("score_scale", np.float64),  # the side of a square board of the same area
        ("settings", SETTINGS),
    ]
)


class Tree(NamedTuple):
    """Arrays of a fixed capacity. The header says how much of them is in use."""

    header: Array  # [1] HEADER
    nodes: Array  # [nodes] NODE
    ownership: Array  # [nodes, points] int8, times OWNERSHIP_SCALE
    links: Array  # [links] LINK
    moves: Array  # [moves] int16
    priors: Array  # [moves] float32
    buckets: Array  # [2, buckets] int32: chains of nodes by key and by context
    weights: Array  # [the game's moves] float64, scratch


class Paths(NamedTuple):
    """Routes from the root to the leaves that one thread is evaluating."""

    moves: Array  # [rows, MAX_DEPTH] int16
    links: Array  # [rows, MAX_DEPTH] int32
    lengths: Array  # [rows] int32


def new_paths(rows: int) -> Paths:
    """Room for `rows` routes, all empty."""
    return Paths(
        moves=np.zeros((rows, MAX_DEPTH), np.int16),
        links=np.zeros((rows, MAX_DEPTH), np.int32),
        lengths=np.zeros(rows, np.int32),
    )


def new_tree(shape: Shape, nodes: int) -> Tree:
    """An empty tree with room for `nodes` nodes. Its header is left for the caller to fill in."""
    return Tree(
        header=np.zeros(1, HEADER),
        nodes=np.zeros(nodes, NODE),
        ownership=np.empty((nodes, shape.points), np.int8),
        links=np.zeros(LINKS_PER_NODE * nodes, LINK),
        moves=np.empty(nodes * shape.moves, np.int16),
        priors=np.empty(nodes * shape.moves, np.float32),
        buckets=_EMPTY_BUCKETS.copy(),
        weights=np.zeros(shape.moves),
    )


def bytes_per_node(shape: Shape) -> int:
    """What `new_tree` takes for each node of its capacity."""
    links = LINKS_PER_NODE * LINK.itemsize
    return NODE.itemsize + shape.points + links + _BYTES_PER_MOVE * shape.moves


def grown(tree: Tree, shape: Shape, nodes: int) -> Tree:
    """A copy with room for `nodes` nodes, in which every index means the same."""
    moves = int(tree.header["moves"][0])
    in_use = tree._replace(moves=tree.moves[:moves], priors=tree.priors[:moves])
    larger = new_tree(shape, nodes)
    for old, new in zip(in_use, larger, strict=True):
        new[: len(old)] = old
    return larger


@helper
def extent(tree: Tree) -> tuple[int, int]:
    """The root's visits, and the capacity in nodes that would hold the tree's nodes and links."""
    header = tree.header[0]
    return tree.nodes[ROOT].visits, max(header.nodes, header.links // LINKS_PER_NODE + 1)


@helper
def find_node(tree: Tree, key: np.uint64) -> int:
    """The node with this key, or NONE."""
    index = widen(tree.buckets[_BY_KEY, key % np.uint64(_BUCKETS)])
    while index != NONE and tree.nodes[index].key != key:
        index = tree.nodes[index].next_by_key
    return index


@helper
def enrol(tree: Tree, index: int) -> None:
    """Enter a node in both hash tables, with no error recorded yet."""
    node = tree.nodes[index]
    node.error = node.error_weight = node.context_error = node.context_weight = 0.0

    bucket = node.key % np.uint64(_BUCKETS)
    node.next_by_key = tree.buckets[_BY_KEY, bucket]
    tree.buckets[_BY_KEY, bucket] = index

    bucket = node.context % np.uint64(_BUCKETS)
    first = widen(tree.buckets[_BY_CONTEXT, bucket])
    while first != NONE and tree.nodes[first].context != node.context:
        first = tree.nodes[first].next_by_context
    if first == NONE:
        first = index
        node.next_by_context = tree.buckets[_BY_CONTEXT, bucket]
        tree.buckets[_BY_CONTEXT, bucket] = index
    node.context_node = first


@helper
def bring_forward(tree: Tree, index: int) -> None:
    """Put the best untried move just after the tried ones. Too few are tried to sort them all."""
    node = tree.nodes[index]
    front = node.first_move + node.tried
    best = front
    for other in range(front, node.first_move + node.move_count):
        if tree.priors[other] > tree.priors[best]:
            best = other
    if best != front:
        tree.moves[front], tree.moves[best] = tree.moves[best], tree.moves[front]
        tree.priors[front], tree.priors[best] = tree.priors[best], tree.priors[front]
