"""Computes the standard measures of a classifier, their bootstrap by patient, and McNemar's test."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse, stats

from chartsift.bootstrap import estimate, ratio, resampled
from chartsift.ml.dataset import FOLD_GROUP
from chartsift.ml.protocol import Protocol

Measures = dict[str, np.ndarray]  # by name, a value for each replicate


def from_counts(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, tn: np.ndarray) -> Measures:
    """Compute the measures that follow from the counts of true and false positives and negatives."""
    return {
        "sensitivity": ratio(tp, tp + fn),
        "specificity": ratio(tn, tn + fp),
        "ppv": ratio(tp, tp + fp),
        "npv": ratio(tn, tn + fn),
        "f05": ratio(1.25 * tp, 1.25 * tp + 0.25 * fn + fp),
        "f1": ratio(2 * tp, 2 * tp + fn + fp),
        "accuracy": ratio(tp + tn, tp + fp + fn + tn),
    }


def _cells(labels: np.ndarray, flagged: np.ndarray) -> list[np.ndarray]:
    """Mark the true positives, false positives, false negatives and true negatives, in that order."""
    positive = labels == 1
    return [positive & flagged, ~positive & flagged, positive & ~flagged, ~positive & ~flagged]


class Ranking:
    """AUROC and average precision under any weights of the patients.

    Only the scores of positives are steps of either curve, so each patient's rows are counted once into
    the gaps between them. A bootstrap replicate is then a matrix product, with no sorting.
    """

    def __init__(self, labels: np.ndarray, scores: np.ndarray, patients: np.ndarray) -> None:
        levels = np.concatenate([np.unique(-scores[labels == 1]), [np.inf]])
        step = np.searchsorted(levels, -scores)
        role = np.where(labels == 1, 0, np.where(levels[step] == -scores, 1, 2))  # positive, tied, above
        shape = (3 * len(levels), patients.max() + 1)
        self.counts = sparse.csr_matrix((np.ones(len(step)), (role * len(levels) + step, patients)), shape)

    def measures(self, weights: np.ndarray) -> Measures:
        """Return AUROC and AUPRC. `weights` has a row for each patient and a column for each replicate."""
        positives, tied, above = np.split(self.counts @ weights, 3)
        found, false = positives.cumsum(axis=0), (tied + above).cumsum(axis=0)
        outranked = (positives * (false[-1] - false + tied / 2)).sum(axis=0)
        precision = (positives * found / np.maximum(found + false, 1)).sum(axis=0)
        return {"auroc": ratio(outranked, found[-1] * false[-1]), "auprc": ratio(precision, found[-1])}


def measure(name: str, labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Compute one measure for each series of scores along the last axis. Above zero means "positive"."""
    if name == "auroc":  # from the positives' ranks, which serves many series at once
        positives = labels.sum()
        outranked = stats.rankdata(scores, axis=-1) @ labels - positives * (positives + 1) / 2
        return ratio(outranked, positives * (len(labels) - positives))
    if name != "auprc":
        return from_counts(*(cell.sum(axis=-1) for cell in _cells(labels, scores > 0)))[name]
    everyone, once = np.zeros(len(labels), dtype=int), np.ones((1, 1))
    return np.apply_along_axis(lambda row: Ranking(labels, row, everyone).measures(once)[name][0], -1, scores)


class Tally:
    """One model's predictions, counted by patient so that each bootstrap replicate is a matrix product."""

    def __init__(self, predictions: pd.DataFrame, patients: np.ndarray) -> None:
        labels = predictions["label"].to_numpy(dtype=int)
        self.ranking = Ranking(labels, predictions["probability"].to_numpy(), patients)
        cells = [
            cell for key in ("predicted", "flagged") for cell in _cells(labels, predictions[key].to_numpy())
        ]
        self.counts = np.array([np.bincount(patients, weights=cell) for cell in cells])

    def measures(self, weights: np.ndarray) -> Measures:
        own, at_threshold = np.split(self.counts @ weights, 2)
        review = from_counts(*at_threshold)
        return {
            **from_counts(*own),
            **self.ranking.measures(weights),
            **{f"review_{name}": review[name] for name in ("sensitivity", "specificity", "ppv", "npv")},
            "review_share": at_threshold[:2].sum(axis=0) / at_threshold.sum(axis=0),
        }


def bootstrap(predictions: Sequence[pd.DataFrame], protocol: Protocol) -> list[Measures]:
    """Measure several models on the same rows, first in the data and then in each bootstrap replicate.

    All the models see the same resampled patients, so their measures can be paired.
    """
    patients = patient_numbers(predictions[0])
    tallies = [Tally(own, patients) for own in predictions]
    draws = resampled(patients.max() + 1, protocol.bootstrap, np.random.default_rng(protocol.seed))
    return over_replicates([tally.measures(weights) for tally in tallies] for weights in draws)


def over_replicates(batches: Iterable[list[Measures]]) -> list[Measures]:
    """Join batches of replicates, each of which holds the measures of the same models, model by model."""
    return [
        {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        for parts in zip(*batches, strict=True)
    ]


def patient_numbers(rows: pd.DataFrame) -> np.ndarray:
    """Number the rows' patients. Those who share identical rows count as one."""
    return pd.factorize(rows[FOLD_GROUP if FOLD_GROUP in rows else "patient_id"], sort=True)[0]


def with_intervals(measures: Measures, names: Iterable[str]) -> dict[str, float]:
    """Return the value of each named measure, followed by the `_low` and `_high` ends of its interval."""
    found = {name: estimate(measures[name]) for name in names}
    ends = {f"{name}_{end}": getattr(own, end) for name, own in found.items() for end in ("low", "high")}
    return {name: own.value for name, own in found.items()} | ends


def share_interval(part: int, whole: int, *others: tuple[float, float]) -> tuple[float, float]:
    """Return the exact 95% interval of a share, widened to hold any others, such as the bootstrap's.

    Only the bootstrap allows for a patient having several rows, but it claims certainty where none is missed.
    """
    lows, highs = zip(stats.binomtest(part, whole).proportion_ci(), *others, strict=True)
    return float(np.nanmin(lows)), float(np.nanmax(highs))


def mcnemar(first: np.ndarray, second: np.ndarray, patients: np.ndarray) -> float:
    """Return the p-value for two models flagging these rows equally often.

    It is exact while no patient has two rows on which they differ. Otherwise those rows are not independent,
    and the statistic takes its variance from each patient's net difference.
    """
    differ = first != second
    signs, owners = np.where(first[differ], 1, -1), patients[differ]
    net = np.bincount(owners, weights=signs)
    if not net.any():
        return 1.0
    if len(np.unique(owners)) == len(owners):
        return float(stats.binomtest(int((signs > 0).sum()), len(signs)).pvalue)
    return float(stats.chi2.sf(net.sum() ** 2 / (net**2).sum(), df=1))
