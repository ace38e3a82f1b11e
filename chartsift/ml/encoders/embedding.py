"""The dimensions of an embedding: numbers that mean something only together, so none is selected away."""

import numpy as np
import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders.numeric import Numeric


class Embedding(Numeric):
    selectable = False

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> np.ndarray:
        """A saved model must not take another transformer's numbers for its own."""
        block, settings = features[0].block, features[0].settings
        if (table[f"{block}_encoder"] != settings["digest"]).any():
            raise ChartsiftError(
                f'the encoder "{settings["name"]}" has changed since the model was trained; '
                "restore it, or train again"
            )
        return super().prepare(table, features)

    def original(self, column: int, value: float) -> None:  # type: ignore[override]
        return None


ENCODER = Embedding
