"""Logistic regression with an L2 penalty."""

from typing import ClassVar

from sklearn.linear_model import LogisticRegression

from chartsift.ml.models import Grid, Linear


class Logistic(Linear):
    title = "Logistic regression"
    grid: ClassVar[Grid] = {"C": [0.01, 0.1, 1, 10]}

    def build(self, seed: int) -> LogisticRegression:
        # liblinear penalises the intercept too; scaling it up makes that negligible.
        return LogisticRegression(solver="liblinear", intercept_scaling=10, random_state=seed)


MODEL = Logistic()
