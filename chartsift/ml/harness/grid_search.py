"""Tunes every model on every feature set: a grid search on the inner folds, and then a refit.

The unit of work is a fold, not a fit. Within a fold the features are encoded and scored once, and feature
sets that select the same columns share their fits.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn import config_context

from chartsift.ml.harness.folds import Split
from chartsift.ml.harness.matrices import Encoded, ModelInput, Sample
from chartsift.ml.harness.statistics import measure
from chartsift.ml.models import Candidate, Model, find_model
from chartsift.ml.predictor import Predictor, calibrate, choose_threshold
from chartsift.ml.protocol import ModelSpec, Protocol

WORKERS_PAY_AFTER = 6.0  # seconds of work left; below it, starting them costs more than they save
ROWS_AT_ONCE = 20_000  # to test on
Progress = Callable[[int, int], None]


@dataclass
class Contender:
    """A model on a feature set, which becomes one row of the comparison."""

    spec: ModelSpec
    feature_set: str
    features: list[str]

    @property
    def model(self) -> Model:
        return find_model(self.spec.kind)


@dataclass
class Choice:
    """The settings and number of columns that the inner folds chose, and the scores these gave there."""

    candidate: Candidate
    keep: int | str
    inner_score: float
    scores: np.ndarray
    labels: np.ndarray


class _Fold:
    """The training and test rows of one fold, encoded once for all contenders."""

    def __init__(self, train: Sample, test: Sample, protocol: Protocol) -> None:
        self.protocol, self.train = protocol, Encoded.fit(train, protocol)
        self.test = Encoded.apply(self.train.encoders, test)

    def select(self, contender: Contender, keep: int | str) -> np.ndarray:
        return self.train.select(contender.features, keep, self.protocol.max_correlation)

    def rows(self, contender: Contender, columns: np.ndarray) -> tuple[ModelInput, ModelInput]:
        missing = contender.model.takes_missing
        return self.train.rows(columns, missing), self.test.rows(columns, missing)


def tune(
    sample: Sample,
    splits: list[Split],
    contenders: list[Contender],
    protocol: Protocol,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[list[tuple[Predictor, np.ndarray]]]:
    """For each split and each contender, return the tuned predictor and its scores for the test rows."""
    runner = _Runner(jobs, sum(len(split.inner) + 1 for split in splits), progress)
    candidates = [_candidates(sample, split, contenders, protocol) for split in splits]
    searches = runner.run(
        partial(_search_fold, sample[train], sample[test], contenders, tried, protocol)
        for split, tried in zip(splits, candidates, strict=True)
        for train, test in split.inner
    )
    choices = []
    for split, tried in zip(splits, candidates, strict=True):
        folds = [next(searches) for _ in split.inner]
        labels = [sample.labels[test] for _, test in split.inner]
        choices.append(
            [_choose(tried[n], [fold[n] for fold in folds], labels, protocol) for n in range(len(contenders))]
        )

    def tested(rows: np.ndarray) -> Iterable[Sample]:
        """Give many test rows in parts, each made when it is scored, unless a worker must be sent them."""
        if runner.use_workers or any(contender.model.takes_sequences for contender in contenders):
            return [sample[rows]]
        return (sample[rows[start : start + ROWS_AT_ONCE]] for start in range(0, len(rows), ROWS_AT_ONCE))

    refits = runner.run(
        partial(
            _refit,
            sample[split.train],
            tested(split.test),
            contenders,
            chosen,
            split.kept_negatives,
            protocol,
        )
        for split, chosen in zip(splits, choices, strict=True)
    )
    return list(refits)


class _Runner:
    """Runs tasks in order, moving to worker processes once the first has shown that they will pay."""

    def __init__(self, jobs: int | None, total: int, progress: Progress | None) -> None:
        self.jobs, self.total, self.progress = jobs or -1, total, progress
        self.done = 0
        self.use_workers = False

    def run(self, tasks: Iterable[Callable[[], Any]]) -> Iterator[Any]:
        tasks, results = iter(tasks), []
        while not self.use_workers and (task := next(tasks, None)):
            started = time.perf_counter()
            results.append(self.count(_unchecked(task)))
            left = (time.perf_counter() - started) * (self.total - self.done)
            self.use_workers = self.jobs != 1 and left > WORKERS_PAY_AFTER and self.total - self.done > 1
        if self.use_workers:
            # max_nbytes: joblib would otherwise write patients' features to temporary files.
            workers = Parallel(self.jobs, return_as="generator", batch_size=1, max_nbytes=None)
            results.extend(map(self.count, workers(delayed(_unchecked)(task) for task in tasks)))
        return iter(results)

    def count(self, result: Any) -> Any:
        self.done += 1
        if self.progress:
            self.progress(self.done, self.total)
        return result


def _unchecked(task: Callable[[], Any]) -> Any:
    with config_context(skip_parameter_validation=True):  # `Model.check` has done it, once
        return task()


def _candidates(
    sample: Sample, split: Split, contenders: list[Contender], protocol: Protocol
) -> list[list[Candidate]]:
    """For each contender, list the settings to try in this split."""
    train, test = split.inner[0]
    encoded = cache(lambda: _Fold(sample[train], sample[test], protocol))

    def first_fold(contender: Contender) -> tuple[ModelInput, ModelInput]:
        fitting, testing = encoded().rows(contender, encoded().select(contender, protocol.select[-1]))
        return fitting, replace(testing, labels=sample.labels[test])

    candidates = []
    for contender in contenders:
        grid = {
            key: list(dict.fromkeys(own)) for key, own in (contender.model.grid | contender.spec.grid).items()
        }
        candidates.append(contender.model.candidates(grid, partial(first_fold, contender), protocol.seed))
    return candidates


def _search_fold(
    train: Sample,
    test: Sample,
    contenders: list[Contender],
    candidates: list[list[Candidate]],
    protocol: Protocol,
) -> list[np.ndarray]:
    """For each contender, return an array of scores by candidate, number of columns kept and test row."""
    fold = _Fold(train, test, protocol)
    shared: dict[object, list[np.ndarray]] = {}

    def scores(contender: Contender, tried: list[Candidate], keep: int | str) -> list[np.ndarray]:
        columns = fold.select(contender, keep)
        key = (contender.spec.kind, repr(tried), columns.tobytes())
        if key not in shared:
            shared[key] = contender.model.score_grid(tried, *fold.rows(contender, columns), protocol.seed)
        return shared[key]

    return [
        np.stack([scores(contender, tried, keep) for keep in protocol.select], axis=1)
        for contender, tried in zip(contenders, candidates, strict=True)
    ]


def _choose(
    candidates: list[Candidate], folds: list[np.ndarray], labels: list[np.ndarray], protocol: Protocol
) -> Choice:
    """Choose the settings with the best mean over the folds. Of equals the first wins, as in GridSearchCV."""
    by_fold = [measure(protocol.scoring, truth, fold) for fold, truth in zip(folds, labels, strict=True)]
    means = np.nan_to_num(by_fold).mean(axis=0)
    candidate, keep = np.unravel_index(means.argmax(), means.shape)
    scores = np.concatenate([fold[candidate, keep] for fold in folds])
    return Choice(
        candidates[candidate], protocol.select[keep], float(means.max()), scores, np.concatenate(labels)
    )


def _refit(
    train: Sample,
    tests: Iterable[Sample],
    contenders: list[Contender],
    choices: list[Choice],
    kept_negatives: float,
    protocol: Protocol,
) -> list[tuple[Predictor, np.ndarray]]:
    """Fit each contender with its chosen settings on all of a split's training rows, and score the rest."""
    encoded = Encoded.fit(train, protocol)
    shared: dict[object, Predictor] = {}  # the first predictor of each distinct fit
    predictors = []
    for contender, choice in zip(contenders, choices, strict=True):
        columns = encoded.select(contender.features, choice.keep, protocol.max_correlation)
        key = (contender.spec.kind, repr(choice.candidate), columns.tobytes())
        if key in shared:
            estimator = shared[key].estimator
        else:
            fitting = encoded.rows(columns, contender.model.takes_missing)
            estimator = contender.model.fit(choice.candidate, fitting, protocol.seed)
        predictor = Predictor(
            contender.spec.kind,
            choice.candidate,
            estimator,
            encoded.encoders,
            columns,
            encoded.relevance[columns],
            *calibrate(choice.scores, choice.labels, kept_negatives),
            choose_threshold(choice.scores, choice.labels, kept_negatives, protocol.threshold),
            choice.inner_score,
        )
        shared.setdefault(key, predictor)
        predictors.append((key, predictor))
    scores: dict[object, list[np.ndarray]] = {fit: [] for fit in shared}
    for test in tests:
        unseen = Encoded.apply(encoded.encoders, test)
        for fit, predictor in shared.items():
            scores[fit].append(predictor.score(predictor.rows_of(unseen)))
    return [(predictor, np.concatenate(scores[key])) for key, predictor in predictors]
