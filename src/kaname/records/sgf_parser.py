"""From SGF's text to trees, without recursion.

The tokens are read here and not by sgfmill, whose tokeniser cannot be stopped at a limit.
"""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from kaname.errors import RecordError
from kaname.records.sgf import Node
from kaname.records.stray_brackets import ValueEnds

MAX_TOKENS = 500_000
_TOKEN = re.compile(
    rb"""
    \s*+
    (?: \[ (?P<value> (?: [^\\\]]++ | \\. )*+ ) \]
      | (?P<name> [A-Za-z]{1,64} )
      | (?P<mark> [;()\]] ) )
    """,
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:\r\n|\n\r|\n|\r)|\\(.)", re.DOTALL)  # an escaped line break vanishes
_LOWER_CASE = string.ascii_lowercase.encode()
_NEVER_TEXT = {"B", "W", "AB", "AW", "AE", "PL", "SZ", "GM"}
_MOVE_NODE = re.compile(rb";\s*+[BW]\[[a-z]{2}\]")
_STRAY_BRACKET = "a ']' lacks its backslash; it was not taken for the end of a value"

# Where a game starts. The later in a file, the more it takes to be believed.
_FIRST_GAME = re.compile(rb"\(\s*(;|(?=[A-Z]{1,2}\s*\[))")
_LATER_GAME = re.compile(rb"\(\s*;(?=[\s;]*+[A-Za-z]{1,20}\s*\[)")
_GAME_WITH_HEADER = re.compile(rb"\(\s*;\s*(?:GM|FF|SZ|CA|AP|EV|PB|PW)\s*\[")


class ParsedGame(NamedTuple):
    """One game of a file. If it cannot be read, `tree` is the reason."""

    tree: Node | RecordError
    warnings: list[str]


def parse_trees(text: str) -> Iterator[ParsedGame]:
    """Each game in `text`. Whatever stands before, between or after them is skipped."""
    data = text.encode(errors="replace")
    start = _FIRST_GAME.search(data)
    if not start:
        raise RecordError("not an SGF, GIB, NGF or UGF game record")
    value_ends = ValueEnds(data)
    while start:
        reader = _TreeReader(data, start.end(), value_ends)
        is_whole = reader.read()
        end = reader.place
        warnings = [_STRAY_BRACKET] if reader.met_stray_bracket else []
        if is_whole:
            start = _LATER_GAME.search(data, end)
            if _MOVE_NODE.search(data, end, start.start() if start else len(data)):
                warnings.append("moves that stand after the game's last parenthesis were ignored")
            yield ParsedGame(reader.root, warnings)
        else:
            has_more_values = data.find(b"]", end) >= 0
            problem = "is damaged" if has_more_values else "is truncated"
            yield _salvaged(reader.root, problem, warnings)
            # What follows may be this game's variations, so only a header starts another.
            header = _GAME_WITH_HEADER.search(data, end)
            start = _LATER_GAME.match(data, header.start()) if header else None


def _salvaged(root: Node, problem: str, warnings: list[str]) -> ParsedGame:
    moves = [node for node in root.main_line() if node.has_move]
    if not moves:
        return ParsedGame(RecordError(f"the file {problem} before the first move"), [])
    return ParsedGame(root, [f"the file {problem}; {len(moves)} moves could be read", *warnings])


class _TreeReader:
    """Builds one game's tree, from the place where its root's properties begin."""

    def __init__(self, data: bytes, place: int, value_ends: ValueEnds) -> None:
        self.root = Node()
        self.place = place
        self.met_stray_bracket = False
        self._data = data
        self._value_ends = value_ends
        self._node = self.root
        self._open_branches = [self.root]  # for each open parenthesis, the node that it follows
        self._name = ""  # of the property that is being read
        self._has_value = False  # has that property?

    def read(self) -> bool:
        """Go on to the game's last parenthesis. False if the text fails before it."""
        for _ in range(MAX_TOKENS):
            if not self._open_branches:
                return True
            token = _TOKEN.match(self._data, self.place)
            if not token:
                return False
            self.place = token.end()
            if token["name"]:
                # Old files spell out Black and AddWhite.
                self._name = token["name"].translate(None, _LOWER_CASE).decode()
                self._has_value = False
            elif token["mark"]:
                self._follow_mark(token["mark"])
            elif self._name:
                self._read_value(*token.span("value"))
        raise _too_many_tokens()

    def _follow_mark(self, mark: bytes) -> None:
        self._name = ""
        if mark == b";":
            self._node = self._node.add_child({})
        elif mark == b"(":
            self._open_branches.append(self._node)
        elif mark == b")":
            self._node = self._open_branches.pop()
        else:
            self.met_stray_bracket = True

    def _read_value(self, start: int, first_bracket: int) -> None:
        end = first_bracket
        if self._name not in _NEVER_TEXT:
            end = self._value_ends.true_end(first_bracket)
        if end != first_bracket:
            self.met_stray_bracket = True
            self.place = end + 1
        value = _unescaped(self._data[start:end])
        if self._lacks_semicolon(value):
            self._node = self._node.add_child({})
        self._node.properties.setdefault(self._name, []).append(value)
        self._has_value = True

    def _lacks_semicolon(self, value: str) -> bool:
        """Does a second move begin here, in a node that has one?"""
        begins_move = self._name in ("B", "W") and not self._has_value
        if not begins_move or not self._node.has_move:
            return False
        is_repeated = self._node.properties.get(self._name) == [value]
        return not is_repeated


def _unescaped(value: bytes) -> str:
    escapes = value.count(b"\\")
    if escapes > MAX_TOKENS:
        raise _too_many_tokens()
    text = value.decode()
    return _ESCAPE.sub(r"\1", text) if escapes else text


def _too_many_tokens() -> RecordError:
    return RecordError(f"a game has more than {MAX_TOKENS:,} nodes, properties and values")
