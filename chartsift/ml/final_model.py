"""Fits the best model on all labelled episodes, and scores new episodes with it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.ml.dataset import IMPLAUSIBLE, Dataset, Feature, episodes_of, missing_texts
from chartsift.ml.encoders.columns import Category
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.folds import Splitter
from chartsift.ml.harness.grid_search import tune
from chartsift.ml.harness.importances import reasons, typical_values
from chartsift.ml.harness.labels import in_order
from chartsift.ml.harness.matrices import Encoded, Sample, group_by_encoder
from chartsift.ml.predictor import Predictor
from chartsift.ml.roles import ROWS_TO_JUDGE, id_columns
from chartsift.wording import counted, listed

EVENT_KINDS = ("binary", "count")  # in a study, no column means that no such event occurred
USUAL, MOST = 0.5, 0.75  # shares of the training episodes
MOSTLY_UNSEEN = 0.5  # the share of negatives that a model learned from


@dataclass
class FinalModel:
    """A predictor fitted on all labelled episodes, with what it needs to check and explain new ones."""

    predictor: Predictor
    typical: np.ndarray
    features: list[Feature]
    # For each block and each single feature that training episodes usually had, the share that had it.
    coverage: dict[str, float]
    flagged_share: float  # of the labelled episodes


def fit_best(evaluation: Evaluation, jobs: int | None = None) -> FinalModel:
    """Tune the evaluation's best model again on every labelled episode, the holdout included."""
    best, dataset = evaluation.best, evaluation.dataset
    contender = next(
        own
        for own in evaluation.contenders
        if (own.spec.name, own.feature_set) == (best.model, best.feature_set)
    )
    features = dataset.features_in(best.feature_set)
    sample = Sample.to_split(dataset.table, evaluation.sample.episodes, group_by_encoder(features))
    splitter = Splitter(sample.episodes, evaluation.protocol)
    everything = np.arange(len(dataset.table))
    split = splitter.split("final", everything, everything)
    [[(predictor, scores)]] = tune(sample, [split], [contender], evaluation.protocol, jobs)

    train = sample[split.train]
    present = _presence(dataset.table, features, _used(predictor))
    shares = {name: rows.sum() / (len(rows) + 1) for name, rows in present.items()}
    coverage = {name: float(share) for name, share in shares.items() if share >= USUAL}
    typical = typical_values(predictor.rows(train), train.labels)
    return FinalModel(predictor, typical, features, coverage, float(np.mean(scores >= predictor.threshold)))


def with_saved_threshold(evaluation: Evaluation, fitted: FinalModel) -> Evaluation:
    """Return the evaluation with its conclusion drawn at the share that the final model flags.

    With few positives, that model's threshold can lie far from those of the folds. But a model that learned
    from most of the rows flags fewer of them than it will of new ones, and then the folds' share is truer.
    """
    if evaluation.best.splits[0].kept_negatives > MOSTLY_UNSEEN:
        return evaluation
    return replace(evaluation, saved_share=fitted.flagged_share)


def _used(predictor: Predictor) -> set[str]:
    """Return the names of the features that survived selection."""
    return {encoder.sources[column] for encoder, column in predictor.origins}


def _presence(table: pd.DataFrame, features: list[Feature], used: set[str]) -> dict[str, np.ndarray]:
    """Mark the rows that have a value for each used feature, and anything at all in each used block."""
    blocks = {feature.block for feature in features if feature.name in used and feature.block}
    present: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(table), dtype=bool))
    for feature in features:
        column = table[feature.source]
        known = column.notna() & column.ne("") if feature.kind == "text" else column.notna()
        if feature.name in used:
            present[f'"{feature.name}"'] = known.to_numpy(dtype=bool)
        if feature.block in blocks:
            occurs = known & column.ne(0) if feature.kind in EVENT_KINDS else known
            present[f'any feature of "{feature.block}"'] |= occurs.to_numpy(dtype=bool)
    return present


