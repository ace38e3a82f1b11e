"""A fitted estimator with all that was learned beside it: encoders, columns, calibration and threshold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from chartsift.ml.encoders import Encoder
from chartsift.ml.harness.matrices import Encoded, ModelInput, Sample
from chartsift.ml.models import Candidate, Model, find_model
from chartsift.ml.protocol import Target


@dataclass
class Predictor:
    """Turns episodes into scores, probabilities and flags, with what was learned from one training set."""

    kind: str
    candidate: Candidate
    estimator: Any  # an `Estimator`, which may have details for reports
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
        """For each column that the estimator takes, the encoder that makes it and its number there."""
        every = [(encoder, column) for encoder in self.encoders for column in range(len(encoder.names))]
        return [every[column] for column in self.columns]

    @property
    def names(self) -> list[str]:
        """The name of each column that the estimator takes, as reports show it."""
        return [encoder.names[column] for encoder, column in self.origins]

    def sample(self, table: pd.DataFrame, episodes: pd.DataFrame) -> Sample:
        """Prepare the features of new episodes for this predictor's encoders."""
        return Sample.of(table, episodes, [encoder.features for encoder in self.encoders])

    def rows(self, sample: Sample) -> ModelInput:
        """Encode prepared episodes as the matrix that the estimator takes."""
        return self.rows_of(Encoded.apply(self.encoders, sample))

    def rows_of(self, encoded: Encoded) -> ModelInput:
        return encoded.rows(self.columns, self.model.takes_missing)

    def score(self, rows: ModelInput) -> np.ndarray:
        return self.model.score(self.estimator, rows)

    def probability(self, scores: np.ndarray | float) -> np.ndarray:
        return expit(self.slope * scores + self.intercept)

    def verdicts(self, scores: np.ndarray) -> pd.DataFrame:
        """Tabulate scores with their `probability`, the model's own decision (`predicted`), and whether they
        reach the chosen threshold (`flagged`).
        """
        flags = {"predicted": scores > 0, "flagged": scores >= self.threshold}
        return pd.DataFrame({"score": scores, "probability": self.probability(scores), **flags})


def calibrate(scores: np.ndarray, labels: np.ndarray, kept_negatives: float) -> tuple[float, float]:
    """Fit Platt's curve to the inner folds' scores, and return its slope and intercept.

    `kept_negatives` is the share of negatives that downsampling left. The intercept is moved to undo that, so
    that probabilities hold at the true prevalence.
    """
    positives = labels.sum()
    targets = np.where(labels == 1, (positives + 1) / (positives + 2), 1 / (len(labels) - positives + 2))
    centre, spread = scores.mean(), scores.std() if np.ptp(scores) > 1e-9 else 1.0
    standard = (scores - centre) / spread

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        logits = line[0] * standard + line[1]
        errors = expit(logits) - targets
        gradient = np.array([np.mean(errors * standard), errors.mean()])
        return np.mean(np.logaddexp(0, logits) - targets * logits), gradient

    # The slope stays positive: calibration must never turn a ranking round.
    slope, intercept = minimize(loss, [1.0, 0.0], jac=True, bounds=[(1e-3, None), (None, None)]).x
    return float(slope / spread), float(intercept - slope * centre / spread + np.log(kept_negatives))


def choose_threshold(scores: np.ndarray, labels: np.ndarray, kept_negatives: float, target: Target) -> float:
    """Return the highest threshold that meets the target sensitivity or NPV on the inner folds' scores."""
    if target.sensitivity is not None:
        positives = np.sort(scores[labels == 1])[::-1]
        # A new positive lies above the k-th highest of n with probability k / (n + 1), not k / n.
        needed = int(np.ceil(target.sensitivity * (len(positives) + 1) - 1e-9))
        return float(positives[min(needed, len(positives)) - 1])
    levels, level_of = np.unique(scores, return_inverse=True)
    missed = np.bincount(level_of, weights=labels).cumsum()[:-1]
    cleared = np.bincount(level_of, weights=1 - labels).cumsum()[:-1] / kept_negatives
    enough = np.flatnonzero(cleared / (cleared + missed) >= target.npv)
    return float(levels[enough[-1] + 1] if len(enough) else levels[0])
