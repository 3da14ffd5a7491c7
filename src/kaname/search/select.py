"""Choosing which leaves to evaluate next.

PUCT follows the move with the largest `value + exploration * prior / (1 + visits)`.
"""

import numpy as np

from kaname.arrays import Array
from kaname.jit import Struct, helper, kernel, widen
from kaname.search.backup import back_up
from kaname.search.settings import LEAST_TEMPERATURE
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
from kaname.threads.calls import unchecked

_USUAL_DEVIATION = 0.4  # what a node's spread is taken to be before it has visits
_USUAL_WEIGHT = 2.0  # how many visits that guess counts for
_GROWTH_VISITS = 500  # from about here on, exploration grows with the logarithm of the visits
_LEAST_VISITS = 0.01  # so that priors count at a node's first choice too
_WIDENING_SCALE = 4
_FORCED = 1e9  # a bonus that beats any score

# Where a descent ends.
_LEAF = 0  # at a position to evaluate
_KNOWN = 1  # at one whose value the tree has already
_COLLISION = 2  # at one that another path is waiting for

ROOT_MOVE = np.dtype(
    [("move", np.int64), ("visits", np.int64), ("prior", np.float64), ("value", np.float64)]
)


@helper
def _exploration(settings: Struct, node: Struct, child_visits: int) -> float:
    """The factor on PUCT's second term. It is larger where results vary more."""
    deviation = _USUAL_DEVIATION
    if node.visits > 1:
        square = node.mean[UTILITY] ** 2
        guessed = (square + _USUAL_DEVIATION**2) * _USUAL_WEIGHT
        seen = max(node.mean[UTILITY_SQUARED], square) * node.visits
        variance = (guessed + seen) / (_USUAL_WEIGHT + node.visits - 1) - square
        deviation = np.sqrt(max(variance, 0.0))
    growth = settings.exploration_growth * np.log1p(child_visits / _GROWTH_VISITS)
    scaling = 1 + settings.variance_scaling * (deviation / _USUAL_DEVIATION - 1)
    return (settings.exploration + growth) * np.sqrt(child_visits + _LEAST_VISITS) * scaling


@helper
def _first_play_value(
    settings: Struct, node: Struct, is_root: bool, tried_prior: float, played_out: float
) -> float:
    """What an untried move is taken to be worth to the mover: a little less than its parent.

    The parent's average means more as more of its prior is tried. `played_out` is the mover's mean
    result in the parent's rollouts.
    """
    trust = min(tried_prior**2, 1.0)
    value = node.player * (trust * node.mean[UTILITY] + (1 - trust) * node.own[UTILITY])
    value += settings.rollout_weight * (played_out - value)
    reduction = settings.root_first_play_reduction if is_root else settings.first_play_reduction
    return value - reduction * np.sqrt(tried_prior)


@helper
def _value(tree: Tree, index: int, edge: Struct, first_play: float) -> float:
    """Q, for the mover.

    It mixes the evaluator's average and the rollouts', each over its own count and virtual loss.
    """
    settings = tree.header[0].settings
    player = tree.nodes[index].player
    value = player * tree.nodes[edge.child].mean[UTILITY] if edge.visits > 0 else first_play
    losses = settings.virtual_loss * edge.pending
    value -= (value + 1) * losses / (losses + max(edge.visits, 1))
    if settings.rollout_weight > 0 and edge.visits > 0:
        played_out = (player * edge.rollout_sum - losses) / (edge.rollouts + losses)
        value += settings.rollout_weight * (played_out - value)
    pass_move = len(tree.weights) - 1
    is_root_pass = index == ROOT and tree.moves[edge.move_index] == pass_move
    return value + (settings.pass_bias if is_root_pass else 0.0)


@helper
def _open_link(tree: Tree, index: int, last: int) -> int:
    """Give the node's best untried move a link, after its `last` one, and return it."""
    header = tree.header[0]
    node = tree.nodes[index]
    opened = header.links
    header.links += 1
    link = tree.links[opened]
    link.move_index = node.first_move + node.tried
    link.child = link.next = NONE
    link.visits = link.pending = link.rollouts = link.rollout_sum = 0
    if last == NONE:
        node.first_link = opened
    else:
        tree.links[last].next = opened
    node.tried += 1
    bring_forward(tree, index)
    return opened


@helper
def _root_flattening(tree: Tree) -> tuple[float, float]:
    """The power to which the root's priors are raised, and the factor on them after that."""
    settings = tree.header[0].settings
    widening = 1 / (1 + _WIDENING_SCALE * settings.root_widening)
    if settings.root_temperature == 1:
        return widening, 1.0
    root = tree.nodes[ROOT]
    power = 1 / max(settings.root_temperature, LEAST_TEMPERATURE)
    total = 0.0
    for index in range(root.first_move, root.first_move + root.move_count):
        total += np.float64(tree.priors[index]) ** power
    return power * widening, total**-widening


