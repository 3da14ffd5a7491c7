"""From SGF's text to trees, without recursion.

The tokens are read here and not by sgfmill, whose tokeniser cannot be stopped at a limit.
"""

import re
import string
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from kaname.errors import RecordError
from kaname.records.sgf import Node
from kaname.records.stray_brackets import ValueEnds
from kaname.words import gettext
from kaname.words.kept import gettext_kept, ngettext_kept

MAX_GAMES = 50_000  # in one file
MAX_TOKENS = 500_000  # in one game
_TOKEN = re.compile(
    rb"""
    \s*+
    (?: ; (?P<player> [BW] ) \[ (?P<point> [a-z]{2} ) \] (?= \s*+ [;()] )  # as most nodes are
      | \[ (?P<value> (?: [^\\\]]++ | \\. )*+ ) \]
      | (?P<name> [A-Za-z]{1,64} )
      | (?P<mark> [;()\]] ) )
    """,
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:\r\n|\n\r|\n|\r)|\\(.)", re.DOTALL)  # an escaped line break vanishes
_LOWER_CASE = string.ascii_lowercase.encode()
_NEVER_TEXT = {"B", "W", "AB", "AW", "AE", "PL", "SZ", "GM"}
_MOVE_NODE = re.compile(rb";\s*+[BW]\[[a-z]{2}\]")
_NEXT_PARENTHESIS = re.compile(
    rb"(?: [^()\[]++ | \[ (?: [^\\\]]++ | \\. )*+ \] )*+ (?: (?P<opens> \( ) | \) )",
    re.DOTALL | re.VERBOSE,
)

# Where a game starts. The later in a file, the more it takes to be believed.
_FIRST_GAME = re.compile(rb"\(\s*(;|(?=[A-Z]{1,2}\s*\[))")
_LATER_GAME = re.compile(rb"\(\s*;(?=[\s;]*+[A-Za-z]{1,20}\s*\[)")
_HEADER_PROPERTY = rb"\s*+(?:GM|FF|SZ|CA|AP|ST|EV|PB|PW|BR|WR|DT|PC|RU|KM)\s*+\[[^\\\]]{0,200}+\]"
_GAME_WITH_HEADER = re.compile(rb"\(\s*+;(?=" + _HEADER_PROPERTY + rb")")
_GAME_WITH_LONG_HEADER = re.compile(rb"\(\s*+;" + 2 * _HEADER_PROPERTY)


class ParsedGame(NamedTuple):
    """One game of a file. If it cannot be read, `tree` is the reason."""

    tree: Node | RecordError
    warnings: list[str]


def parse_trees(text: str) -> Iterator[ParsedGame]:
    """Each game in `text`. Whatever stands before, between or after them is skipped."""
    data = text.encode(errors="replace")
    start = _FIRST_GAME.search(data)
    if not start:
        raise RecordError(gettext("not an SGF, GIB, NGF or UGF game record"))
    if _has_too_many_games(data, start.start()):
        raise _too_many_games()
    file = _FileReader(data)
    for _ in range(MAX_GAMES):
        game, start = file.read_game(start.end())
        yield game
        if not start:
            return
    raise _too_many_games()


def _has_too_many_games(data: bytes, place: int) -> bool:
    """By the parentheses alone, which is quick. Damaged games are not counted."""
    if data.count(b"(") <= MAX_GAMES:
        return False
    games = depth = 0
    while games <= MAX_GAMES and depth <= MAX_TOKENS:
        found = _NEXT_PARENTHESIS.match(data, place)
        if not found:
            break
        place = found.end()
        if depth == 0 and _LATER_GAME.match(data, place - 1):
            games += 1
        depth = depth + 1 if found["opens"] else max(depth - 1, 0)
    return games > MAX_GAMES


