"""Friedman's gradient tree boosting, with exact splits and subsampling.

It grows the very trees of scikit-learn's GradientBoostingClassifier, but with the tree builder directly:
on a few hundred rows that class spends much of its time on checks and on losses that nobody reads. One
run of 1,000 trees scores every smaller number in the grid.
"""

from collections.abc import Collection, Iterator
from itertools import accumulate, pairwise
from typing import Any, ClassVar

import numpy as np
from scipy.special import logit
from sklearn._loss import HalfBinomialLoss
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.ensemble._gradient_boosting import _random_sample_mask
from sklearn.tree._criterion import MSE
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

from chartsift.errors import ChartsiftError
from chartsift.ml.encoders import Matrix, dense
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Ensemble, Grid
from chartsift.ml.protocol import ModelSpec

ONE_OUTPUT = np.array([1], dtype=np.intp)
ROWS_AT_ONCE = 1_000  # when scoring, as each holds its place in every tree


def _dense(values: Matrix) -> np.ndarray:
    """Make the matrix dense, as dense splits are faster than sparse ones even when 97% of counts are zero."""
    return np.asfortranarray(dense(values), "f")


def _prior(train: ModelInput) -> float:
    return float(logit(np.asarray(train.labels).mean()))


def _newton_steps(leaves: np.ndarray, residuals: np.ndarray, labels: np.ndarray, nodes: int) -> np.ndarray:
    """Compute each leaf's value, summed in scikit-learn's order, as the last digit decides later ties."""
    order = leaves.argsort(kind="stable")
    leaves, residuals, chances = leaves[order], residuals[order], (labels - residuals)[order]
    curvatures = chances * (1 - chances)
    edges = [0, *(np.flatnonzero(leaves[1:] != leaves[:-1]) + 1).tolist(), len(leaves)]
    steps = np.zeros(nodes)
    for start, end in pairwise(edges):
        curvature = np.add.reduce(curvatures[start:end]) / (end - start)
        if abs(curvature) >= 1e-150:
            steps[leaves[start]] = np.add.reduce(residuals[start:end]) / (end - start) / curvature
    return steps


def _grow(candidate: Candidate, train: ModelInput, seed: int) -> Iterator[tuple[Tree, np.ndarray]]:
    """Yield each tree in turn, with what each of its leaves adds to the score."""
    values, labels = _dense(train.values), np.asarray(train.labels, dtype=float)
    (rows, columns), random, loss = values.shape, np.random.RandomState(seed), HalfBinomialLoss()
    splitter = BestSplitter(MSE(1, rows), columns, 1, 0.0, random, None)
    builder = DepthFirstTreeBuilder(splitter, 2, 1, 0.0, candidate["max_depth"] or rows, 0.0)
    scores, drawn = np.full(rows, _prior(train)), np.ones(rows, dtype=bool)
    for _ in range(candidate["n_estimators"]):
        if candidate["subsample"] < 1:
            drawn = _random_sample_mask(rows, max(1, int(candidate["subsample"] * rows)), random)
        residuals, tree = -loss.gradient(labels, scores), Tree(columns, ONE_OUTPUT, 1)
        builder.build(tree, values, residuals[:, None], drawn.astype(float), None)
        leaves = tree.apply(values)
        steps = _newton_steps(leaves[drawn], residuals[drawn], labels[drawn], tree.node_count)
        steps *= candidate["learning_rate"]
        scores += steps[leaves]
        yield tree, steps


class TreeBoosting(Ensemble):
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

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> dict[str, Any]:
        """Grow the trees and keep their nodes in shared arrays. Both branches of a leaf lead to itself."""
        trees, steps = zip(*_grow(candidate, train, seed), strict=True)
        sizes = np.array([tree.node_count for tree in trees])
        roots = sizes.cumsum() - sizes
        branches = np.hstack([(tree.children_left, tree.children_right) for tree in trees])
        return {
            "prior": _prior(train),
            "roots": roots,
            "depth": max(tree.max_depth for tree in trees),
            "branches": np.where(branches < 0, np.arange(sizes.sum()), branches + roots.repeat(sizes)),
            "columns": np.concatenate([tree.feature for tree in trees]).clip(0),
            "thresholds": np.concatenate([tree.threshold for tree in trees]),
            "steps": np.concatenate(steps),
            "importances": sum(tree.compute_feature_importances(normalize=False) for tree in trees),
        }

    def score(self, estimator: dict[str, Any], rows: ModelInput) -> np.ndarray:
        scores = []
        for start in range(0, rows.values.shape[0], ROWS_AT_ONCE):
            values = _dense(rows.values[start : start + ROWS_AT_ONCE])
            nodes = np.tile(estimator["roots"], (len(values), 1))
            for _ in range(estimator["depth"]):
                tested = np.take_along_axis(values, estimator["columns"][nodes], axis=1)
                nodes = estimator["branches"][(tested > estimator["thresholds"][nodes]).astype(int), nodes]
            scores.append(estimator["prior"] + estimator["steps"][nodes].sum(axis=1))
        return np.concatenate(scores)

    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: ModelInput, test: ModelInput, seed: int
    ) -> dict[int, np.ndarray]:
        unseen = _dense(test.values)
        added = (steps[tree.apply(unseen)] for tree, steps in _grow(largest, train, seed))
        stages = accumulate(added, initial=np.full(len(unseen), _prior(train)))
        return {size: stage for size, stage in enumerate(stages) if size in sizes}

    def is_sound(self, estimator: dict[str, Any], columns: int) -> bool:
        return estimator["depth"] <= len(estimator["steps"]) and estimator["columns"].max() < columns
