"""Adding leaves to the tree, and working their values back up to the root."""

import numpy as np

from kaname.games import leaves as columns
from kaname.games.leaves import ONGOING, SCORED, Leaves
from kaname.jit import Struct, helper, kernel, widen
from kaname.search.tree import (
    LEAD,
    MAX_DEPTH,
    NONE,
    OUTCOME,
    OWNERSHIP_SCALE,
    ROOT,
    SCORE,
    SCORE_SQUARED,
    STATS,
    UTILITY,
    UTILITY_SQUARED,
    Paths,
    Tree,
    bring_forward,
    enrol,
    find_node,
)

# Utility for points.
_NORMAL = (-1.4783, -0.5618, 0.0, 0.5618, 1.4783)  # the distribution as five equally likely points
_SCORE_WIDTH = 2  # in board sides: the margin that earns half of the most
_RELATIVE_SCORE_WIDTH = 0.75
_CENTRE_SHARE = 0.8  # of the root's expected score, to measure relative scores from

# Weighing children.
_PRIOR_ALLOWANCE = 2  # a worse move keeps this many times the weight that its prior would give it
_PRECISION_OF_A_VISIT = 1.5  # one over the variance of a child's utility; it grows as sqrt(visits)
_FREEDOM = 3  # the degrees of Student's t for which `_chance_above` holds
_LEAST_CHANCE = 1e-4
_LEAST_WEIGHT = 1e-30  # keeps a node with no children from dividing by zero

# Correcting for a local tactic.
_ERROR_WEIGHT_POWER = 0.85
_LEAST_CONTEXT_WEIGHT = 1e-3

_DEPTH_SALT = 0x9E3779B97F4A7C15  # odd, with well-mixed bits


@helper
def _set_utility(header: Struct, node: Struct) -> None:
    """Winning, and with diminishing returns, points."""
    own = node.own
    settings = header.settings
    deviation = np.sqrt(max(own[SCORE_SQUARED] - own[SCORE] ** 2, 0.0))
    for_points = 0.0
    for offset in _NORMAL:
        score = own[SCORE] + offset * deviation
        absolute = score / (_SCORE_WIDTH * header.score_scale)
        relative = (score - header.score_centre) / (_RELATIVE_SCORE_WIDTH * header.score_scale)
        for_points += settings.score_weight * np.arctan(absolute)
        for_points += settings.relative_score_weight * np.arctan(relative)
    own[UTILITY] = own[OUTCOME] + for_points * 2 / np.pi / len(_NORMAL)


@helper
def _chance_above(gap: float, visits: float) -> float:
    """The chance that a child seen to be `gap` above the average is truly above it."""
    t = gap * np.sqrt(_PRECISION_OF_A_VISIT * np.sqrt(visits) / _FREEDOM)
    return 0.5 + (t / (1 + t * t) + np.arctan(t)) / np.pi


@helper
def _weigh_children(tree: Tree, node: Struct) -> float:
    """Fill `tree.weights` with each link's say in the node's average. Returns their total visits.

    Visits spent on finding out that a move is bad should not make the position look bad.
    """
    settings = tree.header[0].settings
    weights = tree.weights
    visits = weight_sum = utility_sum = prior_sum = 0.0

    # A move that is worse than those tried before it loses visits that its prior does not explain.
    link = node.first_link
    for slot in range(node.tried):
        edge = tree.links[link]
        weight = np.float64(edge.visits)
        if weight > 0:
            utility = node.player * tree.nodes[edge.child].mean[UTILITY]
            prior = tree.priors[edge.move_index]
            if settings.noise_pruning > 0 and prior_sum > 0:
                shortfall = utility_sum / weight_sum - utility
                excess = weight - _PRIOR_ALLOWANCE * weight_sum * prior / prior_sum
                if shortfall > 0 and excess > 0:
                    weight -= excess * (1 - np.exp(-shortfall / settings.noise_pruning))
            visits += edge.visits
            prior_sum += prior
            weight_sum += weight
            utility_sum += weight * utility
        weights[slot] = weight
        link = edge.next

    # Then the average leans towards the moves that are probably better than it.
    if settings.good_child_bias > 0:
        link = node.first_link
        for slot in range(node.tried):
            edge = tree.links[link]
            if weights[slot] > 0:
                utility = node.player * tree.nodes[edge.child].mean[UTILITY]
                chance = _chance_above(utility - utility_sum / weight_sum, weights[slot])
                weights[slot] *= (chance + _LEAST_CHANCE) ** settings.good_child_bias
            link = edge.next
    return visits


@helper
def _record_error(node: Struct, context: Struct, searched_utility: float, visits: float) -> None:
    """Replace the node's part in its context's totals by the error that its search shows."""
    weight = visits**_ERROR_WEIGHT_POWER
    error = (searched_utility - node.own[UTILITY]) * weight
    context.context_error += error - node.error
    context.context_weight += weight - node.error_weight
    node.error = error
    node.error_weight = weight


