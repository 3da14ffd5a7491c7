"""AlphaGo on 9x9: a supervised policy, REINFORCE, a value network, a rollout policy, and the search that mixes them."""

from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes

from kaname.arena.duel import first_color
from kaname.arena.match import Conditions
from kaname.arena.rating import Tally
from kaname.games.go import Position
from kaname.games.leaves import LOSS, WIN
from kaname.games.protocol import describe_all
from kaname.net.graph import Network
from kaname.net.surgery import joined
from kaname.patterns.go_policy import GoPolicy, fit_tables
from kaname.studies.common import (
    Json,
    Study,
    draw_scores,
    of_size,
    pair_lines,
    player,
    seconds_to_play_out,
)
from kaname.train.accuracy import prediction_accuracy
from kaname.train.batches import StoredSource
from kaname.train.games import GameSet
from kaname.train.reinforce import policy_games, reinforce, value_examples, winners
from kaname.train.trainer import new_network
from kaname.variants import GO


@dataclass(frozen=True)
class Plan:
    policy_steps: int
    pattern_positions: int
    rounds: int  # of REINFORCE
    value_games: int
    policy_games: int
    games: int  # for each pair of lambdas
    visits: int
    test_positions: int


PLANS = {
    "quick": Plan(80, 3000, 1, 128, 20, 2, 8, 500),
    "default": Plan(2500, 150_000, 30, 6000, 400, 60, 50, 10_000),
    "full": Plan(50_000, 400_000, 1000, 200_000, 2000, 400, 400, 50_000),
}
# AlphaGo's search: plain averages, wins only, a virtual loss of three games, and the most visited move.
SEARCH = {"rollout_weight": 0.5, "exploration": 2.0, "virtual_loss": 3.0} | dict.fromkeys(
    (
        *(
            "exploration_growth",
            "variance_scaling",
            "score_weight",
            "relative_score_weight",
            "good_child_bias",
        ),
        *("noise_pruning", "bias_correction", "transpositions", "confidence"),
    ),
    0.0,
)
_POLICY_ONLY = {
    f"loss.{name}": 0
    for name in ("reply", "value", "lead", "score", "belief", "belief_cdf", "ownership")
}
_VALUE_EPOCHS, _BATCH = 5, 64


def _microseconds_a_move(rollouts: Network, start: Position) -> float:
    policy = GoPolicy(rollouts.tables)
    return 1e6 * seconds_to_play_out(policy, start, 2000) / policy.moves_played


