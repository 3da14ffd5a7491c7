"""One tree's life: growing it, reading it, and keeping part of it for the next position."""

import functools
from collections import deque
from collections.abc import Callable, Iterable

import numpy as np

from kaname.arrays import Array
from kaname.errors import KanameError
from kaname.games.describer import Describer
from kaname.games.leaves import Leaves, Shape, new_leaves
from kaname.games.protocol import Game
from kaname.jit.linking import address, link_like
from kaname.jit.locks import KernelLock
from kaname.search.analysis import Analysis
from kaname.search.backup import recentre
from kaname.search.restrictions import Restrictions
from kaname.search.seat import BURST, SEAT, nodes_needed, note_tree, return_leaves, take_leaves
from kaname.search.select import ROOT_MOVE, read_root
from kaname.search.settings import SearchSettings, as_row
from kaname.search.subtree import copy_subtree
from kaname.search.summary import TreeReader, child_by_move, move_span
from kaname.search.tree import (
    NONE,
    OUTCOME,
    ROOT,
    Paths,
    Tree,
    bytes_per_node,
    grown,
    new_paths,
    new_tree,
)
from kaname.threads.calls import unchecked
from kaname.words import gettext

UNLIMITED = 2**30

# A tree's capacity, in nodes.
_FIRST_SIZE = 320  # at most
_LEAST_LIMIT = 4 * _FIRST_SIZE  # however little memory the settings allow
_GROWTH = 3
_LAST_GROWTH = 8  # within this factor of the limit, a tree grows straight to it

_take_leaves = unchecked(take_leaves)
_return_leaves = unchecked(return_leaves)


@functools.cache
def _address_of_describe(kernel: Callable[..., None]) -> int:
    paths = new_paths(1)
    leaves = new_leaves(Shape(width=1, height=1, planes=1, features=1, moves=1), 1)
    return link_like(kernel, 0, 0, paths.moves, paths.lengths, leaves, 0, 0)


