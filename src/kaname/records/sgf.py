"""SGF's tree of nodes, its points, and how they are written.

Nothing here recurses: some servers nest every move.
"""

import string
from dataclasses import dataclass, field
from functools import lru_cache

from kaname.errors import RecordError
from kaname.games.points import MAX_SIZE
from kaname.words import gettext

_FORMAT_PROPERTIES = {"FF": ["4"], "GM": ["1"], "CA": ["UTF-8"]}
_KEPT_POINTS = 2048  # enough for every point of several boards


@dataclass(eq=False, repr=False, slots=True)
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
        node = self
        line = [node]
        while node.children:
            node = node.children[0]
            line.append(node)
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


@lru_cache(maxsize=_KEPT_POINTS)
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
    raise RecordError(
        gettext(
            "{text!r} is not a point on a {width}x{height} board",
            text=value[:12],
            width=width,
            height=height,
        )
    )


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
