"""Splits episodes into training and test rows so that no patient stands on both sides."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.harness.statistics import patient_numbers
from chartsift.ml.protocol import Holdout, Protocol
from chartsift.ml.roles import columns_named
from chartsift.wording import counted

CROSS_VALIDATION, HOLDOUT = "cross-validation", "holdout"
SINGLE_SPLIT_PARTS = 5


@dataclass
class Split:
    """One outer split with its inner folds. All the arrays hold row numbers of the whole table."""

    validation: str
    train: np.ndarray  # after downsampling
    test: np.ndarray
    inner: list[tuple[np.ndarray, np.ndarray]]
    kept_negatives: float  # the share that downsampling left


def patient_folds(
    patients: np.ndarray | pd.Series, labels: np.ndarray, folds: int, seed: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the training and test positions of each fold, grouped by patient and stratified by label.

    Patients are ranked by their positives and size and dealt out back and forth, which balances the folds as
    `StratifiedGroupKFold` does, without its Python loop over patients.
    """
    codes = pd.factorize(patients, sort=True)[0]
    positives, sizes = np.bincount(codes, weights=labels), np.bincount(codes)
    order = np.lexsort((np.random.default_rng(seed).random(len(sizes)), -sizes, -positives))
    turn = np.arange(len(order)) % (2 * folds)
    fold_of = np.empty_like(order)
    fold_of[order] = np.minimum(turn, 2 * folds - 1 - turn)
    for fold in range(folds):
        inside = fold_of[codes] == fold
        yield np.flatnonzero(~inside), np.flatnonzero(inside)


def held_out(episodes: pd.DataFrame, holdout: Holdout | None) -> np.ndarray:
    """Mark the episodes that belong to the holdout."""
    if holdout is None:
        return np.zeros(len(episodes), dtype=bool)
    if holdout.since is not None:
        if "time" not in episodes or episodes["time"].isna().any():
            raise ChartsiftError(
                "a holdout by date needs a time for every episode; name its column with --column time=NAME"
            )
        return (episodes["time"].dt.tz_localize(None) >= pd.Timestamp(holdout.since)).to_numpy()
    if not (columns := columns_named(episodes, [holdout.column])):
        raise ChartsiftError(
            f'there is no column "{holdout.column}" to hold out by{did_you_mean(holdout.column, episodes)}'
        )
    values = episodes[columns[0]].astype("string").str.strip().str.lower()
    known = set(values.dropna())
    for value in holdout.values:
        if value.lower() not in known:
            raise ChartsiftError(
                f'no labelled episode has {holdout.column} "{value}"{did_you_mean(value, known)}'
            )
    return values.isin([value.lower() for value in holdout.values]).to_numpy(dtype=bool)


class Splitter:
    """Makes the splits that a protocol asks for, and refuses data that is too small for them."""

    def __init__(self, episodes: pd.DataFrame, protocol: Protocol) -> None:
        self.protocol = protocol
        self.patients = patient_numbers(episodes)
        self.labels = episodes["label"].to_numpy(dtype=int)
        held = held_out(episodes, protocol.holdout)
        self.holdout = np.flatnonzero(held)
        self.development = np.flatnonzero(~np.isin(self.patients, self.patients[held]))

    def outer_splits(self) -> list[Split]:
        """Return a split for each outer fold, and then one for the holdout if there is any."""
        splits = []
        if self.protocol.holdout and len(set(self.labels[self.holdout])) < 2:
            raise ChartsiftError(
                f"the holdout has {counted(self.labels[self.holdout].sum(), 'positive')} among "
                f"{counted(len(self.holdout), 'episode')}, and testing needs both classes; "
                "choose another date or site"
            )
        self.check_enough(self.development, self.protocol.outer_folds)
        if self.protocol.outer_folds:
            for train, test in self.folds(self.development, self.protocol.outer_folds):
                splits.append(self.split(CROSS_VALIDATION, train, test))
        if self.protocol.holdout:
            splits.append(self.split(HOLDOUT, self.development, self.holdout))
        return splits

    def folds(self, rows: np.ndarray, count: int) -> list[tuple[np.ndarray, np.ndarray]]:
        parts = patient_folds(self.patients[rows], self.labels[rows], count, self.protocol.seed)
        return [(rows[train], rows[test]) for train, test in parts]

    def split(self, validation: str, train: np.ndarray, test: np.ndarray) -> Split:
        """Downsample the training negatives, and divide what is left into inner folds."""
        positives, negatives = train[self.labels[train] == 1], train[self.labels[train] == 0]
        kept = negatives
        if self.protocol.downsample:
            wanted = max(round(self.protocol.downsample * len(positives)), 2 * SINGLE_SPLIT_PARTS)
            kept = np.random.default_rng(self.protocol.seed).permutation(negatives)[:wanted]
        train = np.sort(np.concatenate([positives, kept]))
        single = self.protocol.inner_folds == 1
        inner = (
            self.folds(train, SINGLE_SPLIT_PARTS)[:1]
            if single
            else self.folds(train, self.protocol.inner_folds)
        )
        if any(len(set(self.labels[fit])) < 2 or not len(rest) for fit, rest in inner):
            raise ChartsiftError(
                "one class belongs to too few patients to fill every fold; add patients, or use fewer folds"
            )
        return Split(validation, train, test, inner, len(kept) / len(negatives))

    def check_enough(self, rows: np.ndarray, outer: int | None) -> None:
        """Refuse rows that cannot give every inner fold a patient of each class, beside the test fold."""
        inner = max(self.protocol.inner_folds, 2)
        needed = -(-inner * outer // (outer - 1)) if outer else inner
        place = " outside the holdout" if self.protocol.holdout else ""
        for label, word in ((1, "positive"), (0, "negative")):
            found = len(np.unique(self.patients[rows[self.labels[rows] == label]]))
            if found < needed:
                raise ChartsiftError(
                    f"too few {word}s: {found} of the patients{place} are {word}, and these folds need "
                    f"at least {needed}. Label more episodes or cover a longer period (aim for 50 {word}s), "
                    "or lower --outer-folds and --inner-folds"
                )
