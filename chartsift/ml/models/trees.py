"""Decision trees as plain arrays, which every kind of ensemble is scored from and saved as.

The nodes of all the trees lie end to end, and `roots` gives the first of each. A node compares one of the
`columns` with its entry in `thresholds`. The two rows of `branches` give the next node for a value that is at
most the threshold, and for one above it. Both branches of a leaf lead to itself. Where there is a
`missing_above`, it marks the nodes at which a missing value takes the second branch.
"""

from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy import sparse

from chartsift.ml.encoders import Matrix, dense
from chartsift.ml.models import Estimator

PATHS_AT_ONCE = 30_000  # a path is one row in one tree; this many stay in the processor's cache
LEVELS_AT_ONCE = 4  # between two looks at which paths have ended


def joined(trees: Sequence[Any]) -> Estimator:
    """Lay out trees that have the arrays of a scikit-learn `tree_`, in which a leaf's children are -1."""
    sizes = np.array([len(tree.feature) for tree in trees])
    roots = sizes.cumsum() - sizes
    branches = np.hstack([(tree.children_left, tree.children_right) for tree in trees])
    return {
        "roots": roots,
        "branches": np.where(branches < 0, np.arange(sizes.sum()), branches + roots.repeat(sizes)),
        "columns": np.concatenate([tree.feature for tree in trees]).clip(0),
        "thresholds": np.concatenate([tree.threshold for tree in trees]),
    }


def forest_of(trees: Sequence[Any]) -> Estimator:
    """Lay out a forest. The two rows of its `votes` give each node's share of negatives and of positives."""
    return joined(trees) | {"votes": np.hstack([tree.value[:, 0].T for tree in trees])}


def histogram_trees(trees: Sequence[np.ndarray], prior: float) -> Estimator:
    """Lay out the node records of histogram boosting. Its `steps` give what each leaf adds to the `prior`."""
    nodes = np.concatenate(trees)
    if nodes["is_categorical"].any():
        raise ValueError("a split on categories has no threshold")
    shaped = [
        SimpleNamespace(
            children_left=np.where(tree["is_leaf"], -1, tree["left"].astype(int)),
            children_right=np.where(tree["is_leaf"], -1, tree["right"].astype(int)),
            feature=tree["feature_idx"].astype(int),
            threshold=tree["num_threshold"],
        )
        for tree in trees
    ]
    missing_above = nodes["missing_go_to_left"] == 0
    return joined(shaped) | {"missing_above": missing_above, "steps": nodes["value"].copy(), "prior": prior}


def leaves(trees: Estimator, values: Matrix) -> Iterator[np.ndarray]:
    """Yield the leaves that the rows end in, for some rows at a time, as an array by tree and row."""
    roots, columns, thresholds = trees["roots"], trees["columns"], trees["thresholds"]
    branches = trees["branches"].T.ravel()
    if sparse.issparse(values):  # of thousands of words, only those that are tested need to be made dense
        tested, columns = np.unique(columns, return_inverse=True)
        values = values[:, tested]
    at_once = max(1, PATHS_AT_ONCE // len(roots))
    for start in range(0, values.shape[0], at_once):
        part = dense(values[start : start + at_once])
        cells, rows = part.ravel().astype(float, copy=False), len(part)
        gaps = "missing_above" in trees and np.isnan(cells).any()
        nodes, offsets = roots.repeat(rows), np.tile(np.arange(rows) * part.shape[1], len(roots))
        ends, paths = np.empty_like(nodes), np.arange(len(nodes))
        while len(paths):
            for _ in range(LEVELS_AT_ONCE):
                found = cells.take(offsets + columns.take(nodes))
                above = found > thresholds.take(nodes)
                if gaps:
                    above |= np.isnan(found) & trees["missing_above"].take(nodes)
                nodes = branches.take(2 * nodes + above)
            ends[paths] = nodes
            going = np.flatnonzero(branches.take(2 * nodes) != nodes)
            paths, nodes, offsets = paths.take(going), nodes.take(going), offsets.take(going)
        yield ends.reshape(len(roots), rows)


def summed(trees: Estimator, values: Matrix, amounts: np.ndarray) -> np.ndarray:
    """For each row, add up the amounts of the leaves that it ends in. Their last axis runs over the nodes."""
    sums = [amounts.take(own, axis=-1).sum(axis=-2) for own in leaves(trees, values)]
    return np.concatenate(sums or [amounts[..., :0]], axis=-1)


def are_trees(trees: Estimator, amounts: np.ndarray, columns: int) -> bool:
    """Whether every branch leads on to a later node, so that each path ends, and tests a known column."""
    nodes, branches = np.arange(amounts.shape[-1]), trees["branches"]
    onwards = ((branches > nodes) & (branches < len(nodes))).all(axis=0)
    return bool(
        ((branches == nodes).all(axis=0) | onwards).all()
        and len(trees["roots"]) > 0
        and np.isin(trees["roots"], nodes).all()
        and np.isin(trees["columns"], np.arange(columns)).all()
        and len(trees["columns"]) == len(trees["thresholds"]) == len(nodes)
    )
