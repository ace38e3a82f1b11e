"""On a few hundred rows scikit-learn's checks take several times as long as liblinear's solving, so the
grid search calls the solver directly, with the arguments that the estimator would give it."""

from typing import ClassVar

import numpy as np
from scipy import sparse
from sklearn.svm import _liblinear

from chartsift.ml.harness.encoding import Rows
from chartsift.ml.models import Candidate, Linear

INTERCEPT_SCALING = 10  # liblinear penalises the intercept too; scaling it up makes that negligible


class Liblinear(Linear):
    solver: ClassVar[int]  # liblinear's number for the estimator's loss and penalty

    def score_grid(self, candidates: list[Candidate], train: Rows, test: Rows, seed: int) -> list[np.ndarray]:
        if sparse.issparse(train.values) or any(own.keys() != {"C"} for own in candidates):
            return super().score_grid(candidates, train, test, seed)
        values, labels = (np.ascontiguousarray(own, dtype=float) for own in (train.values, train.labels))
        estimator, scores = self.build(seed), []
        _liblinear.set_verbosity_wrap(0)
        for own in candidates:
            problem = (values, labels, False, self.solver, estimator.tol, INTERCEPT_SCALING, own["C"])
            [weights], _ = _liblinear.train_wrap(
                *problem, np.ones(2), estimator.max_iter, 0, 0.1, np.ones(len(labels))
            )
            scores.append(test.values @ weights[:-1] + INTERCEPT_SCALING * weights[-1])
        return scores
