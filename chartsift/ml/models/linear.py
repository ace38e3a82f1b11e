"""The models whose score is a weighted sum of the columns, and the baseline that gives them no weight."""

from numbers import Real
from typing import ClassVar

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from chartsift.errors import ChartsiftError
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Estimator, EstimatorWithDetails, Grid, Model
from chartsift.ml.protocol import ModelSpec

INTERCEPT_SCALING = 10  # liblinear penalises the intercept too; scaling it up makes that negligible
# From scikit-learn 1.10, logistic regression takes `alpha`, which is 1 / C, and gives up liblinear.
TAKES_ALPHA = "alpha" in LogisticRegression().get_params()
L1_RATIOS = {"l1": 1.0, "l2": 0.0}


class Linear(Model):
    """A model whose score is an `intercept` plus the columns times their `weights`."""

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        fitted = self.fit_sklearn(candidate, train, seed)
        weights = np.ravel(fitted.coef_).astype(float)  # some solvers keep a long table's single precision
        return {"weights": weights, "intercept": float(np.ravel(fitted.intercept_)[0])}

    def coefficients(self, estimator: Estimator) -> np.ndarray:
        return estimator["weights"]

    def score(self, estimator: Estimator, rows: ModelInput) -> np.ndarray:
        return rows.values @ estimator["weights"] + estimator["intercept"]

    def is_sound(self, estimator: Estimator, columns: int) -> bool:
        return self.coefficients(estimator).shape == (columns,)


class Logistic(Linear):
    """Logistic regression with an L2 penalty."""

    title = "Logistic regression"
    grid: ClassVar[Grid] = {"C": [0.01, 0.1, 1, 10]}

    def build(self, seed: int) -> LogisticRegression:
        if TAKES_ALPHA:
            return LogisticRegression(max_iter=10_000, random_state=seed)
        return LogisticRegression(solver="liblinear", intercept_scaling=INTERCEPT_SCALING, random_state=seed)

    def check(self, spec: ModelSpec) -> None:
        if "alpha" in spec.grid:  # every candidate has a `C`, which would take its place
            raise ChartsiftError(
                f'the model "{spec.name}" has no setting "alpha"; give "C", which is 1 / alpha'
            )
        super().check(spec)

    def for_sklearn(self, candidate: Candidate) -> Candidate:
        # Study files and saved models keep their names for these settings, whatever the release.
        settings = dict(candidate)
        if TAKES_ALPHA and isinstance(cost := settings.get("C"), Real) and float(cost) > 0:
            settings["alpha"] = 1 / settings.pop("C")
        if TAKES_ALPHA and str(settings.get("penalty")) in L1_RATIOS:
            settings["l1_ratio"] = L1_RATIOS[settings.pop("penalty")]
        return settings


class LinearSvm(Linear):
    """A linear support vector machine."""

    title = "SVM"
    grid: ClassVar[Grid] = {"C": [0.001, 0.01, 0.1, 1]}

    def build(self, seed: int) -> LinearSVC:
        return LinearSVC(dual=False, intercept_scaling=INTERCEPT_SCALING, random_state=seed)


class Ridge(Linear):
    """Ridge regression on the label, as the sepsis paper trains it."""

    title = "Ridge regression"
    grid: ClassVar[Grid] = {"alpha": [1, 10, 100, 1_000, 10_000]}

    def build(self, seed: int) -> RidgeClassifier:
        # Unweighted, it would never call a rare outcome positive.
        return RidgeClassifier(class_weight="balanced", random_state=seed)


class NaiveBayes(Linear):
    """Multinomial Naive Bayes, for words and counts."""

    title = "Naive Bayes"
    grid: ClassVar[Grid] = {"alpha": [0.1, 1.0]}

    def build(self, seed: int) -> MultinomialNB:
        return MultinomialNB()

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        if train.values.min() < 0:
            raise ChartsiftError("naive_bayes takes no negative values; give it a feature set of text alone")
        bayes = self.fit_sklearn(candidate, train, seed)
        [weights], [intercept] = np.diff(bayes.feature_log_prob_, axis=0), np.diff(bayes.class_log_prior_)
        line = {"weights": weights, "intercept": float(intercept)}
        return EstimatorWithDetails(line, feature_log_prob_=bayes.feature_log_prob_)


class Majority(Model):
    """The baseline that always gives the commoner answer of its training data."""

    title = "Majority baseline"

    def build(self, seed: int) -> DummyClassifier:
        return DummyClassifier(strategy="most_frequent")

    def check(self, spec: ModelSpec) -> None:
        if {"stratified", "uniform"} & {*spec.grid.get("strategy", ())}:
            raise ChartsiftError("majority always gives one answer, so it takes no random strategy")
        super().check(spec)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        [answer] = self.fit_sklearn(candidate, train, seed).predict(train.values[:1])
        return {"score": 2.0 * float(answer) - 1}

    def score(self, estimator: Estimator, rows: ModelInput) -> np.ndarray:
        return np.full(rows.values.shape[0], estimator["score"])
