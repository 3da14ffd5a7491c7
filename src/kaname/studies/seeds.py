"""A figure measured once for each seed of a training run, and how far to trust its mean."""

import math
import statistics
from collections.abc import Sequence
from typing import TypedDict

from kaname.studies.results import Interval
from kaname.words import gettext

# Student's t for a 95% interval, from two seeds up. Past twenty the last is used, which errs wide.
_STUDENTS_T = (
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228,
    2.201, 2.179, 2.160, 2.145, 2.131, 2.120, 2.110, 2.101, 2.093,
)  # fmt: skip


class MeanOverSeeds(TypedDict):
    """A mean over seeds. Its `interval` covers all that differs between them; one seed has none."""

    mean: float
    interval: Interval | None
    by_seed: list[float]


def over_seeds(values: Sequence[float]) -> MeanOverSeeds:
    """The mean of `values`, one from each independent run, with Student's 95% interval."""
    mean = statistics.fmean(values)
    if len(values) == 1:
        return {"mean": mean, "interval": None, "by_seed": list(values)}
    degrees_of_freedom = min(len(values) - 1, len(_STUDENTS_T))
    standard_error = statistics.stdev(values) / math.sqrt(len(values))
    radius = _STUDENTS_T[degrees_of_freedom - 1] * standard_error
    return {"mean": mean, "interval": (mean - radius, mean + radius), "by_seed": list(values)}


def estimate_text(estimate: MeanOverSeeds, style: str) -> str:
    """Such as "+12 (-3 to +27)". `style` is the numbers' format."""
    mean = format(estimate["mean"], style)
    if estimate["interval"] is None:
        return gettext("{mean} (one seed)", mean=mean)
    low, high = estimate["interval"]
    return gettext(
        "{mean} ({low} to {high})", mean=mean, low=format(low, style), high=format(high, style)
    )
