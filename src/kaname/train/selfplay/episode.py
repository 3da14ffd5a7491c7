"""A finished self-play game, and the log that holds them: JSON, a line a game, only ever appended to."""

import functools
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kaname.errors import KanameError
from kaname.files import cause
from kaname.games.protocol import Game
from kaname.train.recipe import Recipe
from kaname.variants import variant_named

FORMAT = 1
Start = tuple[str, int, float, str, bool]  # game, size, komi, ko rule, suicide
_KO_RULES = ("simple", "positional", "situational")


@functools.lru_cache(1024)
def start_position(start: Start) -> Game:
    """Go is played to the last capture, so that the count needs nobody's judgement."""
    game, size, komi, ko, suicide = start
    return variant_named(game).training_start(size, komi, ko, suicide)


def usual_start(recipe: Recipe) -> Start:
    return recipe.network.game, recipe.selfplay.size, recipe.selfplay.komi, "positional", False


def varied_start(recipe: Recipe, random: np.random.Generator) -> Start:
    wanted = recipe.selfplay
    size = max(
        wanted.size - int(random.integers(1, 3)) * (random.random() < wanted.smaller_share), 2
    )
    komi = (
        wanted.komi + round(2 * wanted.komi_spread * float(np.clip(random.normal(), -2.5, 2.5))) / 2
    )
    return recipe.network.game, size, komi, _KO_RULES[random.integers(3)], bool(random.integers(2))


@dataclass(frozen=True)
class Episode:
    number: int
    start: Start
    moves: list[int]
    targets: list[list[int]]  # for each move, its search's policy as move, weight, move, weight...
    outcomes: list[float]  # for each move, its search's estimate for Black, from -1 to 1
    trained: list[int]  # the moves that had a full search
    score: float
    owners: list[int]

    def line(self) -> bytes:
        return json.dumps({"format": FORMAT, **vars(self)}, separators=(",", ":")).encode() + b"\n"

    @staticmethod
    def of(number: int, game: Game) -> "Episode":
        """A recorded game, with the moves played as its targets."""
        moves, start = (
            [move for _, move in game.moves],
            (game.shape.game, game.shape.width, game.komi, "simple", False),
        )
        targets, plies = [[move, 1] for move in moves], list(range(len(moves)))
        return Episode(
            number,
            start,
            moves,
            targets,
            [np.sign(game.score())] * len(moves),
            plies,
            game.score(),
            game.owners().tolist(),
        )

    @staticmethod
    def parse(line: bytes) -> "Episode":
        """Raises ValueError unless it is safe to hand to the kernels."""
        found = json.loads(line)
        if (version := found.pop("format")) != FORMAT:
            raise ValueError(f"self-play format {version} needs a newer Kaname")
        episode = Episode(**found | {"start": tuple(found["start"])})
        start, length = start_position(episode.start), len(episode.moves)
        moves = [*episode.moves, *(move for target in episode.targets for move in target[::2])]
        if not (
            type(episode.number) is int
            and len(episode.targets) == len(episode.outcomes) == length
            and all(len(target) % 2 == 0 < sum(target[1::2]) for target in episode.targets)
            and all(type(move) is int and 0 <= move < start.shape.moves for move in moves)
            and all(type(ply) is int and 0 <= ply < length for ply in episode.trained)
            and np.array([episode.score, *episode.outcomes, *episode.owners], float).size
            == 1 + length + start.shape.points
            and start.accepts(episode.moves)
        ):
            raise ValueError("it is not a game")
        return episode


def read_log(path: Path) -> Iterator[Episode]:
    """A last line that a crash cut short is left out."""
    try:
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    if line.endswith(b"\n"):
                        yield Episode.parse(line)
                except (
                    ValueError,
                    LookupError,
                    TypeError,
                    AttributeError,
                    RecursionError,
                    KanameError,
                ) as error:
                    raise KanameError(f"{path}: line {number} is damaged: {error}") from None
    except OSError as error:
        raise KanameError(f"{path}: {cause(error)}") from None


def append_to_log(path: Path, episode: Episode) -> None:
    try:
        with path.open("a+b") as file:
            end = file.seek(0, os.SEEK_END)
            while end and file.seek(end - 1) >= 0 and file.read(1) != b"\n":
                end -= 1
            file.truncate(end)
            file.write(episode.line())
    except OSError as error:
        raise KanameError(f"{path}: cannot write: {cause(error)}") from None
