"""Ridge regression on the label, as the sepsis paper trains it."""

from typing import ClassVar

from sklearn.linear_model import RidgeClassifier

from chartsift.ml.models import Grid, Linear


class Ridge(Linear):
    title = "Ridge regression"
    grid: ClassVar[Grid] = {"alpha": [1, 10, 100, 1_000, 10_000]}

    def build(self, seed: int) -> RidgeClassifier:
        # Unweighted, it would never call a rare outcome positive.
        return RidgeClassifier(class_weight="balanced", random_state=seed)


MODEL = Ridge()
