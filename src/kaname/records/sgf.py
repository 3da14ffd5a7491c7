"""SGF as a tree of nodes, on sgfmill's tokeniser. Nothing here recurses: some servers nest every move."""

import re
from dataclasses import dataclass, field

from sgfmill import sgf_grammar

from kaname.errors import RecordError
from kaname.games.points import MAX_SIZE

_START = re.compile(r"\(\s*(;|(?=[A-Z]{1,2}\s*\[))")
_SOFT_BREAK = re.compile(r"\\(?:\r\n|\n\r|\n|\r)|\\(.)", re.DOTALL)


@dataclass(eq=False, repr=False)
class Node:
    """Values are plain text, without SGF's escapes."""

    properties: dict[str, list[str]] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)

    def text(self, name: str) -> str:
        return self.properties.get(name, [""])[0].strip()

    def main_line(self) -> list["Node"]:
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line

    def copy(self) -> "Node":
        root = Node()
        waiting = [(self, root)]
        while waiting:
            source, target = waiting.pop()
            target.properties = {name: list(values) for name, values in source.properties.items()}
            target.children = [Node() for _ in source.children]
            waiting += zip(source.children, target.children, strict=True)
        return root


def parse_tree(text: str, warnings: list[str]) -> Node:
    """The first game in `text`."""
    start = _START.search(text)
    if not start:
        raise RecordError("not an SGF game record")
    data = ("(;" + text[start.end() :]).encode(errors="replace")
    tokens, end = sgf_grammar.tokenise(data)
    top = node = Node()
    branches: list[Node] = []
    name = ""
    for kind, token in tokens:
        if kind == "V":
            value = token.decode()
            if name:
                node.properties.setdefault(name, []).append(_SOFT_BREAK.sub(r"\1", value) if "\\" in value else value)
            continue
        name = token.decode() if kind == "I" else ""
        if token == b";":
            node.children.append(Node())
            node = node.children[-1]
        elif token == b"(":
            branches.append(node)
        elif token == b")":
            node = branches.pop()
    root = top.children[0]
    if branches:
        problem = "is damaged" if b"]" in data[end:] else "is truncated"
        played = sum("B" in each.properties or "W" in each.properties for each in root.main_line())
        if not played:
            raise RecordError(f"the file {problem} before the first move")
        warnings.append(f"the file {problem}; {played} moves could be read")
    elif _START.search(data[end:].decode()):
        warnings.append("the file holds several games; the first was read")
    return root


def serialise(root: Node) -> str:
    """The text is to be stored as UTF-8, which the root is made to say."""
    pieces: list[str] = []
    waiting: list[Node | str] = [")\n", root, "("]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            pieces.append(node)
            continue
        first = {"FF": ["4"], "GM": ["1"], "CA": ["UTF-8"]} if node is root else {}
        pieces.append(";")
        for name, values in (first | node.properties | first).items():
            pieces += [name, *("[" + value.replace("\\", "\\\\").replace("]", "\\]") + "]" for value in values)]
        pieces.append("\n")
        for child in reversed(node.children):
            waiting += [")", child, "("] if len(node.children) > 1 else [child]
    return "".join(pieces)


def point_value(move: int, width: int, height: int) -> str:
    row, column = divmod(move, width)
    return "" if row == height else chr(97 + column) + chr(97 + row)


def parse_move(value: str, width: int, height: int) -> int:
    value = value.strip()
    if len(value) == 2:
        column, row = ord(value[0]) - 97, ord(value[1]) - 97
        if 0 <= column < width and 0 <= row < height:
            return row * width + column
        if column == row and row in (MAX_SIZE, max(width, height)):  # "tt", or one past a small board
            return width * height
    elif value.lower() in ("", "pass"):
        return width * height
    raise RecordError(f"{value[:12]!r} is not a point on a {width}x{height} board")


def parse_points(values: list[str], width: int, height: int) -> list[int]:
    """A list of points, in which `aa:cc` is a rectangle."""
    points = []
    for value in values:
        corners = [parse_move(part, width, height) for part in value.split(":", 1)]
        if width * height not in corners:
            rows, columns = sorted(c // width for c in corners), sorted(c % width for c in corners)
            points += [y * width + x for y in range(rows[0], rows[-1] + 1) for x in range(columns[0], columns[-1] + 1)]
    return points
