"""The kinds of model. Each is a subclass of `Model`, listed under its name in `protocol.MODEL_KINDS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, ClassVar

import numpy as np
from sklearn.model_selection import ParameterGrid
from threadpoolctl import ThreadpoolController

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.protocol import MODEL_KINDS, ModelSpec
from chartsift.plugins import load_listed

THREADS_PAY_ABOVE = 2_000_000  # cells
Candidate = dict[str, Any]  # one point of a grid
Grid = dict[str, list[Any]]
# What a model has learned, as plain values and arrays. It is saved as it is, so its keys must stay the same.
Estimator = dict[str, Any]


class EstimatorWithDetails(dict[str, Any]):
    """An `Estimator` whose attributes hold details for reports. They are neither scored from nor saved."""

    def __init__(self, estimator: Estimator, **details: Any) -> None:
        super().__init__(estimator)
        vars(self).update(details)


class Model:
    """Knows how to fit and score one kind of estimator. It holds no state of its own."""

    title: ClassVar[str]
    grid: ClassVar[Grid] = {}
    takes_missing: ClassVar[bool] = False  # True: it gets NaN where others get the median
    takes_sequences: ClassVar[bool] = False  # True: it also reads a patient's earlier rows
    holds_rows: ClassVar[bool] = False  # True: its estimator keeps training rows, and so is patient data

    def build(self, seed: int) -> Any:
        """Return an unfitted scikit-learn estimator, for `check` and `fit` to give their settings."""
        raise NotImplementedError

    def for_sklearn(self, candidate: Candidate) -> Candidate:
        """Return a candidate's settings under the names that the installed scikit-learn has for them."""
        return candidate

    def check(self, spec: ModelSpec) -> None:
        """Refuse, before any work, a grid with settings that the estimator does not take."""
        known = self.build(0).get_params()
        for key, values in spec.grid.items():
            for value in values:
                settings = self.for_sklearn({key: value})
                if not settings.keys() <= known.keys():
                    raise ChartsiftError(
                        f'the model "{spec.name}" has no setting "{key}"{did_you_mean(key, known)}'
                    )
                # Fitting checks the settings first, and only then finds that it has no data.
                try:
                    self.build(0).set_params(**settings).fit(None, None)
                except (ValueError, TypeError) as error:
                    if f"'{key}' parameter" in str(error):
                        raise ChartsiftError(f'the grid of the model "{spec.name}": {error}') from None

    def fit_sklearn(self, candidate: Candidate, train: ModelInput, seed: int) -> Any:
        """Return scikit-learn's own estimator, fitted with one candidate's settings."""
        return self.build(seed).set_params(**self.for_sklearn(candidate)).fit(train.values, train.labels)

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        """Learn from the training rows with one candidate's settings."""
        raise NotImplementedError

    def score(self, estimator: Estimator, rows: ModelInput) -> np.ndarray:
        """Score each row. Higher is more likely, and above zero is the model's own "positive"."""
        raise NotImplementedError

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

    def coefficients(self, estimator: Estimator) -> np.ndarray | None:
        """Return the weight of each column if the score is linear, and otherwise None."""
        return None

    def raised_by(
        self, estimator: Estimator, rows: ModelInput, typical: dict[int, float]
    ) -> np.ndarray | None:
        """Tell how much lower each row would score with each given column at its typical value.

        A model returns None unless it can tell without scoring all the rows again for each column.
        """
        return None

    def is_sound(self, estimator: Estimator, columns: int) -> bool:
        """Whether an estimator read from a file is whole, and takes this many columns."""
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
    return load_listed("model", kind, MODEL_KINDS, "ml.models")()


@cache
def _pools(library: str) -> ThreadpoolController:
    """Find the thread pools, which is slow, once for each library that may have brought its own."""
    return ThreadpoolController()


@contextmanager
def threads_for(cells: int, library: str) -> Iterator[None]:
    """Keep OpenMP to one thread while `library` works on a small table of this many cells.

    On small tables the threads mostly wait for each other, and for far longer on a busy computer.
    """
    with _pools(library).limit(limits=1 if cells < THREADS_PAY_ABOVE else None, user_api="openmp"):
        yield
