"""Gradient boosting, on histograms or with exact splits. One fit scores every number of rounds."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from scipy.special import logit
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier

from chartsift.errors import ChartsiftError
from chartsift.ml.encoders import Matrix, dense
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Ensemble, Estimator, Grid, threads_for
from chartsift.ml.models.sklearn_internals import boosted_trees, boosts_directly, direct_stages
from chartsift.ml.models.trees import are_trees, joined, summed
from chartsift.ml.protocol import ModelSpec

ROWS_AT_ONCE = 2_000


class BoostedTrees(Ensemble):
    """Trees whose score is a `prior` plus the `steps` of the leaves that a row ends in."""

    def as_compared(self, values: Matrix) -> Matrix:
        """Return the values in the precision in which the trees compare them with their thresholds."""
        return values

    def fit_sklearn(self, candidate: Candidate, train: ModelInput, seed: int) -> Any:
        # Dense splits are faster than sparse ones, even when 97% of counts are zero.
        with threads_for(np.prod(train.values.shape), "sklearn"):
            return super().fit_sklearn(candidate, replace(train, values=dense(train.values)), seed)

    def score(self, estimator: Estimator, rows: ModelInput) -> np.ndarray:
        return estimator["prior"] + summed(estimator, self.as_compared(rows.values), estimator["steps"])

    def stages(self, candidate: Candidate, train: ModelInput, unseen: np.ndarray, seed: int) -> Iterator[Any]:
        """Fit a candidate, and yield the scores of the `unseen` rows after each of its trees."""
        return self.fit_sklearn(candidate, train, seed).staged_decision_function(unseen)

    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: ModelInput, test: ModelInput, seed: int
    ) -> dict[int, np.ndarray]:
        stages = self.stages(largest, train, dense(test.values), seed)
        with threads_for(np.prod(test.values.shape), "sklearn"):
            return {size: stage.ravel() for size, stage in enumerate(stages, 1) if size in sizes}

    def is_sound(self, estimator: Estimator, columns: int) -> bool:
        return are_trees(estimator, estimator["steps"], columns)


class Boosting(BoostedTrees):
    """Gradient boosting on histograms, which takes missing values as they are."""

    title = "Gradient boosting"
    grid: ClassVar[Grid] = {"max_depth": [2, 4], "max_iter": [25, 50, 100]}
    size = "max_iter"
    takes_missing = True

    def build(self, seed: int) -> HistGradientBoostingClassifier:
        # Early stopping would split rows at random, across patients.
        return HistGradientBoostingClassifier(early_stopping=False, min_samples_leaf=10, random_state=seed)

    def check(self, spec: ModelSpec) -> None:
        if "categorical_features" in spec.grid:
            raise ChartsiftError('boosting takes no "categorical_features"; categories reach it as flags')
        super().check(spec)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        train = replace(train, values=dense(train.values))
        booster = self.fit_sklearn(candidate, train, seed)
        with threads_for(0, "sklearn"):
            return boosted_trees(booster, train.values)

    def raised_by(self, estimator: Estimator, rows: ModelInput, typical: dict[int, float]) -> np.ndarray:
        """Score again only the trees that test each column, as a shallow tree tests few."""
        roots, steps = estimator["roots"], estimator["steps"]
        tested = np.where(estimator["branches"][0] == np.arange(len(steps)), -1, estimator["columns"])
        testing = {column: roots[np.logical_or.reduceat(tested == column, roots)] for column in typical}
        raised = np.zeros((rows.values.shape[0], len(typical)))
        for start in range(0, len(raised), ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            values = dense(rows.values[part]).astype(float, order="C")
            for place, (column, usual) in enumerate(typical.items()):
                if len(testing[column]):
                    trees = estimator | {"roots": testing[column]}
                    intact = summed(trees, values, steps)
                    actual, values[:, column] = values[:, column].copy(), usual
                    raised[part, place] = intact - summed(trees, values, steps)
                    values[:, column] = actual
        return raised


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

    def stages(self, candidate: Candidate, train: ModelInput, unseen: np.ndarray, seed: int) -> Iterator[Any]:
        if not boosts_directly():
            return super().stages(candidate, train, unseen, seed)
        return direct_stages(candidate, dense(train.values), np.asarray(train.labels), unseen, seed)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        booster = self.fit_sklearn(candidate, train, seed)
        trees = [member.tree_ for member in booster.estimators_[:, 0]]
        return joined(trees) | {
            "prior": float(logit(np.asarray(train.labels).mean())),
            "steps": booster.learning_rate * np.concatenate([tree.value.ravel() for tree in trees]),
            "importances": booster.feature_importances_,
        }
