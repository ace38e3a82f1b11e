"""A support vector machine with a radial kernel. One table of distances serves the whole grid."""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.svm import SVC
from sklearn.utils.extmath import safe_sparse_dot

from chartsift.ml.encoders import Matrix
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Estimator, Grid, Model
from chartsift.ml.models.sklearn_internals import direct_margins, public_margins, solves_directly

SHARED_ROWS = 8_000  # above this, the table of distances takes more than half a gigabyte


def _squared_distances(first: Matrix, second: Matrix) -> np.ndarray:
    products = safe_sparse_dot(first, second.T, dense_output=True).astype(float, copy=False)
    return _squared_lengths(first)[:, None] + _squared_lengths(second) - 2 * products


def _squared_lengths(rows: Matrix) -> np.ndarray:
    if sparse.issparse(rows):
        return np.asarray(rows.multiply(rows).sum(axis=1)).ravel()
    return np.einsum("ij,ij->i", rows, rows)


def plain_matrix(values: Matrix) -> Any:
    """Return a dense matrix as it is, and a sparse one as the arrays of its compressed rows."""
    if not sparse.issparse(values):
        return values
    return {"data": values.data, "indices": values.indices, "starts": values.indptr, "shape": values.shape}


def _matrix(plain: Any) -> Matrix:
    if not isinstance(plain, dict):
        return plain
    return sparse.csr_matrix((plain["data"], plain["indices"], plain["starts"]), tuple(plain["shape"]))


def _gamma(setting: float | str, values: Matrix) -> float:
    """Return the kernel's width as a number, working out "scale" and "auto" as scikit-learn defines them."""
    if setting == "scale":
        variance = _squared_lengths(values).mean() / values.shape[1] - values.mean() ** 2
        return float(1 / (values.shape[1] * variance)) if variance > 0 else 1.0
    return 1 / values.shape[1] if setting == "auto" else float(setting)


class RbfSvm(Model):
    """A machine that scores a row by its nearness to the support `vectors`, which are training rows."""

    title = "RBF SVM"
    # The grid of the paper on hospital-acquired infections.
    grid: ClassVar[Grid] = {
        "C": [halves / 2 for halves in range(2, 21)],
        "gamma": [1.0, 0.1, 0.01, 0.001, 0.0001, 0.00001, 0.000001],
    }
    holds_rows = True

    def build(self, seed: int) -> SVC:
        return SVC(kernel="rbf", random_state=seed)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        gamma = _gamma(candidate.get("gamma", "scale"), train.values)
        svm = self.fit_sklearn(candidate | {"gamma": gamma}, train, seed)
        weights = svm.dual_coef_.toarray() if sparse.issparse(svm.dual_coef_) else svm.dual_coef_
        return {
            "vectors": plain_matrix(train.values[svm.support_]),
            "weights": weights.ravel(),
            "intercept": float(svm.intercept_[0]),
            "gamma": gamma,
        }

    def score(self, estimator: Estimator, rows: ModelInput) -> np.ndarray:
        kernel = np.exp(-estimator["gamma"] * _squared_distances(rows.values, _matrix(estimator["vectors"])))
        return kernel @ estimator["weights"] + estimator["intercept"]

    def is_sound(self, estimator: Estimator, columns: int) -> bool:
        if sparse.issparse(vectors := _matrix(estimator["vectors"])):
            vectors.check_format(full_check=True)
        return vectors.shape == (len(estimator["weights"]), columns)

    def score_grid(
        self, candidates: list[Candidate], train: ModelInput, test: ModelInput, seed: int
    ) -> list[np.ndarray]:
        plain = all(own.keys() == {"C", "gamma"} and not isinstance(own["gamma"], str) for own in candidates)
        if not plain or len(train.episodes) > SHARED_ROWS:
            return super().score_grid(candidates, train, test, seed)
        within = _squared_distances(train.values, train.values)
        across = _squared_distances(test.values, train.values)
        margins, scores = direct_margins if solves_directly() else public_margins, {}
        for gamma in dict.fromkeys(own["gamma"] for own in candidates):
            kernel, unseen = np.exp(-gamma * within), np.exp(-gamma * across)
            for position, own in enumerate(candidates):
                if own["gamma"] == gamma:
                    scores[position] = margins(kernel, np.asarray(train.labels), own["C"], unseen)
        return [scores[position] for position in range(len(candidates))]
