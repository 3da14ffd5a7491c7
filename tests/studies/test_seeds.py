"""Means over seeds."""

import numpy as np
import pytest

from kaname.studies.seeds import estimate_text, over_seeds


@pytest.mark.parametrize("seeds", [2, 3, 5, 10])
def test_the_interval_holds_the_true_mean_19_times_in_20(seeds):
    samples = np.random.default_rng(0).normal(7, 3, (2000, seeds))
    intervals = [over_seeds(sample)["interval"] for sample in samples.tolist()]
    assert np.mean([low < 7 < high for low, high in intervals]) == pytest.approx(0.95, abs=0.015)


def test_one_seed_gives_no_interval():
    assert estimate_text(over_seeds([12.0]), "+.0f") == "+12 (one seed)"
