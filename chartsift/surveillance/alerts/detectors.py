"""Runs every detector on a daily or weekly series of counts."""

import numpy as np
import pandas as pd

from chartsift.surveillance.alerts.cusum import cusum
from chartsift.surveillance.alerts.ears import ears
from chartsift.surveillance.alerts.limits import Limits

DETECTORS = {"c1": "EARS C1", "c2": "EARS C2", "c3": "EARS C3", "cusum": "Adjusted CUSUM"}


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
