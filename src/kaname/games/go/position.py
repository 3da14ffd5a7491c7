"""A Go position for Python code. Every argument is checked here, because the kernels check none."""

import copy
import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from kaname.arrays import Array
from kaname.errors import IllegalMoveError, InvalidMoveError, KanameError
from kaname.games import diagram
from kaname.games.describer import Describer
from kaname.games.go import planes, state
from kaname.games.go.board import NOWHERE, cells_of_points
from kaname.games.go.describe import describe_paths
from kaname.games.go.handicap import HANDICAP_KOMI, laid_out_handicap, played_handicap
from kaname.games.go.rules import Rules
from kaname.games.go.snapshot import Move, Snapshot
from kaname.games.leaves import Leaves
from kaname.games.points import BLACK, COLOR_NAME, EMPTY, WHITE, parse_color
from kaname.games.protocol import InputOption, describe_all
from kaname.words import N_, gettext

__all__ = ["MAX_DOUBLINGS", "MAX_KOMI", "Move", "Position", "check_komi"]

MAX_KOMI = 400
MAX_DOUBLINGS = 3
_ILLEGAL = {
    state.OCCUPIED: N_("{side} {move} is illegal: the point is occupied"),
    state.SUICIDE: N_("{side} {move} is illegal: it is suicide"),
    state.KO: N_("{side} {move} is illegal: it retakes a ko at once"),
    state.SUPERKO: N_("{side} {move} is illegal: it repeats an earlier position"),
}
_KO_RULES = {
    "simple": state.SIMPLE,
    "positional": state.POSITIONAL,
    "situational": state.SITUATIONAL,
}


def check_komi(komi: float) -> float:
    """The komi as a float. Raises KanameError if it is out of range or not a number."""
    if not (math.isfinite(komi) and abs(komi) <= MAX_KOMI):
        raise KanameError(
            gettext(
                "komi must be between -{most} and {most}, not {komi}",
                most=MAX_KOMI,
                komi=f"{komi:g}",
            )
        )
    return float(komi)


def _turns(first: int, count: int) -> list[int]:
    """The colours of `count` moves played in turn."""
    return list(itertools.islice(itertools.cycle((first, -first)), count))


class _Start(NamedTuple):
    """The position that a history starts from."""

    stones: bytes  # [points] int8
    to_move: int
    black_prisoners: int
    white_prisoners: int


class Position(Snapshot):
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
        super().__init__(width, width if height is None else height)
        stones = np.zeros(self.shape.points, np.int8)
        stones[self._points(black)] = BLACK
        stones[self._points(white)] = WHITE
        self.handicap = laid_out_handicap(stones) if handicap is None else handicap
        rules = Rules.named(rules)
        if komi is None:
            komi = HANDICAP_KOMI if self.handicap else rules.usual_komi
        if to_move is None:
            to_move = WHITE if self.handicap else BLACK
        self._set_rules(rules, komi)
        self._set_up(stones, parse_color(to_move))

    # Playing on.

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
            side = gettext(COLOR_NAME[player])
            raise IllegalMoveError(
                gettext(_ILLEGAL[verdict], side=side, move=self.move_name(index))
            )
        after.moves = (*self.moves, (player, index))
        return after

    def replay(self, moves: Sequence[tuple[int, int]]) -> tuple[Self, list[tuple[int, int]]]:
        """Play (colour, index) pairs in one go, legal or not, stopping at an occupied point.

        Also returns (place in `moves`, a code such as `state.KO`) for each move that broke a rule.
        """
        pass_move = self.pass_move
        for color, move in moves:
            if color not in (BLACK, WHITE) or not 0 <= move <= pass_move:
                raise InvalidMoveError(
                    gettext(
                        "not moves on a {width}x{height} board",
                        width=self.width,
                        height=self.height,
                    )
                )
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
            after._state["hidden_moves"] = self._state["hidden_moves"]
        return after

    def with_played_handicap(self) -> Self:
        """With the handicap that the opening shows, for clients that never state one.

        See `played_handicap`. If white stones were laid out, the opening is not known, and the
        handicap stays as it is.
        """
        first_stones = self._first_stones()
        if (first_stones == WHITE).any():
            return self
        handicap = played_handicap(int(first_stones.sum()), self.moves, self.pass_move)
        if handicap == self.handicap:
            return self
        after = copy.copy(self)
        after.handicap = handicap
        after._set_rules(self.rules, self.komi)
        return after

    # What a network is shown.

    def with_advantage(self, doublings: float, color: int | str) -> Self:
        """Tell the network that `color` searches 2 ** doublings times as much as the opponent.

        This is KataGo's `playoutDoublingAdvantage`, from -3 to 3. It holds for all later positions.
        """
        if not abs(doublings) <= MAX_DOUBLINGS:  # NaN too
            raise KanameError(
                gettext(
                    "an advantage must be between -{most} and {most} doublings, not {doublings}",
                    most=MAX_DOUBLINGS,
                    doublings=f"{doublings:g}",
                )
            )
        after = copy.copy(self)
        after._state["advantage"] = doublings * parse_color(color)
        return after

    def without_history(self) -> Self:
        """Hide the moves so far from the network, as KataGo's `ignorePreRootHistory` does.

        It still sees ko bans, whether a pass would end the game, and any later move.
        """
        after = copy.copy(self)
        after._state["hidden_moves"] = len(self.moves)
        return after

    def with_input_options(self, options: Collection[InputOption]) -> Self:
        """For `Engine`: the same position, described as a network with these options expects."""
        after = copy.copy(self)
        after._state["pass_alive_with_suicide"] = "pass_alive_with_suicide" in options
        return after

    def laddered(self) -> list[int]:
        """The stones that a ladder takes, whoever's turn it is.

        They are in atari and cannot escape, or have two liberties and die if attacked first.
        """
        return np.flatnonzero(describe_all([self]).planes[0, :, planes.LADDERED]).tolist()

    def describe(self, paths: Array, lengths: Array, leaves: Leaves, start: int, stop: int) -> None:
        """For the search: fill in a network's inputs at the end of each path. See `Game`."""
        self.describer.describe(paths, lengths, leaves, start, stop)

    @property
    def describer(self) -> Describer:
        """`describe`, for a search to call without the GIL."""
        return Describer(describe_paths, planes.WORKSPACE, self._memory)

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        last = self.moves[-1][1] if self.moves else None
        return diagram.as_svg(self.stones, last=last)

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
        shown = (self._state["advantage"], self._state["hidden_moves"])
        return self.rules, self.komi, self.handicap, self.shape, self._start, shown
