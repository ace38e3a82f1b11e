"""The models whose score is a weighted sum of the columns, and the baseline that gives them no weight."""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC, _liblinear

from chartsift.errors import ChartsiftError
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Grid, Model

INTERCEPT_SCALING = 10  # liblinear penalises the intercept too; scaling it up makes that negligible


class Linear(Model):
    """A linear model. It is scored without the estimator's checks, which take longer than the product."""

    def coefficients(self, estimator: Any) -> np.ndarray:
        return np.ravel(estimator.coef_)

    def score(self, estimator: Any, rows: ModelInput) -> np.ndarray:
        return rows.values @ np.ravel(estimator.coef_) + estimator.intercept_


class Liblinear(Linear):
    """A linear model whose grid search calls liblinear directly, with the estimator's own arguments.

    On a few hundred rows, scikit-learn's checks take several times as long as the solving.
    """

    solver: ClassVar[int]  # liblinear's number for the estimator's loss and penalty

    def score_grid(
        self, candidates: list[Candidate], train: ModelInput, test: ModelInput, seed: int
    ) -> list[np.ndarray]:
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


class Logistic(Liblinear):
    """Logistic regression with an L2 penalty."""

    title = "Logistic regression"
    grid: ClassVar[Grid] = {"C": [0.01, 0.1, 1, 10]}
    solver = 0

    def build(self, seed: int) -> LogisticRegression:
        return LogisticRegression(solver="liblinear", intercept_scaling=INTERCEPT_SCALING, random_state=seed)


class LinearSvm(Liblinear):
    """A linear support vector machine."""

    title = "SVM"
    grid: ClassVar[Grid] = {"C": [0.001, 0.01, 0.1, 1]}
    solver = 2

    def build(self, seed: int) -> LinearSVC:
        return LinearSVC(dual=False, intercept_scaling=INTERCEPT_SCALING, random_state=seed)


class Ridge(Linear):
    """Ridge regression on the label, as the sepsis paper trains it."""

    title = "Ridge regression"
    grid: ClassVar[Grid] = {"alpha": [1, 10, 100, 1_000, 10_000]}

    def build(self, seed: int) -> RidgeClassifier:
        # Unweighted, it would never call a rare outcome positive.
        return RidgeClassifier(class_weight="balanced", random_state=seed)


class NaiveBayes(Model):
    """Multinomial Naive Bayes, for words and counts."""

    title = "Naive Bayes"
    grid: ClassVar[Grid] = {"alpha": [0.1, 1.0]}

    def build(self, seed: int) -> MultinomialNB:
        return MultinomialNB()

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> MultinomialNB:
        if train.values.min() < 0:
            raise ChartsiftError("naive_bayes takes no negative values; give it a feature set of text alone")
        return super().fit(candidate, train, seed)

    def score(self, estimator: Any, rows: ModelInput) -> np.ndarray:
        return rows.values @ self.coefficients(estimator) + np.diff(estimator.class_log_prior_)

    def coefficients(self, estimator: Any) -> np.ndarray:
        return np.diff(estimator.feature_log_prob_, axis=0)[0]


class Majority(Model):
    """The baseline that always gives the commoner answer of its training data."""

    title = "Majority baseline"

    def build(self, seed: int) -> DummyClassifier:
        return DummyClassifier(strategy="most_frequent")

    def score(self, estimator: Any, rows: ModelInput) -> np.ndarray:
        return 2.0 * estimator.predict(rows.values) - 1
