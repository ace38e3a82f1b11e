"""A linear support vector machine."""

from typing import ClassVar

from sklearn.svm import LinearSVC

from chartsift.ml.models import Grid
from chartsift.ml.models._liblinear import INTERCEPT_SCALING, Liblinear


class LinearSvm(Liblinear):
    title = "SVM"
    grid: ClassVar[Grid] = {"C": [0.001, 0.01, 0.1, 1]}
    solver = 2

    def build(self, seed: int) -> LinearSVC:
        return LinearSVC(dual=False, intercept_scaling=INTERCEPT_SCALING, random_state=seed)


MODEL = LinearSvm()
