"""The Random Forest model. One forest scores every number of trees in the grid."""

from collections.abc import Collection
from itertools import accumulate
from typing import ClassVar

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier

from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Ensemble, Estimator, EstimatorWithDetails, Grid
from chartsift.ml.models.sklearn_internals import direct_votes, grows_forests_directly
from chartsift.ml.models.trees import are_trees, forest_of, summed

DIRECT_SETTINGS = {"n_estimators", "min_samples_leaf", "max_depth"}
DIRECT_ROWS = 5_000  # above this, scikit-learn's checks no longer matter


def _lead(votes: np.ndarray, trees: int) -> np.ndarray:
    """Return the lead of the positive vote, from a row of summed votes for each class."""
    return votes[1] / trees - votes[0] / trees


class RandomForest(Ensemble):
    """A forest, whose score is the lead of its trees' positive vote."""

    title = "Random Forest"
    grid: ClassVar[Grid] = {"min_samples_leaf": [1, 5], "n_estimators": [50, 100]}

    def build(self, seed: int) -> RandomForestClassifier:
        return RandomForestClassifier(random_state=seed)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        members = self.fit_sklearn(candidate, train, seed).estimators_
        return EstimatorWithDetails(forest_of([member.tree_ for member in members]), estimators_=members)

    def score(self, estimator: Estimator, rows: ModelInput) -> np.ndarray:
        votes = summed(estimator, rows.values.astype(np.float32), estimator["votes"])
        return _lead(votes, len(estimator["roots"]))

    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: ModelInput, test: ModelInput, seed: int
    ) -> dict[int, np.ndarray]:
        small = not sparse.issparse(train.values) and len(train.values) <= DIRECT_ROWS
        whole_numbers = all(isinstance(value, int | None) for value in largest.values())
        if small and whole_numbers and largest.keys() <= DIRECT_SETTINGS and grows_forests_directly():
            votes = direct_votes(largest, train.values, np.asarray(train.labels), test.values, seed)
        else:
            members = self.fit_sklearn(largest, train, seed).estimators_
            unseen = test.values.astype(np.float32)
            votes = (member.predict_proba(unseen, check_input=False) for member in members)
        return {
            size: _lead(total.T, size) for size, total in enumerate(accumulate(votes), 1) if size in sizes
        }

    def is_sound(self, estimator: Estimator, columns: int) -> bool:
        return are_trees(estimator, estimator["votes"], columns)
