"""Choosing which leaves to evaluate next."""

import numpy as np

from kaname.jit import Array, Struct, helper, kernel, widen
from kaname.search.backup import back_up
from kaname.search.tree import (
    MAX_DEPTH,
    NONE,
    ROOT,
    UTILITY,
    UTILITY_SQUARED,
    Paths,
    Tree,
    bring_forward,
)

_USUAL_DEVIATION, _USUAL_WEIGHT = (
    0.4,
    2.0,
)  # what a node's spread is taken to be before it has visits
_LEAF, _KNOWN, _COLLISION = range(3)
_FORCED = 1e9

ROOT_MOVE = np.dtype(
    [("move", np.int64), ("visits", np.int64), ("prior", np.float64), ("value", np.float64)]
)


@helper
def _exploration(settings: Struct, node: Struct, child_visits: int) -> float:
    deviation = _USUAL_DEVIATION
    if node.visits > 1:
        square = node.mean[UTILITY] ** 2
        total = (square + _USUAL_DEVIATION**2) * _USUAL_WEIGHT + max(
            node.mean[UTILITY_SQUARED], square
        ) * node.visits
        deviation = np.sqrt(max(total / (_USUAL_WEIGHT + node.visits - 1) - square, 0.0))
    rate = settings.exploration + settings.exploration_growth * np.log1p(child_visits / 500)
    return (
        rate
        * np.sqrt(child_visits + 0.01)
        * (1 + settings.variance_scaling * (deviation / _USUAL_DEVIATION - 1))
    )


@helper
def _open_link(tree: Tree, index: int, last: int) -> int:
    header, node = tree.header[0], tree.nodes[index]
    opened = header.links
    header.links += 1
    link = tree.links[opened]
    link.move_index, link.child, link.next = node.first_move + node.tried, NONE, NONE
    link.visits = link.pending = link.rollouts = link.rollout_sum = 0
    if last == NONE:
        node.first_link = opened
    else:
        tree.links[last].next = opened
    node.tried += 1
    bring_forward(tree, index)
    return opened


@helper
def _value(tree: Tree, index: int, edge: Struct, first_play: float) -> float:
    """Q, for the mover: the evaluator's average and the rollouts', each over its own count and virtual loss."""
    settings, player = tree.header[0].settings, tree.nodes[index].player
    value = player * tree.nodes[edge.child].mean[UTILITY] if edge.visits else first_play
    assumed = settings.virtual_loss * edge.pending
    value -= (value + 1) * assumed / (assumed + max(edge.visits, 1))
    if settings.rollout_weight > 0 and edge.visits:
        played_out = (player * edge.rollout_sum - assumed) / (edge.rollouts + assumed)
        value += settings.rollout_weight * (played_out - value)
    is_pass = index == ROOT and tree.moves[edge.move_index] == len(tree.weights) - 1
    return value + settings.pass_bias * is_pass