class Search:
    """A search of `game`, to go on until its root has `goal` visits. `driver.Driver` runs it.

    Attributes:
        seat_address, describer: for the driver's kernels.
        is_full: whether the tree has used all the memory that the settings allow.
        disturb: if set, it changes the priors of a new root's legal moves.
    """

    def __init__(
        self, game: Game, goal: int = UNLIMITED, settings: SearchSettings | None = None
    ) -> None:
        self._seats = np.zeros(1, SEAT)
        self._seat = self._seats[0]
        self._lock = KernelLock()
        self._seat["lock"] = self._lock.handle
        self._last_games: deque[Game] = deque(maxlen=2)  # a kernel may still read the one before
        self.seat_address = address(self._seats)
        self.game = game
        self.goal = goal
        self.settings = settings or SearchSettings()
        self.is_full = False
        self.disturb: Callable[[Array], Array] | None = None
        self._allowed = np.ones(game.shape.moves, np.bool_)
        self._deep_restrictions: Restrictions | None = None  # those that have shaped the tree
        self._use(self._new_tree(min(_FIRST_SIZE, self.goal + 2 * BURST)))

    @property
    def game(self) -> Game:
        """The root's position."""
        return self._last_games[-1]

    @game.setter
    def game(self, game: Game) -> None:
        self._last_games.append(game)
        self.describer: Describer | None = getattr(game, "describer", None)
        if self.describer:
            self._seat["describe"] = _address_of_describe(self.describer.kernel)
            self._seat["position"] = address(self.describer.state)

    @property
    def goal(self) -> int:
        """How many visits the root is to have."""
        return int(self._seat["goal"])

    @goal.setter
    def goal(self, visits: int) -> None:
        self._seat["goal"] = min(visits, UNLIMITED)

    @property
    def is_repeatable(self) -> bool:
        """If set, the result depends neither on threads nor on other searches.

        It then has one leaf out at a time, and takes only exact matches from the cache.
        """
        return bool(self._seat["is_repeatable"])

    @is_repeatable.setter
    def is_repeatable(self, value: bool) -> None:
        self._seat["is_repeatable"] = value

    @property
    def root_values(self) -> Array | None:
        """The root's row of `Leaves.values`, if this search had it evaluated as its root."""
        return self._seat["root_values"].copy() if self._seat["has_root_values"] else None

    @root_values.setter
    def root_values(self, values: Array | None) -> None:
        self._seat["has_root_values"] = values is not None
        self._seat["root_values"] = 0 if values is None else values

    @property
    def visits(self) -> int:
        """How many the root has."""
        return int(self._seat["visits"])

    @property
    def pending(self) -> int:
        """How many leaves are out for evaluation."""
        return int(self._seat["pending"])

    @property
    def is_done(self) -> bool:
        """Has it reached its goal, its memory limit or its settings' cap on visits?"""
        visits = self.visits
        is_capped = visits > 0 and visits >= self.settings.visit_cap
        return visits >= self.goal or self.is_full or is_capped

    @property
    def outcome(self) -> float:
        """From 1 if Black is sure to win to -1."""
        return float(self._tree.nodes["mean"][ROOT, OUTCOME])

    def allow_only(self, moves: Iterable[int] | None) -> None:
        """Limit the first move. None lifts the limit."""
        legal = self.game.legal_moves()
        chosen = legal if moves is None else sorted(set(moves).intersection(legal))
        if not chosen:
            raise KanameError(gettext("no legal move is allowed"))
        self._allowed[:] = False
        self._allowed[chosen] = True
        self._seat["barred"] = len(legal) - len(chosen)

    def restrict(self, restrictions: Restrictions) -> None:
        """Leave moves out. If no first move is left, the pass is; a later line just ends."""
        barred = restrictions.barred(self.game.to_move, depth=0)
        first_moves = [move for move in self.game.legal_moves() if not barred[move]]
        self.allow_only(first_moves or [self.game.pass_move])
        if restrictions.reaches_past_root:
            with self._lock:
                self._start_afresh()
            self._deep_restrictions = restrictions

    def move_to(self, game: Game, settings: SearchSettings) -> None:
        """Search `game` from now on, with every move allowed, keeping what is known about it."""
        with self._lock:  # a thread that helped to finish it may still come for leaves
            self._move_to(game, settings)

    def _move_to(self, game: Game, settings: SearchSettings) -> None:
        root, depth = self._locate(game)
        old = self._tree
        self.game = game
        self.settings = settings
        self._allowed = np.ones(game.shape.moves, np.bool_)
        self._seat["barred"] = 0
        self.is_full = False  # the settings may allow more memory; if not, `make_room` finds out
        if root == ROOT:
            old.header["settings"] = as_row(settings)
            self._use(old)
        elif root == NONE:
            self._start_afresh()
        else:
            self.root_values = None
            tree = self._subtree(old, root, depth)
            recentre(tree)
            self._use(tree)

    def select(self, paths: Paths, start: int, count: int) -> int:
        """Put up to `count` paths to new leaves in the rows from `start`. Returns how many."""
        self.make_room()
        with self._lock:
            return _take_leaves(self._seats, paths, start, count)

    def add(self, paths: Paths, leaves: Leaves, start: int, stop: int) -> None:
        """Take back the rows that `select` filled, once they have been evaluated."""
        self.adjust(paths, leaves, start, stop)
        with self._lock:
            _return_leaves(self._seats, paths, leaves, start, stop)

    @property
    def adjusts(self) -> bool:
        """Must its next rows go through `adjust`?"""
        return bool(self._deep_restrictions or (self.disturb and self.visits == 0))

    def adjust(self, paths: Paths, leaves: Leaves, start: int, stop: int) -> None:
        """Change evaluated rows as `disturb` and its restrictions ask."""
        if self.disturb and self.visits == 0:
            legal = leaves.legal[start]
            leaves.priors[start, legal] = self.disturb(leaves.priors[start, legal])
        if self._deep_restrictions:
            _drop_barred_moves(self._deep_restrictions, paths, leaves, range(start, stop))

    def make_room(self) -> None:
        """Grow the tree if another burst might not fit. If it may not, the search `is_full`."""
        if self._nodes_needed() > len(self._tree.nodes):
            with self._lock:
                self._grow(self._nodes_needed())

    def root_moves(self) -> tuple[Array, float]:
        """The allowed moves as ROOT_MOVE, and the factor on PUCT's second term.

        This is far cheaper than an analysis.
        """
        with self._lock:
            moves = np.zeros(self._tree.nodes["move_count"][ROOT], ROOT_MOVE)
            exploration = read_root(self._tree, moves)
            if self._seat["barred"]:
                moves = moves[self._allowed[moves["move"]]]
            return moves, exploration

    def analysis(self) -> Analysis:
        """What has been found so far. It needs a visit, and may be asked while the search runs."""
        if self.visits == 0:
            raise ValueError("the search has not begun")
        with self._lock:
            return self._reader().analysis(self._allowed)

    def ownership_after(self, move: int) -> Array:
        """[height, width], for Black. The root's own if the move has not been searched."""
        with self._lock:
            return self._reader().ownership(self._node_after(move))

    def ownership_deviation(self, move: int | None = None) -> Array:
        """[height, width]: how much the ownership varies in the search, or in that of one move."""
        with self._lock:
            node = ROOT if move is None else self._node_after(move)
            return self._reader().ownership_deviation(node)

    def _node_after(self, move: int) -> int:
        child = child_by_move(self._tree, ROOT, move)
        return ROOT if child == NONE else child

    def _start_afresh(self) -> None:
        self._use(self._new_tree(_FIRST_SIZE))
        self._seat["pending"] = 0
        self.root_values = None
        self._deep_restrictions = None

    def _reader(self) -> TreeReader:
        return TreeReader(self._tree, self.game, self.settings)

    def _new_tree(self, nodes: int) -> Tree:
        tree = new_tree(self.game.shape, nodes)
        tree.header["settings"] = as_row(self.settings)
        tree.header["score_scale"] = self.game.shape.points**0.5
        return tree

    def _locate(self, game: Game) -> tuple[int, int]:
        """The node from which a search of `game` can go on, or NONE, and its depth."""
        has_tree_at_rest = self.visits > 0 and self.pending == 0
        if not has_tree_at_rest or self._deep_restrictions or game.shape != self.game.shape:
            return NONE, 0
        moves = game.moves_since(self.game)
        if moves is None:
            return NONE, 0
        tree = self._tree
        node = ROOT
        for move in moves:
            node = child_by_move(tree, node, move)
            if node == NONE or tree.nodes[node]["move_count"] == 0:
                return NONE, 0
        if node != ROOT:
            # The node may have been made by way of a transposition, with other superko bans.
            known_moves = tree.moves[move_span(tree, node)].tolist()
            if set(known_moves) != set(game.legal_moves()):
                return NONE, 0
        return node, len(moves)

    def _subtree(self, old: Tree, root: int, depth: int) -> Tree:
        """A tree of what lies under `root`, which is `depth` moves down in `old`."""
        tree = self._new_tree(len(old.nodes))
        renamed, queue = np.full((2, len(old.nodes)), NONE, np.int32)
        copy_subtree(old, root, tree, renamed, queue)
        tree.header["root_depth"] = old.header["root_depth"] + depth
        tree.header["transpositions"] = old.header["transpositions"]
        return tree

    def _use(self, tree: Tree) -> None:
        self._tree = tree
        note_tree(self._seats, tree, self._allowed)

    def _nodes_needed(self) -> int:
        seat = self._seat
        return nodes_needed(int(seat["used"]), int(seat["pending"]), int(seat["barred"]))

    def _grow(self, needed: int) -> None:
        shape = self.game.shape
        affordable = int(self.settings.memory_mb * 2**20) // bytes_per_node(shape)
        limit = max(affordable, _LEAST_LIMIT)
        if needed <= len(self._tree.nodes):  # another thread has seen to it
            return
        self.is_full = needed > limit
        if not self.is_full:
            is_near_limit = _LAST_GROWTH * needed > limit
            self._use(grown(self._tree, shape, limit if is_near_limit else _GROWTH * needed))


def _drop_barred_moves(
    restrictions: Restrictions, paths: Paths, leaves: Leaves, rows: range
) -> None:
    """From new nodes below the root. A node is at one depth only, so this holds for every line."""
    for row in rows:
        depth = paths.lengths.item(row)
        if depth > 0:
            leaves.legal[row] &= ~restrictions.barred(leaves.facts["player"].item(row), depth)
