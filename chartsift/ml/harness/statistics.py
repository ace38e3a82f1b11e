"""Measures, McNemar's test and the bootstrap by patient."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse, stats

BOOTSTRAP_CELLS = 4_000_000  # replicates are drawn in batches of about this many weights
Measures = dict[str, np.ndarray]


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.where(whole > 0, whole, np.nan)


def from_counts(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, tn: np.ndarray) -> Measures:
    return {
        "sensitivity": _ratio(tp, tp + fn),
        "specificity": _ratio(tn, tn + fp),
        "ppv": _ratio(tp, tp + fp),
        "npv": _ratio(tn, tn + fn),
        "f05": _ratio(1.25 * tp, 1.25 * tp + 0.25 * fn + fp),
        "f1": _ratio(2 * tp, 2 * tp + fn + fp),
        "accuracy": _ratio(tp + tn, tp + fp + fn + tn),
    }


def _cells(labels: np.ndarray, flagged: np.ndarray) -> list[np.ndarray]:
    positive = labels == 1
    return [positive & flagged, ~positive & flagged, positive & ~flagged, ~positive & ~flagged]


class Ranking:
    """AUROC and average precision under any weights of the patients.

    Only the scores of positives are steps of either curve, so each patient's rows are counted once into
    the gaps between them. A bootstrap replicate is then a matrix product, with no sorting.
    """

    def __init__(self, labels: np.ndarray, scores: np.ndarray, patients: np.ndarray) -> None:
        levels = np.append(np.unique(-scores[labels == 1]), np.inf)
        step = np.searchsorted(levels, -scores)
        role = np.where(labels == 1, 0, np.where(levels[step] == -scores, 1, 2))  # positive, tied, above
        shape = (3 * len(levels), patients.max() + 1)
        self.counts = sparse.csr_matrix((np.ones(len(step)), (role * len(levels) + step, patients)), shape)

    def measures(self, weights: np.ndarray) -> Measures:
        """`weights` has a row for each patient and a column for each replicate."""
        positives, tied, above = np.split(self.counts @ weights, 3)
        found, false = positives.cumsum(axis=0), (tied + above).cumsum(axis=0)
        outranked = (positives * (false[-1] - false + tied / 2)).sum(axis=0)
        precision = (positives * found / np.maximum(found + false, 1)).sum(axis=0)
        return {"auroc": _ratio(outranked, found[-1] * false[-1]), "auprc": _ratio(precision, found[-1])}


def measure(name: str, labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """One measure for each series of scores along the last axis. A score above zero says "positive"."""
    if name not in ("auroc", "auprc"):
        return from_counts(*(cell.sum(axis=-1) for cell in _cells(labels, scores > 0)))[name]
    everyone, once = np.zeros(len(labels), dtype=int), np.ones((1, 1))
    return np.apply_along_axis(lambda row: Ranking(labels, row, everyone).measures(once)[name][0], -1, scores)


class Tally:
    """One model's predictions, counted by patient."""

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


def bootstrap(tallies: Sequence[Tally], replicates: int, seed: int) -> list[Measures]:
    """Each tally's measures in each replicate. All see the same resampled patients, so they can be paired."""
    random, patients = np.random.default_rng(seed), tallies[0].counts.shape[1]
    batch = max(1, BOOTSTRAP_CELLS // patients)
    parts: list[list[Measures]] = [[] for _ in tallies]
    for start in range(0, replicates, batch):
        draws = random.integers(patients, size=(min(batch, replicates - start), patients))
        weights = np.stack([np.bincount(draw, minlength=patients) for draw in draws], axis=1, dtype=float)
        for part, tally in zip(parts, tallies, strict=True):
            part.append(tally.measures(weights))
    return [
        {name: np.concatenate([batch[name] for batch in part]) for name in part[0]} if part else {}
        for part in parts
    ]


def interval(replicates: np.ndarray) -> np.ndarray:
    """The 95% percentile interval, over the replicates in which the measure is defined."""
    defined = replicates[~np.isnan(replicates)]
    return np.percentile(defined, [2.5, 97.5]) if len(defined) else np.full(2, np.nan)


def bootstrap_p(differences: np.ndarray) -> float:
    """Two-sided: how often a paired difference falls on its rarer side of zero."""
    defined = differences[~np.isnan(differences)]
    rarer = min((defined <= 0).sum(), (defined >= 0).sum())
    return min(1.0, 2 * (rarer + 1) / (len(defined) + 1)) if len(defined) else np.nan


def mcnemar(first: np.ndarray, second: np.ndarray, patients: np.ndarray) -> float:
    """The p-value that two models flag these rows equally often.

    Exact while no patient has two rows on which they differ. Otherwise those rows are not independent,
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
