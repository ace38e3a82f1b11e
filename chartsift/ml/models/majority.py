"""The baseline that always gives the commoner answer of its training data."""

from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier

from chartsift.ml.harness.encoding import Rows
from chartsift.ml.models import Model


class Majority(Model):
    title = "Majority baseline"

    def build(self, seed: int) -> DummyClassifier:
        return DummyClassifier(strategy="most_frequent")

    def score(self, estimator: Any, rows: Rows) -> np.ndarray:
        return 2.0 * estimator.predict(rows.values) - 1


MODEL = Majority()