@helper
def _refresh(tree: Tree, index: int) -> None:
    """Recompute a node's averages from its own evaluation and its children's averages."""
    node = tree.nodes[index]
    visits = _weigh_children(tree, node)

    # Until the last step, `mean` holds the children's weighted sums.
    mean = node.mean
    for column in range(STATS):
        mean[column] = 0.0
    weight_sum = _LEAST_WEIGHT
    link = node.first_link
    for slot in range(node.tried):
        edge = tree.links[link]
        weight = tree.weights[slot]
        if weight > 0:
            weight_sum += weight
            child = tree.nodes[edge.child]
            for column in range(STATS):
                mean[column] += weight * child.mean[column]
        link = edge.next

    # The evaluator tends to misjudge one local tactic alike, wherever in the tree it comes up.
    utility = node.own[UTILITY]
    if node.context != 0 and node.move_count > 0:
        context = tree.nodes[node.context_node]
        _record_error(node, context, mean[UTILITY] / weight_sum, visits)
        if context.context_weight > _LEAST_CONTEXT_WEIGHT:
            correction = tree.header[0].settings.bias_correction
            utility += correction * context.context_error / context.context_weight

    for column in range(STATS):
        if column == UTILITY:
            own = utility
        elif column == UTILITY_SQUARED:
            own = utility**2
        else:
            own = node.own[column]
        mean[column] = (mean[column] / weight_sum * visits + own) / (visits + 1)


@helper
def back_up(tree: Tree, paths: Paths, row: int, rollouts: float, rollout_sum: float) -> None:
    """Count a visit along a path whose last link has its child.

    With no rollouts, that child's outcome stands for one.
    """
    length = paths.lengths[row]
    if rollouts == 0:
        last = tree.links[paths.links[row, length - 1]]
        rollouts = 1.0
        rollout_sum = tree.nodes[last.child].mean[OUTCOME]
    for depth in range(length - 1, -1, -1):
        link = tree.links[paths.links[row, depth]]
        link.visits += 1
        link.pending -= 1
        link.rollouts += rollouts
        link.rollout_sum += rollout_sum
        parent = widen(tree.links[paths.links[row, depth - 1]].child if depth > 0 else ROOT)
        tree.nodes[parent].visits += 1
        _refresh(tree, parent)


@helper
def _add_node(tree: Tree, leaves: Leaves, row: int, key: np.uint64, is_final: bool) -> int:
    """Make a node of an evaluated row, and return its index. A final node gets no moves."""
    header = tree.header[0]
    index = header.nodes
    header.nodes += 1
    node = tree.nodes[index]
    node.key = key
    node.context = leaves.facts[row].context
    node.player = leaves.facts[row].player
    node.visits = 1
    node.tried = 0
    node.first_link = NONE

    node.first_move = header.moves
    if not is_final:
        for move in range(leaves.legal.shape[1]):
            if leaves.legal[row, move]:
                tree.moves[header.moves] = move
                tree.priors[header.moves] = leaves.priors[row, move]
                header.moves += 1
    node.move_count = header.moves - node.first_move

    for point in range(leaves.ownership.shape[1]):
        tree.ownership[index, point] = np.rint(OWNERSHIP_SCALE * leaves.ownership[row, point])
    values = leaves.values[row]
    node.own[OUTCOME] = values[columns.WIN] - values[columns.LOSS]
    node.own[LEAD] = values[columns.LEAD]
    node.own[SCORE] = values[columns.SCORE]
    node.own[SCORE_SQUARED] = values[columns.SCORE_SQUARED]
    if index == ROOT:
        header.score_centre = _CENTRE_SHARE * node.own[SCORE]

    _set_utility(header, node)
    bring_forward(tree, index)
    enrol(tree, index)
    _refresh(tree, index)
    return index


@helper
def add_leaves(tree: Tree, paths: Paths, leaves: Leaves, start: int, stop: int) -> None:
    """Hang each evaluated row at the end of its path, and back it up. An empty path is the root."""
    header = tree.header[0]
    for row in range(start, stop):
        facts = leaves.facts[row]
        length = paths.lengths[row]
        key = facts.key ^ (np.uint64(header.root_depth + length) * np.uint64(_DEPTH_SALT))
        child = find_node(tree, key) if header.settings.transpositions else NONE
        if child == NONE:
            is_final = facts.status != ONGOING or length == MAX_DEPTH
            child = _add_node(tree, leaves, row, key, is_final)
        else:
            header.transpositions += 1
        if length > 0:
            tree.links[paths.links[row, length - 1]].child = child
            values = leaves.values[row]
            # A scored row was not evaluated, so its rollouts are left over from an earlier one.
            rollouts = np.float64(0 if facts.status == SCORED else values[columns.ROLLOUTS])
            back_up(tree, paths, row, rollouts, np.float64(values[columns.ROLLOUT_SUM]))


@kernel
def recentre(tree: Tree) -> None:
    """Measure points from the root's expected score, in a tree just copied breadth first."""
    header = tree.header[0]
    header.score_centre = _CENTRE_SHARE * tree.nodes[ROOT].mean[SCORE]
    for index in range(header.nodes - 1, -1, -1):
        _set_utility(header, tree.nodes[index])
        _refresh(tree, index)
