"""The only code that uses parts of scikit-learn which are not public, and may change in any release.

Each use is checked against the public interface before it is relied on. Loading a model and predicting with
it use none of them.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import numpy as np
import sklearn
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier

from chartsift.errors import ChartsiftError
from chartsift.ml.models import Candidate, Estimator
from chartsift.ml.models.trees import histogram_trees, summed

CHECKED_ROWS = 200
LARGEST = np.iinfo(np.int32).max


@lru_cache(maxsize=8)
def _bootstraps(seed: int, trees: int, rows: int) -> list[tuple[int, np.ndarray]]:
    """Draw each tree's seed and row weights, as RandomForestClassifier draws them."""
    seeds = np.random.RandomState(seed).randint(LARGEST, size=trees)
    draws = (np.random.RandomState(own).randint(0, rows, rows) for own in seeds)
    return [
        (own, np.bincount(draw, minlength=rows).astype(float)) for own, draw in zip(seeds, draws, strict=True)
    ]


def direct_votes(
    candidate: Candidate, values: np.ndarray, labels: np.ndarray, unseen: np.ndarray, seed: int
) -> Iterator[np.ndarray]:
    """Grow the trees of a RandomForestClassifier with its tree builder, and yield their votes on `unseen`.

    On a few hundred rows, the class spends most of its time on checking each tree's arguments. Call this only
    if `grows_forests_directly()`.
    """
    from sklearn.tree._criterion import Gini
    from sklearn.tree._splitter import BestSplitter
    from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

    values, unseen = np.asfortranarray(values, dtype=np.float32), unseen.astype(np.float32)
    labels = np.asarray(labels, dtype=float).reshape(-1, 1)
    (rows, columns), classes = values.shape, np.array([2], dtype=np.intp)
    leaf, depth = candidate["min_samples_leaf"], candidate.get("max_depth") or LARGEST
    random = np.random.RandomState(seed)
    splitter = BestSplitter(Gini(1, classes), max(1, int(np.sqrt(columns))), leaf, 0.0, random, None)
    builder = DepthFirstTreeBuilder(splitter, 2 * leaf, leaf, 0.0, depth, 0.0)
    for own_seed, weights in _bootstraps(seed, candidate["n_estimators"], rows):
        random.seed(own_seed)
        tree = Tree(columns, classes, 1)
        builder.build(tree, values, labels, weights, None)
        yield tree.predict(unseen)


@cache
def grows_forests_directly() -> bool:
    """Whether `direct_votes` gives, under this release, the very votes that the public class gives."""
    random = np.random.default_rng(0)
    values, labels = random.normal(size=(80, 9)).round(1), random.integers(2, size=80)
    candidate = {"n_estimators": 3, "min_samples_leaf": 2, "max_depth": 5}
    forest = RandomForestClassifier(random_state=1, **candidate).fit(values, labels)
    with suppress(Exception):  # a private part can have changed in any way
        votes = list(direct_votes(candidate, values, labels, values, 1))
        return np.allclose(votes, [tree.predict_proba(values) for tree in forest.estimators_], 0, 1e-12)
    return False


def boosted_trees(booster: HistGradientBoostingClassifier, values: Any) -> Estimator:
    """Copy a fitted booster's trees, for which there is no public call, and check them on some `values`."""
    values = values[:: max(1, len(values) // CHECKED_ROWS)]
    with suppress(Exception):
        nodes = [tree.nodes for stage in booster._predictors for tree in stage]
        trees = histogram_trees(nodes, booster._baseline_prediction.item())
        scores = trees["prior"] + summed(trees, values, trees["steps"])
        if np.allclose(scores, booster.decision_function(values), 0, 1e-9):
            return trees
    raise ChartsiftError(
        f'the model "boosting" cannot be trained with scikit-learn {sklearn.__version__}, whose trees '
        'chartsift cannot read; upgrade chartsift, or choose "tree_boosting". Saved models still work.'
    )
