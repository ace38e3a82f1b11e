"""The outbreak detectors for a daily or weekly series of counts.

EARS C1, C2 and C3 compare each count with the last few. The CUSUM adds up how far each count lies above
what its weekday and season lead one to expect.
"""

from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from chartsift.surveillance.alerts import Limits
from chartsift.surveillance.alerts.forecast import forecast

DETECTORS = {"c1": "EARS C1", "c2": "EARS C2", "c3": "EARS C3", "cusum": "Adjusted CUSUM"}
BASELINE = 7
GUARD = 2  # C2 and C3 leave out the latest periods, which may hold the start of the outbreak
ALLOWANCE = 0.75  # SDs forgiven in each period; it makes the sum quickest at finding a rise of twice as many
POWER = 2 / 3  # takes the skew out of small counts, so that one limit serves at any level


def detect(counts: pd.Series, weekly: bool, limits: Limits) -> pd.DataFrame:
    """Statistics, limits and alarms for counts indexed by date, in order.

    A missing count gets none, and baselines reach back over it to periods that have data.
    """
    seen = counts.dropna()
    values = seen.to_numpy(float)
    days = seen.index.to_numpy("datetime64[D]").astype(np.int64)
    columns = ears(values, limits.alpha, limits.min_sd, limits.c3_limit)
    columns |= cusum(days, values, weekly, limits.alpha, limits.min_sd)
    for name in DETECTORS:
        alarms = columns[f"{name}_alarm"].astype(np.int8)
        columns[f"{name}_alarm"] = pd.arrays.IntegerArray(alarms, np.isnan(columns[f"{name}_upper"]))
    return pd.DataFrame(columns, index=seen.index).reindex(counts.index)


def ears(counts: np.ndarray, alpha: float, min_sd: float, c3_limit: float) -> dict[str, np.ndarray]:
    """Each EARS detector's statistic, upper limit and alarm, for counts that have no gaps.

    A limit is a count, and is NaN where there is no baseline yet.
    """
    mean, sd = np.full((2, len(counts)), np.nan)
    if len(counts) > BASELINE:
        windows = sliding_window_view(counts[:-1], BASELINE)
        mean[BASELINE:], sd[BASELINE:] = windows.mean(axis=1), np.maximum(windows.std(axis=1, ddof=1), min_sd)
    columns: dict[str, np.ndarray] = {}
    for name, lag in (("c1", 0), ("c2", GUARD)):
        mean, sd = _lagged(mean, lag), _lagged(sd, lag)
        upper = mean - NormalDist().inv_cdf(alpha) * sd
        with np.errstate(divide="ignore", invalid="ignore"):
            score = np.where(counts == mean, 0.0, (counts - mean) / sd)
        columns |= {name: score, f"{name}_upper": upper, f"{name}_alarm": counts > upper}

    excess = np.maximum(columns["c2"] - 1, 0)
    carried = _lagged(excess, 1) + _lagged(excess, 2)
    # Where the two earlier periods pass the limit by themselves, any count alarms.
    upper = np.where(carried > c3_limit, 0.0, mean + sd * (1 + np.maximum(c3_limit - carried, 0)))
    return columns | {"c3": carried + excess, "c3_upper": upper, "c3_alarm": carried + excess > c3_limit}


def _lagged(values: np.ndarray, periods: int) -> np.ndarray:
    return np.concatenate([np.full(periods, np.nan), values])[: len(values)]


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

    limit = _cusum_limit(alpha)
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


def _cusum_limit(alpha: float) -> float:
    """The limit at which a quiet series alarms once in 1 / alpha periods, by Siegmund's approximation."""
    # The run length is (exp(d) - d - 1) / (2 * ALLOWANCE**2), with d = 2 * ALLOWANCE * (limit + 1.166).
    drift = 0.0
    for _ in range(50):
        drift = np.log1p(2 * ALLOWANCE**2 / alpha + drift)
    return max(drift / (2 * ALLOWANCE) - 1.166, 0)
