"""Encoders turn features into numbers, and learn only from the training rows of each fold.

Each module here sets `ENCODER` to a subclass of `Encoder`; `Feature.encoder` names the module.
"""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from chartsift.errors import ChartsiftError
from chartsift.ml.dataset import NUMERIC_KINDS, Feature
from chartsift.ml.protocol import Protocol
from chartsift.plugins import load_module
from chartsift.tables.markup.columns import plain_texts

Matrix = Any  # a 2-D NumPy array, or a SciPy CSR matrix
FEWEST_PATIENTS = 3  # a rarer word or category teaches nothing, and could identify someone
_TEXTS_AT_ONCE = 1000


def texts_of(table: pd.DataFrame, features: list[Feature]) -> list[str]:
    """The plain text of each row of the feature's column, which is empty where the cell is."""
    source, problems = features[0].source, dict[int, str]()
    texts = table[source].astype("string").fillna("").tolist()
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        part = slice(start, start + _TEXTS_AT_ONCE)
        plain, converted = plain_texts(pa.array(texts[part], pa.string()), problems)
        if problems:
            raise ChartsiftError(f'a cell of "{source}" cannot be read: {problems[min(problems)]}')
        if converted:
            texts[part] = plain.to_pylist()
    return texts


def dense(values: Matrix) -> np.ndarray:
    """A sparse matrix becomes single precision, which halves its size."""
    return values.astype(np.float32).toarray() if sparse.issparse(values) else values


class Encoder(ABC):
    """A fitted encoder is saved with its model, so it keeps only plain values, arrays and `trusted` types."""

    together: ClassVar[bool] = False  # one encoder for all its features with equal settings
    selectable: ClassVar[bool] = True  # False: chi-square selection keeps all of its columns
    trusted: ClassVar[tuple[str, ...]] = ()

    def __init__(self, features: list[Feature]) -> None:
        self.features = features
        self.names: list[str] = []  # of the output columns; shown in reports
        self.sources: list[str] = []  # for each output column, the name of its feature
        self.fill: np.ndarray | None = None  # for each output column, what stands in for NaN

    @classmethod
    @abstractmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> Any:
        """The work that learns nothing, done once for all folds. `result[row_numbers]` must take rows."""

    @abstractmethod
    def fit_transform(self, prepared: Any, episodes: pd.DataFrame, protocol: Protocol) -> Matrix:
        """Learn from training rows, whose `episodes` hold `label`; sets `names` and `sources`."""

    @abstractmethod
    def transform(self, prepared: Any, episodes: pd.DataFrame) -> Matrix:
        """Encode other rows, whose `episodes` hold no label."""

    def description(self, column: int) -> str:
        """What an output column means, where it is a feature as it stands."""
        return next((own.description for own in self.features if own.name == self.names[column]), "")

    def original(self, column: int, value: float) -> float | None:
        """An output value in the user's own units, where it has any."""
        return None


def encoder_name(feature: Feature) -> str:
    return feature.encoder or ("numeric" if feature.kind in NUMERIC_KINDS else feature.kind)


def find_encoder(feature: Feature) -> type[Encoder]:
    return load_module("ml.encoders", encoder_name(feature)).ENCODER
