"""The only code that uses parts of scikit-learn which are not public, and may change in any release.

On a few hundred rows, scikit-learn's classes spend much of a grid search on checking their arguments, so the
searches of forests and of the RBF SVM call the solvers behind them. Each such short cut is first compared
with the public class, which serves in its place if they differ. Loading a model and predicting with it use
nothing here.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import numpy as np
import sklearn
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.svm import SVC

from chartsift.errors import ChartsiftError
from chartsift.ml.models import Candidate, Estimator
from chartsift.ml.models.trees import histogram_trees, summed

CHECKED_ROWS = 200
LARGEST = np.iinfo(np.int32).max


def _checked(agrees: Callable[[np.ndarray, np.ndarray], bool]) -> Callable[[], bool]:
    """Turn a comparison of a short cut with its public class into a question that is answered once."""

    @cache
    def holds() -> bool:
        random = np.random.default_rng(0)
        with suppress(Exception):  # a private part can have changed in any way
            return agrees(random.normal(size=(80, 9)).round(1), random.integers(2, size=80))
        return False

    return holds


def _same(ours: Any, theirs: Any) -> bool:
    return np.allclose(ours, theirs, 0, 1e-12)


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

    Call this only if `grows_forests_directly()`.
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
    # From scikit-learn 1.10 a tree is told how many categories each column has, with -1 for a number.
    categories = [np.full(columns, -1, np.intp)] if hasattr(Tree, "_n_categories") else []
    for own_seed, weights in _bootstraps(seed, candidate["n_estimators"], rows):
        random.seed(own_seed)
        tree = Tree(columns, classes, 1, *categories)
        builder.build(tree, values, labels, weights, None)
        yield tree.predict(unseen)


@_checked
def grows_forests_directly(values: np.ndarray, labels: np.ndarray) -> bool:
    """Whether `direct_votes` gives, under this release, the very votes that the public class gives."""
    candidate = {"n_estimators": 3, "min_samples_leaf": 2, "max_depth": 5}
    forest = RandomForestClassifier(random_state=1, **candidate).fit(values, labels)
    votes = list(direct_votes(candidate, values, labels, values, 1))
    return _same(votes, [tree.predict_proba(values) for tree in forest.estimators_])


def direct_margins(kernel: np.ndarray, labels: np.ndarray, cost: float, unseen: np.ndarray) -> np.ndarray:
    """Solve an SVC with libsvm, and score the rows whose kernel with the training rows is `unseen`.

    Call this only if `solves_directly()`.
    """
    from sklearn.svm import _libsvm

    _libsvm.set_verbosity_wrap(0)
    kernel, labels = np.ascontiguousarray(kernel, float), labels.astype(float)
    support, _, _, weights, intercept, *_ = _libsvm.fit(kernel, labels, kernel="precomputed", C=cost)
    return -(unseen[:, support] @ weights[0] + intercept[0])


def public_margins(kernel: np.ndarray, labels: np.ndarray, cost: float, unseen: np.ndarray) -> np.ndarray:
    """Return what `direct_margins` does, by the public class."""
    return SVC(kernel="precomputed", C=cost).fit(kernel, labels).decision_function(unseen)


@_checked
def solves_directly(values: np.ndarray, labels: np.ndarray) -> bool:
    """Whether `direct_margins` gives, under this release, the very scores that the public class gives."""
    problem = (kernel := np.exp(values @ values.T / 20), labels, 2.0, kernel[:20])
    return _same(direct_margins(*problem), public_margins(*problem))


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
