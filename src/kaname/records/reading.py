"""From a file's bytes to records: choosing the format and the game, and settling handicap, komi and rules."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kaname.errors import KanameError, RecordError
from kaname.files import PathLike, read_bytes
from kaname.games.go import Position, Rules
from kaname.games.go.position import check_komi
from kaname.games.points import BLACK, EMPTY, LETTER, WHITE, handicap_points, parse_point
from kaname.records import header, sgf
from kaname.records.record import MAX_MOVES, Record
from kaname.records.servers import server_tree
from kaname.records.sgf import Node
from kaname.records.text import check_encoding, decode

MAX_BYTES = 32 << 20
MAX_GAMES = 50_000  # in one file
_MAX_SETUP = 200_000
_SETUP = {"AE": EMPTY, "AB": BLACK, "AW": WHITE}


@dataclass
class Overrides:
    """What a user knows better than the record. `handicap` names Black's stones, and `pick` a game, from 1."""

    komi: float | None = None
    rules: str | Rules | None = None
    encoding: str | None = None
    handicap: Sequence[str] | None = None
    pick: int | None = None

    def __post_init__(self) -> None:
        self.komi = None if self.komi is None else check_komi(self.komi)
        self.rules, self.encoding = (
            self.rules and Rules.named(self.rules),
            self.encoding and check_encoding(self.encoding),
        )


def _main_line(
    root: Node, width: int, height: int
) -> tuple[list[tuple[int, int]], dict[int, dict[int, int]], str]:
    """The moves, the setups between them, and who is said to play first."""
    moves: list[tuple[int, int]] = []
    setups: dict[int, dict[int, int]] = {}
    first, placed = "", 0
    for node in root.main_line():
        try:
            for name, color in _SETUP.items():
                if name in node.properties:
                    points = sgf.parse_points(node.properties[name], width, height)
                    if (placed := placed + len(points)) > _MAX_SETUP:
                        raise RecordError(f"more than {_MAX_SETUP:,} set-up stones")
                    setups.setdefault(len(moves), {}).update(dict.fromkeys(points, color))
            first = first if moves else node.text("PL")[:1].upper() or first
            for color, name in LETTER.items():
                if name in node.properties:
                    moves.append((color, sgf.parse_move(node.properties[name][0], width, height)))
        except RecordError as error:
            raise RecordError(f"move {len(moves) + 1}: {error}") from None
    if len(moves) > MAX_MOVES:
        raise RecordError(f"{len(moves)} moves is over the limit of {MAX_MOVES}")
    return moves, setups, first


def _handicap(black: list[int], moves: list[tuple[int, int]], stated: int, pass_move: int) -> int:
    """Stones set up, and then Black's opening run of moves, which White may sit out by passing."""
    reply = next(
        (
            ply
            for ply, (color, move) in enumerate(moves)
            if color == WHITE and (move != pass_move or not stated)
        ),
        0,
    )
    opening = len(black) + sum(color == BLACK for color, _ in moves[:reply])
    is_handicap = opening > 1 and (stated or not black or (moves and moves[0][0] == WHITE))
    return min(stated or opening, opening) if is_handicap else 0


