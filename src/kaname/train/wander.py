"""Positions that professional records lack: mistakes, handicaps, lopsided games, odd sizes and finished games.

Many games advance side by side, a move each time that the teacher labels them, so playing costs nothing.
"""

from dataclasses import dataclass

import numpy as np

from kaname.games.go import Position
from kaname.games.go.rules import RULE_SETS
from kaname.games.leaves import LEAD, Leaves
from kaname.games.points import BLACK, WHITE, handicap_points, max_fixed_handicap
from kaname.train.games import GameSet, Size

_GAMES = 192
_RULES = [*RULE_SETS, "japanese", "japanese", "chinese", "chinese"]
_TEMPERATURES = (0.8, 1.0, 1.2, 1.5, 1.8, 2.3)


@dataclass
class _Ramble:
    position: Position
    temperatures: dict[int, float]
    moves_left: int
    even_out: bool  # set komi from the first label, for close games to learn win rates from


def varied(position: Position, random: np.random.Generator) -> Position:
    """Under any rules, and now and then with an odd komi."""
    komi = position.komi + random.choice(
        [0, 0, 0, 0.5, -0.5, 1, -1, round(2 * random.normal(0, 8)) / 2]
    )
    return position.with_rules(_RULES[random.integers(len(_RULES))], float(komi))


class Wanderer:
    def __init__(self, games: GameSet, size: Size) -> None:
        self._size, self._playing = size, list[_Ramble]()
        self._same = games.by_size.get(size)
        larger = [
            each
            for other, each in games.by_size.items()
            if other[0] > size[0] and other[1] > size[1]
        ]
        self._larger = max(larger, key=len, default=None)
        self._taken = list[_Ramble]()

    def recorded(self, random: np.random.Generator, *, late: bool = False) -> Position:
        """From a record of this size, or else cut from a larger one."""
        games = (
            self._larger
            if self._larger and (not self._same or random.random() < 0.25)
            else self._same
        )
        if not games:
            return self._opening(random)
        (row,), (ply,) = games.draw(random, 1)
        position = games.position(row, len(games.moves(row)) if late else ply)
        return varied(position if games is self._same else self._shrunk(position, random), random)

    def take(self, count: int, random: np.random.Generator) -> list[Position]:
        """The next positions to label. Their labels must be given to `advance`."""
        while len(self._playing) < max(_GAMES, count):
            self._playing.append(self._new_game(random))
        self._taken, self._playing = self._playing[:count], self._playing[count:]
        return [game.position for game in self._taken]

    def advance(self, labels: Leaves, random: np.random.Generator) -> None:
        """`labels` begins with the positions last taken."""
        for row, game in enumerate(self._taken):
            position, priors = game.position, labels.priors[row].astype(np.float64)
            if game.even_out:
                komi = np.clip(
                    position.komi + labels.values[row, LEAD] + random.normal(0, 2), -90, 90
                )
                position, game.even_out = position.with_rules(komi=round(2 * komi) / 2), False
            weights = priors ** (1 / game.temperatures[position.to_move])
            game.position = position.play(
                int(random.choice(len(weights), p=weights / weights.sum())), strict=False
            )
            game.moves_left -= 1
            if game.moves_left > 0 and not position.is_over:
                self._playing.append(game)

    def _new_game(self, random: np.random.Generator) -> _Ramble:
        points, kind = self._size[0] * self._size[1], random.random()
        if kind < 0.12:
            position, length = self._opening(random), points // 3
        elif kind < 0.24:
            position, length = self.recorded(random, late=True), points // 2
        else:
            position, length = self.recorded(random), points // 12
        temperatures = {color: float(random.choice(_TEMPERATURES)) for color in (BLACK, WHITE)}
        return _Ramble(
            position, temperatures, int(random.integers(2, 2 * length + 3)), random.random() < 0.3
        )

    def _opening(self, random: np.random.Generator) -> Position:
        most = min(max_fixed_handicap(*self._size), self._size[0] // 2)
        stones = (
            handicap_points(int(random.integers(2, most + 1)), *self._size)
            if most and random.random() < 0.5
            else []
        )
        return varied(Position(*self._size, black=stones), random)

    def _shrunk(self, position: Position, random: np.random.Generator) -> Position:
        """The board without some middle rows and columns, so that its edges still look like edges."""
        width, height = self._size
        stones = position.stones
        for axis, kept in ((0, height), (1, width)):
            cut = int(random.integers(kept + 1))
            stones = np.delete(stones, slice(cut, cut + stones.shape[axis] - kept), axis)
        cropped = Position(width, height, komi=7).edited(
            dict(enumerate(stones.ravel().tolist())), position.to_move
        )
        return cropped.lifted(
            np.flatnonzero((cropped.liberties() == 0) & (stones.ravel() != 0)).tolist()
        )
