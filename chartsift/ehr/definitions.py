"""What the outcome definitions share: their shipped thresholds, and the suppression of repeats."""

from datetime import timedelta
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from pydantic import model_validator

from chartsift.config import Settings, read_yaml

SHIPPED = Path(__file__).with_suffix(".yaml")


class Definition(Settings):
    """Starts from the keys under `shipped_as`. A mapping changes by name, and `none` takes a name away."""

    shipped_as: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _over_shipped(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        merged = read_yaml(SHIPPED).data[cls.shipped_as]
        for key, value in given.items():
            if isinstance(value, dict) and isinstance(merged.get(key), dict):
                value = {name: own for name, own in (merged[key] | value).items() if own != "none"}
            merged[key] = value
        return merged


def without_repeats(events: pd.DataFrame, quiet: timedelta) -> pd.DataFrame:
    """Each patient's first event, then the first that comes at least `quiet` after the last one kept."""
    events = events.sort_values(["patient_id", "time"], kind="stable")
    times, gap = events["time"].to_numpy(), max(np.timedelta64(quiet), np.timedelta64(1, "us"))
    kept = []
    for rows in events.groupby("patient_id").indices.values():
        own, at = times[rows], 0
        while at < len(rows):
            kept.append(rows[at])
            at = int(np.searchsorted(own, own[at] + gap))
    return events.iloc[kept]
