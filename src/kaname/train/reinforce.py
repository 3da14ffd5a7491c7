"""AlphaGo's two steps after the supervised policy: REINFORCE, and games for a value network to learn from."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from kaname.arena.duel import first_color, play_duel
from kaname.engine import Engine
from kaname.games.go import Position
from kaname.games.leaves import new_leaves
from kaname.games.protocol import describe_all
from kaname.jit import Array
from kaname.net.graph import Network
from kaname.play.counting import count
from kaname.train.batches import Batch, inputs_of, outcomes, turned
from kaname.train.games import Size
from kaname.train.recipe import Recipe
from kaname.train.trainer import Trainer

_GAMES, _POOL_EVERY, _VALUE_GAMES = 64, 5, 256


def winners(judge: Engine, games: Sequence[Position]) -> Array:
    """A policy learnt from people leaves dead stones on the board, so a `judge` says which they are."""
    return np.sign(
        [
            count(game, owned).score
            for game, owned in zip(games, judge.evaluate(games).ownership, strict=True)
        ]
    )


def policy_games(
    policies: Sequence[Network],
    starts: Sequence[Position],
    random: np.random.Generator,
    threads: int | None,
    lengths: Sequence[int] = (),
) -> list[Position]:
    """Every move is drawn from a policy, with no search."""
    return play_duel(
        [Engine(each, threads=threads) for each in policies], starts, 1, 10**6, random, lengths
    )


class _LatestGames:
    """The learner's own moves in its latest games, each with how much better than usual that game ended."""

    def __init__(self, start: Position) -> None:
        self._start, self.sizes = start, {(start.width, start.height): 1.0}
        self.moves: list[tuple[list[int], float]] = []

    def refill(self, games: Sequence[Position], results: Array) -> None:
        usual = [results[side::2].mean() for side in (0, 1)]  # a baseline for each colour
        self.moves = [
            ([move for _, move in game.moves[: ply + 1]], results[number] - usual[number % 2])
            for number, game in enumerate(games)
            for ply, (color, _) in enumerate(game.moves)
            if color == first_color(number)
        ]

    def batch(self, size: Size, count: int, random: np.random.Generator) -> Batch:
        picks = [self.moves[index] for index in random.integers(len(self.moves), size=count)]
        lengths = np.array([len(moves) - 1 for moves, _ in picks], np.int32)
        paths, leaves = (
            np.zeros((count, lengths.max() + 1), np.int16),
            new_leaves(self._start.shape, count),
        )
        for row, (moves, _) in enumerate(picks):
            paths[row, : len(moves)] = moves
        self._start.describe(paths, lengths, leaves, 0, count)
        policy = np.eye(self._start.shape.moves, dtype=np.float32)[paths[np.arange(count), lengths]]
        advantage = np.array([each for _, each in picks], np.float32)
        return turned(inputs_of(leaves, size) | {"policy": policy, "advantage": advantage}, random)


def reinforce(
    policy: Network,
    recipe: Recipe,
    start: Position,
    judge: Engine,
    rounds: int,
    folder: Path,
    threads: int | None,
    watch: Callable[[float], object],
) -> Network:
    """Each round is 64 games against an earlier self, drawn from a pool, and one pass over their moves."""
    source, pool, random = _LatestGames(start), [policy], np.random.default_rng(recipe.run.seed)
    trainer = Trainer(recipe, source, folder, start=policy, threads=threads)
    for done in range(rounds):
        watch(done / rounds)
        games = policy_games(
            [trainer.network(), pool[random.integers(len(pool))]], [start] * _GAMES, random, threads
        )
        source.refill(
            games, winners(judge, games) * [first_color(number) for number in range(_GAMES)]
        )
        for _ in range(-(-len(source.moves) // recipe.run.batch)):
            trainer.step(done / rounds)
        trainer.games += _GAMES
        pool += [trainer.network()] * ((done + 1) % _POOL_EVERY == 0)
    return trainer.network()


def value_examples(
    supervised: Network,
    reinforced: Network,
    start: Position,
    judge: Engine,
    games: int,
    random: np.random.Generator,
    threads: int | None,
) -> Iterator[Batch]:
    """One position a game: the supervised policy plays up to it, then comes one random move, and the reinforced
    policy plays on to the end."""
    for first in range(0, games, _VALUE_GAMES):
        lengths = random.integers(
            int(0.7 * start.shape.points), size=min(_VALUE_GAMES, games - first)
        ).tolist()
        openings = policy_games([supervised] * 2, [start] * len(lengths), random, threads, lengths)
        kept = [
            each if each.is_over else each.play(int(random.choice(each.legal_moves())))
            for each in openings
        ]
        results, leaves = (
            winners(judge, policy_games([reinforced] * 2, kept, random, threads)),
            describe_all(kept),
        )
        targets = {
            "policy": leaves.priors,
            "value": outcomes((1 + results * leaves.facts["player"]) / 2),
        }
        yield inputs_of(leaves, (start.width, start.height)) | targets
