"""A game record: its main line as moves and positions, with the SGF tree that it came from."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from kaname.errors import RecordError
from kaname.files import PathLike, write_file
from kaname.games.go import Position
from kaname.games.go.position import BROKEN_RULE
from kaname.games.go.state import OCCUPIED
from kaname.games.points import BLACK, COLOR_NAME, EMPTY, LETTER, WHITE
from kaname.records import sgf
from kaname.records.sgf import Node

MAX_MOVES = 5000
_MAX_RULE_WARNINGS = 5
_RULE_NAMES = {"aga": "AGA", "new-zealand": "NZ"}


@dataclass(repr=False)
class Record:
    """Move numbers start at 1, and position n is the one after move n."""

    name: str
    tree: Node
    start: Position
    moves: list[tuple[int, int]]  # (colour, move)
    setups: dict[int, dict[int, int]] = field(default_factory=dict)  # after move n, {point: colour}
    warnings: list[str] = field(default_factory=list)
    number: int = 1  # among the games of its file

    def __repr__(self) -> str:
        return f"<Record {self.name}, {len(self.moves)} moves>"

    @staticmethod
    def of(position: Position, properties: Mapping[str, str] | None = None) -> "Record":
        """The game that led to `position`. `properties` are SGF's, such as PB and RE."""
        start, size = position.initial(), (position.width, position.height)
        root = node = Node({"SZ": [str(size[0]) if size[0] == size[1] else "{}:{}".format(*size)]})
        stated = {
            "KM": f"{start.komi:g}",
            "RU": _RULE_NAMES.get(start.rules.name, start.rules.name.title()),
        }
        stated |= {"HA": str(start.handicap)} if start.handicap else {}
        stated |= (
            {"PL": LETTER[start.to_move]} if start.stones.any() or start.to_move == WHITE else {}
        )
        root.properties |= {
            name: [value] for name, value in (stated | dict(properties or {})).items()
        }
        for name, color in (("AB", BLACK), ("AW", WHITE)):
            if points := np.flatnonzero(start.stones == color).tolist():
                root.properties[name] = [sgf.point_value(point, *size) for point in points]
        for color, move in position.moves:
            node.children.append(Node({LETTER[color]: [sgf.point_value(move, *size)]}))
            node = node.children[0]
        return Record("game", root, start, list(position.moves))

    @property
    def players(self) -> dict[str, str]:
        return {"B": self.tree.text("PB"), "W": self.tree.text("PW")}

    @property
    def result(self) -> str:
        return self.tree.text("RE")

    def outcome(self) -> tuple[int | None, float | None]:
        """The winner (EMPTY for a draw) and Black's margin, each None if the record does not say."""
        if self.result.lower() in ("0", "draw", "jigo"):
            return EMPTY, 0.0
        found = re.match(r"([BW])\+([0-9]{1,3}(?:\.[0-9]+)?)?(.?)", self.result.upper())
        if not found or found[3] in (
            "T",
            "F",
        ):  # a loss on time or by forfeit says nothing of the board
            return None, None
        winner = BLACK if found[1] == "B" else WHITE
        return winner, winner * float(found[2] or 0) or None

    def positions(self) -> Iterator[Position]:
        """Positions 0 to the last, each with the player of the record's next move to play."""
        position = self.start
        for number, (color, move) in enumerate(self.moves):
            position = self._edited(position, number).with_turn(color)
            yield position
            position = position.play(move, color, strict=False)
        yield self._edited(position, len(self.moves))

    def position(self, number: int | None = None) -> Position:
        """The position after move `number`, or at the end."""
        number = len(self.moves) if number is None else number
        if not 0 <= number <= len(self.moves):
            raise RecordError(
                f"{self.name}: there is no move {number}; the game has {len(self.moves)}"
            )
        return next(itertools.islice(self.positions(), number, None))

    def move_nodes(self, tree: Node) -> list[tuple[Node, Node]]:
        """For each move, its parent and its node in `tree`, which is this record's or a copy."""
        line = tree.main_line()
        return [
            pair
            for pair in zip([tree, *line], line, strict=False)
            for key in "BW"
            if key in pair[1].properties
        ]

    def to_sgf(self) -> str:
        return sgf.serialise(self.tree)

    def save(self, path: PathLike) -> None:
        write_file(path, self.to_sgf())

    def summary(self) -> dict[str, Any]:
        """What `kaname info --json` prints."""
        end = self.position()

        def stones(color: int) -> list[str]:
            return sorted(
                end.move_name(point) for point in np.flatnonzero(end.stones == color).tolist()
            )

        return {
            "file": self.name,
            "game": self.number,
            "width": end.width,
            "height": end.height,
            "komi": end.komi,
            "rules": end.rules.name,
            "handicap": end.handicap,
            "moves": len(self.moves),
            "black": stones(BLACK),
            "white": stones(WHITE),
            "players": self.players,
            "result": self.result,
            "warnings": self.warnings,
        }

    def _edited(self, position: Position, number: int) -> Position:
        return position.edited(self.setups[number]) if number in self.setups else position

    def check_moves(self) -> None:
        position, broken_rules = self.start, []
        for first, stop in itertools.pairwise([0, *sorted(self.setups), len(self.moves)]):
            position, broken = self._edited(position, first).replay(self.moves[first:stop])
            for index, verdict in broken:
                color, move = self.moves[first + index]
                which = f"move {first + index + 1}, {COLOR_NAME[color]} {position.move_name(move)}"
                if verdict == OCCUPIED:
                    raise RecordError(f"{which}, is on an occupied point")
                broken_rules.append(f"{which}, was replayed although {BROKEN_RULE[verdict]}")
        self.warnings += broken_rules[:_MAX_RULE_WARNINGS]
