"""Numbers: drop what is mostly missing, impute the median, standardise."""

import numpy as np
import pandas as pd

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import Encoder
from chartsift.ml.protocol import Protocol

SINGLE_PRECISION_CELLS = 20_000_000  # above this, halving the memory is worth more than the digits


def column_medians(values: np.ndarray) -> np.ndarray:
    """As `np.nanmedian`, which is many times slower."""
    ordered = np.array(values.T, order="C")
    ordered.sort(axis=1)  # NaN sorts last
    present = len(values) - np.isnan(ordered).sum(axis=1)
    columns = np.arange(len(ordered))
    return (ordered[columns, (present - 1) // 2] + ordered[columns, present // 2]) / 2


class Numeric(Encoder):
    together = True

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> np.ndarray:
        large = len(table) * len(features) > SINGLE_PRECISION_CELLS
        columns = table[[feature.source for feature in features]]
        values = columns.to_numpy(dtype=np.float32 if large else np.float64, na_value=np.nan)
        return np.where(np.isinf(values), np.nan, values)

    def fit_transform(self, prepared: np.ndarray, episodes: pd.DataFrame, protocol: Protocol) -> np.ndarray:
        missing = np.isnan(prepared).mean(axis=0)
        groups = pd.factorize(np.array([feature.group or feature.name for feature in self.features]))[0]
        group_missing = np.ones(len(groups))
        np.minimum.at(group_missing, groups, missing)
        self.kept = np.flatnonzero((group_missing[groups] <= protocol.max_missing) & (missing < 1))
        self.names = self.sources = [self.features[column].name for column in self.kept]

        values = prepared[:, self.kept]
        medians = column_medians(values)
        np.copyto(values, medians, where=np.isnan(values))
        self.centre = values.mean(axis=0, dtype=np.float64).astype(values.dtype)
        self.scale = np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), 1).astype(values.dtype)
        self.fill = (medians - self.centre) / self.scale
        return self.transform(prepared, episodes)

    def transform(self, prepared: np.ndarray, episodes: pd.DataFrame) -> np.ndarray:
        values = prepared[:, self.kept].astype(self.centre.dtype, copy=False)
        values -= self.centre
        values /= self.scale
        return values

    def original(self, column: int, value: float) -> float:
        return float(value * self.scale[column] + self.centre[column])


ENCODER = Numeric
