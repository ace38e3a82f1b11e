"""The encoders of ordinary columns: numbers, the dimensions of an embedding, and categories."""

import numpy as np
import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import FEWEST_PATIENTS, Encoder
from chartsift.ml.protocol import Protocol

SINGLE_PRECISION_CELLS = 20_000_000  # above this, halving the memory is worth more than the digits
MISSING = "(missing)"
MOST_VALUES = 100
LONG_NUMBER = 10_000  # a column of whole numbers that reach this may be an id under a name that hides it
DIGITS_KEPT = 3


def column_medians(values: np.ndarray) -> np.ndarray:
    """Return the median of each column, as the many times slower `np.nanmedian` does."""
    ordered = np.array(values.T, order="C")
    ordered.sort(axis=1)  # NaN sorts last
    present = len(values) - np.isnan(ordered).sum(axis=1)
    columns = np.arange(len(ordered))
    return (ordered[columns, (present - 1) // 2] + ordered[columns, present // 2]) / 2


class NumberRows:
    """A table's columns of numbers, which become a matrix only for the rows that are asked for."""

    def __init__(self, table: pd.DataFrame, features: list[Feature]) -> None:
        self.columns = table[[feature.source for feature in features]]
        self.large = self.columns.size > SINGLE_PRECISION_CELLS

    def __getitem__(self, rows: np.ndarray | slice) -> np.ndarray:
        shape = (len(self.columns.index[rows]), self.columns.shape[1])
        values = np.empty(shape, np.float32 if self.large else np.float64, order="F")
        for own, (_, column) in zip(values.T, self.columns.items(), strict=True):
            own[:] = column.iloc[rows].to_numpy(values.dtype, na_value=np.nan)
            own[np.isinf(own)] = np.nan
        return values


def _without_long_numbers(values: np.ndarray) -> np.ndarray:
    """Round the columns that may be ids to their first digits, which costs a true measure next to nothing.

    A median or a tree's threshold would otherwise keep some patient's number.
    """
    long = np.flatnonzero(np.fmax.reduce(values, axis=0) >= LONG_NUMBER)
    suspects = [column for column in long if not (values[:, column] % 1 > 0).any()]
    if not suspects:
        return values
    numbers, values = values[:, suspects], values.copy()
    units = 10.0 ** (np.floor(np.log10(np.abs(numbers).clip(1))) + 1 - DIGITS_KEPT).clip(0)
    values[:, suspects] = (numbers / units).round() * units
    return values


class Numeric(Encoder):
    """Drops numbers that are mostly missing, standardises the rest, and offers their medians for gaps."""

    together = True
    learned = ("kept", "centre", "scale")

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> np.ndarray:
        return NumberRows(table, features)[:]

    def fit_transform(self, prepared: np.ndarray, episodes: pd.DataFrame, protocol: Protocol) -> np.ndarray:
        prepared = _without_long_numbers(prepared)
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


class Embedding(Numeric):
    """The dimensions of an embedding, which mean something only together, so that none is selected away."""

    selectable = False

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> np.ndarray:
        """Refuse numbers from another transformer than the one that the model was trained with."""
        block, settings = features[0].block, features[0].settings
        if (table[f"{block}_encoder"] != settings["digest"]).any():
            raise ChartsiftError(
                f'the encoder "{settings["name"]}" has changed since the model was trained; '
                "restore it, or train again"
            )
        return super().prepare(table, features)

    def original(self, column: int, value: float) -> None:  # type: ignore[override]
        return None


class Category(Encoder):
    """Gives a column to each value that enough patients in the training rows share."""

    learned = ("values",)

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
        """For each row that has a value, tell whether the model lacks a column for it."""
        return ~pd.Index(prepared[prepared != MISSING]).isin(self.values)

    def original(self, column: int, value: float) -> float:
        return float(value)
