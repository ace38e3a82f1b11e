"""Exact intervals and limits for rates of rare events."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import brentq
from scipy.stats import beta, binom, poisson

TAIL = 0.025  # of a 95% interval


def exact_interval(cases: np.ndarray, operations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The Clopper-Pearson interval of a proportion; NaN where there are no operations."""
    others = operations - cases
    lower = np.where(cases == 0, 0.0, beta.ppf(TAIL, cases, others + 1))
    upper = np.where(others == 0, 1.0, beta.isf(TAIL, cases + 1, others))
    return np.where(operations > 0, lower, np.nan), np.where(operations > 0, upper, np.nan)


def control_limits(rate: float, operations: np.ndarray, tail: float) -> Sequence[np.ndarray]:
    """The rates that a group of this size falls below, or rises above, with at most this chance.

    Binomial, not normal: at a few cases a month, three SDs alarm far too often. A limit lies between whole
    counts, in proportion to the chance left over, so that a funnel's edge is a curve.
    """
    sizes = np.where(operations > 0, operations, np.nan)

    def upper(rate: float) -> np.ndarray:
        count = binom.isf(tail, sizes, rate)  # the most cases that are not yet an alarm
        beyond = binom.sf(count, sizes, rate)
        return np.minimum((count + np.minimum(beyond / tail, 0.999)) / sizes, 1)

    return 1 - upper(1 - rate), upper(rate)


def mid_p_interval(observed: int, expected: float) -> tuple[float, float]:
    """The mid-P Poisson interval of observed / expected. With no case there is only an upper limit."""

    def solve(target: float) -> float:
        def gap(mean: float) -> float:
            return poisson.cdf(observed - 1, mean) + poisson.pmf(observed, mean) / 2 - target

        return brentq(gap, 1e-12, 2 * observed + 20) / expected

    return solve(1 - TAIL) if observed else np.nan, solve(TAIL)
