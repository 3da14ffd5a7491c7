"""Adding leaves to the tree, and working their values back up to the root."""

import numpy as np

from kaname.games import leaves as columns
from kaname.games.leaves import Leaves
from kaname.jit import Struct, helper, kernel, widen
from kaname.search.tree import (
    LEAD,
    NONE,
    OUTCOME,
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

# A normal distribution, as five equally likely points.
_NORMAL = (-1.4783, -0.5618, 0.0, 0.5618, 1.4783)


@helper
def _set_utility(header: Struct, node: Struct) -> None:
    """Winning, and with diminishing returns, points."""
    own, settings = node.own, header.settings
    deviation = np.sqrt(max(own[SCORE_SQUARED] - own[SCORE] ** 2, 0.0))
    for_points = 0.0
    for offset in _NORMAL:
        score = own[SCORE] + offset * deviation
        for_points += settings.score_weight * np.arctan(score / (2 * header.score_scale))
        relative = (score - header.score_centre) / (0.75 * header.score_scale)
        for_points += settings.relative_score_weight * np.arctan(relative)
    own[UTILITY] = own[OUTCOME] + for_points * 2 / np.pi / len(_NORMAL)


@helper
def _weigh_children(tree: Tree, node: Struct) -> float:
    """Fill `tree.weights` with each link's say in the node's average, and return the total of their visits.

    Visits spent on finding out that a move is bad should not make the position look bad.
    """
    settings, weights = tree.header[0].settings, tree.weights
    visits = weight_sum = utility_sum = prior_sum = 0.0
    link = node.first_link
    for slot in range(node.tried):
        edge = tree.links[link]
        weight, link = np.float64(edge.visits), edge.next
        if weight > 0:
            utility, prior = (
                node.player * tree.nodes[edge.child].mean[UTILITY],
                tree.priors[edge.move_index],
            )
            if settings.noise_pruning > 0 and prior_sum > 0:
                gap, excess = (
                    utility_sum / weight_sum - utility,
                    weight - 2 * weight_sum * prior / prior_sum,
                )
                if gap > 0 and excess > 0:
                    weight -= excess * (1 - np.exp(-gap / settings.noise_pruning))
            visits, prior_sum = visits + edge.visits, prior_sum + prior
            weight_sum, utility_sum = weight_sum + weight, utility_sum + weight * utility
        weights[slot] = weight
    link = node.first_link
    for slot in range(node.tried if settings.good_child_bias > 0 else 0):
        edge = tree.links[link]
        if weights[slot] > 0:
            gap = node.player * tree.nodes[edge.child].mean[UTILITY] - utility_sum / weight_sum
            t = gap * np.sqrt(1.5 * np.sqrt(weights[slot]) / 3)
            chance_better = (
                0.5 + (t / (1 + t * t) + np.arctan(t)) / np.pi
            )  # Student's t, 3 degrees of freedom
            weights[slot] *= (chance_better + 1e-4) ** settings.good_child_bias
        link = edge.next
    return visits


@helper
def _refresh(tree: Tree, index: int) -> None:
    """Recompute a node's averages from its own evaluation and its children's averages."""
    node = tree.nodes[index]
    visits, weight_sum, mean = _weigh_children(tree, node), 1e-30, node.mean
    for column in range(STATS):
        mean[column] = 0.0
    link = node.first_link
    for slot in range(node.tried):
        if tree.weights[slot] > 0:
            weight_sum += tree.weights[slot]
            for column in range(STATS):
                mean[column] += tree.weights[slot] * tree.nodes[tree.links[link].child].mean[column]
        link = tree.links[link].next
    utility = node.own[UTILITY]
    if node.context != 0 and node.move_count > 0:
        shared, weight = tree.nodes[node.context_node], visits**0.85
        error = (mean[UTILITY] / weight_sum - utility) * weight
        shared.context_error += error - node.error
        shared.context_weight += weight - node.error_weight
        node.error, node.error_weight = error, weight
        if shared.context_weight > 1e-3:
            utility += (
                tree.header[0].settings.bias_correction
                * shared.context_error
                / shared.context_weight
            )
    for column in range(STATS):
        own = (
            utility
            if column == UTILITY
            else utility**2
            if column == UTILITY_SQUARED
            else node.own[column]
        )
        mean[column] = (mean[column] / weight_sum * visits + own) / (visits + 1)


@helper
def back_up(tree: Tree, paths: Paths, row: int, rollouts: float, rollout_sum: float) -> None:
    """Count a visit along a path whose last link has its child. With no rollouts, its outcome stands for one."""
    if rollouts == 0:
        last = tree.links[paths.links[row, paths.lengths[row] - 1]]
        rollouts, rollout_sum = 1.0, tree.nodes[last.child].mean[OUTCOME]
    for depth in range(paths.lengths[row] - 1, -1, -1):
        link = tree.links[paths.links[row, depth]]
        link.visits, link.pending = link.visits + 1, link.pending - 1
        link.rollouts, link.rollout_sum = link.rollouts + rollouts, link.rollout_sum + rollout_sum
        parent = widen(tree.links[paths.links[row, depth - 1]].child if depth else ROOT)
        tree.nodes[parent].visits += 1
        _refresh(tree, parent)


@helper
def _add_node(tree: Tree, leaves: Leaves, row: int, key: np.uint64, final: bool) -> int:
    header, values = tree.header[0], leaves.values[row]
    index = header.nodes
    header.nodes += 1
    node = tree.nodes[index]
    node.key, node.context, node.player = key, leaves.facts[row].context, leaves.facts[row].player
    node.visits, node.tried, node.first_link, node.first_move = 1, 0, NONE, header.moves
    for move in range(0 if final else leaves.legal.shape[1]):
        if leaves.legal[row, move]:
            tree.moves[header.moves], tree.priors[header.moves] = move, leaves.priors[row, move]
            header.moves += 1
    node.move_count = header.moves - node.first_move
    for point in range(leaves.ownership.shape[1]):
        tree.ownership[index, point] = np.rint(127 * leaves.ownership[row, point])
    node.own[OUTCOME], node.own[LEAD] = (
        values[columns.WIN] - values[columns.LOSS],
        values[columns.LEAD],
    )
    node.own[SCORE], node.own[SCORE_SQUARED] = values[columns.SCORE], values[columns.SCORE_SQUARED]
    if index == ROOT:
        header.score_centre = 0.8 * node.own[SCORE]
    _set_utility(header, node)
    bring_forward(tree, index)
    enrol(tree, index)
    _refresh(tree, index)
    return index


@kernel
def add_leaves(tree: Tree, paths: Paths, leaves: Leaves, start: int, stop: int) -> None:
    header = tree.header[0]
    for row in range(start, stop):
        length = paths.lengths[row]
        key = leaves.facts[row].key ^ (
            np.uint64(header.root_depth + length) * np.uint64(0x9E3779B97F4A7C15)
        )
        child = find_node(tree, key) if header.settings.transpositions else NONE
        if child == NONE:
            final = leaves.facts[row].status != columns.ONGOING or length == paths.links.shape[1]
            child = _add_node(tree, leaves, row, key, final)
        if length > 0:
            tree.links[paths.links[row, length - 1]].child = child
            values, played_out = leaves.values[row], leaves.facts[row].status != columns.SCORED
            rollouts = np.float64(values[columns.ROLLOUTS] * played_out)
            back_up(tree, paths, row, rollouts, np.float64(values[columns.ROLLOUT_SUM]))


@kernel
def recentre(tree: Tree) -> None:
    """Measure points from the root's expected score, in a tree just copied breadth first."""
    header = tree.header[0]
    header.score_centre = 0.8 * tree.nodes[ROOT].mean[SCORE]
    for index in range(header.nodes - 1, -1, -1):
        _set_utility(header, tree.nodes[index])
        _refresh(tree, index)
