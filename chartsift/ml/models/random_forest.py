"""The Random Forest model.

On a few hundred rows scikit-learn spends most of its time checking each tree's arguments, so the grid search
grows the very same trees with its tree builder directly.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree._criterion import Gini
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Ensemble, Grid, is_tree

DIRECT_SETTINGS = {"n_estimators", "min_samples_leaf", "max_depth"}
DIRECT_ROWS = 5_000  # above this the checks no longer matter
CLASSES = np.array([2], dtype=np.intp)
LARGEST = np.iinfo(np.int32).max


@lru_cache(maxsize=8)
def _bootstraps(seed: int, trees: int, rows: int) -> list[tuple[int, np.ndarray]]:
    """Draw each tree's seed and row weights, as RandomForestClassifier draws them."""
    seeds = np.random.RandomState(seed).randint(LARGEST, size=trees)
    draws = (np.random.RandomState(own).randint(0, rows, rows) for own in seeds)
    return [
        (own, np.bincount(draw, minlength=rows).astype(float)) for own, draw in zip(seeds, draws, strict=True)
    ]


def _grow(candidate: Candidate, train: ModelInput, seed: int) -> Iterator[Tree]:
    values = np.asfortranarray(train.values, dtype=np.float32)
    labels = np.asarray(train.labels, dtype=float).reshape(-1, 1)
    rows, columns = values.shape
    leaf, depth = candidate["min_samples_leaf"], candidate.get("max_depth") or LARGEST
    random = np.random.RandomState(seed)
    splitter = BestSplitter(Gini(1, CLASSES), max(1, int(np.sqrt(columns))), leaf, 0.0, random, None)
    builder = DepthFirstTreeBuilder(splitter, 2 * leaf, leaf, 0.0, depth, 0.0)
    for own_seed, weights in _bootstraps(seed, candidate["n_estimators"], rows):
        random.seed(own_seed)
        tree = Tree(columns, CLASSES, 1)
        builder.build(tree, values, labels, weights, None)
        yield tree


def _margins(trees: Iterator[Tree], rows: ModelInput, sizes: Collection[int]) -> dict[int, np.ndarray]:
    """For each size, return the lead of the positive vote in the forest of the first so many trees."""
    values = rows.values.astype(np.float32)
    totals = enumerate(accumulate(tree.predict(values) for tree in trees), start=1)
    return {size: votes[:, 1] / size - votes[:, 0] / size for size, votes in totals if size in sizes}


class RandomForest(Ensemble):
    title = "Random Forest"
    grid: ClassVar[Grid] = {"min_samples_leaf": [1, 5], "n_estimators": [50, 100]}
    trusted = ("sklearn.tree._tree.Tree",)

    def build(self, seed: int) -> RandomForestClassifier:
        return RandomForestClassifier(random_state=seed)

    def score(self, estimator: Any, rows: ModelInput) -> np.ndarray:
        size = len(estimator.estimators_)
        return _margins((tree.tree_ for tree in estimator.estimators_), rows, [size])[size]

    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: ModelInput, test: ModelInput, seed: int
    ) -> dict[int, np.ndarray]:
        small = not sparse.issparse(train.values) and len(train.values) <= DIRECT_ROWS
        whole_numbers = all(isinstance(value, int | None) for value in largest.values())
        if small and whole_numbers and largest.keys() <= DIRECT_SETTINGS:
            return _margins(_grow(largest, train, seed), test, sizes)
        return _margins((tree.tree_ for tree in self.fit(largest, train, seed).estimators_), test, sizes)

    def is_sound(self, estimator: Any, columns: int) -> bool:
        trees = (tree.tree_ for tree in estimator.estimators_)
        return all(
            is_tree(tree.children_left, tree.children_right, tree.feature, tree.children_left == -1, columns)
            for tree in trees
        )