@helper
def _best_link(tree: Tree, index: int, allowed: Array) -> int:
    """The PUCT choice. `allowed` [moves] limits the root."""
    settings, node, at_root = tree.header[0].settings, tree.nodes[index], index == ROOT
    flatten = 1 / (1 + 4 * settings.root_widening) if at_root else 1.0
    child_visits, tried_prior, last, link = 0, 0.0, widen(NONE), widen(node.first_link)
    rollouts = rollout_sum = 0.0
    while link != NONE:
        edge = tree.links[link]
        rollouts, rollout_sum = rollouts + edge.rollouts, rollout_sum + edge.rollout_sum
        child_visits += edge.visits + edge.pending
        tried_prior += tree.priors[edge.move_index] if edge.visits + edge.pending else 0.0
        last, link = link, widen(edge.next)
    while (
        at_root
        and node.tried < node.move_count
        and not allowed[tree.moves[node.first_move + node.tried]]
    ):
        last = _open_link(tree, index, last)  # stepped over, and never visited
    exploration = _exploration(settings, node, child_visits)
    # An untried move is taken to be a little worse than its parent, whose average means more as moves are tried.
    trust = min(tried_prior**2, 1.0)
    first_play = node.player * (trust * node.mean[UTILITY] + (1 - trust) * node.own[UTILITY])
    first_play += settings.rollout_weight * (
        node.player * rollout_sum / (rollouts + 1) - first_play
    )
    first_play -= (
        settings.root_first_play_reduction if at_root else settings.first_play_reduction
    ) * np.sqrt(tried_prior)
    best, best_score = widen(NONE), -np.inf
    if node.tried < node.move_count:
        best_score = (
            first_play
            + exploration * np.float64(tree.priors[node.first_move + node.tried]) ** flatten
        )
    link = widen(node.first_link)
    while link != NONE:
        edge = tree.links[link]
        prior, visits = np.float64(tree.priors[edge.move_index]), edge.visits + edge.pending
        score = _value(tree, index, edge, first_play)
        score += exploration * (prior if flatten == 1 else prior**flatten) / (1 + visits)
        if at_root and edge.visits and visits**2 < settings.forced_playouts * prior * child_visits:
            score += _FORCED
        if score >= best_score and (not at_root or allowed[tree.moves[edge.move_index]]):
            best, best_score = link, score
        link = widen(edge.next)
    if best == NONE:
        best = _open_link(tree, index, last) if node.tried < node.move_count else last
    return best


@helper
def _descend(tree: Tree, allowed: Array, paths: Paths, row: int) -> int:
    index = widen(ROOT)
    for depth in range(MAX_DEPTH):
        chosen = _best_link(tree, index, allowed)
        link = tree.links[chosen]
        link.pending += 1
        paths.links[row, depth], paths.moves[row, depth] = chosen, tree.moves[link.move_index]
        paths.lengths[row] = depth + 1
        if link.child == NONE:
            return _LEAF if link.pending == 1 else _COLLISION
        index = widen(link.child)
        child = tree.nodes[index]
        if (
            link.visits < child.visits
        ):  # it was searched by way of a transposition, and this link catches up
            return _KNOWN
        if child.move_count == 0:
            child.visits += 1
            return _KNOWN
    return _KNOWN


@kernel
def select_leaves(
    tree: Tree, allowed: Array, paths: Paths, start: int, count: int, budget: int
) -> int:
    """Fill up to `count` rows from `start`, spending at most `budget` visits. Returns how many were filled.

    A path that runs into a pending leaf keeps its virtual loss to the end of the call, which steers the next
    one elsewhere. Such paths wait in the last `count` rows of `paths`.
    """
    found = collisions = 0
    while found < count and collisions < count and budget > 0:
        row = start + found
        outcome = _descend(tree, allowed, paths, row)
        budget -= outcome != _COLLISION
        if outcome == _LEAF:
            found += 1
        elif outcome == _KNOWN:
            back_up(tree, paths, row, np.float64(0), np.float64(0))
        else:
            collisions += 1
            paths.lengths[-collisions] = paths.lengths[row]
            for depth in range(paths.lengths[row]):
                paths.links[-collisions, depth] = paths.links[row, depth]
    for collision in range(1, collisions + 1):
        for depth in range(paths.lengths[-collision]):
            tree.links[paths.links[-collision, depth]].pending -= 1
    return found


@kernel
def read_root(tree: Tree, found: Array) -> float:
    """Fill `found` [the root's moves] ROOT_MOVE, which starts as zeros. Returns the factor on PUCT's second term."""
    root = tree.nodes[ROOT]
    link = widen(root.first_link)
    for slot in range(root.move_count):
        found[slot].move, found[slot].prior = (
            tree.moves[root.first_move + slot],
            tree.priors[root.first_move + slot],
        )
        if link != NONE:
            edge = tree.links[link]
            found[slot].visits, found[slot].value = (
                edge.visits,
                _value(tree, widen(ROOT), edge, np.float64(0)),
            )
            link = widen(edge.next)
    return _exploration(tree.header[0].settings, root, widen(root.visits - 1))