class _FileReader:
    """Reads a file's games in order.

    A header inside a game is either the next game, where this one was cut short, or a variation,
    as in a book of problems. Only in the second case do the parentheses close.
    """

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._value_ends = ValueEnds(data)
        self._next_header = -1  # its place, or the end of the file
        self._has_cut_games = False  # then none is read past a header again, to keep time linear

    def read_game(self, place: int) -> tuple[ParsedGame, re.Match[bytes] | None]:
        """The game whose root's properties begin at `place`, and the start of the next."""
        data = self._data
        if self._next_header < place:
            header = _GAME_WITH_HEADER.search(data, place)
            self._next_header = header.start() if header else len(data)
        reader = _TreeReader(data, place, self._next_header, self._value_ends)
        reader.read()
        if not reader.is_whole and self._may_go_past_header(reader):
            reader = self._read_past_headers(place) or reader

        warnings = []
        if reader.met_stray_bracket:
            warnings.append(
                gettext_kept("a ']' lacks its backslash; it was not taken for the end of a value")
            )
        if not reader.is_whole:
            # What follows may be this game's variations, so only a header starts another.
            return _salvaged(reader, warnings), _GAME_WITH_HEADER.match(data, self._next_header)
        start = _LATER_GAME.search(data, reader.place)
        if _MOVE_NODE.search(data, reader.place, start.start() if start else len(data)):
            warnings.append(
                gettext_kept("moves that stand after the game's last parenthesis were ignored")
            )
        return ParsedGame(reader.root, warnings), start

    def _may_go_past_header(self, reader: "_TreeReader") -> bool:
        if self._has_cut_games or self._next_header == len(self._data):
            return False
        ends_in_a_value = reader.unread().lstrip().startswith(b"[")
        return not (ends_in_a_value and _GAME_WITH_LONG_HEADER.match(self._data, self._next_header))

    def _read_past_headers(self, place: int) -> "_TreeReader | None":
        reader = _TreeReader(self._data, place, len(self._data), ValueEnds(self._data))
        with suppress(RecordError):  # the limit on one game, reached by taking many for one
            reader.read()
        self._has_cut_games = not reader.is_whole
        return reader if reader.is_whole else None


def _salvaged(reader: "_TreeReader", warnings: list[str]) -> ParsedGame:
    moves = sum(1 for node in reader.root.main_line() if node.has_move)
    if b"]" in reader.unread():
        error = gettext("the file is damaged before the first move")
        warning = ngettext_kept(
            "the file is damaged; {count} move could be read",
            "the file is damaged; {count} moves could be read",
            moves,
        )
    else:
        error = gettext("the file is truncated before the first move")
        warning = ngettext_kept(
            "the file is truncated; {count} move could be read",
            "the file is truncated; {count} moves could be read",
            moves,
        )
    if not moves:
        return ParsedGame(RecordError(error), [])
    return ParsedGame(reader.root, [warning, *warnings])


class _TreeReader:
    """Builds one game's tree, from the place where its root's properties begin up to `stop`."""

    def __init__(self, data: bytes, place: int, stop: int, value_ends: ValueEnds) -> None:
        self.root = Node()
        self.place = place
        self.met_stray_bracket = False
        self._data = data
        self._stop = stop
        self._value_ends = value_ends
        self._node = self.root
        self._open_branches = [self.root]  # for each open parenthesis, the node that it follows
        self._name = ""  # of the property that is being read
        self._has_value = False  # has that property?

    @property
    def is_whole(self) -> bool:
        """Has the game's last parenthesis been read?"""
        return not self._open_branches

    def unread(self) -> bytes:
        """What is left before the stop."""
        return self._data[self.place : self._stop]

    def read(self) -> None:
        """Go on to the game's last parenthesis, or to where the text fails."""
        count = 0
        while count < MAX_TOKENS:
            token = _TOKEN.match(self._data, self.place, self._stop)
            if not token or not self._open_branches:
                return
            self.place = token.end()
            count += 1
            if token["player"]:
                move = {token["player"].decode(): [token["point"].decode()]}
                self._node = self._node.add_child(move)
                count += 2  # its name and its value
            elif token["name"]:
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
        if end >= self._stop:
            end = first_bracket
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
    return RecordError(
        gettext("a game has more than {limit:,} nodes, properties and values", limit=MAX_TOKENS)
    )


def _too_many_games() -> RecordError:
    return RecordError(gettext("more than {limit:,} games in one file", limit=MAX_GAMES))
