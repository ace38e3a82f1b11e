"""A BiLSTM with attention and focal loss, tuned by Bayesian search.

Each episode is scored from a sequence of its own that ends with it, so reading backwards never starts
from a later window.
"""

from collections.abc import Callable
from dataclasses import replace
from types import ModuleType
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from pydantic import Field

from chartsift.config import Settings, Source
from chartsift.errors import import_extra
from chartsift.ml.encoders import dense
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.harness.statistics import measure
from chartsift.ml.models import Candidate, Estimator, Grid, Model
from chartsift.ml.protocol import ModelSpec

MOST_STEPS = 1_000


class NetworkSettings(Settings):
    """The settings that a grid may hold. Several values are searched from the lowest to the highest."""

    trials: int = Field(ge=1)
    steps: int = Field(ge=1, le=MOST_STEPS)  # episodes in a sequence
    hidden: int = Field(ge=1)
    epochs: int = Field(ge=1)
    batch_size: int = Field(ge=1)
    learning_rate: float = Field(gt=0)
    dropout: float = Field(ge=0, lt=1)
    alpha: float = Field(gt=0, lt=1)  # the focal loss's weight on positives
    gamma: float = Field(ge=0)


def _network() -> ModuleType:
    return import_extra(f"{__package__}._network", "deep")


def _with_gaps(values: np.ndarray) -> np.ndarray:
    """Return the columns that need a flag for missing values. Those always missing together share one."""
    patterns = {
        column.tobytes(): n
        for n, column in reversed(list(enumerate(np.packbits(np.isnan(values.T), axis=1))))
        if column.any()
    }
    return np.array(sorted(patterns.values()), dtype=int)


def _inputs(values: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """Replace each missing value by the mean and set its flag, as it tells that a test was not ordered."""
    return np.hstack([np.nan_to_num(values), np.isnan(values[:, gaps])], dtype=np.float32)


def _lengths(episodes: pd.DataFrame, steps: int) -> np.ndarray:
    """For each row, count the rows of its stay that its sequence holds, itself included."""
    stays = episodes.groupby(list(episodes.filter(["patient_id", "stay_id"])), dropna=False, sort=False)
    return np.minimum(stays.cumcount().to_numpy() + 1, steps)


def _suggest(trial: Any, key: str, values: list[Any]) -> Any:
    if len(values) == 1:
        return values[0]
    if NetworkSettings.model_fields[key].annotation is int:
        return trial.suggest_int(key, int(min(values)), int(max(values)), log=True)
    return trial.suggest_float(key, min(values), max(values), log=key == "learning_rate")


class BiLstm(Model):
    title = "BiLSTM"
    takes_missing = True
    takes_sequences = True
    grid: ClassVar[Grid] = {
        "trials": [20],
        "steps": [7],
        "hidden": [16, 128],
        "epochs": [1, 20],
        "batch_size": [128],
        "learning_rate": [0.0003, 0.01],
        "dropout": [0.1, 0.6],
        "alpha": [0.75],
        "gamma": [2.0],
    }

    def check(self, spec: ModelSpec) -> None:
        defaults = {key: values[0] for key, values in self.grid.items()}
        for key, values in spec.grid.items():
            for value in values:
                Source(f'the grid of the model "{spec.name}"', defaults | {key: value}).validate(
                    NetworkSettings
                )
        import_extra("optuna", "deep")
        _network()

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        settings = NetworkSettings(trials=1, **candidate).model_dump()
        values, steps = dense(train.values), settings["steps"]
        gaps = _with_gaps(values)
        weights = _network().fit(
            _inputs(values, gaps), _lengths(train.episodes, steps), train.labels, settings, seed
        )
        return {"steps": steps, "gaps": gaps, "weights": weights}

    def score(self, estimator: Estimator, rows: ModelInput) -> np.ndarray:
        values, steps = _inputs(dense(rows.values), estimator["gaps"]), estimator["steps"]
        return _network().score(estimator["weights"], values, _lengths(rows.episodes, steps), steps)

    def candidates(
        self, grid: Grid, first_fold: Callable[[], tuple[ModelInput, ModelInput]], seed: int
    ) -> list[Candidate]:
        """Search with Optuna's Parzen estimator for the best AUPRC on the first inner fold."""
        space = {key: values for key, values in grid.items() if key != "trials"}
        if all(len(values) == 1 for values in space.values()):
            return super().candidates(space, first_fold, seed)
        optuna, trials = import_extra("optuna", "deep"), int(max(grid["trials"]))
        train, validation = first_fold()
        assert validation.labels is not None
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=max(2, trials // 3))
        search = optuna.create_study(direction="maximize", sampler=sampler)
        optuna.logging.set_verbosity(verbosity)
        tried = []
        for _ in range(trials):
            trial = search.ask()
            tried.append({key: _suggest(trial, key, values) for key, values in space.items()})
            scores = self.score(self.fit(tried[-1], train, seed), replace(validation, labels=None))
            search.tell(trial, float(np.nan_to_num(measure("auprc", validation.labels, scores))))
        return [tried[search.best_trial.number]]

    def is_sound(self, estimator: Estimator, columns: int) -> bool:
        try:
            inputs = _network().restore(estimator["weights"]).project.in_features
        except RuntimeError:  # weights are missing, or have the wrong shape
            return False
        gaps = estimator["gaps"]
        fits = inputs == columns + len(gaps) and np.isin(gaps, np.arange(columns)).all()
        return bool(fits) and estimator["steps"] in range(1, MOST_STEPS + 1)
