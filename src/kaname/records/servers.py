"""Tygem's GIB and WBaduk's NGF, turned into the SGF tree that says the same."""

import re
from collections.abc import Iterable
from contextlib import suppress

from kaname.errors import RecordError
from kaname.games.points import check_size, handicap_points
from kaname.records.sgf import MAX_TOKENS, Node, point_value
from kaname.records.text import decode

_GIB_START = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*\\HS")
_NGF_START = re.compile(rb"\A[^\n]*\n\s*[0-9]{1,2}\s*\n(?:[^\n]*\n){3}\s*[0-9]{1,2}\s*\n")
_GIB_RESULTS = {"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}
_NGF_ENDINGS = {"R": "resign|불계|中盘|中盤|中押", "T": "time|시간|时间|時間|超时"}


def server_tree(data: bytes, warnings: list[str], encoding: str | None) -> Node | None:
    """None if the data is in neither format."""
    head = data[:4000].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    is_gib = _GIB_START.match(head)
    if not (is_gib or (_NGF_START.match(head) and b"(;" not in head[:20] and b"\nPM" in head)):
        return None
    if data.count(b"\n") + data.count(b"\r") > MAX_TOKENS:
        raise RecordError(f"more than {MAX_TOKENS:,} lines")
    lines = _lines(data, warnings, encoding)
    return _gib(lines, warnings) if is_gib else _ngf(lines, warnings)


def _lines(data: bytes, warnings: list[str], encoding: str | None) -> list[str]:
    """One file can mix UTF-8 with the players' own encodings. Neither format can name one, so none is noted."""
    lines, notes = data.splitlines(), list[str]()
    others = [line for line in lines[:100] if line.decode(errors="ignore").encode() != line]
    together = decode(b"\n".join(others), notes, encoding).split("\n")
    decoded = dict(zip(others, together, strict=False))
    for line in others:
        alone = decode(line, [], encoding)
        if "\ufffd" in decoded.get(line, "\ufffd") or (
            b"NAME=" in line and len(re.findall(rb"[\x80-\xff]", line)) > 4
        ):
            decoded[line] = alone
    warnings += [note.replace("not stated rightly", "not stated") for note in notes]
    return [
        decoded.get(line, line.decode(errors="replace")).strip().lstrip("\ufeff") for line in lines
    ]


def _tree(
    size: int, handicap: int, properties: dict[str, str], moves: Iterable[tuple[str, int, int]]
) -> Node:
    """A move is (colour, column, row). The servers place a third handicap stone as GTP does."""
    check_size(size, size)
    root = node = Node(
        {name: [value] for name, value in ({"SZ": str(size)} | properties).items() if value}
    )
    if handicap > 1:
        root.properties |= {
            "HA": [str(handicap)],
            "AB": [point_value(p, size, size) for p in handicap_points(handicap, size, size)],
        }
    for number, (color, column, row) in enumerate(moves, 1):
        if (column, row) != (-1, -1) and not (0 <= column < size and 0 <= row < size):
            raise RecordError(f"move {number} is off the {size}x{size} board")
        node.children.append(
            Node(
                {color: [point_value(size * size if row < 0 else row * size + column, size, size)]}
            )
        )
        node = node.children[0]
    return root


def _gib(lines: list[str], warnings: list[str]) -> Node:
    header = {
        found[1]: found[2]
        for line in lines
        if (found := re.fullmatch(r"\\\[(\w{1,40})=(.*)\\\]", line))
    }
    info = dict(re.findall(r"([A-Z]{1,12}):(-?[0-9]{1,6})", header.get("GAMEINFOMAIN", "")[:2000]))
    properties = {
        "RE": _GIB_RESULTS.get(info.get("GRLT", ""), ""),
        "GN": header.get("GAMENAME", ""),
        "PC": header.get("GAMEPLACE", ""),
    }
    properties["RE"] += f"{int(info.get('ZIPSU', 0)) / 10:g}" * properties["RE"].endswith("+")
    with suppress(KeyError, ValueError):
        properties["KM"] = (
            f"{int(info['GONGJE'] if 'GONGJE' in info else header['GAMEGONGJE'][:6]) / 10:g}"
        )
    for color, key in (("B", "GAMEBLACKNAME"), ("W", "GAMEWHITENAME")):
        name, bracket, rank = header.get(key, "").rpartition("(")
        properties |= {
            f"P{color}": (name if bracket else rank).strip(),
            f"{color}R": rank.rstrip(") ") * bool(bracket),
        }
    handicap, moves = 0, list[tuple[str, int, int]]()
    for line in lines[
        : -1 if "\\GE" not in lines else None
    ]:  # the last line of a file cut short may be cut too
        try:
            match line.split():
                case ["INI", _, _, stones, *_]:
                    handicap = int(stones)
                case ["STO", _, _, "1" | "2" as player, column, row, *_]:
                    moves.append(("BW"[player == "2"], int(column), int(row)))
                case ["SKI", *_]:
                    moves.append(("BW"[moves[-1][0] == "B" if moves else handicap > 1], -1, -1))
                case ["STO" | "INI", *_]:
                    raise ValueError
        except ValueError:
            raise RecordError(f"the line {line[:30]!r} is damaged") from None
    if "\\GE" not in lines:
        _note_cut(len(moves), warnings)
    return _tree(19, handicap, properties, moves)


def _ngf(lines: list[str], warnings: list[str]) -> Node:
    try:
        title, size, white, black, site, stones, _, komi, date, _, result, count = lines[:12]
        handicap, points = int(stones), float(komi)
    except ValueError:
        raise RecordError("the NGF header is damaged") from None
    properties = {
        "GN": title,
        "PC": site,
        "KM": f"{points + 0.5 * (not handicap and points.is_integer()):g}",
        "RE": _ngf_result(result[:200]),
    }
    properties["DT"] = (
        "-".join(found.groups())
        if (found := re.match(r"([0-9]{4})([0-9]{2})([0-9]{2})", date))
        else ""
    )
    for color, text in (("B", black), ("W", white)):
        *name, rank = text.split() or [""]
        has_rank = name and re.match(r"[0-9]", rank)
        properties |= {
            f"P{color}": " ".join(name) if has_rank else text,
            f"{color}R": rank.rstrip("*") if has_rank else "",
        }
    played = (
        found
        for line in lines[12:]
        if (found := re.match(r"PM..([BW])([A-Z])([A-Z])", line.upper()))
    )
    moves = [(found[1], ord(found[2]) - ord("B"), ord(found[3]) - ord("B")) for found in played]
    if re.fullmatch("[0-9]{1,6}", count) and len(moves) < int(count):
        _note_cut(len(moves), warnings)
    return _tree(int(size), handicap, properties, moves)


def _ngf_result(text: str) -> str:
    side = re.search("(black|흑|黑|黒)|white|백|白", text := text.lower())
    if not side:
        return ""
    winner = "BW"[bool(side[1]) == bool(re.search("lose|lost|패|负|負", text))]
    margin = re.search(r"[0-9]+(?:\.[0-9]+)?", text)
    return f"{winner}+" + next(
        (mark for mark, words in _NGF_ENDINGS.items() if re.search(words, text)),
        margin[0] if margin else "",
    )


def _note_cut(moves: int, warnings: list[str]) -> None:
    if not moves:
        raise RecordError("the file is truncated before the first move")
    warnings.append(f"the file is truncated; {moves} moves could be read")
