"""One tree's life: growing it, reading it, and keeping part of it for the next position."""

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from kaname.errors import KanameError
from kaname.games.leaves import Leaves
from kaname.games.protocol import Game
from kaname.jit import Array, Struct
from kaname.search import tree as trees
from kaname.search.analysis import Analysis, Candidate
from kaname.search.backup import add_leaves, recentre
from kaname.search.select import ROOT_MOVE, read_root, select_leaves
from kaname.search.settings import SearchSettings, as_row
from kaname.search.tree import NONE, ROOT, Paths

UNLIMITED = 2**30
_FIRST_SIZE = 320
_BUCKETS = 2048
_BURST = 64  # visits in one call that need no evaluation
_VARIATION_LENGTH = 15
_CONTENDER_SHARE = 0.15  # of the most visited move's visits, to be chosen on its lower bound


class Search:
    """A search of `game`, to go on until its root has `goal` visits. `driver.Driver` runs it."""

    def __init__(
        self, game: Game, goal: int = UNLIMITED, settings: SearchSettings | None = None
    ) -> None:
        self.game, self.goal, self.settings = (
            game,
            min(goal, UNLIMITED),
            settings or SearchSettings(),
        )
        self.pending = 0  # leaves being evaluated
        self.visits = 0
        self.is_full = False
        self.disturb: Callable[[Array], Array] | None = (
            None  # changes the priors of a new root's legal moves
        )
        self._allowed = np.ones(game.shape.moves, np.bool_)
        self._barred = 0
        self._lock = threading.Lock()
        self._tree = self._new_tree(_FIRST_SIZE)

    @property
    def is_done(self) -> bool:
        return (
            self.visits >= self.goal or self.is_full or 0 < self.visits >= self.settings.visit_cap
        )

    def allow_only(self, moves: Iterable[int] | None) -> None:
        """Limit the first move. None lifts the limit."""
        legal = self.game.legal_moves()
        chosen = legal if moves is None else sorted(set(moves).intersection(legal))
        if not chosen:
            raise KanameError("no legal move is allowed")
        self._allowed[:] = False
        self._allowed[chosen] = True
        self._barred = len(legal) - len(chosen)

    def move_to(self, game: Game, settings: SearchSettings) -> None:
        """Search `game` from now on, keeping what is known about it."""
        old, moves = (
            self._tree,
            game.moves_since(self.game) if game.shape == self.game.shape else None,
        )
        root = (
            self._follow(moves) if moves is not None and self.visits and not self.pending else NONE
        )
        if root > ROOT and set(self._moves_of(root)) != set(game.legal_moves()):
            root = (
                NONE  # it was reached through a transposition, in which superko forbade other moves
            )
        self.game, self._allowed, self._barred = game, np.ones(game.shape.moves, np.bool_), 0
        self.settings, old.header["settings"] = settings, as_row(settings)
        if root == ROOT:
            return
        self.pending, self.visits, self.is_full = 0, 0, False
        if root == NONE or not moves:
            self._tree = self._new_tree(_FIRST_SIZE)
            return
        self._tree = self._new_tree(len(old.nodes))
        trees.copy_subtree(old, root, self._tree, *np.full((2, len(old.nodes)), NONE, np.int32))
        self._tree.header["root_depth"] = old.header["root_depth"] + len(moves)
        recentre(self._tree)
        self.visits = int(self._tree.nodes[ROOT]["visits"])

    def select(self, paths: Paths, start: int, count: int) -> int:
        """Put up to `count` paths to new leaves in the rows from `start`. Returns how many."""
        with self._lock:
            budget = min(
                min(self.goal, int(self.settings.visit_cap)) - self.visits - self.pending, _BURST
            )
            if not self.visits:
                found, paths.lengths[start] = int(not self.pending), 0
            elif budget > 0 and self._make_room():
                found = select_leaves(self._tree, self._allowed, paths, start, count, budget)
                self.visits = int(self._tree.nodes["visits"][ROOT])
            else:
                found = 0
            self.pending += found
            return found

    def add(self, paths: Paths, leaves: Leaves, start: int, stop: int) -> None:
        with self._lock:
            if self.disturb and not self.visits:
                leaves.priors[start, leaves.legal[start]] = self.disturb(
                    leaves.priors[start, leaves.legal[start]]
                )
            add_leaves(self._tree, paths, leaves, start, stop)
            self.pending -= stop - start
            self.visits = int(self._tree.nodes["visits"][ROOT])

    def root_moves(self) -> tuple[Array, float]:
        """The allowed moves as ROOT_MOVE, and the factor on PUCT's second term. Far cheaper than an analysis."""
        with self._lock:
            found = np.zeros(self._tree.nodes["move_count"][ROOT], ROOT_MOVE)
            exploration = read_root(self._tree, found)
            return found[self._allowed[found["move"]]] if self._barred else found, exploration

    @property
    def outcome(self) -> float:
        """From 1 if Black is sure to win to -1."""
        return float(self._tree.nodes["mean"][ROOT, trees.OUTCOME])

    def analysis(self) -> Analysis:
        """Needs at least one visit."""
        if not self.visits:
            raise ValueError("the search has not begun")
        with self._lock:
            tree, shape = self._tree, self.game.shape
            root = tree.nodes[ROOT]
            span = slice(root["first_move"], root["first_move"] + root["move_count"])
            policy = np.full(shape.moves, -1, np.float32)
            policy[tree.moves[span]] = tree.priors[span]
            links = [
                link for link in self._links(ROOT) if self._allowed[tree.moves[link["move_index"]]]
            ]
            candidates = [self._candidate(link) for link in links] or [self._unsearched(policy)]
            return Analysis(
                **self._estimate(root, self.visits, links),
                to_move=self.game.to_move,
                candidates=self._ranked(candidates),
                policy=policy,
                ownership=self._ownership(ROOT),
            )

    def ownership_after(self, move: int) -> Array:
        """The root's own if the move has not been searched."""
        with self._lock:
            children = (
                link["child"]
                for link in self._links(ROOT)
                if self._tree.moves[link["move_index"]] == move
            )
            return self._ownership(int(next(children, ROOT)))

    def _new_tree(self, nodes: int) -> trees.Tree:
        tree = trees.new_tree(self.game.shape, nodes, _BUCKETS)
        tree.header["settings"] = as_row(self.settings)
        tree.header["score_scale"] = self.game.shape.points**0.5
        return tree

    def _make_room(self) -> bool:
        tree, shape = self._tree, self.game.shape
        nodes, links = tree.header.item(0)[:2]
        # A burst adds at most a node and a link a visit, and links for the root's barred moves.
        needed = max(nodes + self.pending + _BURST, (links + _BURST + self._barred) // 2 + 1)
        if needed > len(tree.nodes):
            most = max(
                int(self.settings.memory_mb * 2**20) // trees.bytes_per_node(shape), 4 * _FIRST_SIZE
            )
            self.is_full = needed > most
            if not self.is_full:
                self._tree = trees.grown(tree, shape, most if 8 * needed > most else 3 * needed)
        return not self.is_full

    def _links(self, node: int) -> Iterator[Struct]:
        index = self._tree.nodes[node]["first_link"]
        while index != NONE:
            link = self._tree.links[index]
            index = link["next"]
            if link["visits"]:
                yield link

    def _moves_of(self, node: int) -> list[int]:
        first, count = (self._tree.nodes[field][node] for field in ("first_move", "move_count"))
        return self._tree.moves[first : first + count].tolist()

    def _follow(self, moves: list[int]) -> int:
        node = ROOT
        for move in moves:
            children = (
                link["child"]
                for link in self._links(node)
                if self._tree.moves[link["move_index"]] == move
            )
            node = int(next(children, NONE))
            if node == NONE or not self._tree.nodes[node]["move_count"]:
                return NONE
        return node

    def _ownership(self, node: int) -> Array:
        count, shape = int(self._tree.header["nodes"][0]), self.game.shape
        result = np.zeros(shape.points)
        trees.mean_ownership(
            self._tree, node, result, np.zeros(count), *np.zeros((2, count), np.int32)
        )
        return result.reshape(shape.height, shape.width)

    def _candidate(self, link: Struct) -> Candidate:
        tree, line = self._tree, [link]
        while len(line) < _VARIATION_LENGTH and (replies := list(self._links(line[-1]["child"]))):
            player = tree.nodes[line[-1]["child"]]["player"]
            line.append(
                max(
                    replies,
                    key=lambda r: (
                        r["visits"],
                        player * tree.nodes[r["child"]]["mean"][trees.UTILITY],
                    ),
                )
            )
        child, visits = tree.nodes[link["child"]], int(link["visits"])
        utility, squared = child["mean"][trees.UTILITY], child["mean"][trees.UTILITY_SQUARED]
        # The second term keeps a few visits that happen to agree from looking certain.
        variance = max(squared - utility**2, 0) + 2 / (visits**3 + 1)
        moves = [int(tree.moves[step["move_index"]]) for step in line]
        return Candidate(
            **self._estimate(child, visits, [link]),
            move=self.game.move_name(moves[0]),
            index=moves[0],
            prior=float(tree.priors[link["move_index"]]),
            utility_bound=float(
                utility - self.game.to_move * self.settings.confidence * (variance / visits) ** 0.5
            ),
            variation=[self.game.move_name(move) for move in moves],
            variation_visits=[int(step["visits"]) for step in line],
        )

    def _unsearched(self, policy: Array) -> Candidate:
        move = int(np.where(self._allowed, policy, -1).argmax())
        name, estimate = self.game.move_name(move), self._estimate(self._tree.nodes[ROOT], 0, [])
        return Candidate(
            **estimate,
            move=name,
            index=move,
            prior=float(policy[move]),
            utility_bound=estimate["utility"],
            variation=[name],
            variation_visits=[0],
        )

    def _ranked(self, candidates: list[Candidate]) -> list[Candidate]:
        ranked = sorted(candidates, key=lambda candidate: (-candidate.visits, -candidate.prior))
        if self.settings.confidence:
            least = max(_CONTENDER_SHARE * ranked[0].visits, min(2, ranked[0].visits))
            best = max(
                (c for c in ranked if c.visits >= least),
                key=lambda c: self.game.to_move * c.utility_bound,
            )
            ranked.sort(key=lambda candidate: candidate is not best)
        return ranked

    def _estimate(self, node: Struct, visits: int, links: list[Struct]) -> dict[str, Any]:
        outcome, score, squared, lead, utility, _ = node["mean"].tolist()
        if self.settings.rollout_weight and links:
            played_out = sum(link["rollout_sum"] for link in links) / sum(
                link["rollouts"] for link in links
            )
            outcome += self.settings.rollout_weight * (float(played_out) - outcome)
        return {
            "visits": visits,
            "winrate": min(max((outcome + 1) / 2, 0.0), 1.0),
            "lead": lead,
            "score": score,
            "score_deviation": max(squared - score**2, 0.0) ** 0.5,
            "utility": utility,
        }
