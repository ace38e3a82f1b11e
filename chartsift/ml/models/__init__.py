"""The kinds of model. Each is a subclass of `Model`, listed under its name in `protocol.MODEL_KINDS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, ClassVar

import numpy as np
from sklearn.model_selection import ParameterGrid

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.protocol import MODEL_KINDS, ModelSpec
from chartsift.plugins import load_listed

Candidate = dict[str, Any]  # one point of a grid
Grid = dict[str, list[Any]]


class Model:
    """Knows how to fit and score one kind of estimator. It holds no state of its own."""

    title: ClassVar[str]
    grid: ClassVar[Grid] = {}
    takes_missing: ClassVar[bool] = False  # True: it gets NaN where others get the median
    takes_sequences: ClassVar[bool] = False  # True: it also reads a patient's earlier rows
    trusted: ClassVar[tuple[str, ...]] = ()  # types in a saved estimator beyond those that skops trusts

    def build(self, seed: int) -> Any:
        """Return an unfitted scikit-learn estimator, for `check` and `fit` to give their settings."""
        raise NotImplementedError

    def check(self, spec: ModelSpec) -> None:
        """Refuse, before any work, a grid with settings that the estimator does not take."""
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

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Any:
        """Return an estimator that is fitted with one candidate's settings."""
        return self.build(seed).set_params(**candidate).fit(train.values, train.labels)

    def score(self, estimator: Any, rows: ModelInput) -> np.ndarray:
        """Score each row. Higher is more likely, and above zero is the model's own "positive"."""
        return estimator.decision_function(rows.values)

    def candidates(
        self, grid: Grid, first_fold: Callable[[], tuple[ModelInput, ModelInput]], seed: int
    ) -> list[Candidate]:
        """List the settings to try. An adaptive search may call `first_fold()` for rows to search on."""
        return list(ParameterGrid(grid))

    def score_grid(
        self, candidates: list[Candidate], train: ModelInput, test: ModelInput, seed: int
    ) -> list[np.ndarray]:
        """Return each candidate's scores for `test`. Override it to share work between candidates."""
        return [self.score(self.fit(candidate, train, seed), test) for candidate in candidates]

    def coefficients(self, estimator: Any) -> np.ndarray | None:
        """Return the weight of each column if the score is linear, and otherwise None."""
        return None

    def raised_by(self, estimator: Any, rows: ModelInput, typical: dict[int, float]) -> np.ndarray | None:
        """Tell how much lower each row would score with each given column at its typical value.

        A model returns None unless it can tell without scoring all the rows again for each column.
        """
        return None

    def is_sound(self, estimator: Any, columns: int) -> bool:
        """Whether an estimator read from a file is safe to hand to compiled code."""
        return True


class Ensemble(Model, ABC):
    """A model in which a smaller ensemble is the start of a larger one, so that one fit scores every size."""

    size: ClassVar[str] = "n_estimators"  # the setting

    @abstractmethod
    def score_sizes(
        self, largest: Candidate, sizes: Collection[int], train: ModelInput, test: ModelInput, seed: int
    ) -> dict[int, np.ndarray]:
        """Fit `largest`, and return for each size the scores that so many of its members give `test`."""

    def score_grid(
        self, candidates: list[Candidate], train: ModelInput, test: ModelInput, seed: int
    ) -> list[np.ndarray]:
        families = [repr(own | {self.size: None}) for own in candidates]
        scores = {}
        for family in dict.fromkeys(families):
            members = {
                own[self.size]: own for own, its in zip(candidates, families, strict=True) if its == family
            }
            scores[family] = self.score_sizes(members[max(members)], members, train, test, seed)
        return [scores[family][own[self.size]] for own, family in zip(candidates, families, strict=True)]


@cache
def find_model(kind: str) -> Model:
    """Import and return the model of this kind."""
    return load_listed("ml.models", kind, MODEL_KINDS)()


def is_tree(left: np.ndarray, right: np.ndarray, feature: np.ndarray, leaf: np.ndarray, columns: int) -> bool:
    """Whether every branch of these nodes leads on to a later node, and tests a column that exists."""
    node = np.arange(len(leaf))
    onwards = (np.minimum(left, right) > node) & (np.maximum(left, right) < len(leaf))
    return len(leaf) > 0 and bool(np.all(leaf | (onwards & (feature >= 0) & (feature < columns))))