def score_episodes(fitted: FinalModel, dataset: Dataset) -> pd.DataFrame:
    """Return the episodes, most likely first, with `rank`, `probability`, `flagged` and `reasons`."""
    if dataset.table.empty:
        raise ChartsiftError(f"{dataset.name}: there are no {dataset.unit}s to score")
    table = in_order(dataset.table)
    absent = {
        feature.source: 0 if feature.kind in EVENT_KINDS else np.nan
        for feature in fitted.features
        if feature.source not in table
    }
    table = pd.concat([table, pd.DataFrame(absent, index=table.index)], axis=1)
    _check_coverage(fitted, replace(dataset, table=table), absent)

    predictor = fitted.predictor
    episodes = episodes_of(table, dataset.features + fitted.features)
    sample = predictor.sample(table, episodes)
    remarks = dataset.remarks + _check_categories(predictor, sample, dataset)
    remarks += missing_texts(table, fitted.features, dataset.unit)
    encoded = Encoded.apply(predictor.encoders, sample)
    scores = predictor.score(predictor.rows_of(encoded))
    verdicts = predictor.verdicts(scores)
    shown = [*id_columns(episodes), *(name for name in ("time", "procedure", "site") if name in episodes)]
    scored = episodes[shown].join(verdicts[["probability", "flagged"]])
    if "window_open" in episodes:
        scored["window_open"] = episodes["window_open"]
    scored["reasons"] = reasons(predictor, encoded, scores, fitted.typical)
    scored = scored.iloc[np.argsort(-scores, kind="stable")].reset_index(drop=True)
    scored.insert(0, "rank", scored.index + 1)
    scored.attrs["remarks"] = remarks
    return scored


def _check_categories(predictor: Predictor, sample: Sample, dataset: Dataset) -> list[str]:
    """Return remarks on category values that the model never saw.

    A column that holds no other values has been recoded, and is refused.
    """
    remarks, used = [], _used(predictor)
    for encoder, prepared in zip(predictor.encoders, sample.prepared, strict=True):
        name = encoder.features[0].name
        if not isinstance(encoder, Category) or name not in used:
            continue
        unknown = encoder.unknown(prepared)
        if unknown.all() and len(unknown) >= ROWS_TO_JUDGE:
            raise ChartsiftError(
                f'{dataset.name}: "{name}" has none of the values that the model was trained on '
                f"({listed(encoder.values)}); spell them as in the training data"
            )
        if unknown.any():
            rows = counted(unknown.sum(), f"{dataset.unit} has", f"{dataset.unit}s have")
            remarks.append(f"{rows} a value of {name} that the model does not know.")
    return remarks


def _check_coverage(fitted: FinalModel, dataset: Dataset, absent: Collection[str]) -> None:
    """Refuse data that lacks, beyond chance, something that training episodes usually had.

    The model would take its absence for good news. But a small cohort may well have no row at all in a table
    such as imaging, unless most training episodes had one.
    """
    table = dataset.table
    present = _presence(table, fitted.features, _used(fitted.predictor))
    complete = len(table) - (table["window_open"].sum() if "window_open" in table else 0)
    unheard_of = {f'"{name}"' for name in absent}  # no column at all: the test was renamed or left out
    empty = [
        feature for feature in fitted.features if feature.block in dataset.extras.get("empty_blocks", ())
    ]
    excused = _presence(table, empty, {feature.name for feature in empty})
    problems = [
        f"{dataset.name}: no {dataset.unit} has {name}, which the model needs and {share:.0%} of its "
        f"training {dataset.unit}s had; check that the data is there, with the same codes and patient ids"
        for name, share in fitted.coverage.items()
        if not present[name].any()
        and (name not in excused or share >= MOST)
        and (name in unheard_of or (1 - share) ** complete < IMPLAUSIBLE)
    ]
    if problems:
        raise ChartsiftError(*problems)
