"""SGF as a tree of nodes. Nothing here recurses: some servers nest every move.

The tokens are read here and not by sgfmill, whose tokeniser cannot be stopped at a limit.
"""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kaname.errors import RecordError
from kaname.games.points import MAX_SIZE

MAX_TOKENS = 500_000
_TOKEN = re.compile(
    rb"""
    \s*+
    (?: \[ (?P<value> (?: [^\\\]]++ | \\. )*+ ) \]
      | (?P<name> [A-Za-z]{1,64} )
      | (?P<mark> [;()] ) )
    """,
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:\r\n|\n\r|\n|\r)|\\(.)", re.DOTALL)  # an escaped line break vanishes
_LOWER_CASE = string.ascii_lowercase.encode()

# Where a game starts. The later in a file, the more it takes to be believed.
_FIRST_GAME = re.compile(rb"\(\s*(;|(?=[A-Z]{1,2}\s*\[))")
_LATER_GAME = re.compile(rb"\(\s*;(?=\s*[A-Za-z]{1,20}\s*\[)")
_GAME_WITH_HEADER = re.compile(rb"\(\s*;\s*(?:GM|FF|SZ|CA|AP|EV|PB|PW)\s*\[")

_FORMAT_PROPERTIES = {"FF": ["4"], "GM": ["1"], "CA": ["UTF-8"]}


@dataclass(eq=False, repr=False)
class Node:
    """Values are plain text, without SGF's escapes."""

    properties: dict[str, list[str]] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)

    def text(self, name: str) -> str:
        """A property's first value, stripped; empty if the node lacks it."""
        return self.properties.get(name, [""])[0].strip()

    @property
    def has_move(self) -> bool:
        """A pass is a move too."""
        return "B" in self.properties or "W" in self.properties

    def add_child(self, properties: dict[str, list[str]]) -> "Node":
        """Append a node after any other children, and return it."""
        child = Node(properties)
        self.children.append(child)
        return child

    def main_line(self) -> list["Node"]:
        """This node, its first child, and so on to the end."""
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line

    def copy(self) -> "Node":
        """The whole tree from here, sharing nothing with this one."""
        root = Node()
        waiting = [(self, root)]
        while waiting:
            source, target = waiting.pop()
            target.properties = {name: list(values) for name, values in source.properties.items()}
            target.children = [Node() for _ in source.children]
            waiting += zip(source.children, target.children, strict=True)
        return root


class ParsedGame(NamedTuple):
    """One game of a file. If it cannot be read, `tree` is the reason."""

    tree: Node | RecordError
    warnings: list[str]


def parse_trees(text: str) -> Iterator[ParsedGame]:
    """Each game in `text`. Whatever stands before, between or after them is skipped."""
    data = text.encode(errors="replace")
    start = _FIRST_GAME.search(data)
    if not start:
        raise RecordError("not an SGF, GIB or NGF game record")
    while start:
        root, end, is_whole = _read_tree(data, start.end())
        if is_whole:
            yield ParsedGame(root, [])
        else:
            has_more_values = data.find(b"]", end) >= 0
            yield _salvaged(root, "is damaged" if has_more_values else "is truncated")
            # What follows may be this game's variations, so only a header starts another.
            header = _GAME_WITH_HEADER.search(data, end)
            end = header.start() if header else len(data)
        start = _LATER_GAME.search(data, end)


def _salvaged(root: Node, problem: str) -> ParsedGame:
    moves = [node for node in root.main_line() if node.has_move]
    if not moves:
        return ParsedGame(RecordError(f"the file {problem} before the first move"), [])
    return ParsedGame(root, [f"the file {problem}; {len(moves)} moves could be read"])


def _read_tree(data: bytes, start: int) -> tuple[Node, int, bool]:
    """The game whose properties begin at `start`, where it ends, and whether it was closed."""
    root = Node()
    node = root
    open_branches = [root]  # for each open parenthesis, the node that it branches from
    name = ""
    end = start
    for _ in range(MAX_TOKENS):
        if not open_branches:
            return root, end, True
        token = _TOKEN.match(data, end)
        if not token:
            return root, end, False
        end = token.end()
        value, word, mark = token.groups()
        if word:
            # Old files spell out Black and AddWhite.
            name = word.translate(None, _LOWER_CASE).decode()
        elif mark:
            name = ""
            node = _follow_mark(mark, node, open_branches)
        elif name:
            node.properties.setdefault(name, []).append(_unescaped(value))
    raise _too_many_tokens()


def _follow_mark(mark: bytes, node: Node, open_branches: list[Node]) -> Node:
    """The node that is being read after a semicolon or a parenthesis."""
    if mark == b";":
        return node.add_child({})
    if mark == b"(":
        open_branches.append(node)
        return node
    return open_branches.pop()


def _unescaped(value: bytes) -> str:
    escapes = value.count(b"\\")
    if escapes > MAX_TOKENS:
        raise _too_many_tokens()
    text = value.decode()
    return _ESCAPE.sub(r"\1", text) if escapes else text


def _too_many_tokens() -> RecordError:
    return RecordError(f"a game has more than {MAX_TOKENS:,} nodes, properties and values")


def serialise(root: Node) -> str:
    """The text is to be stored as UTF-8, which the root is made to say."""
    # The first operand sets the order, and the last the values.
    root_properties = _FORMAT_PROPERTIES | root.properties | _FORMAT_PROPERTIES
    pieces = []
    waiting: list[Node | str] = [")\n", Node(root_properties, root.children), "("]  # a stack
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            pieces.append(item)
            continue
        pieces.append(_node_text(item))
        if len(item.children) == 1:
            waiting.append(item.children[0])
        else:
            for child in reversed(item.children):
                waiting += [")", child, "("]
    return "".join(pieces)


def _node_text(node: Node) -> str:
    pieces = [";"]
    for name, values in node.properties.items():
        pieces.append(name)
        for value in values:
            escaped = value.replace("\\", "\\\\").replace("]", "\\]")
            pieces.append(f"[{escaped}]")
    pieces.append("\n")
    return "".join(pieces)


def point_value(move: int, width: int, height: int) -> str:
    """A move as SGF spells it: column and row as letters from the top left, or empty for a pass."""
    if move == width * height:
        return ""
    row, column = divmod(move, width)
    return string.ascii_lowercase[column] + string.ascii_lowercase[row]


def parse_move(value: str, width: int, height: int) -> int:
    """The reverse of `point_value`, which also knows other programs' ways to write a pass."""
    value = value.strip()
    pass_move = width * height
    if value.lower() in ("", "pass"):
        return pass_move
    if len(value) == 2:
        column = ord(value[0]) - ord("a")
        row = ord(value[1]) - ord("a")
        if 0 <= column < width and 0 <= row < height:
            return row * width + column
        is_past_the_corner = column == row and row in (MAX_SIZE, max(width, height))  # like "tt"
        if is_past_the_corner:
            return pass_move
    raise RecordError(f"{value[:12]!r} is not a point on a {width}x{height} board")


def parse_points(values: list[str], width: int, height: int) -> list[int]:
    """A list of points, in which `aa:cc` is a rectangle. Passes are left out."""
    pass_move = width * height
    points: list[int] = []
    for value in dict.fromkeys(values):
        corners = [parse_move(part, width, height) for part in value.split(":", 1)]
        if pass_move in corners:
            continue
        rows = [corner // width for corner in corners]
        columns = [corner % width for corner in corners]
        for row in range(min(rows), max(rows) + 1):
            points += range(row * width + min(columns), row * width + max(columns) + 1)
    return points
