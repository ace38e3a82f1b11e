"""Exact intervals and limits for rates of rare events. They avoid scipy.stats, which is slow to import."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import betainc, betainccinv, betaincinv, pdtr

TAIL = 0.025  # of a 95% interval


def exact_interval(cases: np.ndarray, operations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The Clopper-Pearson interval of a proportion; NaN where there are no operations."""
    others = operations - cases
    lower = np.where(cases == 0, 0.0, betaincinv(cases, others + 1, TAIL))
    upper = np.where(others == 0, 1.0, betainccinv(cases + 1, others, TAIL))
    return np.where(operations > 0, lower, np.nan), np.where(operations > 0, upper, np.nan)


def control_limits(rate: float, operations: np.ndarray, tail: float) -> Sequence[np.ndarray]:
    """The rates that a group of this size falls below, or rises above, with at most this chance.

    Binomial, not normal: at a few cases a month, three SDs alarm far too often. A limit lies between whole
    counts, in proportion to the chance left over, so that a funnel's edge is a curve.
    """
    sizes = np.where(operations > 0, operations, np.nan)

    def upper(rate: float) -> np.ndarray:
        def beyond(count: np.ndarray) -> np.ndarray:
            return np.where(count < sizes, betainc(count + 1, sizes - count, rate), 0)

        # The most cases that are not yet an alarm.
        count = _least(lambda count: beyond(np.floor(count)) <= tail, sizes).round()
        return np.minimum((count + np.minimum(beyond(count) / tail, 0.999)) / sizes, 1)

    return 1 - upper(1 - rate), upper(rate)


def mid_p_interval(observed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mid-P interval of the mean of a Poisson count. With no case there is only an upper limit."""

    def below(mean: np.ndarray) -> np.ndarray:
        return (np.where(observed > 0, pdtr(observed - 1, mean), 0) + pdtr(observed, mean)) / 2

    lower = _least(lambda mean: below(mean) <= 1 - TAIL, observed)
    return np.where(observed > 0, lower, np.nan), _least(lambda mean: below(mean) <= TAIL, 2 * observed + 20)


def _least(holds: Callable[[np.ndarray], np.ndarray], high: np.ndarray) -> np.ndarray:
    """By bisection, the least values from 0 to `high` for which this holds."""
    low = np.zeros(len(high))
    for _ in range(53):
        middle = (low + high) / 2
        is_enough = holds(middle)
        low, high = np.where(is_enough, low, middle), np.where(is_enough, middle, high)
    return high
