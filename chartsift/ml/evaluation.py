"""Evaluates models on a dataset under nested cross-validation, and on a holdout."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from chartsift.config import Source
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.conclusion import conclusion
from chartsift.ml.dataset import Dataset, episodes_of, missing_texts
from chartsift.ml.harness.comparison import ModelResult, compare
from chartsift.ml.harness.folds import CROSS_VALIDATION, Split, Splitter
from chartsift.ml.harness.grid_search import Contender, Progress, tune
from chartsift.ml.harness.importances import importances
from chartsift.ml.harness.labels import labelled
from chartsift.ml.harness.leaks import refuse_leaks
from chartsift.ml.harness.matrices import Sample, group_by_encoder
from chartsift.ml.harness.repeats import with_copies_together
from chartsift.ml.models import find_model
from chartsift.ml.predictor import Predictor
from chartsift.ml.protocol import DEFAULT_MODELS, ModelSpec, Plan, Protocol
from chartsift.ml.roles import id_columns
from chartsift.ml.study.schema import Study
from chartsift.wording import listed


@dataclass
class Evaluation:
    """What `evaluate` found. Most callers need its `conclusion`, `metrics`, `predictions` and `importances`.

    Attributes:
        dataset: The labelled episodes, in order of patient and time, with the remarks on them.
        protocol: How the models were tuned, tested and compared.
        contenders: Each model on each of its feature sets.
        baseline: The name of the feature set that the others were tested against.
        sample: The episodes as they were prepared for the encoders.
        results: The fits and predictions of each contender, under each way of validating.
        metrics: A row of measures for each result, in the same order.
        unlabelled: The rows of the table that were left out for having no label.
        study: The study that the dataset was built from, if there was one.
        saved_share: After `train`, the share of episodes that the saved model flags, where that is known.
    """

    dataset: Dataset
    protocol: Protocol
    contenders: list[Contender]
    baseline: str
    sample: Sample
    results: list[ModelResult]
    metrics: pd.DataFrame
    unlabelled: pd.DataFrame
    study: Study | None = None
    saved_share: float | None = None
    _importances: pd.DataFrame | None = field(default=None, init=False, repr=False)

    def __repr__(self) -> str:
        return f"<Evaluation: {self.conclusion}>"

    @cached_property
    def ranked(self) -> list[ModelResult]:
        """One result for each model and feature set, the best first.

        A holdout never decides the order, as that would spoil it as a test.
        """
        first = self.metrics[self.metrics["validation"] == self.results[0].validation]
        key = self.protocol.rank_by if self.results[0].validation == CROSS_VALIDATION else "inner_score"
        return [self.results[n] for n in first.sort_values(key, ascending=False, kind="stable").index]

    @property
    def best(self) -> ModelResult:
        """The result of the model and feature set that did best."""
        return self.ranked[0]

    @property
    def leaders(self) -> list[ModelResult]:
        """The result of each model on its best feature set, the best model first."""
        leaders: dict[str, ModelResult] = {}
        for result in self.ranked:
            leaders.setdefault(result.model, result)
        return list(leaders.values())

    def row(self, result: ModelResult) -> pd.Series:
        """Return the row of `metrics` that belongs to a result."""
        return self.metrics.iloc[next(n for n, other in enumerate(self.results) if other is result)]

    @cached_property
    def headline(self) -> pd.Series:
        """The best result's row of metrics. After `train`, it flags the share that the saved model does."""
        if self.saved_share is None:
            return self.row(self.best)
        tested = self.best.predictions
        shuffled = tested["probability"].sample(frac=1, random_state=self.protocol.seed)  # to break ties
        flagged = shuffled.rank(method="first", ascending=False) <= round(self.saved_share * len(tested))
        result = replace(self.best, predictions=tested.assign(flagged=flagged))
        changed = compare([result], self.baseline, self.dataset, self.protocol).iloc[0]
        return pd.Series(self.row(self.best).to_dict() | changed.to_dict())

    def title(self, result: ModelResult) -> str:
        """Return a result's name for readers: the model, with its feature set where there are several."""
        name = result.model_title
        return f"{name} on {result.feature_set}" if len(self.dataset.feature_sets) > 1 else name

    @property
    def predictions(self) -> pd.DataFrame:
        """Each model's probability and flags for each episode, from a fit that never saw its patient."""
        shown = [*id_columns(self.sample.episodes), "label", "fold", "probability", "predicted", "flagged"]
        parts = [
            result.predictions[shown].assign(
                model=result.model, feature_set=result.feature_set, validation=result.validation
            )
            for result in self.results
        ]
        return pd.concat(parts, ignore_index=True)

    @property
    def importances(self) -> pd.DataFrame:
        """The permutation importances and mean coefficients of each model on its best feature set."""
        return self.measure_importances()

    def measure_importances(self, progress: Progress | None = None) -> pd.DataFrame:
        """Return `importances`, which are measured once. `progress(done, total)` follows the shuffles."""
        if self._importances is None:
            self._importances = importances(self.leaders, self.sample, self.protocol.seed, progress)
        return self._importances

    @property
    def conclusion(self) -> str:
        """A few sentences on which model did best, and what using it would mean."""
        return conclusion(self)


