"""Gradient boosting on histograms. One fit scores every number of rounds in the grid."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from chartsift.ml.encoders import dense
from chartsift.ml.hardware import threads_for
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Ensemble, Grid, is_tree

ROWS_AT_ONCE = 2_000


def _dense(rows: ModelInput) -> ModelInput:
    return replace(rows, values=dense(rows.values))


class Boosting(Ensemble):
    title = "Gradient boosting"
    grid: ClassVar[Grid] = {"max_depth": [2, 4], "max_iter": [25, 50, 100]}
    size = "max_iter"
    takes_missing = True
    trusted = ("sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",)

    def build(self, seed: int) -> HistGradientBoostingClassifier:
        # Early stopping would split rows at random, across patients.
        return HistGradientBoostingClassifier(early_stopping=False, min_samples_leaf=10, random_state=seed)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Any:
        with threads_for(np.prod(train.values.shape), "sklearn"):
            return super().fit(candidate, _dense(train), seed)

    def score(self, estimator: Any, rows: ModelInput) -> np.ndarray:
        with threads_for(np.prod(rows.values.shape), "sklearn"):
            return super().score(estimator, _dense(rows))

    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: ModelInput, test: ModelInput, seed: int
    ) -> dict[int, np.ndarray]:
        stages = self.fit(largest, train, seed).staged_decision_function(dense(test.values))
        with threads_for(np.prod(test.values.shape), "sklearn"):
            return {size: stage.ravel() for size, stage in enumerate(stages, 1) if size in sizes}

    def raised_by(self, estimator: Any, rows: ModelInput, typical: dict[int, float]) -> np.ndarray:
        """Score again only the trees that test each column, as a shallow tree tests few."""
        trees = [tree for stage in estimator._predictors for tree in stage]
        tested = [set(tree.nodes["feature_idx"][tree.nodes["is_leaf"] == 0]) for tree in trees]
        no_categories = estimator._bin_mapper.make_known_categories_bitsets()
        raised = np.zeros((rows.values.shape[0], len(typical)))
        for start in range(0, len(raised), ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            values = dense(rows.values[part]).astype(float)
            intact = [tree.predict(values, *no_categories, 1) for tree in trees]
            for place, (column, usual) in enumerate(typical.items()):
                actual, values[:, column] = values[:, column].copy(), usual
                for tree, columns, scores in zip(trees, tested, intact, strict=True):
                    if column in columns:
                        raised[part, place] += scores - tree.predict(values, *no_categories, 1)
                values[:, column] = actual
        return raised

    def is_sound(self, estimator: Any, columns: int) -> bool:
        trees = (tree.nodes for stage in estimator._predictors for tree in stage)
        return all(
            is_tree(nodes["left"], nodes["right"], nodes["feature_idx"], nodes["is_leaf"] > 0, columns)
            and not nodes["is_categorical"].any()
            for nodes in trees
        )
