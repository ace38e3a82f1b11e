"""A CUSUM of how far each count lies above what its weekday and season lead one to expect."""

import numpy as np

from chartsift.surveillance.alerts.forecast import forecast

ALLOWANCE = 0.75  # SDs forgiven in each period; it makes the sum quickest at finding a rise of twice as many
POWER = 2 / 3  # takes the skew out of small counts, so that one limit serves at any level


def cusum(
    days: np.ndarray, counts: np.ndarray, weekly: bool, alpha: float, min_sd: float
) -> dict[str, np.ndarray]:
    """The expected count, the sum, the count that would take the sum over its limit, and the alarm."""
    expected, dispersion = forecast(days, counts, weekly)
    # The SD floor acts as a steady background added to both the count and its expectation.
    background = np.maximum(max(min_sd, 0.1) ** 2 / dispersion - expected, 0)
    mean = expected + background
    unit = POWER * mean ** (POWER - 1) * np.sqrt(dispersion * mean)
    scores = ((counts + background) ** POWER - mean**POWER) / unit

    limit = _limit(alpha)
    carried = np.full(len(counts), np.nan)
    total = 0.0
    for period in np.flatnonzero(~np.isnan(scores)):
        carried[period] = total
        total = max(total + scores[period] - ALLOWANCE, 0)
        if total > limit:  # a head start: the alarm recurs while the rise lasts, and stops when it ends
            total = limit / 2
    upper = (mean**POWER + unit * (limit + ALLOWANCE - carried)) ** (1 / POWER) - background
    sums = np.maximum(carried + scores - ALLOWANCE, 0)
    return {"expected": expected, "cusum": sums, "cusum_upper": upper, "cusum_alarm": sums > limit}


def _limit(alpha: float) -> float:
    """The limit at which a quiet series alarms once in 1 / alpha periods, by Siegmund's approximation."""
    # The run length is (exp(d) - d - 1) / (2 * ALLOWANCE**2), with d = 2 * ALLOWANCE * (limit + 1.166).
    drift = 0.0
    for _ in range(50):
        drift = np.log1p(2 * ALLOWANCE**2 / alpha + drift)
    return max(drift / (2 * ALLOWANCE) - 1.166, 0)
