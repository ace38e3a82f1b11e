"""Multinomial Naive Bayes, for words and counts."""

from typing import Any, ClassVar

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from chartsift.errors import ChartsiftError
from chartsift.ml.harness.encoding import Rows
from chartsift.ml.models import Candidate, Grid, Model


class NaiveBayes(Model):
    title = "Naive Bayes"
    grid: ClassVar[Grid] = {"alpha": [0.1, 1.0]}

    def build(self, seed: int) -> MultinomialNB:
        return MultinomialNB()

    def fit(self, candidate: Candidate, train: Rows, seed: int) -> MultinomialNB:
        if train.values.min() < 0:
            raise ChartsiftError("naive_bayes takes no negative values; give it a feature set of text alone")
        return super().fit(candidate, train, seed)

    def score(self, estimator: Any, rows: Rows) -> np.ndarray:
        return rows.values @ self.coefficients(estimator) + np.diff(estimator.class_log_prior_)

    def coefficients(self, estimator: Any) -> np.ndarray:
        return np.diff(estimator.feature_log_prob_, axis=0)[0]


MODEL = NaiveBayes()
