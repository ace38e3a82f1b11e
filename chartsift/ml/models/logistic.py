"""Logistic regression with an L2 penalty."""

from typing import ClassVar

from sklearn.linear_model import LogisticRegression

from chartsift.ml.models import Grid
from chartsift.ml.models._liblinear import INTERCEPT_SCALING, Liblinear


class Logistic(Liblinear):
    title = "Logistic regression"
    grid: ClassVar[Grid] = {"C": [0.01, 0.1, 1, 10]}
    solver = 0

    def build(self, seed: int) -> LogisticRegression:
        return LogisticRegression(solver="liblinear", intercept_scaling=INTERCEPT_SCALING, random_state=seed)


MODEL = Logistic()
