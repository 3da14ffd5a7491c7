"""Fitting gammas by minorization-maximization."""

import numpy as np
import pytest

from kaname.patterns.mm import NO_FEATURE, NO_TEAM, fit_gammas


def test_a_duel_comes_out_as_worked_by_hand():
    # Six wins and two losses against gamma 1, and the prior's one of each: 7 to 3.
    win = [[1], [NO_FEATURE], [NO_TEAM]]
    loss = [[NO_FEATURE], [1], [NO_TEAM]]
    teams = np.array([win] * 6 + [loss] * 2, np.int32)
    assert fit_gammas(teams, 2, [range(1)], 200).tolist() == pytest.approx([1, 7 / 3])


def test_the_gammas_that_made_the_data_are_recovered():
    random = np.random.default_rng(0)
    true = np.array([1, 4, 0.5, 2, 0.25, 1.5])
    features_by_member = ([0, 1, 2], [0, 3, 4, 5], [0, 3, 4, 5])
    members = [random.choice(features, (20_000, 6)) for features in features_by_member]
    teams = np.stack(members, axis=2)
    # With Gumbel noise on its logarithm, each team comes first in proportion to its strength.
    form = np.log(true[teams].prod(2)) + random.gumbel(size=teams.shape[:2])
    order = np.argsort(-form, axis=1)
    winner_first = np.take_along_axis(teams, order[..., None], 1).astype(np.int32)
    fitted = fit_gammas(winner_first, 6, [range(1), range(1, 3)], 80)
    assert fitted == pytest.approx(true, rel=0.06)
