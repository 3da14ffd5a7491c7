"""What can be read off a Go position as it stands: its stones, its legal moves and its count."""

import operator
from collections.abc import Iterable

import numpy as np

from kaname.arrays import Array
from kaname.errors import InvalidMoveError
from kaname.games import diagram
from kaname.games.go import planes, state
from kaname.games.go.area import AREAS, mark_areas
from kaname.games.go.board import CELLS, NOWHERE, cells_of_points
from kaname.games.go.grid import Grid
from kaname.games.go.regions import territory
from kaname.games.leaves import Shape
from kaname.games.points import BLACK, COLOR_NAME, EMPTY, WHITE, parse_point, point_name
from kaname.jit import Struct
from kaname.words import gettext

Move = int | str


def _by_head(heads: Array, is_wanted: Array) -> list[list[int]]:
    """The wanted points, chain by chain."""
    points = np.flatnonzero(is_wanted)
    chains: dict[int, list[int]] = {}
    for point, head in zip(points.tolist(), heads[points].tolist(), strict=True):
        chains.setdefault(head, []).append(point)
    return list(chains.values())


class Snapshot(Grid):
    """The part of `Position` that reads the kernels' state. `Position` fills that state in."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.shape = Shape(
            self.width, self.height, planes.PLANES, planes.FEATURES, moves=self.pass_move + 1
        )
        self._memory = np.zeros(state.STATE.itemsize, np.uint8)
        self._state: Struct = self._memory.view(state.STATE)[0]

    # How things stand.

    @property
    def stones(self) -> Array:
        """[height, width]: BLACK, WHITE or EMPTY, from the top left. The array is a copy."""
        return self._by_point(self._state["board"]["color"]).reshape(self.height, self.width)

    @property
    def board(self) -> Struct:
        """For kernels: a copy of the stones, chains and liberties, as a BOARD."""
        return self._state["board"].copy()

    @property
    def to_move(self) -> int:
        """BLACK or WHITE: the opponent of whoever moved last."""
        return int(self._state["player"])

    @property
    def passes(self) -> int:
        """How many of the last moves were passes. One that ends a cycle counts as two."""
        return int(self._state["passes"])

    @property
    def is_over(self) -> bool:
        """Have both players passed in a row? Play may still resume, as it does after a dispute."""
        return self.passes >= state.PASSES_TO_END

    @property
    def prisoners(self) -> dict[int, int]:
        """How many stones each colour has taken: `prisoners[BLACK]` counts white stones."""
        return {
            BLACK: int(self._state["black_prisoners"]),
            WHITE: int(self._state["white_prisoners"]),
        }

    @property
    def key(self) -> int:
        """64 bits that tell positions apart: by stones, turn, rules, komi, ko bans and passes.

        An advantage, or a history that is wholly hidden, makes another key too.
        """
        return int(state.survey(self._state, np.zeros(self.shape.moves, np.bool_)))

    def chains(self) -> list[list[int]]:
        """The points of each set of solidly connected stones, all in reading order."""
        heads = self._by_point(self._state["board"]["head"])
        return _by_head(heads, heads != NOWHERE)

    def liberties(self) -> Array:
        """[points]: the liberties of each stone's chain, and 0 at an empty point."""
        board = self._state["board"]
        heads = self._by_point(board["head"])
        return np.where(heads != NOWHERE, board["liberties"][heads], 0)

    def chain_at(self, point: int) -> list[int]:
        """The stones solidly connected to the one at `point`. Empty if there is none."""
        heads = self._by_point(self._state["board"]["head"])
        if point == self.pass_move or heads[point] == NOWHERE:
            return []
        return np.flatnonzero(heads == heads[point]).tolist()

    def chains_near(self, move: int, lines: int, color: int | None = None) -> list[list[int]]:
        """Those with a stone within so many lines of `move`, of one colour or of both."""
        heads = self._by_point(self._state["board"]["head"])
        colors = self.stones.ravel()
        is_wanted = colors != EMPTY if color is None else colors == color
        is_head_near = np.zeros(CELLS, np.bool_)
        is_head_near[heads[is_wanted & self.zone_near([move], lines)]] = True
        return _by_head(heads, is_head_near[heads])

    def liberties_of(self, stones: Iterable[int]) -> set[int]:
        """The empty points that touch any of these stones."""
        colors = self.stones.ravel()
        return {point for point in self.around(stones) if colors[point] == EMPTY}

    def is_contact(self, move: int) -> bool:
        """Would `move` be next to an opposing stone, along a line or diagonally?"""
        return bool((self.stones.ravel()[self.zone_near([move], 1)] == -self.to_move).any())

    # Moves.

    def move_name(self, move: Move) -> str:
        """A move as GTP names it: "A1" at the bottom left, no column I, and "pass"."""
        return point_name(self.parse_move(move), self.width, self.height)

    def parse_move(self, move: Move) -> int:
        """The index of a move, legal or not. Raises InvalidMoveError if there is no such point."""
        if isinstance(move, str):
            return parse_point(move, self.width, self.height)
        if not 0 <= operator.index(move) <= self.pass_move:
            raise InvalidMoveError(
                gettext(
                    "{move} is not a move on a {width}x{height} board",
                    move=move,
                    width=self.width,
                    height=self.height,
                )
            )
        return int(move)

    def legal_moves(self) -> list[int]:
        """The indices that `play` accepts, in order. The last is always the pass."""
        legal = np.zeros(self.shape.moves, np.bool_)
        state.survey(self._state, legal)
        return np.flatnonzero(legal).tolist()

    # Counting.

    def pass_alive(self) -> Array:
        """[points]: the colour that keeps each point even if it passes for ever, or EMPTY."""
        return self._by_point(self._areas()["pass_alive"])

    def settled_moves(self) -> list[int]:
        """The points in pass-alive areas, where no move can change the owner."""
        return np.flatnonzero(self.pass_alive()).tolist()

    def owners(self) -> Array:
        """[points]: each colour's area, or EMPTY. Only stones inside pass-alive areas are dead."""
        return self._by_point(self._areas()["owner"])

    def score(self, dead: Iterable[Move] | None = None, neutral: Iterable[Move] = ()) -> float:
        """Black's margin after komi, by the rules' way of counting. Negative if White wins.

        This judges no life or death. `dead` lists each dead stone; without it, only stones inside
        pass-alive areas are dead. `neutral` empty points count for nobody, as territory rules ask
        of eyes in seki.
        """
        stones = self.stones.ravel()
        if dead is None:
            dead_points = np.flatnonzero(stones * self.pass_alive() < 0).tolist()
        else:
            dead_points = list(set(self._points(dead)))
        prisoners = self.prisoners[BLACK] - self.prisoners[WHITE] - int(stones[dead_points].sum())
        stones[dead_points] = EMPTY
        owners = territory(stones.reshape(self.height, self.width))
        owners[self._points(neutral)] = EMPTY
        besides_territory = prisoners if self._state["territory"] else stones.sum()
        return float(owners.sum() + besides_territory - self._state["komi"])

    def __str__(self) -> str:
        return diagram.as_text(self.stones)

    def __repr__(self) -> str:
        return f"<Position {self.width}x{self.height}, {COLOR_NAME[self.to_move]} to move>"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_state"}

    def __setstate__(self, values: dict[str, object]) -> None:
        """`copy.copy` comes through here too, so a copy has a state of its own to change."""
        vars(self).update(values)
        self._memory = self._memory.copy()
        self._state = self._memory.view(state.STATE)[0]

    def _points(self, moves: Iterable[Move]) -> list[int]:
        points = [self.parse_move(move) for move in moves]
        if self.pass_move in points:
            raise InvalidMoveError(gettext("a pass is not a point on the board"))
        return points

    def _areas(self) -> Struct:
        areas = np.zeros(1, AREAS)[0]
        mark_areas(areas, self._state)
        return areas

    def _by_point(self, by_cell: Array) -> Array:
        return by_cell[cells_of_points(self.width, self.height)]
