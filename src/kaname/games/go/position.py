"""A Go position for Python code. Every argument is checked here, because the kernels check none."""

import copy
import itertools
import math
import operator
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from kaname.errors import IllegalMoveError, InvalidMoveError, KanameError
from kaname.games import diagram
from kaname.games.go import planes, state
from kaname.games.go.area import AREAS, mark_areas
from kaname.games.go.board import NOWHERE, cells_of_points
from kaname.games.go.describe import describe_paths
from kaname.games.go.regions import territory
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
_HANDICAP_KOMI = 0.5
_LEAST_HANDICAP = 2


def check_komi(komi: float) -> float:
    """The komi as a float. Raises KanameError if it is out of range or not a number."""
    if not (math.isfinite(komi) and abs(komi) <= MAX_KOMI):
        raise KanameError(f"komi must be between -{MAX_KOMI} and {MAX_KOMI}, not {komi:g}")
    return float(komi)


def _handicap_of(stones: Array) -> int:
    """Two black stones or more, with no white one, are a handicap."""
    count = int(stones.sum())
    is_handicap = count >= _LEAST_HANDICAP and not (stones == WHITE).any()
    return count if is_handicap else 0


def _turns(first: int, count: int) -> list[int]:
    """The colours of `count` moves played in turn."""
    return list(itertools.islice(itertools.cycle((first, -first)), count))


class _Start(NamedTuple):
    """The position that a history starts from."""

    stones: bytes  # [points] int8
    to_move: int
    black_prisoners: int
    white_prisoners: int


