"""Gradient boosting, on histograms or with exact splits. One fit scores every number of rounds."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any, ClassVar

import numpy as np
from scipy.special import logit
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier
from sklearn.tree import DecisionTreeRegressor

from chartsift.errors import ChartsiftError
from chartsift.ml.encoders import Matrix, dense
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Ensemble, Estimator, Grid, threads_for
from chartsift.ml.models.sklearn_internals import boosted_trees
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

    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: ModelInput, test: ModelInput, seed: int
    ) -> dict[int, np.ndarray]:
        stages = self.fit_sklearn(largest, train, seed).staged_decision_function(dense(test.values))
        with threads_for(np.prod(test.values.shape), "sklearn"):
            return {size: stage.ravel() for size, stage in enumerate(stages, 1) if size in sizes}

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
    """Friedman's gradient tree boosting, with exact splits and subsampling.

    It grows the trees of GradientBoostingClassifier, one DecisionTreeRegressor at a time. Each is given
    only the rows that were drawn for it and no loss is computed, which saves about a fifth of the time.
    """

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
        trees, steps = zip(*self._grow(candidate, train, seed), strict=True)
        gains = np.sum([tree.compute_feature_importances(normalize=False) for tree in trees], axis=0)
        return joined(trees) | {
            "prior": _prior(train),
            "steps": np.concatenate(steps),
            "importances": gains / (gains.sum() or 1),
        }

    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: ModelInput, test: ModelInput, seed: int
    ) -> dict[int, np.ndarray]:
        unseen = self.as_compared(dense(test.values))
        added = (steps[tree.apply(unseen)] for tree, steps in self._grow(largest, train, seed))
        stages = accumulate(added, initial=np.full(len(unseen), _prior(train)))
        return {size: stage for size, stage in enumerate(stages) if size in sizes}

    def _grow(self, candidate: Candidate, train: ModelInput, seed: int) -> Iterator[tuple[Any, np.ndarray]]:
        """Yield each tree, with what each of its nodes adds to the score of a row that ends there."""
        settings, random = self.build(seed).get_params() | candidate, np.random.RandomState(seed)
        values = np.ascontiguousarray(self.as_compared(dense(train.values)))
        labels, scores = np.asarray(train.labels, float), np.full(len(values), _prior(train))
        # Older releases of scikit-learn boost with a criterion of their own.
        criterion = "friedman_mse" if settings.get("criterion") == "friedman_mse" else "squared_error"
        for _ in range(settings["n_estimators"]):
            drawn = _drawn_rows(len(values), settings["subsample"], random)
            # The arithmetic is scikit-learn 1.9's, as the last digit decides later ties between splits.
            against = np.array([math.exp(min(-score, 700)) for score in scores[drawn].tolist()])
            residuals = (labels[drawn] * against - (1 - labels[drawn])) / (1 + against)
            grower = DecisionTreeRegressor(
                criterion=criterion, max_depth=settings["max_depth"], random_state=random
            )
            tree = grower.fit(values[drawn], residuals, check_input=False).tree_
            leaves, steps = tree.apply(values), np.zeros(tree.node_count)
            ends, chances = leaves[drawn], labels[drawn] - residuals
            curvatures = chances * (1 - chances)
            for leaf in set(ends.tolist()):
                own = np.flatnonzero(ends == leaf)
                if (curvature := curvatures[own].sum() / len(own)) >= 1e-150:
                    steps[leaf] = residuals[own].sum() / len(own) / curvature  # Newton's step
            steps *= settings["learning_rate"]
            scores += steps[leaves]
            yield tree, steps


def _prior(train: ModelInput) -> float:
    return float(logit(np.asarray(train.labels).mean()))


def _drawn_rows(rows: int, share: float, random: np.random.RandomState) -> np.ndarray:
    """Draw this share of the rows without replacement, as GradientBoostingClassifier draws them."""
    if share == 1:
        return np.arange(rows)
    wanted, drawn = max(1, int(share * rows)), list[int]()
    for row, chance in enumerate(random.uniform(size=rows).tolist()):
        if chance * (rows - row) < wanted - len(drawn):
            drawn.append(row)
    return np.array(drawn)
