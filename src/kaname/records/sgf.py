"""SGF as a tree of nodes. Nothing here recurses: some servers nest every move.

The tokens are read here and not by sgfmill, whose tokeniser cannot be stopped at a limit.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kaname.errors import RecordError
from kaname.games.points import MAX_SIZE

MAX_TOKENS = 500_000
_TOKEN = re.compile(rb"\s*+(?:\[((?:[^\\\]]++|\\.)*+)\]|([A-Za-z]{1,64})|([;()]))", re.DOTALL)
_LOWER_CASE = bytes(range(97, 123))
_START = re.compile(rb"\(\s*(;|(?=[A-Z]{1,2}\s*\[))")
_NEXT = re.compile(rb"\(\s*;(?=\s*[A-Za-z]{1,20}\s*\[)")
_HEADER = re.compile(rb"\(\s*;\s*(?:GM|FF|SZ|CA|AP|EV|PB|PW)\s*\[")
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


def parse_trees(text: str) -> Iterator[tuple[Node | RecordError, list[str]]]:
    """Each game in `text`, or what is wrong with it, and notes on it."""
    data, end = text.encode(errors="replace"), 0
    if not _START.search(data):
        raise RecordError("not an SGF, GIB or NGF game record")
    while start := (_NEXT if end else _START).search(data, end):
        warnings: list[str] = []
        root, end, is_whole = _tree(data, start.end())
        played = (
            0
            if is_whole
            else sum("B" in each.properties or "W" in each.properties for each in root.main_line())
        )
        problem = "" if is_whole else "is damaged" if data.find(b"]", end) >= 0 else "is truncated"
        warnings += [f"the file {problem}; {played} moves could be read"] * bool(problem)
        yield (
            RecordError(f"the file {problem} before the first move")
            if problem and not played
            else root,
            warnings,
        )
        if (
            problem
        ):  # what follows may be this game's variations, so only a whole header starts another
            end = found.start() if (found := _HEADER.search(data, end)) else len(data)


def _tree(data: bytes, start: int) -> tuple[Node, int, bool]:
    """The game whose root's properties begin at `start`, where reading ended, and whether every bracket was closed."""
    root = node = Node()
    branches, name, end = [root], "", start
    for _ in range(MAX_TOKENS):
        if not branches or not (token := _TOKEN.match(data, end)):
            return root, end, not branches
        (value, word, mark), end = token.groups(), token.end()
        if value is None:
            name = (
                word.translate(None, _LOWER_CASE).decode() if word else ""
            )  # old files spell out Black and AddWhite
        elif name:
            if value.count(b"\\") > MAX_TOKENS:
                break
            text = value.decode()
            node.properties.setdefault(name, []).append(
                _SOFT_BREAK.sub(r"\1", text) if "\\" in text else text
            )
        if mark == b";":
            node.children.append(Node())
            node = node.children[-1]
        elif mark == b"(":
            branches.append(node)
        elif mark == b")":
            node = branches.pop()
    raise RecordError(f"a game has more than {MAX_TOKENS:,} nodes, properties and values")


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
            pieces += [
                name,
                *("[" + value.replace("\\", "\\\\").replace("]", "\\]") + "]" for value in values),
            ]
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
        if column == row and row in (
            MAX_SIZE,
            max(width, height),
        ):  # "tt", or one past a small board
            return width * height
    elif value.lower() in ("", "pass"):
        return width * height
    raise RecordError(f"{value[:12]!r} is not a point on a {width}x{height} board")


def parse_points(values: list[str], width: int, height: int) -> list[int]:
    """A list of points, in which `aa:cc` is a rectangle."""
    points = []
    for value in dict.fromkeys(values):
        corners = [parse_move(part, width, height) for part in value.split(":", 1)]
        if width * height not in corners:
            rows, columns = sorted(c // width for c in corners), sorted(c % width for c in corners)
            points += [
                y * width + x
                for y in range(rows[0], rows[-1] + 1)
                for x in range(columns[0], columns[-1] + 1)
            ]
    return points
