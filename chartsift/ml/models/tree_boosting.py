"""Friedman's gradient tree boosting, with exact splits and subsampling.

One run of 1,000 trees scores every smaller number in the grid. On a few hundred rows scikit-learn also
spends much of its time on checks and on losses that nobody reads, so the search grows the very same
trees with its tree builder directly.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn._loss import HalfBinomialLoss
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.ensemble._gradient_boosting import _random_sample_mask
from sklearn.tree._criterion import MSE
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

from chartsift.ml.encoding import Rows
from chartsift.ml.models import Candidate, Grid, Model, is_tree, nested

DENSE_CELLS = 20_000_000  # up to here a dense table is faster than a sparse one
ONE_OUTPUT = np.array([1], dtype=np.intp)


def _compact(rows: Rows) -> Rows:
    if sparse.issparse(rows.values) and np.prod(rows.values.shape) <= DENSE_CELLS:
        return replace(rows, values=rows.values.toarray())
    return rows


def _newton_steps(leaves: np.ndarray, residuals: np.ndarray, labels: np.ndarray, nodes: int) -> np.ndarray:
    """Each leaf's value, summed in scikit-learn's order: the last digit decides later ties between splits."""
    order = leaves.argsort(kind="stable")
    leaves, residuals, chances = leaves[order], residuals[order], (labels - residuals)[order]
    curvatures = chances * (1 - chances)
    edges = [0, *(np.flatnonzero(leaves[1:] != leaves[:-1]) + 1).tolist(), len(leaves)]
    steps = np.zeros(nodes)
    for start, end in zip(edges, edges[1:], strict=False):
        curvature = np.add.reduce(curvatures[start:end]) / (end - start)
        if abs(curvature) >= 1e-150:
            steps[leaves[start]] = np.add.reduce(residuals[start:end]) / (end - start) / curvature
    return steps


def _stages(candidate: Candidate, train: Rows, test: Rows, seed: int) -> Iterator[np.ndarray]:
    """The test rows' scores after each tree."""
    values, unseen = (np.asfortranarray(rows.values, dtype=np.float32) for rows in (train, test))
    labels, (rows, columns) = np.asarray(train.labels, dtype=float), values.shape
    random, loss, rate = np.random.RandomState(seed), HalfBinomialLoss(), candidate["learning_rate"]
    splitter = BestSplitter(MSE(1, rows), columns, 1, 0.0, random, None)
    builder = DepthFirstTreeBuilder(splitter, 2, 1, 0.0, candidate["max_depth"], 0.0)
    fitted, scores = (np.full(len(own), logit(labels.mean())) for own in (values, unseen))
    drawn = np.ones(rows, dtype=bool)
    for _ in range(candidate["n_estimators"]):
        if candidate["subsample"] < 1:
            drawn = _random_sample_mask(rows, max(1, int(candidate["subsample"] * rows)), random)
        residuals, tree = -loss.gradient(labels, fitted), Tree(columns, ONE_OUTPUT, 1)
        builder.build(tree, values, residuals[:, None], drawn.astype(float), None)
        leaves = tree.apply(values)
        steps = rate * _newton_steps(leaves[drawn], residuals[drawn], labels[drawn], tree.node_count)
        fitted += steps[leaves]
        scores = scores + steps[tree.apply(unseen)]
        yield scores


class TreeBoosting(Model):
    title = "Gradient tree boosting"
    # The grid of the paper on hospital-acquired infections.
    grid: ClassVar[Grid] = {
        "learning_rate": [0.01],
        "subsample": [0.5],
        "max_depth": [1, 3, 6, 8],
        "n_estimators": [25, 50, 100, 200, 500, 1000],
    }
    trusted = ("sklearn.tree._tree.Tree",)

    def build(self, seed: int) -> GradientBoostingClassifier:
        return GradientBoostingClassifier(random_state=seed)

    def fit(self, candidate: Candidate, train: Rows, seed: int) -> Any:
        return super().fit(candidate, _compact(train), seed)

    def score_grid(self, candidates: list[Candidate], train: Rows, test: Rows, seed: int) -> list[np.ndarray]:
        train, scores = _compact(train), {}
        for largest, sizes in nested(candidates, "n_estimators"):
            if (
                largest.keys() == self.grid.keys()
                and largest["max_depth"]
                and not sparse.issparse(train.values)
            ):
                stages = _stages(largest, train, _compact(test), seed)
            else:
                stages = self.fit(largest, train, seed).staged_decision_function(test.values)
            scores |= {sizes[size]: stage.ravel() for size, stage in enumerate(stages, 1) if size in sizes}
        return [scores[position] for position in range(len(candidates))]

    def is_sound(self, estimator: Any, columns: int) -> bool:
        trees = (member.tree_ for member in estimator.estimators_.ravel())
        return estimator.estimators_.shape[1] == 1 and all(
            is_tree(tree.children_left, tree.children_right, tree.feature, tree.children_left == -1, columns)
            for tree in trees
        )


MODEL = TreeBoosting()
