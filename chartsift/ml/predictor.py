"""A fitted model with everything learned beside it: encoders, selected columns, calibration, threshold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from chartsift.ml.encoders import Encoder
from chartsift.ml.harness.encoding import Encoded, Rows, Sample
from chartsift.ml.models import Candidate, Model, find_model


@dataclass
class Predictor:
    kind: str
    candidate: Candidate
    estimator: Any
    encoders: list[Encoder]
    columns: np.ndarray  # of the encoders' output, numbered through
    relevance: np.ndarray  # chi-square of each of those columns
    slope: float
    intercept: float
    threshold: float  # on the score
    inner_score: float

    @property
    def model(self) -> Model:
        return find_model(self.kind)

    @property
    def origins(self) -> list[tuple[Encoder, int]]:
        """For each of the estimator's columns, its encoder and its number there."""
        every = [(encoder, column) for encoder in self.encoders for column in range(len(encoder.names))]
        return [every[column] for column in self.columns]

    @property
    def names(self) -> list[str]:
        return [encoder.names[column] for encoder, column in self.origins]

    def sample(self, table: pd.DataFrame, episodes: pd.DataFrame) -> Sample:
        """New episodes, prepared for this model's encoders."""
        return Sample.of(table, episodes, [encoder.features for encoder in self.encoders])

    def rows(self, sample: Sample) -> Rows:
        return self.rows_of(Encoded.apply(self.encoders, sample))

    def rows_of(self, encoded: Encoded) -> Rows:
        return encoded.rows(self.columns, self.model.takes_missing)

    def score(self, rows: Rows) -> np.ndarray:
        return self.model.score(self.estimator, rows)

    def probability(self, scores: np.ndarray | float) -> np.ndarray:
        return expit(self.slope * scores + self.intercept)

    def verdicts(self, scores: np.ndarray) -> pd.DataFrame:
        """`predicted` is the model's own decision; `flagged` uses the chosen threshold."""
        flags = {"predicted": scores > 0, "flagged": scores >= self.threshold}
        return pd.DataFrame({"score": scores, "probability": self.probability(scores), **flags})
