"""Models. Each module here sets `MODEL` to an instance of a subclass of `Model`; studies name the module."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import Any, ClassVar

import numpy as np
from sklearn.model_selection import ParameterGrid

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.harness.encoding import Rows
from chartsift.ml.protocol import ModelSpec
from chartsift.plugins import load_module

Candidate = dict[str, Any]  # one point of a grid
Grid = dict[str, list[Any]]


class Model:
    """How to fit and score one kind of estimator. It holds no state of its own."""

    title: ClassVar[str]
    grid: ClassVar[Grid] = {}
    takes_missing: ClassVar[bool] = False  # True: it gets NaN where others get the median
    takes_sequences: ClassVar[bool] = False  # True: it also reads a patient's earlier rows
    trusted: ClassVar[tuple[str, ...]] = ()  # types in a saved estimator beyond those that skops trusts

    def build(self, seed: int) -> Any:
        """An unfitted scikit-learn estimator, for `check` and `fit` to set a candidate's settings on."""
        raise NotImplementedError

    def check(self, spec: ModelSpec) -> None:
        """Refuse, before any work, what cannot run: by default, settings that the estimator does not take."""
        known = self.build(0).get_params()
        for key, values in spec.grid.items():
            if key not in known:
                raise ChartsiftError(
                    f'the model "{spec.name}" has no setting "{key}"{did_you_mean(key, known)}'
                )
            for value in values:
                try:
                    self.build(0).set_params(**{key: value})._validate_params()
                except ValueError as error:
                    raise ChartsiftError(f'the grid of the model "{spec.name}": {error}') from None

    def fit(self, candidate: Candidate, train: Rows, seed: int) -> Any:
        return self.build(seed).set_params(**candidate).fit(train.values, train.labels)

    def score(self, estimator: Any, rows: Rows) -> np.ndarray:
        """Higher is more likely; above zero is the model's own "positive". Calibration comes later."""
        return estimator.decision_function(rows.values)

    def candidates(
        self, grid: Grid, first_fold: Callable[[], tuple[Rows, Rows]], seed: int
    ) -> list[Candidate]:
        """The settings to try. An adaptive search may call `first_fold()` for labelled rows to search on."""
        return list(ParameterGrid(grid))

    def score_grid(self, candidates: list[Candidate], train: Rows, test: Rows, seed: int) -> list[np.ndarray]:
        """Each candidate's scores for `test`. Override it to share work between candidates."""
        return [self.score(self.fit(candidate, train, seed), test) for candidate in candidates]

    def coefficients(self, estimator: Any) -> np.ndarray | None:
        """A weight for each column, if the score is linear."""
        return None

    def raised_by(self, estimator: Any, rows: Rows, typical: dict[int, float]) -> np.ndarray | None:
        """For each row and each given column, how much lower the score is with that column at its typical
        value. Only for a model that can tell without scoring all the rows again for each column."""
        return None

    def is_sound(self, estimator: Any, columns: int) -> bool:
        """Whether an estimator read from a file is safe to hand to compiled code."""
        return True


class Linear(Model):
    """Scored without the estimator's checks, which take longer than the product."""

    def coefficients(self, estimator: Any) -> np.ndarray:
        return np.ravel(estimator.coef_)

    def score(self, estimator: Any, rows: Rows) -> np.ndarray:
        return rows.values @ np.ravel(estimator.coef_) + estimator.intercept_


class Ensemble(Model, ABC):
    """A smaller ensemble is the start of a larger one, so one fit scores every size in the grid."""

    size: ClassVar[str] = "n_estimators"  # the setting

    @abstractmethod
    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: Rows, test: Rows, seed: int
    ) -> dict[int, np.ndarray]:
        """The scores for `test` of the first so many members of `largest`."""

    def score_grid(self, candidates: list[Candidate], train: Rows, test: Rows, seed: int) -> list[np.ndarray]:
        families = [repr(own | {self.size: None}) for own in candidates]
        scores = {}
        for family in dict.fromkeys(families):
            members = {
                own[self.size]: own for own, its in zip(candidates, families, strict=True) if its == family
            }
            scores[family] = self.score_sizes(members[max(members)], members, train, test, seed)
        return [scores[family][own[self.size]] for own, family in zip(candidates, families, strict=True)]


def find_model(kind: str) -> Model:
    return load_module("ml.models", kind).MODEL


def is_tree(left: np.ndarray, right: np.ndarray, feature: np.ndarray, leaf: np.ndarray, columns: int) -> bool:
    """Whether every branch leads onwards to a node, and tests a column, that exists."""
    node = np.arange(len(leaf))
    onwards = (np.minimum(left, right) > node) & (np.maximum(left, right) < len(leaf))
    return len(leaf) > 0 and bool(np.all(leaf | (onwards & (feature >= 0) & (feature < columns))))
