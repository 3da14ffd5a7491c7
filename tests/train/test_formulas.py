"""The survey's equations, each on numbers worked out apart from the code."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from kaname import Position
from kaname.games import leaves as columns
from kaname.net.architectures import BELIEF_RADIUS
from kaname.search.driver import Driver
from kaname.search.exploration import drawn_index, noisy, pruned_visits
from kaname.search.search import Search
from kaname.search.select import ROOT_MOVE
from kaname.search.settings import SearchSettings
from kaname.search.tree import new_paths
from kaname.studies.alphago import SEARCH
from kaname.train.learner import Learner
from kaname.train.losses import loss_terms
from kaname.train.recipe import load_recipe
from kaname.train.selfplay.episode import Episode
from kaname.train.selfplay.generate import banned_moves
from kaname.train.selfplay.replay import batch_of, window_size
from kaname.train.trainer import new_network

from support import drawn, names, played
from support.noughts import Noughts

PLAIN = SearchSettings(
    **SEARCH
    | {"first_play_reduction": 0, "root_first_play_reduction": 0, "visits_per_pending": 1e9}
)


class Scripted:
    """Noughts, in which whatever follows a first move in the corner has `value`, and all else is even."""

    def __init__(self, priors, value, rollouts=(0, 0)):
        self.priors, self.value, self.rollouts, self.calls = np.array(priors), value, rollouts, 0

    def batch(self, shape):
        return 1

    def evaluate(self, shape, leaves, rows, symmetry=None):
        for row in leaves.facts["wanted"][:rows].nonzero()[0]:
            is_root, in_corner = leaves.legal[row].all(), not leaves.legal[row, 0]
            leaves.priors[row] = (
                self.priors if is_root else leaves.legal[row] / leaves.legal[row].sum()
            )
            leaves.values[row, :2] = (
                (1 + self.value * in_corner) / 2,
                (1 - self.value * in_corner) / 2,
            )
            leaves.values[row, [columns.ROLLOUTS, columns.ROLLOUT_SUM]] = self.rollouts


def searched(evaluator, visits, **settings):
    search = Search(Noughts(), visits, replace(PLAIN, **settings))
    Driver(evaluator, 1).run(Noughts.shape, [search])
    return search


def test_equations_2_to_6_keep_separate_counts_and_undo_the_virtual_loss():
    search = searched(Scripted([1] + [0] * 8, 0.5, rollouts=(4, -2)), 4, rollout_weight=0.25)
    corner = search.root_moves()[0][0]
    assert (corner["visits"], corner["value"]) == (
        3,
        pytest.approx(0.75 * (1.5 / 3) + 0.25 * (-6 / 12)),
    )
    search.goal += 1
    assert search.select(new_paths(2), 0, 1) == 1
    assert search.root_moves()[0][0]["value"] == pytest.approx(
        0.75 * (1.5 - 3) / (3 + 3) + 0.25 * (-6 - 3) / (12 + 3)
    )


def test_equation_1_spreads_visits_by_the_prior():
    # With equal values the larger P / (1 + N) wins: .7, .35, [.3], .23, .175, [.15], .14, .117
    moves, exploration = searched(
        Scripted([0.7, 0.3] + [0] * 7, 0), 9, rollout_weight=0
    ).root_moves()
    assert moves["visits"][:2].tolist() == [6, 2] and exploration == pytest.approx(
        2 * math.sqrt(8), rel=1e-3
    )


def test_equation_14_has_the_dirichlets_moments():
    random, priors = np.random.default_rng(0), np.array([0.5, 0.3, 0.2, 0, 0])
    samples = np.array([noisy(priors, 0.25, random) for _ in range(20_000)])
    assert samples.mean(0) == pytest.approx([0.425, 0.275, 0.2, 0.05, 0.05], abs=0.002)
    assert samples.var(0) == pytest.approx(0.25**2 * 0.2 * 0.8 / (10.83 + 1), rel=0.05)


def test_equation_15_forces_playouts_on_a_bad_move():
    evaluator, quiet = (
        Scripted([0.5, 0.5] + [0] * 7, -0.9),
        {"rollout_weight": 0, "exploration": 0.05},
    )
    assert searched(evaluator, 27, **quiet).root_moves()[0][0]["visits"] == 1
    assert searched(evaluator, 27, forced_playouts=2, **quiet).root_moves()[0][0][
        "visits"
    ] == math.sqrt(2 * 0.5 * 25)


def test_policy_target_pruning():
    # The best scores 0.5 + 10 * 0.5 / 80 = 0.5625. Of 100 visits, 6, 4, 4 and 4 may have been forced.
    moves = np.array(
        [
            (0, 79, 0.5, 0.5),
            (1, 9, 0.2, 0.3),
            (2, 5, 0.1, -0.2),
            (3, 6, 0.1, 0.6),
            (4, 1, 0.1, -0.9),
        ],
        ROOT_MOVE,
    )
    # At 7 visits the second scores 0.55, and at 6 it would pass the best. The third falls to one visit, and goes.
    assert pruned_visits(moves, 10, 2).tolist() == [79, 7, 0, 6, 0]


def test_temperature():
    random, visits = np.random.default_rng(0), np.array([1, 0, 3])
    shares = [
        np.mean([drawn_index(visits, heat, random) == 2 for _ in range(4000)])
        for heat in (1, 0.5, 0)
    ]
    assert shares == pytest.approx([3 / 4, 9 / 10, 1], abs=0.02)


def test_the_bias_towards_passing_breaks_a_tie():
    moves, _ = searched(
        Scripted([0.5] + [0] * 7 + [0.5], 0), 10, pass_bias=0.3, rollout_weight=0
    ).root_moves()
    assert moves["move"][:2].tolist() == [0, 8] and moves["value"][1] - moves["value"][
        0
    ] == pytest.approx(0.3)
    assert moves["visits"][1] > moves["visits"][0]


def test_moves_in_pass_alive_areas_are_banned_after_enough_passes():
    start = drawn(". X . X . . .\nX X X X . . .\n. . . . . . O", "W", rules="tromp-taylor")
    game = played(start, "pass A1 pass B1 pass")
    assert {"A3", "C3"} <= names(game, banned_moves(game, 3)) and "F2" not in names(
        game, banned_moves(game, 3)
    )
    assert banned_moves(game, 4) == banned_moves(game, 0) == []


def test_the_window_grows_by_katagos_rule():
    assert [window_size(seen, 1000) for seen in (0, 700, 1000, 16_000)] == [
        0,
        700,
        1000,
        round(1000 + 400 * 7 / 0.75),
    ]


def test_equations_9_and_13_and_16_to_19():
    belief = torch.full((1, 1, 1, 2 * BELIEF_RADIUS + 1), -99.0)
    belief[..., BELIEF_RADIUS + 1], belief[..., BELIEF_RADIUS + 3] = math.log(3), 0.0
    outputs = {
        "policy": torch.tensor([[math.log(2), 0.0, 0], [0, math.log(5), 0]])
        .view(1, 1, 2, 3)
        .transpose(1, 2),
        "pass": torch.zeros(1, 1, 1, 3),
        "value": torch.tensor([math.log(4), 0.0, -99]).view(1, 1, 1, 3),
        "ownership": torch.tensor([math.log(3) / 2, 0.0]).view(1, 2, 1, 1),
        "belief": belief,
    }
    batch = {
        "legal": [[True] * 3],
        "policy": [[0.0, 0, 1]],
        "reply": [[0.0, 1, 0]],
        "value": [[0.0, 1, 0]],
    }
    batch = {
        name: torch.tensor(rows)
        for name, rows in (batch | {"ownership": [[1.0, -1]], "score": [3.0]}).items()
    }
    assert {
        name: term.item() for name, term in loss_terms(outputs, batch).items()
    } == pytest.approx(
        {
            "policy": math.log(4),
            "reply": math.log(7 / 5),
            "outcome": (-1 - (0.8 - 0.2)) ** 2,
            "value": math.log(5),
            "ownership": (math.log(4 / 3) + math.log(2)) / 2,
            "belief": math.log(4),
            "belief_cdf": 2 * 0.75**2,
        }
    )
    reinforced = loss_terms(outputs, batch | {"advantage": torch.tensor([-0.5])})["policy"]
    assert reinforced.item() == pytest.approx(-0.5 * math.log(4))


EPISODE = Episode(
    0,
    ("go", 3, 1.5, "simple", False),
    [4, 0],
    [[4, 3, 1, 1], [0, 1]],
    [0.0, 0.2],
    [0, 1],
    7.5,
    [1] * 9,
)


def test_targets_are_the_movers():
    batch = batch_of([(EPISODE, 0), (EPISODE, 1)], search_value=0.5)
    assert batch["policy"][0, [4, 1]].tolist() == [0.75, 0.25] and batch["reply"].sum(
        1
    ).tolist() == [1, 0]
    assert batch["score"].tolist() == [7.5, -7.5] and batch["ownership"].mean(1).tolist() == [1, -1]
    assert batch["value"][:, 0] == pytest.approx([0.75, 0.2])


def test_the_zero_preset_has_equation_13_and_sees_only_stones_and_history():
    recipe = load_recipe("zero", ["network.blocks=1", "network.channels=8"])
    network = new_network(recipe)
    losses = Learner(network, recipe, torch.device("cpu"), {}).step(batch_of([(EPISODE, 0)]), 1)
    squares = sum(np.square(weight).sum() for weight in network.weights.values())
    assert losses.keys() == {"policy", "outcome", "l2", "total"} and network.outputs.keys() == {
        "policy",
        "pass",
        "value",
    }
    assert losses["total"] == pytest.approx(
        losses["policy"] + losses["outcome"] + 1e-4 * squares, rel=1e-4
    )
    (reader,) = (layer for layer in network.layers if "planes" in layer.inputs)
    assert (
        reader.options["channels"] == [0, 1, 2, *range(9, 14)]
        and Position(3).shape.planes == network.planes
    )
