"""The stages of AlphaGo's training, in order, and two checks on what they made."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict

import numpy as np

from kaname.arena.duel import first_color
from kaname.arena.rating import Tally
from kaname.engine import Engine
from kaname.games.go import Position
from kaname.games.leaves import LOSS, WIN, Leaves, Shape
from kaname.games.protocol import describe_all
from kaname.jit import Array
from kaname.net.graph import Network
from kaname.net.surgery import joined
from kaname.patterns.go_fitting import fit_tables
from kaname.studies.matches import Pairs, pair_of
from kaname.studies.study import Settings, Study, without_losses
from kaname.train.batches import Batch, StoredSource
from kaname.train.games import GameSet
from kaname.train.networks import new_network
from kaname.train.reinforce import Playground, reinforce, value_examples

_BATCH = 64
_VALUE_EPOCHS = 5
_POSITIONS_AT_ONCE = 4096
_POLICY_ONLY: Settings = {
    "run.minutes": 0,
    "run.batch": _BATCH,
    "run.reports": 5,
    **without_losses("reply", "value", "lead", "score", "belief", "belief_cdf", "ownership"),
}
_REINFORCE: Settings = {
    "run.batch": 512,
    "optimizer.kind": "adamw",
    "optimizer.rate": 1e-4,
    "optimizer.warmup_steps": 4,
    "optimizer.averaging": 0,
    "optimizer.weight_decay": 0,
}
_VALUE: Settings = {"loss.outcome": 1, "optimizer.rate": 0.001}
# Each check has random numbers of its own, so it never replays the games that were learnt from.
_VALUE_CHECK = 1
_DUEL_CHECK = 2


class Policies(NamedTuple):
    """AlphaGo's three, from the fastest to the strongest."""

    rollouts: Network
    supervised: Network
    reinforced: Network


class ValueAccuracy(TypedDict):
    """The value's mean squared error on fresh games, beside that of the best constant."""

    positions: int
    squared_error: float
    of_a_constant: float


@dataclass(frozen=True)
class Stages:
    """Games begin at `start`, and the `judge` says which stones are dead at their end."""

    study: Study
    start: Position
    judge: Engine
    search: dict[str, float]  # the settings that its players' files carry

    def supervised(self, games: GameSet, steps: int) -> Network:
        """A policy network that predicts the moves of `games`."""
        recipe = self.study.recipe("small", _POLICY_ONLY | {"run.steps": steps})
        return self.study.finish("the policy", self.study.trainer("policy", recipe, games))

    def rollouts(self, games: GameSet, positions: int) -> Network:
        """A player that is nothing but the gammas of a fast policy."""
        shape = self.start.shape

        def examples() -> Iterator[tuple[Shape, Leaves, Array]]:
            for part, picks in games.spread(positions, _POSITIONS_AT_ONCE):
                leaves, next_moves = part.describe(picks)
                yield shape, leaves, next_moves[:, 0]

        tables = fit_tables(examples(), self.study.seed)
        return Network("rollouts", shape.planes, shape.features, tables=tables, search=self.search)

    def reinforced(self, supervised: Network, rounds: int) -> Network:
        """The supervised policy, after playing against its earlier selves."""
        recipe = self.study.recipe("small", _POLICY_ONLY | _REINFORCE)
        return reinforce(
            supervised,
            functools.partial(self.study.trainer, "reinforce", recipe),
            self._ground,
            rounds=rounds,
            watch=lambda share: self.study.progress("REINFORCE", share),
        )

    def whole(self, policies: Policies, games: int) -> Network:
        """One player: the supervised policy, the gammas, and a value learnt from `games` games."""
        random = np.random.default_rng(self.study.seed)
        source = StoredSource(self._value_examples(policies, games, random), symmetric=True)
        steps = _VALUE_EPOCHS * games // _BATCH
        recipe = self.study.recipe("small", _POLICY_ONLY | _VALUE | {"run.steps": steps})
        fresh = new_network(recipe)
        from_policy = replace(fresh, weights=fresh.weights | policies.supervised.weights)
        trainer = self.study.trainer("value", recipe, source, start=from_policy)
        value = self.study.finish("the value", trainer)
        both = joined(policies.supervised, value, ["value"])
        return replace(both, tables=policies.rollouts.tables, search=self.search)

    def value_accuracy(self, whole: Network, policies: Policies, games: int) -> ValueAccuracy:
        """On one batch of fresh games, of `games` at most."""
        random = np.random.default_rng([self.study.seed, _VALUE_CHECK])
        batch = next(self._value_examples(policies, games, random))
        blank = describe_all([self.start] * len(batch["legal"]))
        leaves = blank._replace(
            planes=batch["planes"].reshape(blank.planes.shape),
            features=batch["features"],
            legal=batch["legal"],
        )
        self.study.engine(whole).fill(self.start.shape, leaves, bare=True)
        predicted = leaves.values[:, WIN] - leaves.values[:, LOSS]
        actual = batch["value"][:, WIN] - batch["value"][:, LOSS]
        return {
            "positions": len(actual),
            "squared_error": float(((predicted - actual) ** 2).mean()),
            "of_a_constant": float(actual.var()),
        }

    def duel(self, policies: Policies, games: int) -> Pairs:
        """The reinforced policy against the supervised one, both drawing moves with no search."""
        random = np.random.default_rng([self.study.seed, _DUEL_CHECK])
        players = [policies.reinforced, policies.supervised]
        played = self._ground.play(players, [self.start] * games, random)
        colors = self._ground.winners(played)
        tally = Tally.of(first_color(number) * winner for number, winner in enumerate(colors))
        return {"pairs": [pair_of("reinforced", "supervised", tally)]}

    def _value_examples(
        self, policies: Policies, games: int, random: np.random.Generator
    ) -> Iterator[Batch]:
        return value_examples(
            policies.supervised, policies.reinforced, self._ground, games=games, random=random
        )

    @property
    def _ground(self) -> Playground:
        return Playground(self.start, self.judge, self.study.threads, self.study.backend)