def _interpret(root: Node, name: str, given: Overrides, warnings: list[str]) -> Record:
    width, height = header.board_size(root)
    moves, setups, first = _main_line(root, width, height)
    placed, handicap = setups.pop(0, {}), header.stated_handicap(root)
    black, white = (
        [point for point, stone in placed.items() if stone == color] for color in (BLACK, WHITE)
    )
    to_move = (
        moves[0][0] if moves else {"B": BLACK, "W": WHITE}.get(first, WHITE if handicap else BLACK)
    )
    if given.handicap is not None:
        black = sorted({parse_point(point, width, height) for point in given.handicap})
        handicap = len(black)
    elif handicap and not black and to_move == WHITE:
        black = handicap_points(handicap, width, height)
        warnings.append(
            f"the {handicap} handicap stones are not given; the usual points were assumed"
        )
    if not white:
        stated, handicap = (
            handicap,
            _handicap(black, moves or [(to_move, 0)], handicap, width * height),
        )
        if stated > 1 and stated != handicap:
            warnings.append(f"the record says handicap {stated}, but its stones make it {handicap}")
    komi = header.stated_komi(root, handicap, warnings) if given.komi is None else given.komi
    rules = Rules.named(given.rules) if given.rules else header.rules(root, komi, warnings)
    if komi is None:
        komi = 0.5 if handicap else rules.usual_komi
        warnings.append(f"the record gives no komi; {komi:g} was assumed")
    start = Position(
        width,
        height,
        rules=rules,
        komi=komi,
        black=black,
        white=white,
        to_move=to_move,
        handicap=handicap,
    )
    record = Record(name, root, start, moves, setups, warnings)
    record.check_moves()
    return record


def _trees(
    data: bytes | str, encoding: str | None
) -> Iterator[tuple[Node | RecordError, list[str]]]:
    notes: list[str] = []
    if root := server_tree(
        data.encode(errors="replace") if isinstance(data, str) else data, notes, encoding
    ):
        yield root, notes
        return
    for number, (tree, own) in enumerate(
        sgf.parse_trees(data if isinstance(data, str) else decode(data, notes, encoding))
    ):
        if number == MAX_GAMES:
            raise RecordError(f"more than {MAX_GAMES:,} games in one file")
        yield tree, notes + own


def parse_all(data: bytes | str, name: str, given: Overrides) -> Iterator[Record | RecordError]:
    """Every game, or the one picked. One that cannot be read comes as its error, and the rest follow."""
    number = 0
    try:
        for number, (tree, warnings) in enumerate(_trees(data, given.encoding), 1):
            try:
                if given.pick in (None, number):
                    if isinstance(tree, RecordError):
                        raise tree
                    record = _interpret(tree, name, given, warnings)
                    record.number = number
                    yield record
            except KanameError as error:
                yield RecordError(f"{name}: {f'game {number}: ' * (number > 1)}{error}")
            if given.pick == number:
                return
        if given.pick is not None:
            raise RecordError(f"there is no game {given.pick}; the file holds {number}")
    except KanameError as error:
        yield RecordError(f"{name}: {error}")


def parse_one(data: bytes | str, name: str, given: Overrides) -> Record:
    records = parse_all(data, name, given)
    if isinstance(record := next(records), RecordError):
        raise record
    if next(records, None):
        record.warnings.append(
            "the file holds several games; the first was read, and --pick chooses another"
        )
    return record


def read_source(path: PathLike) -> tuple[bytes, str]:
    """A file's bytes and name. `-` is standard input."""
    if str(path) != "-":
        return read_bytes(path, RecordError, MAX_BYTES), str(path)
    if not 0 < len(data := sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b"") <= MAX_BYTES:
        raise RecordError(
            f"standard input: {f'it is over the limit of {MAX_BYTES >> 20} MB' if data else 'it is empty'}"
        )
    return data, "standard input"


def parse(
    data: bytes | str,
    name: str = "game",
    *,
    komi: float | None = None,
    rules: str | Rules | None = None,
    encoding: str | None = None,
    handicap: Sequence[str] | None = None,
    pick: int | None = None,
) -> Record:
    """Read SGF, GIB or NGF from memory. The keywords overrule the record, and `pick` chooses a game, from 1."""
    return parse_one(data, name, Overrides(komi, rules, encoding, handicap, pick))


def load(
    path: PathLike,
    *,
    komi: float | None = None,
    rules: str | Rules | None = None,
    encoding: str | None = None,
    handicap: Sequence[str] | None = None,
    pick: int | None = None,
) -> Record:
    """As `parse`, from a file."""
    return parse_one(
        read_bytes(path, RecordError, MAX_BYTES),
        str(path),
        Overrides(komi, rules, encoding, handicap, pick),
    )