def guarded(dataset: Dataset, models: Sequence[ModelSpec], protocol: Protocol) -> Dataset:
    """Refuse features that give the label away, and keep identical rows together. Either would flatter."""
    if "label" not in dataset.table:
        return dataset
    contenders = _contenders(dataset, Plan(models=list(models), protocol=protocol))
    features = dataset.features_in(*(contender.feature_set for contender in contenders))
    dataset = with_copies_together(refuse_leaks(dataset, features, protocol.trust), features)
    return replace(dataset, remarks=dataset.remarks + missing_texts(dataset.table, features, dataset.unit))


def evaluate_dataset(
    dataset: Dataset,
    models: Sequence[ModelSpec | str | dict[str, Any]] = DEFAULT_MODELS,
    protocol: Protocol | dict[str, Any] | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Tune and test every model on every feature set. `progress(done, total)` is called after each fold."""
    plan = Source("evaluate", {"models": models, "protocol": protocol or {}}).validate(Plan)
    protocol, whole, dataset = plan.protocol, dataset.table, labelled(dataset)
    contenders = _contenders(dataset, plan)
    baseline = protocol.baseline or next(iter(dataset.feature_sets))
    episodes = episodes_of(dataset.table, dataset.features)
    splitter = Splitter(episodes, protocol)
    splits = splitter.outer_splits()
    features = dataset.features_in(*(contender.feature_set for contender in contenders))
    sample = Sample.to_split(dataset.table, episodes, group_by_encoder(features))
    outcomes = tune(sample, splits, contenders, protocol, jobs, progress)
    dataset = _with_account(dataset, splitter, [outcome[0][0] for outcome in outcomes])

    results, tables = [], []
    for validation in dict.fromkeys(split.validation for split in splits):
        own = [n for n, split in enumerate(splits) if split.validation == validation]
        batch = _results(episodes, contenders, [splits[n] for n in own], [outcomes[n] for n in own])
        tables.append(compare(batch, baseline, dataset, protocol))
        results += batch
    metrics, unlabelled = pd.concat(tables, ignore_index=True), whole[whole["label"].isna()]
    return Evaluation(dataset, protocol, contenders, baseline, sample, results, metrics, unlabelled)


def _contenders(dataset: Dataset, plan: Plan) -> list[Contender]:
    """Pair each model with its feature sets, after refusing what could not run."""
    sets = dataset.feature_sets
    for name in (plan.protocol.baseline, *(name for spec in plan.models for name in spec.feature_sets)):
        if name is not None and name not in sets:
            raise ChartsiftError(f'{dataset.name}: unknown feature set "{name}"{did_you_mean(name, sets)}')
    for spec in plan.models:
        model = find_model(spec.kind)
        model.check(spec)
        if model.takes_sequences and plan.protocol.downsample:
            raise ChartsiftError(
                f'the model "{spec.name}" reads each patient\'s rows in order, and downsampling would leave '
                'gaps; set "downsample: none"'
            )
    return [Contender(spec, name, sets[name]) for spec in plan.models for name in spec.feature_sets or sets]


def _results(
    episodes: pd.DataFrame,
    contenders: list[Contender],
    splits: list[Split],
    outcomes: list[list[tuple[Predictor, np.ndarray]]],
) -> list[ModelResult]:
    """Gather each contender's predictions from the splits of one way of validating."""
    rows = np.concatenate([split.test for split in splits])
    order = rows.argsort()
    folds = np.repeat(np.arange(1, len(splits) + 1), [len(split.test) for split in splits])
    tested = episodes.iloc[rows[order]].reset_index(drop=True).assign(fold=folds[order])
    results = []
    for contender, fits in zip(contenders, zip(*outcomes, strict=True), strict=True):
        verdicts = pd.concat([predictor.verdicts(scores) for predictor, scores in fits]).iloc[order]
        predictions = tested.assign(**{name: verdicts[name].to_numpy() for name in verdicts})
        predictors = [predictor for predictor, _ in fits]
        results.append(
            ModelResult(
                contender.spec.name,
                contender.feature_set,
                splits[0].validation,
                splits,
                predictors,
                predictions,
            )
        )
    return results


def _with_account(dataset: Dataset, splitter: Splitter, predictors: list[Predictor]) -> Dataset:
    """Add to the dataset's flow and remarks what the holdout and the encoders left out."""
    flow, remarks = list(dataset.flow), list(dataset.remarks)
    if held := len(splitter.holdout):
        flow.append(("Held out for validation", held))
        if shared := len(dataset.table) - held - len(splitter.development):
            flow.append(("Not used for training, as the patient is also in the holdout", shared))
    encoders = [encoder for predictor in predictors for encoder in predictor.encoders]
    offered = dict.fromkeys(feature.name for encoder in encoders for feature in encoder.features)
    used = {source for encoder in encoders for source in encoder.sources}
    reason = f"over {splitter.protocol.max_missing:.0%} missing, or with no value that several patients share"
    if not used:
        raise ChartsiftError(
            f"{dataset.name}: every feature is {reason}; raise --max-missing or add features"
        )
    if dropped := [name for name in offered if name not in used]:
        remarks.append(f"Left out in every fold as {reason}: {listed(dropped)}.")
    return replace(dataset, flow=flow, remarks=remarks)
