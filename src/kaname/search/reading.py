"""Reading a tree from Python: following its links, and summing it up as an Analysis."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kaname.games.protocol import Game
from kaname.jit import Array, Struct
from kaname.search.analysis import Analysis, Candidate, Estimate
from kaname.search.settings import SearchSettings
from kaname.search.subtree import mean_ownership
from kaname.search.tree import NONE, ROOT, UTILITY, UTILITY_SQUARED, Tree

_VARIATION_LENGTH = 15
_ILLEGAL = -1  # in a policy
_CONTENDER_SHARE = 0.15  # of the most visited move's visits, to be chosen on its lower bound
_CONTENDER_VISITS = 2
_FEW_VISITS_VARIANCE = 2  # keeps a few visits that happen to agree from looking certain


def visited_links(tree: Tree, node: int) -> Iterator[Struct]:
    """The node's links that have a visit, and so a child, in the order in which they were tried."""
    index = tree.nodes[node]["first_link"]
    while index != NONE:
        link = tree.links[index]
        index = link["next"]
        if link["visits"]:
            yield link


def child_by_move(tree: Tree, node: int, move: int) -> int:
    """The node that `move` leads to, or NONE if it has not been searched."""
    for link in visited_links(tree, node):
        if tree.moves[link["move_index"]] == move:
            return int(link["child"])
    return NONE


def move_span(tree: Tree, node: int) -> slice:
    """Where the node's legal moves are in `tree.moves` and `tree.priors`."""
    first = tree.nodes["first_move"][node]
    return slice(first, first + tree.nodes["move_count"][node])


@dataclass
class TreeReader:
    """Sums up a tree of at least one visit, which must not change meanwhile."""

    tree: Tree
    game: Game  # the root's position
    settings: SearchSettings

    def analysis(self, allowed: Array) -> Analysis:
        """With candidates only among the `allowed` [moves]."""
        tree = self.tree
        root = tree.nodes[ROOT]
        span = move_span(tree, ROOT)
        policy = np.full(self.game.shape.moves, _ILLEGAL, np.float32)
        policy[tree.moves[span]] = tree.priors[span]

        links = [link for link in visited_links(tree, ROOT) if allowed[self._move_of(link)]]
        if links:
            candidates = self._ranked([self._candidate(link) for link in links])
        else:
            candidates = [self._first_impression(policy, allowed)]
        return Analysis(
            **vars(self._estimate(root, int(root["visits"]), links)),
            to_move=self.game.to_move,
            candidates=candidates,
            policy=policy,
            ownership=self.ownership(ROOT),
        )

    def ownership(self, node: int) -> Array:
        """[height, width]: the mean over everything searched under `node`."""
        shape = self.game.shape
        nodes = int(self.tree.header["nodes"][0])
        result = np.zeros(shape.points)
        shares = np.zeros(nodes)
        parents, queue = np.zeros((2, nodes), np.int32)
        mean_ownership(self.tree, node, result, shares, parents, queue)
        return result.reshape(shape.height, shape.width)

    def _move_of(self, link: Struct) -> int:
        return int(self.tree.moves[link["move_index"]])

    def _candidate(self, link: Struct) -> Candidate:
        child = self.tree.nodes[link["child"]]
        visits = int(link["visits"])
        line = self._main_line(link)
        moves = [self._move_of(step) for step in line]
        return Candidate(
            **vars(self._estimate(child, visits, [link])),
            move=self.game.move_name(moves[0]),
            index=moves[0],
            prior=float(self.tree.priors[link["move_index"]]),
            utility_bound=self._utility_bound(child, visits),
            variation=[self.game.move_name(move) for move in moves],
            variation_visits=[int(step["visits"]) for step in line],
        )

    def _first_impression(self, policy: Array, allowed: Array) -> Candidate:
        """The allowed move of highest prior, with the root's own values."""
        move = int(np.where(allowed, policy, _ILLEGAL).argmax())
        name = self.game.move_name(move)
        estimate = self._estimate(self.tree.nodes[ROOT], 0, [])
        return Candidate(
            **vars(estimate),
            move=name,
            index=move,
            prior=float(policy[move]),
            utility_bound=estimate.utility,
            variation=[name],
            variation_visits=[0],
        )

    def _main_line(self, link: Struct) -> list[Struct]:
        """`link`, and the best reply to each move in turn."""
        line = [link]
        while len(line) < _VARIATION_LENGTH:
            reply = self._best_reply(line[-1]["child"])
            if reply is None:
                break
            line.append(reply)
        return line

    def _best_reply(self, node: int) -> Struct | None:
        """The most visited link. Of equals, the one that is better for the mover."""
        nodes = self.tree.nodes

        def merit(link: Struct) -> tuple[int, float]:
            return link["visits"], nodes[node]["player"] * nodes[link["child"]]["mean"][UTILITY]

        return max(visited_links(self.tree, node), key=merit, default=None)

    def _utility_bound(self, child: Struct, visits: int) -> float:
        """The mean utility, less some standard errors from the mover's point of view."""
        utility = child["mean"][UTILITY]
        seen_variance = max(child["mean"][UTILITY_SQUARED] - utility**2, 0)
        variance = seen_variance + _FEW_VISITS_VARIANCE / (visits**3 + 1)
        standard_error = (variance / visits) ** 0.5
        return float(utility - self.game.to_move * self.settings.confidence * standard_error)

    def _ranked(self, candidates: list[Candidate]) -> list[Candidate]:
        """By visits, but with the best lower bound among the well searched moves first."""
        ranked = sorted(candidates, key=lambda each: (-each.visits, -each.prior))
        if not self.settings.confidence:
            return ranked
        most = ranked[0].visits
        enough = max(_CONTENDER_SHARE * most, min(_CONTENDER_VISITS, most))
        contenders = [each for each in ranked if each.visits >= enough]
        best = max(contenders, key=lambda each: self.game.to_move * each.utility_bound)
        others = [each for each in ranked if each is not best]
        return [best, *others]

    def _estimate(self, node: Struct, visits: int, links: list[Struct]) -> Estimate:
        """The node's averages, with the rollouts that went through `links` mixed in."""
        outcome, score, score_squared, lead, utility, _ = node["mean"].tolist()
        if self.settings.rollout_weight and links:
            results = sum(link["rollout_sum"] for link in links)
            rollouts = sum(link["rollouts"] for link in links)
            outcome += self.settings.rollout_weight * (float(results / rollouts) - outcome)
        return Estimate(
            visits=visits,
            winrate=min(max((outcome + 1) / 2, 0.0), 1.0),
            lead=lead,
            score=score,
            score_deviation=max(score_squared - score**2, 0.0) ** 0.5,
            utility=utility,
        )
