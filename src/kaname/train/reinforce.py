"""AlphaGo's two steps after the supervised policy: REINFORCE, and games to learn values from."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kaname.arena.duel import first_color, play_duel
from kaname.backends.choice import BackendChoice
from kaname.engine import Engine
from kaname.games.go import Position
from kaname.games.leaves import new_leaves
from kaname.games.protocol import describe_all
from kaname.jit import Array
from kaname.net.graph import Network
from kaname.play import counting
from kaname.train.batches import Batch, inputs_of, one_hot, turned, value_target
from kaname.train.games import Size
from kaname.train.trainer import Trainer

_GAMES_A_ROUND = 64
_ROUNDS_AN_OPPONENT = 5  # so often, the learner joins the pool of opponents
_VALUE_GAMES_AT_ONCE = 256
_LONGEST_OPENING = 0.7  # in moves for each of the board's points
_EVERY_MOVE = 10**6


@dataclass(frozen=True)
class Playground:
    """Where policies play each other, from `start`.

    A policy learnt from people leaves dead stones on the board, so a `judge` says which they are.
    """

    start: Position
    judge: Engine
    threads: int | None
    backend: BackendChoice

    def play(
        self,
        policies: Sequence[Network],
        starts: Sequence[Position],
        random: np.random.Generator,
        lengths: Sequence[int] = (),
    ) -> list[Position]:
        """Games between two policies, to their ends or `lengths`. Moves are drawn, not searched."""
        engines = [Engine(each, threads=self.threads, backend=self.backend) for each in policies]
        return play_duel(
            engines, starts, visits=1, drawn_moves=_EVERY_MOVE, random=random, lengths=lengths
        )

    def winners(self, games: Sequence[Position]) -> Array:
        """[games]: BLACK, WHITE, or 0 for a draw."""
        pairs = zip(games, self.judge.evaluate(games).ownership, strict=True)
        return np.sign([counting.count(game, ownership).score for game, ownership in pairs])


class _Choice(NamedTuple):
    """One of the learner's moves."""

    before: list[int]  # the moves that led to it
    move: int
    advantage: float  # how much better than usual that game ended


class _LatestGames:
    """A source of the learner's own moves in its latest games."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self.sizes = {(start.width, start.height): 1.0}
        self.choices: list[_Choice] = []

    def refill(self, games: Sequence[Position], winning_colors: Array) -> None:
        own_colors = np.array([first_color(number) for number in range(len(games))])
        results = winning_colors * own_colors
        self.choices = []
        for game, own_color, result in zip(games, own_colors, results, strict=True):
            baseline = results[own_colors == own_color].mean()
            moves = [move for _, move in game.moves]
            for ply, (color, move) in enumerate(game.moves):
                if color == own_color:
                    self.choices.append(_Choice(moves[:ply], move, result - baseline))

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        picks = [self.choices[index] for index in random.integers(len(self.choices), size=count)]
        lengths = np.array([len(pick.before) for pick in picks], np.int32)
        paths = np.zeros((count, lengths.max() + 1), np.int16)
        for row, pick in enumerate(picks):
            paths[row, : len(pick.before)] = pick.before
        leaves = new_leaves(self._start.shape, count)
        self._start.describe(paths, lengths, leaves, 0, count)
        targets = {
            "policy": one_hot(np.array([pick.move for pick in picks]), self._start.shape.moves),
            "advantage": np.array([pick.advantage for pick in picks], np.float32),
        }
        return turned(inputs_of(leaves, size) | targets, random)


def reinforce(
    policy: Network,
    new_trainer: Callable[..., Trainer],
    ground: Playground,
    *,
    rounds: int,
    watch: Callable[[float], object],
) -> Network:
    """`policy`, improved by playing. `watch` hears what share of the rounds is done.

    A round is 64 games against an earlier self, drawn from a pool, and one pass over their moves.
    The learning is done by `new_trainer(source, start=policy)`.
    """
    source = _LatestGames(ground.start)
    trainer = new_trainer(source, start=policy)
    random = np.random.default_rng(trainer.recipe.run.seed)
    pool = [policy]
    for done in range(rounds):
        share_done = done / rounds
        watch(share_done)
        opponent = pool[random.integers(len(pool))]
        starts = [ground.start] * _GAMES_A_ROUND
        games = ground.play([trainer.network(), opponent], starts, random)
        source.refill(games, ground.winners(games))
        for _ in range(math.ceil(len(source.choices) / trainer.recipe.run.batch)):
            trainer.step(share_done)
        trainer.games += _GAMES_A_ROUND
        if (done + 1) % _ROUNDS_AN_OPPONENT == 0:
            pool.append(trainer.network())
    return trainer.network()


def value_examples(
    supervised: Network,
    reinforced: Network,
    ground: Playground,
    *,
    games: int,
    random: np.random.Generator,
) -> Iterator[Batch]:
    """One position from each of so many `games`, with its result as the target.

    The supervised policy plays up to it, and its last move is a random one. The reinforced policy
    plays on from it to the end.
    """
    start = ground.start
    longest = int(_LONGEST_OPENING * start.shape.points)
    for first in range(0, games, _VALUE_GAMES_AT_ONCE):
        count = min(_VALUE_GAMES_AT_ONCE, games - first)
        lengths = random.integers(longest, size=count).tolist()
        openings = ground.play([supervised, supervised], [start] * count, random, lengths)
        examples = [_after_random_move(opening, random) for opening in openings]
        endings = ground.play([reinforced, reinforced], examples, random)
        leaves = describe_all(examples)
        win = (1 + ground.winners(endings) * leaves.facts["player"]) / 2
        targets = {"policy": np.zeros_like(leaves.priors), "value": value_target(win)}
        yield inputs_of(leaves, (start.width, start.height)) | targets


def _after_random_move(position: Position, random: np.random.Generator) -> Position:
    if position.is_over:
        return position
    return position.play(int(random.choice(position.legal_moves())))
