"""Why models score as they do: importances over a cohort, and reasons for single episodes."""

import math

import numpy as np
import pandas as pd
from scipy import sparse

from chartsift.ml.encoders import Matrix
from chartsift.ml.encoders.numeric import column_medians
from chartsift.ml.harness.comparison import Result
from chartsift.ml.harness.encoding import Encoded, Rows, Sample
from chartsift.ml.harness.statistics import measure
from chartsift.ml.predictor import Predictor

MOST_COLUMNS = 40  # each costs a prediction, so only those most related to the label are tried
MOST_ROWS = 5_000  # of each class of patient, for permutation
NEGATIVES_PER_POSITIVE = 4
SHUFFLES = 3
REASONS = 3


def _shortlist(predictor: Predictor) -> np.ndarray:
    return np.argsort(-predictor.relevance, kind="stable")[:MOST_COLUMNS]


def _column(values: Matrix, column: int) -> np.ndarray:
    return values[:, [column]].toarray().ravel() if sparse.issparse(values) else values[:, column]


def _score_with(
    predictor: Predictor, rows: Rows, scores: np.ndarray, column: int, stand_in: np.ndarray
) -> np.ndarray:
    """What the scores become when one column holds other values. Only rows that change are scored again."""
    actual = _column(rows.values, column)
    same = (actual == stand_in) | (np.isnan(actual) & np.isnan(stand_in))
    changed = np.flatnonzero(~same | predictor.model.takes_sequences)
    if not len(changed):
        return scores
    values = rows.values[changed]
    if sparse.issparse(values):
        place = (np.arange(len(changed)), np.full(len(changed), column))
        keep = sparse.diags((np.arange(values.shape[1]) != column).astype(float))
        values = values @ keep + sparse.csr_matrix((stand_in[changed], place), values.shape)
    else:
        values[:, column] = stand_in[changed]
    scores = scores.copy()
    scores[changed] = predictor.score(Rows(values, rows.episodes.iloc[changed].reset_index(drop=True)))
    return scores


def _some_patients(episodes: pd.DataFrame, random: np.random.Generator) -> np.ndarray:
    """Rows of enough whole patients to measure AUROC, which does not depend on their mix."""
    codes = pd.factorize(episodes["patient_id"])[0]
    sizes, positives = np.bincount(codes), np.bincount(codes, weights=episodes["label"])
    order = random.permutation(len(sizes))
    ill, well = order[positives[order] > 0], order[positives[order] == 0]
    limits = (MOST_ROWS, min(MOST_ROWS, NEGATIVES_PER_POSITIVE * sizes[ill].sum()))
    chosen = [
        side[sizes[side].cumsum() - sizes[side] < limit]
        for side, limit in zip((ill, well), limits, strict=True)
    ]
    return np.flatnonzero(np.isin(codes, np.concatenate(chosen)))


def importances(result: Result, sample: Sample, seed: int) -> pd.DataFrame:
    """For each column: the AUROC lost on test rows when it is shuffled, and its coefficient if the model has
    one. Both are means over all the folds; a fold that did not select the column counts as zero."""
    random, folds = np.random.default_rng(seed), []
    for split, predictor in zip(result.splits, result.predictors, strict=True):
        tested = sample[split.test[_some_patients(sample.episodes.iloc[split.test], random)]]
        rows, labels = predictor.rows(tested), tested.labels
        scores = predictor.score(rows)
        intact = measure("auroc", labels, scores)
        lost = np.full(len(predictor.columns), np.nan)
        for column in _shortlist(predictor):
            shuffles = (random.permutation(_column(rows.values, column)) for _ in range(SHUFFLES))
            spoiled = np.array([_score_with(predictor, rows, scores, column, own) for own in shuffles])
            lost[column] = intact - measure("auroc", labels, spoiled).mean()
        weights = predictor.model.coefficients(predictor.estimator)
        coefficients = np.nan if weights is None else weights[: len(lost)]
        folds.append(
            pd.DataFrame({"feature": predictor.names, "importance": lost, "coefficient": coefficients})
        )
    by_feature = pd.concat(folds).groupby("feature")
    table = (by_feature.sum(min_count=1) / len(folds)).assign(folds=by_feature.size()).reset_index()
    table = table.sort_values("importance", ascending=False, kind="stable", ignore_index=True)
    return table.assign(model=result.model, feature_set=result.feature_set)


def typical_values(rows: Rows, labels: np.ndarray) -> np.ndarray:
    """What each column usually holds when the label is negative; NaN where it is usually missing."""
    if sparse.issparse(rows.values):
        return np.zeros(rows.values.shape[1])
    negatives = rows.values[labels == 0]
    return np.where(np.isnan(negatives).mean(axis=0) > 0.5, np.nan, column_medians(negatives))


def reasons(predictor: Predictor, encoded: Encoded, scores: np.ndarray, typical: np.ndarray) -> list[str]:
    """For each row, the columns that raise its score most, against a typical negative episode."""
    rows, weights = predictor.rows_of(encoded), predictor.model.coefficients(predictor.estimator)
    if not len(predictor.columns):
        return [""] * len(scores)
    if weights is None:
        columns = _shortlist(predictor)
        without = (_score_with(predictor, rows, scores, n, np.full(len(scores), typical[n])) for n in columns)
        raised = np.column_stack([scores - other for other in without])
    elif sparse.issparse(rows.values):
        columns, raised = np.arange(len(weights)), rows.values.multiply(weights)
    else:
        columns, raised = np.arange(len(weights)), (rows.values - typical) * weights
    raised = sparse.coo_matrix(raised)
    found = pd.DataFrame({"row": raised.row, "column": columns[raised.col], "by": raised.data}).query(
        "by > 1e-6"
    )
    top = found.sort_values("by", ascending=False, kind="stable").groupby("row").head(REASONS)
    places = top["row"].to_numpy(), top["column"].to_numpy()
    recorded = encoded.rows(predictor.columns, keep_missing=True).values  # never quote an imputed value
    values = np.asarray(recorded[places]).ravel() if len(top) else np.empty(0)

    texts: list[list[str]] = [[] for _ in range(len(rows.episodes))]
    origins = predictor.origins
    meanings = {n: origins[n][0].description(origins[n][1]) for n in np.unique(places[1])}
    for row, column, value in zip(*places, values, strict=True):
        encoder, own = origins[column]
        fact = _fact(encoder.names[own], encoder.original(own, value))
        texts[row].append(f"{fact} ({meanings[column]})" if meanings[column] else fact)
    return ["; ".join(text) for text in texts]


def _fact(name: str, value: float | None) -> str:
    if value is None:
        return name
    return f"{name} is missing" if math.isnan(value) else f"{name} = {round(value, 4) + 0:g}"