@helper
def _best_link(tree: Tree, index: int, allowed: Array) -> int:
    """The PUCT choice. `allowed` [moves] limits the root."""
    settings = tree.header[0].settings
    node = tree.nodes[index]
    is_root = index == ROOT

    # Add up the moves that have been tried.
    child_visits = 0
    tried_prior = rollouts = rollout_sum = 0.0
    last = widen(NONE)
    link = widen(node.first_link)
    while link != NONE:
        edge = tree.links[link]
        rollouts += edge.rollouts
        rollout_sum += edge.rollout_sum
        visits = edge.visits + edge.pending
        if visits > 0:
            child_visits += visits
            tried_prior += tree.priors[edge.move_index]
        last = link
        link = widen(edge.next)

    # Step over barred moves, by giving them links that are never followed.
    while is_root and node.tried < node.move_count:
        if allowed[tree.moves[node.first_move + node.tried]]:
            break
        last = _open_link(tree, index, last)

    exploration = _exploration(settings, node, child_visits)
    played_out = node.player * rollout_sum / (rollouts + 1)
    first_play = _first_play_value(settings, node, is_root, tried_prior, played_out)
    prior_power = 1.0
    if is_root:
        prior_power, prior_scale = _root_flattening(tree)
        exploration *= prior_scale

    # The best untried move sets the score to beat.
    has_untried = node.tried < node.move_count
    best = widen(NONE)
    best_score = -np.inf
    if has_untried:
        prior = np.float64(tree.priors[node.first_move + node.tried])
        best_score = first_play + exploration * prior**prior_power

    link = widen(node.first_link)
    while link != NONE:
        edge = tree.links[link]
        visits = edge.visits + edge.pending
        prior = np.float64(tree.priors[edge.move_index])
        widened = prior if prior_power == 1 else prior**prior_power
        score = _value(tree, index, edge, first_play) + exploration * widened / (1 + visits)
        may_be_forced = is_root and edge.visits > 0
        if may_be_forced and visits**2 < settings.forced_playouts * prior * child_visits:
            score += _FORCED
        if score >= best_score and (not is_root or allowed[tree.moves[edge.move_index]]):
            best = link
            best_score = score
        link = widen(edge.next)

    if best != NONE:
        return best
    return _open_link(tree, index, last) if has_untried else last


@helper
def _descend(tree: Tree, allowed: Array, paths: Paths, row: int) -> int:
    """Fill in a path from the root, leaving a virtual loss on each link. Returns where it ends."""
    index = widen(ROOT)
    for depth in range(MAX_DEPTH):
        chosen = _best_link(tree, index, allowed)
        link = tree.links[chosen]
        link.pending += 1
        paths.links[row, depth] = chosen
        paths.moves[row, depth] = tree.moves[link.move_index]
        paths.lengths[row] = depth + 1
        if link.child == NONE:
            return _LEAF if link.pending == 1 else _COLLISION
        index = widen(link.child)
        child = tree.nodes[index]
        if link.visits < child.visits:
            # It was searched by way of a transposition, and this link catches up.
            return _KNOWN
        if child.move_count == 0:
            child.visits += 1
            return _KNOWN
    return _KNOWN


@helper
def select_leaves(
    tree: Tree, allowed: Array, paths: Paths, start: int, count: int, budget: int
) -> int:
    """Fill up to `count` rows from `start`, spending at most `budget` visits. Returns how many.

    A path that runs into a pending leaf keeps its virtual loss to the end of the call, which steers
    the next one elsewhere. Such paths wait in the last `count` rows of `paths`.
    """
    found = collisions = 0
    while found < count and collisions < count and budget > 0:
        row = start + found
        ending = _descend(tree, allowed, paths, row)
        if ending == _LEAF:
            found += 1
            budget -= 1
        elif ending == _KNOWN:
            back_up(tree, paths, row, np.float64(0), np.float64(0))
            budget -= 1
        else:
            collisions += 1
            paths.lengths[-collisions] = paths.lengths[row]
            for depth in range(paths.lengths[row]):
                paths.links[-collisions, depth] = paths.links[row, depth]
    for collision in range(1, collisions + 1):
        for depth in range(paths.lengths[-collision]):
            tree.links[paths.links[-collision, depth]].pending -= 1
    return found


@unchecked
@kernel
def read_root(tree: Tree, found: Array) -> float:
    """Fill `found` [the root's moves] ROOT_MOVE, which starts as zeros.

    Returns the factor on PUCT's second term.
    """
    root = tree.nodes[ROOT]
    link = widen(root.first_link)
    for slot in range(root.move_count):
        entry = found[slot]
        entry.move = tree.moves[root.first_move + slot]
        entry.prior = tree.priors[root.first_move + slot]
        if link != NONE:
            edge = tree.links[link]
            entry.visits = edge.visits
            entry.value = _value(tree, widen(ROOT), edge, np.float64(0))
            link = widen(edge.next)
    return _exploration(tree.header[0].settings, root, widen(root.visits - 1))
