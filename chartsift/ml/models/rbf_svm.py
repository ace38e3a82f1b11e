"""A support vector machine with a radial kernel. One table of distances serves the whole grid."""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.svm import SVC, _libsvm
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from chartsift.ml.encoders import Matrix
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Grid, Model

SHARED_ROWS = 8_000  # above this, the table of distances takes more than half a gigabyte


def _squared_distances(first: Matrix, second: Matrix) -> np.ndarray:
    products = safe_sparse_dot(first, second.T, dense_output=True).astype(float, copy=False)
    return row_norms(first, squared=True)[:, None] + row_norms(second, squared=True) - 2 * products


class RbfSvm(Model):
    title = "RBF SVM"
    # The grid of the paper on hospital-acquired infections.
    grid: ClassVar[Grid] = {
        "C": [halves / 2 for halves in range(2, 21)],
        "gamma": [1.0, 0.1, 0.01, 0.001, 0.0001, 0.00001, 0.000001],
    }
    trusted = ("scipy.sparse._csr.csr_matrix", "scipy.sparse._csr.csr_array")

    def build(self, seed: int) -> SVC:
        return SVC(kernel="rbf", random_state=seed)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> dict[str, Any]:
        """Fit the machine and keep it as plain arrays, so that a saved model is never handed to libsvm."""
        svm = super().fit(candidate, train, seed)
        weights = svm.dual_coef_.toarray() if sparse.issparse(svm.dual_coef_) else svm.dual_coef_
        return {
            "vectors": train.values[svm.support_],
            "weights": weights.ravel(),
            "intercept": float(svm.intercept_[0]),
            "gamma": float(svm._gamma),
        }

    def score(self, estimator: dict[str, Any], rows: ModelInput) -> np.ndarray:
        kernel = np.exp(-estimator["gamma"] * _squared_distances(rows.values, estimator["vectors"]))
        return kernel @ estimator["weights"] + estimator["intercept"]

    def is_sound(self, estimator: dict[str, Any], columns: int) -> bool:
        if sparse.issparse(vectors := estimator["vectors"]):
            vectors.check_format(full_check=True)
        return vectors.shape[1] == columns

    def score_grid(
        self, candidates: list[Candidate], train: ModelInput, test: ModelInput, seed: int
    ) -> list[np.ndarray]:
        plain = all(own.keys() == {"C", "gamma"} and not isinstance(own["gamma"], str) for own in candidates)
        if not plain or len(train.episodes) > SHARED_ROWS:
            return super().score_grid(candidates, train, test, seed)
        within = _squared_distances(train.values, train.values)
        across = _squared_distances(test.values, train.values)
        labels, scores = np.asarray(train.labels, dtype=float), {}
        _libsvm.set_verbosity_wrap(0)
        for gamma in dict.fromkeys(own["gamma"] for own in candidates):
            kernel, unseen = np.exp(-gamma * within), np.exp(-gamma * across)
            for position, own in enumerate(candidates):
                if own["gamma"] == gamma:
                    # SVC.fit would spend longer on checking the kernel than libsvm does on solving.
                    support, _, _, weights, intercept, *_ = _libsvm.fit(
                        kernel, labels, kernel="precomputed", C=own["C"]
                    )
                    scores[position] = -(unseen[:, support] @ weights[0] + intercept[0])
        return [scores[position] for position in range(len(candidates))]
