"""The branches of a game: each runs from the root to the end of a variation.

They are numbered from 1 in the order in which they end in the file, so the main line is branch 1.

    (;B[aa] (;W[bb] (;B[cc]) (;B[dd])) (;W[ee]))
                       1        2         3
"""

from collections.abc import Iterator
from typing import NamedTuple

from kaname.errors import RecordError
from kaname.records.sgf import Node
from kaname.words import gettext
from kaname.words.kept import gettext_kept

# A variation may well outlast the game by a few moves, but seldom by this many.
_EXTRA_MOVES_OF_A_GAME = 30
_EXTRA_MOVES_IF_TWICE_AS_LONG = 5


class _Branch(NamedTuple):
    last_node: Node
    moves: int


class Stub(NamedTuple):
    """A main line that stops long before another branch does."""

    moves: int
    longest_branch: int  # its number
    longest_moves: int

    def warning(self) -> str:
        """For a page."""
        return gettext_kept(
            "the main line stops at move {moves}, but another branch has {longest} moves",
            moves=self.moves,
            longest=self.longest_moves,
        )

    def warning_with_advice(self) -> str:
        """For the command line."""
        return gettext(
            "the main line stops at move {moves}, but another branch has {longest} moves; "
            "--branch {branch} reads that one",
            moves=self.moves,
            longest=self.longest_moves,
            branch=self.longest_branch,
        )


def find_stub(root: Node) -> Stub | None:
    """A move that was taken back often stays as the main line, while the game goes on beside it."""
    lengths = [branch.moves for branch in _branches(root)]
    main = lengths[0]
    longest = max(lengths)
    is_twice_as_long = longest >= 2 * main
    enough = _EXTRA_MOVES_IF_TWICE_AS_LONG if is_twice_as_long else _EXTRA_MOVES_OF_A_GAME
    if longest - main < enough:
        return None
    return Stub(main, lengths.index(longest) + 1, longest)


def count(root: Node) -> int:
    """How many branches the game has."""
    return sum(1 for _ in _branches(root))


def make_main_line(root: Node, number: int) -> None:
    """Put a branch first at each fork on its way. The others stay, as variations."""
    branches = list(_branches(root))
    if not 1 <= number <= len(branches):
        raise RecordError(
            gettext(
                "there is no branch {number}; the game has {count}",
                number=number,
                count=len(branches),
            )
        )
    parents = _parents(root)
    node = branches[number - 1].last_node
    while node is not root:
        siblings = parents[node].children
        siblings.remove(node)
        siblings.insert(0, node)
        node = parents[node]


def _branches(root: Node) -> Iterator[_Branch]:
    waiting = [(root, 0)]  # a stack of nodes, each with the number of moves before it
    while waiting:
        node, moves = waiting.pop()
        moves += node.has_move
        while len(node.children) == 1:
            node = node.children[0]
            moves += node.has_move
        if not node.children:
            yield _Branch(node, moves)
        waiting += [(child, moves) for child in reversed(node.children)]


def _parents(root: Node) -> dict[Node, Node]:
    parents: dict[Node, Node] = {}
    waiting = [root]
    while waiting:
        node = waiting.pop()
        parents.update(dict.fromkeys(node.children, node))
        waiting += node.children
    return parents
