"""Encoders turn features into numbers, and learn only from the training rows of each fold.

Each is a subclass of `Encoder`, listed in `ENCODERS` under the name that `Feature.encoder` gives.
"""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from chartsift.errors import ChartsiftError
from chartsift.ml.dataset import NUMERIC_KINDS, Feature
from chartsift.ml.protocol import Protocol
from chartsift.plugins import load_listed
from chartsift.tables.markup.columns import plain_texts

# Each encoder's class in this package, under the name by which features and saved models know it.
ENCODERS = {
    "category": "columns:Category",
    "context_words": "text:ContextWords",
    "embedding": "columns:Embedding",
    "numeric": "columns:Numeric",
    "sentences": "sentences:SentenceClassifier",
    "terms": "terms:BagOfWords",
    "text": "text:TfIdf",
    "word_pairs": "text:WordPairs",
    "word_vectors": "word_vectors:VectorSum",
}
Matrix = Any  # a 2-D NumPy array, or a SciPy CSR matrix
# A word or category that fewer patients share could identify someone, so no model or report gets it.
FEWEST_PATIENTS = 11
_TEXTS_AT_ONCE = 1000
_ALWAYS_LEARNED = ("names", "sources", "fill")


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
    """Return the matrix as an array. A sparse one becomes single precision, which halves its size."""
    return values.astype(np.float32).toarray() if sparse.issparse(values) else values


class Encoder(ABC):
    """Turns a group of features into columns of numbers.

    A fitted encoder is saved with its model, so what it learns is plain values and arrays.
    """

    together: ClassVar[bool] = False  # one encoder for all its features with equal settings
    selectable: ClassVar[bool] = True  # False: chi-square selection keeps all of its columns
    # The attributes that fitting sets. They are saved under these names, which must therefore stay the same.
    learned: ClassVar[tuple[str, ...]] = ()

    def __init__(self, features: list[Feature]) -> None:
        self.features = features
        self.names: list[str] = []  # of the output columns; shown in reports
        self.sources: list[str] = []  # for each output column, the name of its feature
        self.fill: np.ndarray | None = None  # for each output column, what stands in for NaN

    @classmethod
    @abstractmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> Any:
        """Do the work that learns nothing, once for all folds. Row numbers must index the result."""

    @abstractmethod
    def fit_transform(self, prepared: Any, episodes: pd.DataFrame, protocol: Protocol) -> Matrix:
        """Learn from training rows, whose `episodes` hold `label`, and set `names` and `sources`."""

    @abstractmethod
    def transform(self, prepared: Any, episodes: pd.DataFrame) -> Matrix:
        """Encode other rows, whose `episodes` hold no label."""

    def state(self) -> dict[str, Any]:
        """Return what was learned, for saving."""
        return {key: getattr(self, key) for key in (*_ALWAYS_LEARNED, *self.learned)}

    @classmethod
    def restored(cls, features: list[Feature], state: dict[str, Any]) -> Self:
        """Return a fitted encoder, from what `state` gave."""
        encoder = cls(features)
        for key in (*_ALWAYS_LEARNED, *cls.learned):
            setattr(encoder, key, state[key])
        return encoder

    def description(self, column: int) -> str:
        """Return what an output column means if it is a feature as it stands, and otherwise ""."""
        return next((own.description for own in self.features if own.name == self.names[column]), "")

    def original(self, column: int, value: float) -> float | None:
        """Convert an output value back to the user's own units, or return None if it has none."""
        return None


def encoder_name(feature: Feature) -> str:
    return feature.encoder or ("numeric" if feature.kind in NUMERIC_KINDS else feature.kind)


@cache
def find_encoder(name: str) -> type[Encoder]:
    """Import and return the class of the encoder with this name."""
    return load_listed("encoder", name, ENCODERS, "ml.encoders")
