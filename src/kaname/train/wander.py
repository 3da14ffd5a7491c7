"""Go positions that professionals' records lack: mistakes, handicaps, odd sizes, finished games.

Many games wander off side by side, a move each time that the teacher labels them, so playing them
costs nothing.
"""

from dataclasses import dataclass

import numpy as np

from kaname.games.go import Position
from kaname.games.go.rules import RULE_SETS
from kaname.games.points import BLACK, EMPTY, WHITE, handicap_points, max_fixed_handicap
from kaname.jit import Array
from kaname.train.games import GameSet, Size

_WALKS = 192  # under way at once, so that a batch's positions come from different games

# These are drawn from, so what is listed more often comes more often.
_RULES = (*RULE_SETS, "japanese", "japanese", "chinese", "chinese")
_KOMI_SHIFTS = (0, 0, 0, 0.5, -0.5, 1, -1)
_TEMPERATURES = (0.8, 1.0, 1.2, 1.5, 1.8, 2.3)

_ODD_KOMI_DEVIATION = 8
_EVEN_KOMI_DEVIATION = 2
_MOST_KOMI = 90
_SHRUNK_KOMI = 7

_SHRUNK_SHARE = 0.25  # of recorded positions, if there are records both of this size and larger
_OPENING_SHARE = 0.12  # of walks, which start from an empty board or a handicap
_ENDING_SHARE = 0.12  # of walks, which start where a record stops
_EVENED_SHARE = 0.3  # of walks
_HANDICAP_SHARE = 0.5  # of openings

# A walk lasts for about one move to so many of the board's points, if it starts from:
_POINTS_A_MOVE_FROM_OPENING = 3
_POINTS_A_MOVE_FROM_ENDING = 2
_POINTS_A_MOVE_FROM_MIDDLE = 12


@dataclass
class _Walk:
    """A game that is wandering off."""

    position: Position
    temperatures: dict[int, float]  # by colour; unequal ones make a lopsided game
    moves_left: int
    needs_evening: bool  # its first label sets its komi, for close games to learn win rates from


class Wanderer:
    """Positions of one size. Call `take` and `advance` in turn."""

    def __init__(self, games: GameSet, size: Size) -> None:
        self._size = size
        self._same = games.by_size.get(size)
        larger = [each for other, each in games.by_size.items() if _is_larger(other, size)]
        self._larger = max(larger, key=len, default=None)
        self._waiting: list[_Walk] = []
        self._taken: list[_Walk] = []

    def recorded(self, random: np.random.Generator, *, late: bool = False) -> Position:
        """From a record of this size, or cut from a larger one. A `late` one is a record's last."""
        is_shrunk = self._larger and (not self._same or random.random() < _SHRUNK_SHARE)
        games = self._larger if is_shrunk else self._same
        if not games:
            return self._opening(random)
        picks = games.draw(random, 1)
        row = picks.rows[0]
        ply = len(games.moves(row)) if late else picks.plies[0]
        position = games.position(row, ply)
        if is_shrunk:
            position = _shrunk(position, self._size, random)
        return _varied(position, random)

    def take(self, count: int, random: np.random.Generator) -> list[Position]:
        """The next positions to label. Their labels must be given to `advance`."""
        while len(self._waiting) < max(_WALKS, count):
            self._waiting.append(self._new_walk(random))
        self._taken = self._waiting[:count]
        del self._waiting[:count]
        return [walk.position for walk in self._taken]

    def advance(self, priors: Array, leads: Array, random: np.random.Generator) -> None:
        """Play a move in each position last taken. Their labels are these first rows."""
        for row, walk in enumerate(self._taken):
            position = walk.position
            if walk.needs_evening:
                position = _evened(position, leads[row], random)
                walk.needs_evening = False
            move = _drawn_move(priors[row], walk.temperatures[position.to_move], random)
            walk.position = position.play(move, strict=False)
            walk.moves_left -= 1
            if walk.moves_left > 0 and not position.is_over:  # so a game's end is labelled too
                self._waiting.append(walk)

    def _new_walk(self, random: np.random.Generator) -> _Walk:
        width, height = self._size
        points = width * height
        origin = random.random()
        if origin < _OPENING_SHARE:
            position = self._opening(random)
            usual_length = points // _POINTS_A_MOVE_FROM_OPENING
        elif origin < _OPENING_SHARE + _ENDING_SHARE:
            position = self.recorded(random, late=True)
            usual_length = points // _POINTS_A_MOVE_FROM_ENDING
        else:
            position = self.recorded(random)
            usual_length = points // _POINTS_A_MOVE_FROM_MIDDLE
        temperatures = {color: float(random.choice(_TEMPERATURES)) for color in (BLACK, WHITE)}
        length = 2 + int(random.integers(2 * usual_length + 1))
        return _Walk(position, temperatures, length, needs_evening=random.random() < _EVENED_SHARE)

    def _opening(self, random: np.random.Generator) -> Position:
        width, height = self._size
        most_stones = min(max_fixed_handicap(width, height), width // 2)
        stones = []
        if most_stones and random.random() < _HANDICAP_SHARE:
            stones = handicap_points(int(random.integers(2, most_stones + 1)), width, height)
        return _varied(Position(width, height, black=stones), random)


def _is_larger(size: Size, than: Size) -> bool:
    return all(side > other for side, other in zip(size, than, strict=True))


def _to_half_point(points: float) -> float:
    return round(2 * points) / 2


def _varied(position: Position, random: np.random.Generator) -> Position:
    """Under any rules, and now and then with an odd komi."""
    odd_shift = _to_half_point(random.normal(0, _ODD_KOMI_DEVIATION))
    komi = position.komi + random.choice([*_KOMI_SHIFTS, odd_shift])
    rules = _RULES[random.integers(len(_RULES))]
    return position.with_rules(rules, float(komi))


def _evened(position: Position, black_lead: float, random: np.random.Generator) -> Position:
    """With a komi that makes the game close."""
    komi = position.komi + black_lead + random.normal(0, _EVEN_KOMI_DEVIATION)
    return position.with_rules(komi=_to_half_point(np.clip(komi, -_MOST_KOMI, _MOST_KOMI)))


def _drawn_move(priors: Array, temperature: float, random: np.random.Generator) -> int:
    weights = priors.astype(np.float64) ** (1 / temperature)
    return int(random.choice(len(weights), p=weights / weights.sum()))


def _shrunk(position: Position, size: Size, random: np.random.Generator) -> Position:
    """The board without some middle rows and columns, so that its edges still look like edges."""
    width, height = size
    stones = position.stones
    for axis, kept in enumerate((height, width)):
        first_cut = int(random.integers(kept + 1))
        surplus = stones.shape[axis] - kept
        stones = np.delete(stones, slice(first_cut, first_cut + surplus), axis)
    colors = stones.ravel()
    empty_board = Position(width, height, komi=_SHRUNK_KOMI)
    board = empty_board.edited(dict(enumerate(colors.tolist())), position.to_move)
    is_smothered = (board.liberties() == 0) & (colors != EMPTY)
    return board.lifted(np.flatnonzero(is_smothered).tolist())
