"""Explains why models score as they do, by importances over a cohort and by reasons for single episodes."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np
import pandas as pd
from scipy import sparse

from chartsift.ml.encoders import Matrix
from chartsift.ml.encoders.columns import column_medians
from chartsift.ml.harness.comparison import ModelResult
from chartsift.ml.harness.grid_search import Progress
from chartsift.ml.harness.matrices import Encoded, ModelInput, Sample
from chartsift.ml.harness.statistics import measure
from chartsift.ml.predictor import Predictor

MOST_COLUMNS = 40  # each costs a prediction, so only those most related to the label are tried
MOST_ROWS = 1_500  # of each class, for permutation
MOST_ROWS_OF_PATIENTS = 5_000  # the same, where a model reads each patient's rows together
NEGATIVES_PER_POSITIVE = 4
MOST_SHUFFLES = 3
CELLS_AT_ONCE = 500_000  # of altered rows; on few rows, a model spends its time on being called
REASONS = 3


def _shortlist(predictor: Predictor) -> np.ndarray:
    """Return the columns that are most related to the label, and so worth a trial each."""
    return np.argsort(-predictor.relevance, kind="stable")[:MOST_COLUMNS]


def _columns(values: Matrix, columns: np.ndarray) -> np.ndarray:
    """Return these columns of a matrix as the rows of a dense array."""
    return (values[:, columns].toarray() if sparse.issparse(values) else values[:, columns]).T


def _scores_with(
    predictor: Predictor, rows: ModelInput, scores: np.ndarray, trials: Iterable[tuple[int, np.ndarray]]
) -> Iterator[np.ndarray]:
    """For each trial of a column and stand-in values, yield the scores when the column holds those values.

    Only rows that change are scored again, unless the model reads each patient's rows in order.
    """
    whole, trials = predictor.model.takes_sequences, iter(trials)
    at_once = 1 if whole else max(1, CELLS_AT_ONCE // max(rows.values.size, len(scores)))
    while batch := list(islice(trials, at_once)):
        columns, stand_ins = map(np.array, zip(*batch, strict=True))
        actual = _columns(rows.values, columns)
        same = (actual == stand_ins) | (np.isnan(actual) & np.isnan(stand_ins))
        trial, row = changed = np.nonzero(~same | whole)
        values, cells = rows.values[row], (np.arange(len(row)), columns[trial])
        if sparse.issparse(values):
            values.data[values.indices == columns[trial].repeat(np.diff(values.indptr))] = 0
            values += sparse.csr_matrix((stand_ins[changed], cells), values.shape)
        else:
            values[cells] = stand_ins[changed]
        altered = np.tile(scores, (len(batch), 1))
        if len(row):
            altered[changed] = predictor.score(
                ModelInput(values, rows.episodes.iloc[row].reset_index(drop=True))
            )
        yield from altered


def _some_rows(episodes: pd.DataFrame, whole_patients: bool, random: np.random.Generator) -> np.ndarray:
    """Choose enough rows to measure AUROC, which does not depend on the prevalence.

    Rows of many patients tell more than as many rows of a few, so patients stay whole only where they must.
    """
    codes = pd.factorize(episodes["patient_id"])[0] if whole_patients else np.arange(len(episodes))
    sizes, positives = np.bincount(codes), np.bincount(codes, weights=episodes["label"])
    order = random.permutation(len(sizes))
    ill, well = order[positives[order] > 0], order[positives[order] == 0]
    most = MOST_ROWS_OF_PATIENTS if whole_patients else MOST_ROWS
    limits = (most, min(most, NEGATIVES_PER_POSITIVE * sizes[ill].sum()))
    chosen = [
        side[sizes[side].cumsum() - sizes[side] < limit]
        for side, limit in zip((ill, well), limits, strict=True)
    ]
    return np.flatnonzero(np.isin(codes, np.concatenate(chosen)))


def _in_fold(
    predictor: Predictor, tested: Sample, random: np.random.Generator, show: Callable[[float], None]
) -> pd.DataFrame:
    """Tabulate one fold's importances and coefficients. `show` is told the share of the work that is done."""
    rows, labels = predictor.rows(tested), tested.labels
    scores = [predictor.score(rows)]
    columns, lost = _shortlist(predictor), np.full(len(predictor.columns), np.nan)
    shuffles = min(MOST_SHUFFLES, math.ceil(MOST_ROWS / len(labels)))  # many rows average chance out in one
    trials = (
        (column, random.permutation(values))
        for column, values in zip(columns, _columns(rows.values, columns), strict=True)
        for _ in range(shuffles)
    )
    for done, altered in enumerate(_scores_with(predictor, rows, scores[0], trials), 1):
        scores.append(altered)
        show(done / (len(columns) * shuffles))
    aurocs = measure("auroc", labels, np.array(scores))
    lost[columns] = aurocs[0] - aurocs[1:].reshape(-1, shuffles).mean(axis=1)
    weights = predictor.model.coefficients(predictor.estimator)
    coefficients = np.nan if weights is None else weights[: len(lost)]
    return pd.DataFrame({"feature": predictor.names, "importance": lost, "coefficient": coefficients})


