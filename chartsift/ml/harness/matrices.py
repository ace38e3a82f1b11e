"""Turns a table of features into the matrix that a model sees.

A `Sample` holds the features after the work that learns nothing, such as splitting texts into words.
`Encoded` holds them as numbers, learned from one fold's training rows and shared by all models. A
`ModelInput` holds the columns that were selected for one model.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import Encoder, Matrix, encoder_name, find_encoder
from chartsift.ml.encoders.columns import NumberRows, Numeric
from chartsift.ml.protocol import Protocol


@dataclass
class ModelInput:
    """The matrix that a model fits on or scores, and its episodes. Only rows to learn from have labels."""

    values: Matrix
    episodes: pd.DataFrame  # patient_id, time and the other descriptive columns; by patient, then time
    labels: np.ndarray | None = None


@dataclass
class Sample:
    """Some episodes, with their features prepared for each encoder but not yet encoded."""

    episodes: pd.DataFrame
    groups: list[list[Feature]]
    prepared: list[Any]

    @classmethod
    def of(cls, table: pd.DataFrame, episodes: pd.DataFrame, groups: list[list[Feature]]) -> Self:
        return cls(episodes, groups, [_encoder(group).prepare(table, group) for group in groups])

    @classmethod
    def to_split(cls, table: pd.DataFrame, episodes: pd.DataFrame, groups: list[list[Feature]]) -> Self:
        """Like `of`, for a sample of which only parts are used. A large table's numbers are not copied."""

        def prepare(group: list[Feature]) -> Any:
            if _encoder(group) is Numeric and (numbers := NumberRows(table, group)).large:
                return numbers
            return _encoder(group).prepare(table, group)

        return cls(episodes, groups, [prepare(group) for group in groups])

    def __getitem__(self, rows: np.ndarray) -> "Sample":
        episodes = self.episodes.iloc[rows].reset_index(drop=True)
        return Sample(episodes, self.groups, [prepared[rows] for prepared in self.prepared])

    @property
    def labels(self) -> np.ndarray:
        return self.episodes["label"].to_numpy(dtype=int)


def _encoder(group: list[Feature]) -> type[Encoder]:
    return find_encoder(encoder_name(group[0]))


def group_by_encoder(features: list[Feature]) -> list[list[Feature]]:
    """Sort the features into groups, each of which gets an encoder of its own."""
    groups: dict[object, list[Feature]] = {}
    for feature in features:
        shared = (encoder_name(feature), repr(feature.settings))
        groups.setdefault(shared if _encoder([feature]).together else feature.name, []).append(feature)
    return list(groups.values())


def chi_square(values: Matrix, labels: np.ndarray) -> np.ndarray:
    """Return each column's chi-square against the label: Pearson's for a flag, and for trend for a number.

    Both are n·r². Unlike a chi-square on raw values, this does not depend on a measure's unit or sign.
    """
    centred = labels - labels.mean()
    if sparse.issparse(values):
        means = np.asarray(values.mean(axis=0)).ravel()
        variances = np.asarray(values.multiply(values).mean(axis=0)).ravel() - means**2
    else:
        variances = values.var(axis=0)
    covariances = centred.astype(values.dtype) @ values / len(labels)
    varied = variances > 1e-12
    statistics = len(labels) * covariances**2 / np.where(varied, variances * centred.var(), np.inf)
    return statistics.round(8)  # so that equal columns tie, whatever the order of summing


def _uncorrelated(values: Matrix, limit: float) -> np.ndarray:
    """Mark the columns to keep: those that correlate above `limit` with no earlier column that is kept."""
    values = values.toarray() if sparse.issparse(values) else values
    with np.errstate(invalid="ignore", divide="ignore"):  # a constant correlates with nothing
        close = np.abs(np.atleast_2d(np.corrcoef(values, rowvar=False, dtype=values.dtype))) > limit
    kept = np.zeros(len(close), dtype=bool)
    for column in range(len(close)):
        kept[column] = not close[column, kept].any()
    return kept


class Encoded:
    """The output of fitted encoders, whose columns are numbered through from the first to the last."""

    def __init__(
        self, encoders: list[Encoder], blocks: list[Matrix], episodes: pd.DataFrame, labels: np.ndarray | None
    ) -> None:
        self.encoders, self.blocks, self.episodes, self.labels = encoders, blocks, episodes, labels
        self.starts = np.cumsum([0] + [len(encoder.names) for encoder in encoders])

    @classmethod
    def fit(cls, sample: Sample, protocol: Protocol) -> Self:
        """Fit new encoders on a training sample, and encode it."""
        encoders = [_encoder(group)(group) for group in sample.groups]
        blocks = [
            encoder.fit_transform(prepared, sample.episodes, protocol)
            for encoder, prepared in zip(encoders, sample.prepared, strict=True)
        ]
        return cls(encoders, blocks, sample.episodes.drop(columns="label"), sample.labels)

    @classmethod
    def apply(cls, encoders: list[Encoder], sample: Sample) -> Self:
        """Encode a sample with encoders that are already fitted. Its labels are hidden from them."""
        episodes = sample.episodes.drop(columns="label", errors="ignore")
        prepared = {group[0].name: part for group, part in zip(sample.groups, sample.prepared, strict=True)}
        blocks = [encoder.transform(prepared[encoder.features[0].name], episodes) for encoder in encoders]
        return cls(encoders, blocks, episodes, None)

    def rows(self, columns: np.ndarray, keep_missing: bool = False) -> ModelInput:
        """Return the matrix of these columns, whose numbers must ascend. It is sparse if any of them is."""
        parts = []
        for encoder, block, start in zip(self.encoders, self.blocks, self.starts, strict=False):
            own = columns[(columns >= start) & (columns < start + block.shape[1])] - start
            if len(own):
                part = block if keep_missing and len(own) == block.shape[1] else block[:, own]
                if encoder.fill is not None and not keep_missing:
                    np.copyto(part, encoder.fill[own], where=np.isnan(part))
                parts.append(part)
        if not parts:  # a constant lets every model fit, and score at chance
            values = np.zeros((len(self.episodes), 1))
        elif any(map(sparse.issparse, parts)):
            values = sparse.hstack([sparse.csr_matrix(part) for part in parts], format="csr")
        else:
            values = parts[0] if len(parts) == 1 else np.hstack(parts)
        return ModelInput(values, self.episodes, self.labels)

    @cached_property
    def relevance(self) -> np.ndarray:
        """The chi-square of each column against the label."""
        assert self.labels is not None
        spans = [np.arange(start, end) for start, end in zip(self.starts, self.starts[1:], strict=False)]
        return np.concatenate(
            [chi_square(self.rows(span).values, self.labels)[: len(span)] for span in spans]
        )

    @cached_property
    def sources(self) -> pd.Index:
        """For each column, the name of the feature that it comes from."""
        return pd.Index([source for encoder in self.encoders for source in encoder.sources], dtype=object)

    def select(self, features: Collection[str], keep: int | str, max_correlation: float | None) -> np.ndarray:
        """Return the numbers of these features' columns that chi-square selection keeps."""
        wanted = self.sources.isin(features)
        selectable = np.repeat([encoder.selectable for encoder in self.encoders], np.diff(self.starts))
        rivals = np.flatnonzero(wanted & selectable)
        if max_correlation and len(rivals):
            wanted[rivals] = _uncorrelated(self.rows(rivals).values, max_correlation)
            rivals = rivals[wanted[rivals]]
        if isinstance(keep, int) and keep < len(rivals):
            wanted[rivals[np.argsort(self.relevance[rivals], kind="stable")[:-keep]]] = False
        return np.flatnonzero(wanted)
