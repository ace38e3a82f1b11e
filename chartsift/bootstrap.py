"""The one bootstrap. Whole groups, such as patients, are weighted anew in each replicate.

A measure is an array whose first value is that of the data, and whose others are those of the replicates.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

_MOST_REPLICATES, _MOST_WEIGHTS = 100, 4_000_000  # in one batch


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def resampled(groups: int, replicates: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Weights in batches, a row for each group: the data's own column, then how often each was drawn."""
    yield np.ones((groups, 1))
    for size in _batches(groups, replicates):
        draws = random.integers(groups, size=(size, groups))
        yield np.stack([np.bincount(draw, minlength=groups) for draw in draws], axis=1, dtype=float)


def reweighted(sizes: np.ndarray, replicates: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """As `resampled`, with the Bayesian bootstrap's weights. Each row stands for so many equal groups."""
    yield sizes[:, None].astype(float)
    for size in _batches(len(sizes), replicates):
        yield random.standard_gamma(sizes[:, None], (len(sizes), size))


def _batches(groups: int, replicates: int) -> list[int]:
    most = min(_MOST_REPLICATES, max(1, _MOST_WEIGHTS // groups))
    return [min(most, replicates - start) for start in range(0, replicates, most)]


def ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Divide the part by the whole, giving NaN where the whole is zero."""
    return part / np.where(whole > 1e-12, whole, np.nan)


def estimate(measure: np.ndarray) -> Estimate:
    """The value with its 95% percentile interval, over the replicates in which it is defined."""
    value, defined = float(measure[0]), _defined(measure)
    if np.isnan(value) or not len(defined):
        return Estimate(value, np.nan, np.nan)
    low, high = np.percentile(defined, [2.5, 97.5]).tolist()
    return Estimate(value, min(low, value), max(high, value))


def p_value(difference: np.ndarray) -> float:
    """Two-sided: how often a paired difference falls on its rarer side of zero."""
    defined = _defined(difference)
    rarer = min((defined <= 0).sum(), (defined >= 0).sum())
    return min(1.0, 2 * (rarer + 1) / (len(defined) + 1)) if len(defined) else np.nan


def _defined(measure: np.ndarray) -> np.ndarray:
    return measure[1:][~np.isnan(measure[1:])]
