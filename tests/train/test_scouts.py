"""Finding a teacher's positions in other processes."""

import numpy as np

from kaname.train.scouts import SEEDS, Ground, Scout, ScoutTeam


def three_rounds(scout, random, turns=1):
    """The planes found at every `turns`-th turn, for a teacher that likes late points best."""
    found = []
    for _ in range(3 * turns):
        leaves = scout.find(200, random)
        priors = leaves.legal * np.linspace(0.1, 1, leaves.legal.shape[1], dtype=np.float32)
        scout.hear(priors, np.zeros(len(priors)), random)
        found.append(leaves.planes)
    return found[::turns]


def test_each_of_a_team_wanders_on_as_a_lone_scout_would(games):
    ground = Ground(games, (5, 5), wander_share=1)
    first_seed = np.random.default_rng(0).integers(SEEDS)
    alone = three_rounds(Scout(ground), np.random.default_rng(first_seed))
    in_team = three_rounds(ScoutTeam(ground, 2), np.random.default_rng(0), turns=2)
    np.testing.assert_equal(in_team, alone)
