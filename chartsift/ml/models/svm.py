"""A linear support vector machine."""

from typing import ClassVar

from sklearn.svm import LinearSVC

from chartsift.ml.models import Grid, Linear


class LinearSvm(Linear):
    title = "SVM"
    grid: ClassVar[Grid] = {"C": [0.001, 0.01, 0.1, 1]}

    def build(self, seed: int) -> LinearSVC:
        return LinearSVC(dual=False, intercept_scaling=10, random_state=seed)


MODEL = LinearSvm()
