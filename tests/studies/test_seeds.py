"""Means over seeds."""

import numpy as np
import pytest
import torch

from kaname.studies.seeds import estimate_text, over_seeds


@pytest.mark.parametrize("seeds", [2, 3, 5, 10])
def test_the_interval_holds_the_true_mean_19_times_in_20(seeds):
    samples = np.random.default_rng(0).normal(7, 3, (2000, seeds))
    intervals = [over_seeds(sample)["interval"] for sample in samples.tolist()]
    assert np.mean([low < 7 < high for low, high in intervals]) == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize("seeds", range(2, 21))
def test_the_interval_spans_95_percent_of_students_distribution(seeds):
    values = np.arange(seeds, dtype=float)
    low, high = over_seeds(values.tolist())["interval"]
    standard_error = values.std(ddof=1) / np.sqrt(seeds)
    t = (torch.linspace(low, high, 2001) - values.mean()) / standard_error
    density = torch.distributions.StudentT(seeds - 1.0).log_prob(t).exp()
    assert torch.trapezoid(density, t).item() == pytest.approx(0.95, abs=0.0001)


def test_one_seed_gives_no_interval():
    assert estimate_text(over_seeds([12.0]), "+.0f") == "+12 (one seed)"
