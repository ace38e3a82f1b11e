"""Categories: one column for each value that is common in the training rows."""

import numpy as np
import pandas as pd

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import FEWEST_PATIENTS, Encoder
from chartsift.ml.protocol import Protocol

MISSING = "(missing)"
MOST_VALUES = 100


class Category(Encoder):
    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> np.ndarray:
        values = table[features[0].source].astype("string").str.strip().str.lower()
        # A column of codes is read as 1 in one file and as 1.0 in another that has blanks.
        return values.str.replace(r"^(\d+)\.0$", r"\1", regex=True).fillna(MISSING).to_numpy(dtype=object)

    def fit_transform(self, prepared: np.ndarray, episodes: pd.DataFrame, protocol: Protocol) -> np.ndarray:
        patients = episodes["patient_id"].groupby(prepared).nunique()
        self.values = sorted(patients[patients >= FEWEST_PATIENTS].nlargest(MOST_VALUES).index)
        self.names = [f"{self.features[0].name}: {value}" for value in self.values]
        self.sources = [self.features[0].name] * len(self.values)
        return self.transform(prepared, episodes)

    def transform(self, prepared: np.ndarray, episodes: pd.DataFrame) -> np.ndarray:
        positions = pd.Index(self.values, dtype=object).get_indexer(prepared)
        return (positions[:, None] == np.arange(len(self.values))).astype(np.float32)

    def unknown(self, prepared: np.ndarray) -> np.ndarray:
        """For each row that has a value, whether the model has no column for it."""
        return ~pd.Index(prepared[prepared != MISSING]).isin(self.values)

    def original(self, column: int, value: float) -> float:
        return float(value)


ENCODER = Category
