"""A game record: its main line as moves and positions, with the SGF tree that it came from."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from kaname.errors import RecordError
from kaname.files import PathLike, write_file
from kaname.games.go import Position, Rules
from kaname.games.go.position import BROKEN_RULE
from kaname.games.go.rules import RULE_SETS
from kaname.games.go.state import OCCUPIED
from kaname.games.points import BLACK, COLOR_NAME, EMPTY, LETTER, WHITE
from kaname.records import sgf
from kaname.records.sgf import Node

MAX_MOVES = 5000
_MAX_RULE_WARNINGS = 5
_SGF_RULE_NAMES = {"aga": "AGA", "new-zealand": "NZ", "ing": "GOE"}
_DRAWS = ("0", "draw", "jigo")
_WIN = re.compile(r"(?P<winner>[BW])\+(?P<margin>[0-9]{1,3}(?:\.[0-9]+)?)?(?P<ending>.?)")
_TIME_OR_FORFEIT = ("T", "F")


@dataclass(repr=False)
class Record:
    """A game of Go, from `load`, `parse` or `Record.of`.

    Move numbers start at 1, and position n is the one after move n. `warnings` says what had to be
    assumed or repaired to read it.
    """

    name: str
    tree: Node
    start: Position
    moves: list[tuple[int, int]]  # (colour, move)
    setups: dict[int, dict[int, int]] = field(default_factory=dict)  # after move n, {point: colour}
    warnings: list[str] = field(default_factory=list)
    number: int = 1  # among the games of its file
    last_turn: int | None = None  # who plays at the end, if the record says

    def __repr__(self) -> str:
        return f"<Record {self.name}, {len(self.moves)} moves>"

    @staticmethod
    def of(position: Position, properties: Mapping[str, str] | None = None) -> "Record":
        """The game that led to `position`. `properties` are SGF's, such as PB and RE."""
        start = position.initial()
        root = _root_node(start, properties or {})
        node = root
        for color, move in position.moves:
            value = sgf.point_value(move, start.width, start.height)
            node = node.add_child({LETTER[color]: [value]})
        return Record("game", root, start, list(position.moves))

    @property
    def players(self) -> dict[str, str]:
        """Names by "B" and "W", empty where the record gives none."""
        return {"B": self.tree.text("PB"), "W": self.tree.text("PW")}

    @property
    def result(self) -> str:
        """As the record writes it, such as "B+R" or "W+2.5"; empty if it gives none."""
        return self.tree.text("RE")

    def outcome(self) -> tuple[int | None, float | None]:
        """The winner (EMPTY for a draw) and Black's margin, each None where it is not known."""
        if self.result.lower() in _DRAWS:
            return EMPTY, 0.0
        win = _WIN.match(self.result.upper())
        if not win or win["ending"] in _TIME_OR_FORFEIT:  # which say nothing of the board
            return None, None
        winner = BLACK if win["winner"] == "B" else WHITE
        margin = float(win["margin"] or 0)
        if not margin:
            return winner, None
        return winner, winner * margin

    def positions(self) -> Iterator[Position]:
        """Positions 0 to the last, each with the player of the record's next move to play."""
        position = self.start
        for number, (color, move) in enumerate(self.moves):
            position = self._with_setup(position, number).with_turn(color)
            yield position
            position = position.play(move, color, strict=False)
        end = self._with_setup(position, len(self.moves))
        yield end.with_turn(self.last_turn or end.to_move)

    def position(self, number: int | None = None) -> Position:
        """The position after move `number`, or at the end."""
        last = len(self.moves)
        if number is None:
            number = last
        if not 0 <= number <= last:
            raise RecordError(f"{self.name}: there is no move {number}; the game has {last}")
        return next(itertools.islice(self.positions(), number, None))

    def move_nodes(self, tree: Node) -> list[tuple[Node, Node]]:
        """For each move, its parent and its node in `tree`, which is this record's or a copy."""
        pairs = []
        parent = tree  # a move in the root has no other
        for node in tree.main_line():
            for letter in LETTER.values():
                if letter in node.properties:
                    pairs.append((parent, node))
            parent = node
        return pairs

    def to_sgf(self) -> str:
        """The whole tree, with its variations and comments. The text says that it is UTF-8."""
        return sgf.serialise(self.tree)

    def save(self, path: PathLike) -> None:
        """Write SGF. If that fails, a file already at `path` is left as it was."""
        write_file(path, self.to_sgf())

    def summary(self) -> dict[str, Any]:
        """What `kaname info --json` prints."""
        end = self.position()
        return {
            "file": self.name,
            "game": self.number,
            "width": end.width,
            "height": end.height,
            "komi": end.komi,
            "rules": end.rules.name,
            "handicap": end.handicap,
            "moves": len(self.moves),
            "black": sorted(map(end.move_name, _stones(end, BLACK))),
            "white": sorted(map(end.move_name, _stones(end, WHITE))),
            "players": self.players,
            "result": self.result,
            "warnings": self.warnings,
        }

    def check_moves(self) -> None:
        """Replay the game. A move on an occupied point is an error; other faults are warnings."""
        position = self.start
        broken_rules = []
        # Set-up stones restart history, so each stretch between them is replayed on its own.
        for first, stop in itertools.pairwise([0, *sorted(self.setups), len(self.moves)]):
            position, faults = self._with_setup(position, first).replay(self.moves[first:stop])
            for index, verdict in faults:
                color, move = self.moves[first + index]
                which = f"move {first + index + 1}, {COLOR_NAME[color]} {position.move_name(move)}"
                if verdict == OCCUPIED:
                    raise RecordError(f"{which}, is on an occupied point")
                broken_rules.append(f"{which}, was replayed although {BROKEN_RULE[verdict]}")
        self.warnings += broken_rules[:_MAX_RULE_WARNINGS]

    def _with_setup(self, position: Position, number: int) -> Position:
        return position.edited(self.setups[number]) if number in self.setups else position


def sgf_rules(rules: Rules) -> str:
    """The value for RU, which reads back as the same rules even if they have no name."""
    name = rules.renamed().name
    if name not in RULE_SETS:
        return name
    return _SGF_RULE_NAMES.get(name, name.title())


def _stones(position: Position, color: int) -> list[int]:
    return np.flatnonzero(position.stones == color).tolist()


def _root_node(start: Position, properties: Mapping[str, str]) -> Node:
    is_square = start.width == start.height
    header = {
        "SZ": str(start.width) if is_square else f"{start.width}:{start.height}",
        "KM": f"{start.komi:g}",
        "RU": sgf_rules(start.rules),
    }
    if start.handicap:
        header["HA"] = str(start.handicap)
    if start.stones.any() or start.to_move == WHITE:
        header["PL"] = LETTER[start.to_move]
    header.update(properties)

    root = Node({name: [value] for name, value in header.items()})
    for name, color in (("AB", BLACK), ("AW", WHITE)):
        values = [
            sgf.point_value(point, start.width, start.height) for point in _stones(start, color)
        ]
        if values:
            root.properties[name] = values
    return root
