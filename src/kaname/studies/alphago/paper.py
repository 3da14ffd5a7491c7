"""AlphaGo on 9x9.

It builds a supervised policy, a rollout policy, a policy improved by REINFORCE and a value network,
and then tries the search that mixes the value with rollouts.
"""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from matplotlib.axes import Axes

from kaname.games.go import Position
from kaname.net.graph import Network
from kaname.net.native_file import SUFFIX, save_network
from kaname.patterns.go_policy import GoPolicy
from kaname.studies.alphago.stages import PAPERS_LESSONS, RICHER_LESSONS, Policies, Stages
from kaname.studies.alphago.value import ValueAccuracy, value_accuracy
from kaname.studies.matches import (
    MatchResults,
    Pairs,
    draw_scores,
    nine_by_nine,
    pair_lines,
    player,
    round_robin,
)
from kaname.studies.measures import HeldOutTops, accuracies, seconds_to_play_out
from kaname.studies.panels import plot_panels
from kaname.studies.study import Header, Study, of_size
from kaname.train.data.games import GameSet
from kaname.variants import GO
from kaname.words import gettext


@dataclass(frozen=True)
class Plan:
    """The size of a run."""

    policy_steps: int
    pattern_positions: int
    rounds: int  # of REINFORCE
    value_games: int
    policy_games: int
    games: int  # for each pair of lambdas
    visits: int
    test_positions: int


NAME = "alphago"
PLANS = {
    "quick": Plan(
        policy_steps=80,
        pattern_positions=3000,
        rounds=1,
        value_games=128,
        policy_games=20,
        games=2,
        visits=8,
        test_positions=500,
    ),
    "default": Plan(
        policy_steps=2500,
        pattern_positions=150_000,
        rounds=30,
        value_games=6000,
        policy_games=400,
        games=200,
        visits=50,
        test_positions=10_000,
    ),
    "full": Plan(
        policy_steps=6000,
        pattern_positions=150_000,
        rounds=60,
        value_games=25_000,
        policy_games=1000,
        games=200,
        visits=400,
        test_positions=20_000,
    ),
}
# AlphaGo's search: plain averages, wins only, a virtual loss of three games, the most visited move.
SEARCH = {
    "rollout_weight": 0.5,
    "exploration": 2.0,
    "virtual_loss": 3.0,
    "exploration_growth": 0.0,
    "variance_scaling": 0.0,
    "score_weight": 0.0,
    "relative_score_weight": 0.0,
    "good_child_bias": 0.0,
    "noise_pruning": 0.0,
    "bias_correction": 0.0,
    "transpositions": 0.0,
    "confidence": 0.0,
}
_LAMBDAS = (0.5, 0, 1)  # the weight of rollouts against the value
_TEST_SHARE = 0.1
_TIMED_ROLLOUTS = 2000
_LEARNT_FOR_EACH_TESTED = 6  # value games


# `lambda` cannot be the name of a field in a class.
_Mixes = TypedDict("_Mixes", {"lambda": MatchResults})


class Results(Header, _Mixes):
    """`policies` is the reinforced policy against the supervised one, with no search.

    `papers_value` learnt from one position a game and its result alone. `value` is the search's.
    """

    accuracy: dict[str, HeldOutTops]
    rollout_microseconds: float
    value: ValueAccuracy
    papers_value: ValueAccuracy
    policies: Pairs


def _microseconds_a_move(rollouts: Network, start: Position) -> float:
    policy = GoPolicy(rollouts.tables)
    seconds = seconds_to_play_out(policy, start, _TIMED_ROLLOUTS)
    return 1e6 * seconds / policy.moves_played


def _with_value(
    stages: Stages, policies: Policies, count: int
) -> tuple[Network, dict[str, ValueAccuracy]]:
    """The whole player, and the error of a value learnt from `count` games in each way."""
    study = stages.study
    games = stages.value_games(policies)
    to_learn_from = games.to_learn_from(count)
    to_test_on = games.to_test_on(math.ceil(count / _LEARNT_FOR_EACH_TESTED))
    values = {
        each.name: study.network(each.name, stages.value, policies.supervised, to_learn_from, each)
        for each in (PAPERS_LESSONS, RICHER_LESSONS)
    }
    errors = {
        name: value_accuracy(study, value, stages.start, to_test_on)
        for name, value in values.items()
    }
    whole = stages.whole(policies, values[RICHER_LESSONS.name])
    save_network(whole, study.folder / f"alphago{SUFFIX}")
    return whole, errors


def run(study: Study, plan: Plan, games: GameSet) -> Results:
    """Learn from the 9x9 games among `games`, holding out a tenth to test on."""
    start = Position(9, rules="chinese", komi=7)
    training, test = of_size(games, (9, 9)).with_rules("chinese", start.komi).split(_TEST_SHARE)
    if not len(test):  # only with a handful of games
        test = training

    judge = study.engine(GO.open_network("bundled"))
    stages = Stages(study, start, judge, SEARCH)
    supervised = study.network("supervised", stages.supervised, training, plan.policy_steps)
    rollouts = study.network("rollouts", stages.rollouts, training, plan.pattern_positions)
    reinforced = study.network("reinforced", stages.reinforced, supervised, plan.rounds)
    policies = Policies(rollouts, supervised, reinforced)
    whole, errors = _with_value(stages, policies, plan.value_games)

    mixes = [
        player(f"lambda {weight}", whole, visits=plan.visits, rollout_weight=weight)
        for weight in _LAMBDAS
    ]
    results: Results = {
        **study.header(NAME, plan),
        "accuracy": study.remembered(
            "accuracy", accuracies, study, policies._asdict(), test, plan.test_positions
        ),
        "rollout_microseconds": study.remembered("timing", _microseconds_a_move, rollouts, start),
        "value": errors[RICHER_LESSONS.name],
        "papers_value": errors[PAPERS_LESSONS.name],
        "policies": study.remembered("policies", stages.duel, policies, plan.policy_games),
        "lambda": round_robin(study, "mixes", mixes, nine_by_nine(study), plan.games),
    }
    study.report(results)
    plot(results, study.folder)
    return results


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""

    def draw(left: Axes, right: Axes) -> None:
        percentages = [100 * each["top1"] for each in results["accuracy"].values()]
        left.bar(list(results["accuracy"]), percentages, alpha=0.7)
        left.set(title="Moves predicted in held-out games", ylabel="top-1, %")
        draw_scores(right, [*results["policies"]["pairs"], *results["lambda"]["pairs"]], "Matches")

    plot_panels(folder / "alphago.png", 2, draw)


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    lines = [
        gettext("The {name} policy predicts {top1:.1%} of moves", name=name, top1=each["top1"])
        for name, each in results["accuracy"].items()
    ]
    lines.append(
        gettext(
            "A rollout move takes {rollout_microseconds:.2f} microseconds",
            rollout_microseconds=results["rollout_microseconds"],
        )
    )
    value = results["value"]
    low, high = value["interval"]
    lines += [
        gettext(
            "The value's squared error is {error:.2f} ({low:.2f} to {high:.2f}), "
            "or {papers:.2f} when it learns from results alone",
            error=value["squared_error"],
            low=low,
            high=high,
            papers=results["papers_value"]["squared_error"],
        ),
        gettext(
            "A constant's is {of_a_constant:.2f}, and chance leaves {of_chance:.2f}",
            of_a_constant=value["of_a_constant"],
            of_chance=value["of_chance"],
        ),
    ]
    return lines + pair_lines(results["policies"]["pairs"]) + pair_lines(results["lambda"]["pairs"])
