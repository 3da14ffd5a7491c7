"""A Go position for Python code. Every argument is checked here, because the kernels check nothing."""

import copy
import math
import operator
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from kaname.errors import IllegalMoveError, InvalidMoveError, KanameError
from kaname.games import diagram
from kaname.games.go import planes, regions, state
from kaname.games.go.area import AREAS
from kaname.games.go.board import NOWHERE, cells_of_points
from kaname.games.go.rules import Rules
from kaname.games.leaves import Leaves, Shape
from kaname.games.points import (
    BLACK,
    COLOR_NAME,
    EMPTY,
    WHITE,
    check_size,
    parse_color,
    parse_point,
    point_name,
)
from kaname.games.protocol import describe_all
from kaname.jit import Array, Struct, per_thread

Move = int | str
MAX_KOMI = 400
BROKEN_RULE = {
    state.OCCUPIED: "the point is occupied",
    state.SUICIDE: "it is suicide",
    state.KO: "it retakes a ko at once",
    state.SUPERKO: "it repeats an earlier position",
}
_KO_RULES = {
    "simple": state.SIMPLE,
    "positional": state.POSITIONAL,
    "situational": state.SITUATIONAL,
}


def check_komi(komi: float) -> float:
    if not (math.isfinite(komi) and abs(komi) <= MAX_KOMI):
        raise KanameError(f"komi must be between -{MAX_KOMI} and {MAX_KOMI}, not {komi:g}")
    return float(komi)