def run(study: Study, plan: Plan, games: GameSet) -> Json:
    start, judge = Position(9, rules="chinese", komi=7), study.engine(GO.open_network("bundled"))
    rest, test = of_size(games, (9, 9)).with_rules("chinese", 7).split(0.1)
    test, random = test if len(test) else rest, np.random.default_rng(study.seed)
    budget = {"run.minutes": 0, "run.batch": _BATCH, "run.reports": 5, **_POLICY_ONLY}

    def train_policy() -> Network:
        return study.finish(
            "the policy",
            study.trainer(
                "policy", study.recipe("small", budget | {"run.steps": plan.policy_steps}), rest
            ),
        )

    def fit_rollouts() -> Network:
        examples = (
            (start.shape, *part.describe(picks))
            for part, picks in rest.spread(plan.pattern_positions, 4096)
        )
        tables = fit_tables(
            ((shape, leaves, moves[:, 0]) for shape, leaves, moves in examples), study.seed
        )
        return Network(
            "rollouts", start.shape.planes, start.shape.features, tables=tables, search=SEARCH
        )

    def improve() -> Network:
        settings = {
            "run.batch": 512,
            "optimizer.kind": "adamw",
            "optimizer.rate": 1e-4,
            "optimizer.warmup_steps": 4,
        }
        recipe = study.recipe(
            "small", budget | settings | {"optimizer.averaging": 0, "optimizer.weight_decay": 0}
        )
        where = (
            study.work / "reinforce",
            study.threads,
            lambda share: study.progress("REINFORCE", share),
        )
        return reinforce(supervised, recipe, start, judge, plan.rounds, *where)

    def train_value() -> Network:
        source = StoredSource(
            value_examples(
                supervised, reinforced, start, judge, plan.value_games, random, study.threads
            ),
            True,
        )
        settings = {
            "run.steps": _VALUE_EPOCHS * plan.value_games // _BATCH,
            "loss.outcome": 1,
            "optimizer.rate": 0.001,
        }
        fresh = new_network(recipe := study.recipe("small", budget | settings))
        from_policy = replace(fresh, weights=fresh.weights | supervised.weights)
        value = study.finish("the value", study.trainer("value", recipe, source, start=from_policy))
        return replace(joined(supervised, value, ["value"]), tables=rollouts.tables, search=SEARCH)

    def value_error() -> Json:
        batch = next(
            value_examples(
                supervised,
                reinforced,
                start,
                judge,
                plan.value_games,
                np.random.default_rng([study.seed, 1]),
                study.threads,
            )
        )
        leaves = describe_all([start] * len(batch["legal"]))
        leaves = leaves._replace(
            planes=batch["planes"].reshape(leaves.planes.shape),
            features=batch["features"],
            legal=batch["legal"],
        )
        study.engine(whole).fill(start.shape, leaves, bare=True)
        results = batch["value"][:, 0] - batch["value"][:, 1]
        error = (leaves.values[:, WIN] - leaves.values[:, LOSS] - results) ** 2
        return {
            "positions": len(error),
            "squared_error": float(error.mean()),
            "of_a_constant": float(results.var()),
        }

    def policies_match() -> Json:
        played = policy_games(
            [reinforced, supervised],
            [start] * plan.policy_games,
            np.random.default_rng([study.seed, 2]),
            study.threads,
        )
        tally = Tally.of(
            first_color(number) * winner for number, winner in enumerate(winners(judge, played))
        )
        return {"pairs": [{"player": "reinforced", "opponent": "supervised", **tally.to_json()}]}

    supervised, rollouts = (
        study.network("supervised", train_policy),
        study.network("rollouts", fit_rollouts),
    )
    reinforced = study.network("reinforced", improve)
    whole = study.network("alphago", train_value)
    policies = {"rollouts": rollouts, "supervised": supervised, "reinforced": reinforced}
    accuracy = study.remembered(
        "accuracy",
        lambda: {
            name: prediction_accuracy(study.engine(each), test, plan.test_positions)
            for name, each in policies.items()
        },
    )
    mixes = [
        player(f"lambda {weight}", whole, visits=plan.visits, rollout_weight=weight)
        for weight in (0.5, 0, 1)
    ]
    results = {
        "accuracy": accuracy,
        "rollout_microseconds": _microseconds_a_move(rollouts, start),
        "value": study.remembered("value-error", value_error),
        "policies": study.remembered("policies", policies_match),
        "lambda": study.match(
            "lambda", mixes, Conditions(9, 7, "chinese", 4, study.seed), plan.games
        ),
    }

    def draw(left: Axes, right: Axes) -> None:
        left.bar(list(accuracy), [100 * each["top1"] for each in accuracy.values()], alpha=0.7)
        left.set(title="Moves predicted in held-out games", ylabel="top-1, %")
        draw_scores(right, results["policies"]["pairs"] + results["lambda"]["pairs"], "Matches")

    study.plot("alphago", 2, draw)
    return study.report(plan, results)


def summary(results: Json) -> list[str]:
    return [
        *(
            f"The {name} policy predicts {each['top1']:.1%} of moves"
            for name, each in results["accuracy"].items()
        ),
        f"A rollout move takes {results['rollout_microseconds']:.2f} microseconds",
        "The value's squared error is {squared_error:.2f}, and a constant's {of_a_constant:.2f}".format(
            **results["value"]
        ),
        *pair_lines(results["policies"]),
        *pair_lines(results["lambda"]),
    ]