class Position:
    """A moment in a game of Go, with its rules and history. `play` returns the next one.

    A position never changes. A move is a name such as "D4" or "pass", or an index:
    `row * width + column` from the top left, with the pass after the last point. A colour is BLACK
    or WHITE, or a letter or name for one.

        Position(9, rules="chinese").play("E5").play("C3")
        Position(19, black=["D4", "Q16"])  # two stones, komi 0.5 and White to move

    Args:
        width, height: from 2 to 19. Without a height, the board is square.
        rules: "japanese", "korean", "chinese", "chinese-ogs", "aga", "new-zealand" or
            "tromp-taylor".
        komi: by default the rules' usual one, or 0.5 with a handicap.
        black, white: stones to lay out. Nothing is captured.
        to_move: by default Black, or White with a handicap.
        handicap: by default the number of black stones, if there are several and no white one.

    Attributes:
        width, height, komi, handicap: as above. `komi` leaves out the points that some rules give
            White for a handicap; `score` counts them.
        rules: a `Rules`, whose `name` is one of the above.
        moves: the (colour, index) pairs played since the stones were laid out.
    """

    moves: tuple[tuple[int, int], ...]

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
        self.width = width
        self.height = width if height is None else height
        check_size(self.width, self.height)
        self.shape = Shape(
            self.width, self.height, planes.PLANES, planes.FEATURES, moves=self.pass_move + 1
        )
        self._memory = np.zeros(state.STATE.itemsize, np.uint8)
        self._state: Struct = self._memory.view(state.STATE)[0]

        stones = np.zeros(self.shape.points, np.int8)
        stones[self._points(black)] = BLACK
        stones[self._points(white)] = WHITE
        self.handicap = _handicap_of(stones) if handicap is None else handicap
        rules = Rules.named(rules)
        if komi is None:
            komi = _HANDICAP_KOMI if self.handicap else rules.usual_komi
        if to_move is None:
            to_move = WHITE if self.handicap else BLACK
        self._set_rules(rules, komi)
        self._set_up(stones, parse_color(to_move))

    # How things stand.

    @property
    def stones(self) -> Array:
        """[height, width]: BLACK, WHITE or EMPTY, from the top left. The array is a copy."""
        return self._by_point(self._state["board"]["color"]).reshape(self.height, self.width)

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
        """64 bits that tell positions apart: by stones, turn, rules, komi, ko bans and passes."""
        return int(state.survey(self._state, np.zeros(self.shape.moves, np.bool_)))

    def chains(self) -> list[list[int]]:
        """The points of each set of solidly connected stones, all in reading order."""
        heads = self._by_point(self._state["board"]["head"])
        distinct_heads = dict.fromkeys(heads[heads != NOWHERE].tolist())
        return [np.flatnonzero(heads == head).tolist() for head in distinct_heads]

    def liberties(self) -> Array:
        """[points]: the liberties of each stone's chain, and 0 at an empty point."""
        board = self._state["board"]
        heads = self._by_point(board["head"])
        return np.where(heads != NOWHERE, board["liberties"][heads], 0)

    def laddered(self) -> list[int]:
        """The stones that a ladder takes, whoever's turn it is.

        They are in atari and cannot escape, or have two liberties and die if attacked first.
        """
        return np.flatnonzero(describe_all([self]).planes[0, :, planes.LADDERED]).tolist()

    # Moves.

    @property
    def pass_move(self) -> int:
        """The index of the pass, which follows the last point."""
        return self.width * self.height

    def move_name(self, move: int) -> str:
        """An index as GTP names it: "A1" at the bottom left, no column I, and "pass"."""
        return point_name(move, self.width, self.height)

    def parse_move(self, move: Move) -> int:
        """The index of a move, legal or not. Raises InvalidMoveError if there is no such point."""
        if isinstance(move, str):
            return parse_point(move, self.width, self.height)
        if not 0 <= operator.index(move) <= self.pass_move:
            raise InvalidMoveError(f"{move} is not a move on a {self.width}x{self.height} board")
        return int(move)

    def legal_moves(self) -> list[int]:
        """The indices that `play` accepts, in order. The last is always the pass."""
        legal = np.zeros(self.shape.moves, np.bool_)
        state.survey(self._state, legal)
        return np.flatnonzero(legal).tolist()

    def play(self, move: Move, color: int | str | None = None, *, strict: bool = True) -> Self:
        """The position after a move by the player to move, or by `color` even out of turn.

        Raises IllegalMoveError, which names the rule. Without `strict`, only an occupied point is
        refused: records and servers break the other rules.
        """
        index = self.parse_move(move)
        player = self.to_move if color is None else parse_color(color)
        after = copy.copy(self)
        verdict = state.try_move(after._state, index, player)
        is_refused = verdict != state.LEGAL if strict else verdict == state.OCCUPIED
        if is_refused:
            name = f"{COLOR_NAME[player]} {self.move_name(index)}"
            raise IllegalMoveError(f"{name} is illegal: {BROKEN_RULE[verdict]}")
        after.moves = (*self.moves, (player, index))
        return after

    def replay(self, moves: Sequence[tuple[int, int]]) -> tuple[Self, list[tuple[int, int]]]:
        """Play (colour, index) pairs in one go, legal or not, stopping at an occupied point.

        Also returns (place in `moves`, key of BROKEN_RULE) for each move that broke a rule.
        """
        pass_move = self.pass_move
        for color, move in moves:
            if color not in (BLACK, WHITE) or not 0 <= move <= pass_move:
                raise InvalidMoveError(f"not moves on a {self.width}x{self.height} board")
        colors, indices = np.array(moves, np.int64).reshape(-1, 2).T.copy()
        verdicts = np.full(len(moves), state.LEGAL, np.int8)
        after = copy.copy(self)
        played = state.replay(after._state, indices, colors, verdicts)
        after.moves = (*self.moves, *moves[:played])
        illegal = np.flatnonzero(verdicts != state.LEGAL).tolist()
        return after, [(place, int(verdicts[place])) for place in illegal]

    def accepts(self, moves: Sequence[int]) -> bool:
        """Are these indices all legal, if played in turn from here?"""
        colors = _turns(self.to_move, len(moves))
        _, broken_rules = self.replay(list(zip(colors, moves, strict=True)))
        return not broken_rules

    def moves_since(self, earlier: Self) -> list[int] | None:
        """The indices that lead here from `earlier`, played in turn, or None if no moves do."""
        shared = len(earlier.moves)
        if earlier._terms() != self._terms() or earlier.moves != self.moves[:shared]:
            return None
        later = self.moves[shared:]
        if not later:
            return [] if earlier.key == self.key else None  # a ko ban may differ
        colors = [color for color, _ in later]
        if colors != _turns(earlier.to_move, len(later)):
            return None
        return [move for _, move in later]

    # Other positions made from this one.

    def initial(self) -> Self:
        """The position that `moves` start from, under the same rules."""
        start = copy.copy(self)
        start._state["black_prisoners"] = self._start.black_prisoners
        start._state["white_prisoners"] = self._start.white_prisoners
        start._set_up(self._first_stones(), self._start.to_move)
        return start

    def edited(self, changes: dict[int, int], to_move: int | None = None) -> Self:
        """Overwrite points with BLACK, WHITE or EMPTY. Nothing is captured; history starts anew."""
        stones = self.stones.ravel()
        stones[self._points(changes)] = np.sign(list(changes.values()))
        after = copy.copy(self)
        after._set_up(stones, self.to_move if to_move is None else parse_color(to_move))
        return after

    def lifted(self, points: Iterable[Move] = ()) -> Self:
        """The position with these stones off the board, and the order of moves forgotten.

        They are not prisoners. A ko stays in force while it is still a ko.
        """
        after = self.edited(dict.fromkeys(self._points(points), EMPTY))
        ko_cell = int(self._state["board"]["ko"])
        if ko_cell != NOWHERE:
            ko_point = cells_of_points(self.width, self.height).tolist().index(ko_cell)
            retaken, _ = after.replay([(self.to_move, ko_point)])
            if retaken._state["board"]["ko"] != NOWHERE:
                after._state["board"]["ko"] = ko_cell
        return after

    def with_turn(self, color: int) -> Self:
        """The same stones with `color` to move. If that changes the turn, history starts anew."""
        return self if color == self.to_move else self.edited({}, color)

    def with_rules(self, rules: str | Rules | None = None, komi: float | None = None) -> Self:
        """The same game under other rules or another komi. What is left out stays as it is."""
        after = copy.copy(self)
        after._set_rules(Rules.named(rules or self.rules), self.komi if komi is None else komi)
        if after.rules.ko != self.rules.ko:
            # Superko needs its history in the new rule's form.
            after, _ = after.initial().replay(self.moves)
        return after

    def with_played_handicap(self) -> Self:
        """Count Black's opening run of moves as a handicap, unless White sets up stones too."""
        colors = [color for color, move in self.moves if move != self.pass_move]
        run = colors.index(WHITE) if WHITE in colors else len(colors)
        first_stones = self._first_stones()
        white_sets_up = (first_stones == WHITE).any() or colors[run : run + 2] == [WHITE, WHITE]
        white_has_passed = (WHITE, self.pass_move) in self.moves
        if run < _LEAST_HANDICAP or white_sets_up or white_has_passed:
            return self
        after = copy.copy(self)
        after.handicap = run + int(first_stones.sum())
        after._set_rules(self.rules, self.komi)
        return after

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
        besides_territory = prisoners if self.rules.scoring == "territory" else stones.sum()
        return float(owners.sum() + besides_territory - self._state["komi"])

    def describe(self, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int) -> None:
        """For the search: fill in a network's inputs at the end of each path. See `Game`."""
        work = per_thread(planes.WORKSPACE)
        describe_paths(work, self._state, paths, lengths, leaves, start, stop)

    def __str__(self) -> str:
        return diagram.as_text(self.stones)

    def __repr__(self) -> str:
        return f"<Position {self.width}x{self.height}, {COLOR_NAME[self.to_move]} to move>"

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        last = self.moves[-1][1] if self.moves else None
        return diagram.as_svg(self.stones, last=last)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_state"}

    def __setstate__(self, values: dict[str, object]) -> None:
        """`copy.copy` comes through here too, so a copy has a state of its own to change."""
        vars(self).update(values)
        self._memory = self._memory.copy()
        self._state = self._memory.view(state.STATE)[0]

    def _set_rules(self, rules: Rules, komi: float) -> None:
        self.rules = rules
        self.komi = check_komi(komi)
        self._state["komi"] = self.komi + rules.handicap_bonus(self.handicap)
        self._state["ko_rule"] = _KO_RULES[rules.ko]
        self._state["territory"] = rules.scoring == "territory"
        self._state["suicide"] = rules.suicide
        self._state["dead_by_agreement"] = rules.dead_by_agreement

    def _set_up(self, stones: Array, player: int) -> None:
        state.set_up(self._state, stones.reshape(self.height, self.width), player)
        self.moves = ()
        prisoners = self.prisoners
        self._start = _Start(stones.tobytes(), player, prisoners[BLACK], prisoners[WHITE])

    def _first_stones(self) -> Array:
        return np.frombuffer(self._start.stones, np.int8).copy()

    def _terms(self) -> tuple[object, ...]:
        """What all the positions of one game share."""
        return self.rules, self.komi, self.handicap, self.shape, self._start

    def _points(self, moves: Iterable[Move]) -> list[int]:
        points = [self.parse_move(move) for move in moves]
        if self.pass_move in points:
            raise InvalidMoveError("a pass is not a point on the board")
        return points

    def _areas(self) -> Struct:
        areas = np.zeros(1, AREAS)[0]
        mark_areas(areas, self._state)
        return areas

    def _by_point(self, by_cell: Array) -> Array:
        return by_cell[cells_of_points(self.width, self.height)]
