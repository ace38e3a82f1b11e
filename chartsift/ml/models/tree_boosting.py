"""Friedman's gradient tree boosting, with exact splits and subsampling."""

from typing import ClassVar

import numpy as np
from scipy.special import logit
from sklearn.ensemble import GradientBoostingClassifier

from chartsift.errors import ChartsiftError
from chartsift.ml.encoders import Matrix
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Estimator, Grid
from chartsift.ml.models.boosting import BoostedTrees
from chartsift.ml.models.trees import joined
from chartsift.ml.protocol import ModelSpec


class TreeBoosting(BoostedTrees):
    """Friedman's gradient tree boosting, with exact splits and subsampling."""

    title = "Gradient tree boosting"
    # The grid of the paper on hospital-acquired infections.
    grid: ClassVar[Grid] = {
        "learning_rate": [0.01],
        "subsample": [0.5],
        "max_depth": [1, 3, 6, 8],
        "n_estimators": [25, 50, 100, 200, 500, 1000],
    }

    def build(self, seed: int) -> GradientBoostingClassifier:
        return GradientBoostingClassifier(random_state=seed)

    def check(self, spec: ModelSpec) -> None:
        if others := sorted(spec.grid.keys() - self.grid.keys()):
            raise ChartsiftError(
                f'tree_boosting has no setting "{others[0]}"; choose from {", ".join(self.grid)}'
            )
        super().check(spec)

    def as_compared(self, values: Matrix) -> Matrix:
        return values.astype(np.float32)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        booster = self.fit_sklearn(candidate, train, seed)
        trees = [member.tree_ for member in booster.estimators_[:, 0]]
        return joined(trees) | {
            "prior": float(logit(np.asarray(train.labels).mean())),
            "steps": booster.learning_rate * np.concatenate([tree.value.ravel() for tree in trees]),
            "importances": booster.feature_importances_,
        }