def importances(
    results: list[ModelResult], sample: Sample, seed: int, progress: Progress | None = None
) -> pd.DataFrame:
    """Tabulate the AUROC that is lost on test rows when each column is shuffled, and its coefficient if any.

    Both are means over all the folds of a result. A fold that did not select the column counts as zero.
    """
    done, total, tables = 0, sum(len(result.splits) for result in results), []

    def show(share: float) -> None:
        if progress:
            progress(round(100 * (done + share)), 100 * total)

    for result in results:
        random, folds = np.random.default_rng(seed), []
        for split, predictor in zip(result.splits, result.predictors, strict=True):
            chosen = _some_rows(sample.episodes.iloc[split.test], predictor.model.takes_sequences, random)
            folds.append(_in_fold(predictor, sample[split.test[chosen]], random, show))
            done += 1
        by_feature = pd.concat(folds).groupby("feature")
        table = (by_feature.sum(min_count=1) / len(folds)).assign(folds=by_feature.size()).reset_index()
        table = table.sort_values("importance", ascending=False, kind="stable")
        tables.append(table.assign(model=result.model, feature_set=result.feature_set))
    return pd.concat(tables, ignore_index=True)


def typical_values(rows: ModelInput, labels: np.ndarray) -> np.ndarray:
    """Return what each column usually holds in negative episodes, or NaN where it is usually missing."""
    if sparse.issparse(rows.values):
        return np.zeros(rows.values.shape[1])
    negatives = rows.values[labels == 0]
    return np.where(np.isnan(negatives).mean(axis=0) > 0.5, np.nan, column_medians(negatives))


def reasons(predictor: Predictor, encoded: Encoded, scores: np.ndarray, typical: np.ndarray) -> list[str]:
    """For each row, name the columns that raise its score most above that of a typical negative episode."""
    if not len(predictor.columns):
        return [""] * len(scores)
    columns, raised = _raised(predictor, predictor.rows_of(encoded), scores, typical)
    cells = sparse.coo_matrix(raised)
    places = _strongest(cells.row, columns[cells.col], cells.data)
    recorded = encoded.rows(predictor.columns, keep_missing=True).values  # never quote an imputed value
    values = np.asarray(recorded[places]).ravel() if len(places[0]) else np.empty(0)

    texts: list[list[str]] = [[] for _ in scores]
    origins = predictor.origins
    meanings = {n: origins[n][0].description(origins[n][1]) for n in np.unique(places[1])}
    for row, column, value in zip(*places, values, strict=True):
        encoder, own = origins[column]
        fact = _fact(encoder.names[own], encoder.original(own, value))
        texts[row].append(f"{fact} ({meanings[column]})" if meanings[column] else fact)
    return ["; ".join(text) for text in texts]


def _raised(
    predictor: Predictor, rows: ModelInput, scores: np.ndarray, typical: np.ndarray
) -> tuple[np.ndarray, Matrix]:
    """Return the columns worth asking about, and a matrix of how much each raises each row's score."""
    model, estimator = predictor.model, predictor.estimator
    if (weights := model.coefficients(estimator)) is not None:
        raised = (
            rows.values.multiply(weights)
            if sparse.issparse(rows.values)
            else (rows.values - typical) * weights
        )
        return np.arange(len(weights)), raised
    columns = _shortlist(predictor)
    raised = model.raised_by(estimator, rows, {column: typical[column] for column in columns})
    if raised is None:
        trials = ((column, np.full(len(scores), typical[column])) for column in columns)
        raised = np.column_stack([scores - own for own in _scores_with(predictor, rows, scores, trials)])
    return columns, raised


def _strongest(rows: np.ndarray, columns: np.ndarray, raised: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the row and column of the few cells that raise each row's score most, the strongest first."""
    order = np.flatnonzero(raised > 1e-6)
    order = order[np.lexsort((-raised[order], rows[order]))]
    top = order[np.arange(len(order)) - np.searchsorted(rows[order], rows[order]) < REASONS]
    return rows[top], columns[top]


def _fact(name: str, value: float | None) -> str:
    if value is None:
        return name
    return f"{name} is missing" if math.isnan(value) else f"{name} = {round(value, 4) + 0:g}"
