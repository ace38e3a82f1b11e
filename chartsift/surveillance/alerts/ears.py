"""The EARS detectors C1, C2 and C3, on counts that have no gaps."""

from statistics import NormalDist

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

BASELINE = 7
GUARD = 2  # C2 and C3 leave out the latest periods, which may hold the start of the outbreak


def ears(counts: np.ndarray, alpha: float, min_sd: float, c3_limit: float) -> dict[str, np.ndarray]:
    """Each detector's statistic, upper limit (as a count) and alarm. Limits are NaN without a baseline."""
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