class Position:
    """A moment in a game of Go, with its rules and history. It never changes: `play` returns the next one.

    A move is a name such as "D4" or "pass", or an index as in `kaname.games.points`. Black stones with no
    white ones are taken as a handicap, with White to move, unless `handicap` and `to_move` say otherwise.
    """

    def __init__(
        self,
        width: int = 19,
        height: int | None = None,
        *,
        rules: str | Rules = "japanese",
        komi: float | None = None,
        black: Iterable[Move] = (),
        white: Iterable[Move] = (),
        to_move: int | str | None = None,
        handicap: int | None = None,
    ) -> None:
        self.width, self.height = width, width if height is None else height
        check_size(self.width, self.height)
        self.shape = Shape(
            self.width, self.height, planes.PLANES, planes.FEATURES, self.pass_move + 1
        )
        stones = np.zeros(self.shape.points, np.int8)
        stones[self._points(black)], stones[self._points(white)] = BLACK, WHITE
        if handicap is None:
            handicap = 0 if (stones == WHITE).any() or stones.sum() < 2 else int(stones.sum())
        self.handicap = handicap
        self._memory = np.zeros(state.STATE.itemsize, np.uint8)
        self._state: Struct = self._memory.view(state.STATE)[0]
        chosen = Rules.named(rules)
        self._set_rules(
            chosen, komi if komi is not None else 0.5 if handicap else chosen.usual_komi
        )
        self._set_up(
            stones, parse_color(to_move) if to_move is not None else WHITE if handicap else BLACK
        )

    @property
    def pass_move(self) -> int:
        return self.width * self.height

    @property
    def to_move(self) -> int:
        return int(self._state["player"])

    @property
    def passes(self) -> int:
        """How many of the last moves were passes. One that ends a cycle counts as two."""
        return int(self._state["passes"])

    @property
    def is_over(self) -> bool:
        return self.passes >= 2

    @property
    def prisoners(self) -> dict[int, int]:
        """How many stones each colour has taken."""
        return {
            BLACK: int(self._state["black_prisoners"]),
            WHITE: int(self._state["white_prisoners"]),
        }

    @property
    def stones(self) -> Array:
        """[height, width]: BLACK, WHITE or EMPTY, from the top left."""
        return self._by_point(self._state["board"]["color"]).reshape(self.height, self.width)

    @property
    def key(self) -> int:
        return int(state.survey(self._state, np.zeros(self.shape.moves, np.bool_)))

    def move_name(self, move: int) -> str:
        return point_name(move, self.width, self.height)

    def parse_move(self, move: Move) -> int:
        if isinstance(move, str):
            return parse_point(move, self.width, self.height)
        if not 0 <= operator.index(move) <= self.pass_move:
            raise InvalidMoveError(f"{move} is not a move on a {self.width}x{self.height} board")
        return int(move)

    def legal_moves(self) -> list[int]:
        legal = np.zeros(self.shape.moves, np.bool_)
        state.survey(self._state, legal)
        return np.flatnonzero(legal).tolist()

    def play(self, move: Move, color: int | str | None = None, *, strict: bool = True) -> Self:
        """Without `strict`, only an occupied point is refused: records and servers break the other rules."""
        index, player = self.parse_move(move), self.to_move if color is None else parse_color(color)
        after = copy.copy(self)
        after.moves, verdict = (
            (*self.moves, (player, index)),
            state.try_move(after._state, index, player),
        )
        if verdict != state.LEGAL and (strict or verdict == state.OCCUPIED):
            name = f"{COLOR_NAME[player]} {self.move_name(index)}"
            raise IllegalMoveError(f"{name} is illegal: {BROKEN_RULE[verdict]}")
        return after

    def replay(self, moves: Sequence[tuple[int, int]]) -> tuple[Self, list[tuple[int, int]]]:
        """Play (colour, move) pairs, legal or not, stopping at an occupied point.

        Also returns (index, key of BROKEN_RULE) for each move that broke a rule.
        """
        if not all(
            color in (BLACK, WHITE) and 0 <= move <= self.pass_move for color, move in moves
        ):
            raise InvalidMoveError(f"not moves on a {self.width}x{self.height} board")
        colors, indices = np.array(moves, np.int64).reshape(-1, 2).T.copy()
        after, verdicts = copy.copy(self), np.zeros(len(moves), np.int8)
        played = state.replay(after._state, indices, colors, verdicts)
        after.moves = (*self.moves, *moves[:played])
        return after, [(int(index), int(verdicts[index])) for index in verdicts.nonzero()[0]]

    def accepts(self, moves: Sequence[int]) -> bool:
        return not self.replay(
            [(self.to_move * (-1) ** ply, move) for ply, move in enumerate(moves)]
        )[1]

    def edited(self, changes: dict[int, int], to_move: int | None = None) -> Self:
        """Overwrite points with BLACK, WHITE or EMPTY. Nothing is captured, and history starts afresh."""
        stones, after = self.stones.ravel(), copy.copy(self)
        stones[self._points(changes)] = np.sign(list(changes.values()))
        after._set_up(stones, self.to_move if to_move is None else parse_color(to_move))
        return after

    def initial(self) -> Self:
        """The position that `moves` start from."""
        start, (stones, player, prisoners) = copy.copy(self), self._start
        start._state["black_prisoners"], start._state["white_prisoners"] = prisoners
        start._set_up(np.frombuffer(stones, np.int8).copy(), player)
        return start

    def with_turn(self, color: int) -> Self:
        return self if color == self.to_move else self.edited({}, color)

    def with_rules(self, rules: str | Rules | None = None, komi: float | None = None) -> Self:
        after = copy.copy(self)
        after._set_rules(Rules.named(rules or self.rules), self.komi if komi is None else komi)
        # Superko needs its history in the new rule's form.
        return after if after.rules.ko == self.rules.ko else after.initial().replay(self.moves)[0]

    def with_played_handicap(self) -> Self:
        """Count Black's opening run of moves as a handicap, unless White then sets up stones in the same way."""
        colors = [color for color, move in self.moves if move != self.pass_move]
        run, start = (
            colors.index(WHITE) if WHITE in colors else len(colors),
            np.frombuffer(self._start[0], np.int8),
        )
        if (
            run < 2
            or (start == WHITE).any()
            or colors[run : run + 2] == [WHITE, WHITE]
            or (WHITE, self.pass_move) in self.moves
        ):
            return self
        after = copy.copy(self)
        after.handicap = run + int(start.sum())
        after._set_rules(self.rules, self.komi)
        return after

    def lifted(self, points: Iterable[Move] = ()) -> Self:
        """The position with these stones off the board and the order of moves hidden. A ko stays in force
        while it is still a ko."""
        after = self.edited(dict.fromkeys(self._points(points), EMPTY))
        if (ko := int(self._state["board"]["ko"])) != NOWHERE:
            point = cells_of_points(self.width, self.height).tolist().index(ko)
            if after.replay([(self.to_move, point)])[0]._state["board"]["ko"] != NOWHERE:
                after._state["board"]["ko"] = ko
        return after

    def moves_since(self, earlier: Self) -> list[int] | None:
        shared = len(earlier.moves)
        if (earlier.rules, earlier.komi, earlier.handicap) != (
            self.rules,
            self.komi,
            self.handicap,
        ):
            return None
        if (earlier.shape, earlier._start) != (
            self.shape,
            self._start,
        ) or earlier.moves != self.moves[:shared]:
            return None
        later = self.moves[shared:]
        in_turn = all(
            color == earlier.to_move * (-1) ** ply for ply, (color, _) in enumerate(later)
        )
        return (
            [move for _, move in later] if in_turn and (later or earlier.key == self.key) else None
        )

    def chains(self) -> list[list[int]]:
        heads = self._by_point(self._state["board"]["head"])
        return [
            np.flatnonzero(heads == head).tolist() for head in dict.fromkeys(heads.tolist()) if head
        ]

    def liberties(self) -> Array:
        """[points]: the liberties of each stone's chain."""
        board = self._state["board"]
        return self._by_point(
            np.where(board["head"] != NOWHERE, board["liberties"][board["head"]], 0)
        )

    def laddered(self) -> list[int]:
        """Stones that a ladder takes: in atari with their owner to move, or on two liberties with the other."""
        return np.flatnonzero(describe_all([self]).planes[0, :, planes.LADDER_PLANE]).tolist()

    def pass_alive(self) -> Array:
        """[points]: the colour that keeps each point even if it passes for ever, or EMPTY."""
        return self._areas("pass_alive")

    def settled_moves(self) -> list[int]:
        return np.flatnonzero(self.pass_alive()).tolist()

    def owners(self) -> Array:
        """[points]: each colour's area as the board stands. Only stones inside pass-alive areas are dead."""
        return self._areas("owner")

    def score(self, dead: Iterable[Move] | None = None, neutral: Iterable[Move] = ()) -> float:
        """Black's margin. With no list of `dead` stones, only those inside pass-alive areas are dead.

        `neutral` empty points count for nobody, as territory rules ask of eyes in seki.
        """
        stones = self.stones.ravel()
        gone = (
            np.flatnonzero(stones * self.pass_alive() < 0)
            if dead is None
            else list(set(self._points(dead)))
        )
        taken = self.prisoners[BLACK] - self.prisoners[WHITE] - int(stones[gone].sum())
        stones[gone] = EMPTY
        owners = regions.territory(stones.reshape(self.height, self.width))
        owners[self._points(neutral)] = EMPTY
        others = taken if self.rules.scoring == "territory" else stones.sum()
        return float(owners.sum() + others - self._state["komi"])

    def describe(self, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int) -> None:
        planes.describe_paths(
            per_thread(planes.WORKSPACE), self._state, paths, lengths, leaves, start, stop
        )

    def __str__(self) -> str:
        return diagram.as_text(self.stones)

    def __repr__(self) -> str:
        return f"<Position {self.width}x{self.height}, {COLOR_NAME[self.to_move]} to move>"

    def _repr_svg_(self) -> str:
        return diagram.as_svg(self.stones, last=self.moves[-1][1] if self.moves else None)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_state"}

    def __setstate__(self, values: dict[str, object]) -> None:
        vars(self).update(values)
        self._memory = self._memory.copy()
        self._state = self._memory.view(state.STATE)[0]

    def _set_rules(self, rules: Rules, komi: float) -> None:
        self.rules, self.komi = rules, check_komi(komi)
        self._state["komi"] = self.komi + rules.handicap_bonus(self.handicap)
        self._state["ko_rule"] = _KO_RULES[rules.ko]
        self._state["territory"] = rules.scoring == "territory"
        self._state["suicide"] = rules.suicide
        self._state["dead_by_agreement"] = rules.dead_by_agreement

    def _set_up(self, stones: Array, player: int) -> None:
        state.set_up(self._state, stones.reshape(self.height, self.width), player)
        self.moves: tuple[
            tuple[int, int], ...
        ] = ()  # (colour, move) since the stones were laid out
        self._start = (stones.tobytes(), player, tuple(self.prisoners.values()))

    def _points(self, moves: Iterable[Move]) -> list[int]:
        points = [self.parse_move(move) for move in moves]
        if self.pass_move in points:
            raise InvalidMoveError("a pass is not a point on the board")
        return points

    def _areas(self, kind: str) -> Array:
        areas = np.zeros(1, AREAS)[0]
        planes.mark_areas(areas, self._state)
        return self._by_point(areas[kind])

    def _by_point(self, by_cell: Array) -> Array:
        return by_cell[cells_of_points(self.width, self.height)]
