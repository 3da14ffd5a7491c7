"""WBaduk's NGF files: twelve lines of header, then a line a move.

A move is `PM`, two letters of move number, the colour, then column and row as letters with B at
the top left. `AA` is a pass.
"""

import re

from kaname.errors import RecordError
from kaname.records.servers import ServerMove, build_tree, note_truncation
from kaname.records.sgf import Node

_HEADER_LINES = 12
# A title, the board size, three more lines, and the handicap.
_START = re.compile(rb"[^\n]*\n\s*[0-9]{1,2}\s*\n(?:[^\n]*\n){3}\s*[0-9]{1,2}\s*\n")
_MOVE = re.compile(r"PM..(?P<color>[BW])(?P<column>[A-Z])(?P<row>[A-Z])")
_DATE = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")

# The result is a sentence in English, Korean, Chinese or Japanese.
_LONGEST_RESULT = 200
_SIDE = re.compile("(?P<black>black|흑|黑|黒)|white|백|白")
_LOSES = re.compile("lose|lost|패|负|負")
_ENDINGS = {"R": "resign|불계|中盘|中盤|中押", "T": "time|시간|时间|時間|超时"}
_MARGIN = re.compile(r"[0-9]+(?:\.[0-9]+)?")


def is_ngf(head: bytes) -> bool:
    """Judged by the file's first bytes, in which every line must end in a bare line feed."""
    looks_like_sgf = b"(;" in head[:20]
    return _START.match(head) is not None and b"\nPM" in head and not looks_like_sgf


def parse_ngf(lines: list[str], warnings: list[str]) -> Node:
    """The game as an SGF tree. A file cut short gives the moves before the cut."""
    try:
        header = lines[:_HEADER_LINES]
        title, size, white, black, site, stones, _, points, date, _, result, count = header
        handicap = int(stones)
        komi = float(points)
    except ValueError:
        raise RecordError("the NGF header is damaged") from None
    if not handicap and komi.is_integer():
        komi += 0.5  # the server leaves the half point unsaid
    black_name, black_rank = _name_and_rank(black)
    white_name, white_rank = _name_and_rank(white)
    properties = {
        "GN": title,
        "PC": site,
        "KM": f"{komi:g}",
        "RE": _result(result[:_LONGEST_RESULT].lower()),
        "DT": _date(date),
        "PB": black_name,
        "BR": black_rank,
        "PW": white_name,
        "WR": white_rank,
    }
    moves = _moves(lines[_HEADER_LINES:])
    if re.fullmatch("[0-9]{1,6}", count) and len(moves) < int(count):
        note_truncation(len(moves), warnings)
    return build_tree(int(size), handicap, properties, moves)


def _moves(lines: list[str]) -> list[ServerMove]:
    moves = []
    for line in lines:
        move = _MOVE.match(line.upper())
        if move:
            column = ord(move["column"]) - ord("B")
            row = ord(move["row"]) - ord("B")
            moves.append(ServerMove(move["color"], (column, row)))
    return moves


def _name_and_rank(text: str) -> tuple[str, str]:
    words = text.split()
    ends_in_rank = len(words) > 1 and re.match("[0-9]", words[-1])
    if not ends_in_rank:
        return text, ""
    return " ".join(words[:-1]), words[-1].rstrip("*")


def _date(text: str) -> str:
    date = _DATE.match(text)
    return "-".join(date.groups()) if date else ""


def _result(sentence: str) -> str:
    side = _SIDE.search(sentence)
    if not side:
        return ""
    names_black = side["black"] is not None
    black_won = not names_black if _LOSES.search(sentence) else names_black
    winner = "B" if black_won else "W"
    for letter, words in _ENDINGS.items():
        if re.search(words, sentence):
            return f"{winner}+{letter}"
    margin = _MARGIN.search(sentence)
    return f"{winner}+{margin[0]}" if margin else f"{winner}+"
