"""A sentence classifier whose predictions describe each report to the report classifier.

A cell holds a line of tokens for each sentence. The episodes' `sentence_labels` has a 0 or 1 for each
sentence of an annotated report.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.svm import LinearSVC

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import Encoder, Matrix, texts_of
from chartsift.ml.encoders.text import TfIdf, WordCounts
from chartsift.ml.harness.folds import patient_folds
from chartsift.ml.protocol import Protocol

LABELS = "sentence_labels"
FOLDS = 5
UNKNOWN = -1
SUMMARIES = ("strongest sentence", "second strongest sentence", "positive sentences")


@dataclass
class ReportSentences:
    """The word counts of some reports' sentences, laid end to end."""

    sentences: WordCounts
    sizes: np.ndarray  # of each report, in sentences; at least one

    @property
    def starts(self) -> np.ndarray:
        return self.sizes.cumsum() - self.sizes

    @property
    def owners(self) -> np.ndarray:
        """For each sentence, the position of the report that it belongs to."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def __getitem__(self, rows: np.ndarray) -> "ReportSentences":
        sizes = self.sizes[rows]
        shifts = np.repeat(self.starts[rows] - (sizes.cumsum() - sizes), sizes)
        return ReportSentences(self.sentences[np.arange(sizes.sum()) + shifts], sizes)


def annotated_labels(reports: ReportSentences, episodes: pd.DataFrame) -> np.ndarray:
    """Return the label that annotators gave each sentence: 0, 1 or `UNKNOWN`."""
    labels = np.full(reports.sizes.sum(), UNKNOWN)
    for start, marks in zip(reports.starts, episodes.get(LABELS, ()), strict=False):
        if isinstance(marks, str):
            labels[start : start + len(marks)] = [int(mark) for mark in marks]
    return labels


def _training_labels(reports: ReportSentences, episodes: pd.DataFrame) -> np.ndarray:
    """Return a label for each sentence, from its report where the annotators gave none.

    Nothing in a negative report is positive. If no sentence is annotated as positive, those of positive
    reports take their report's label too.
    """
    labels, inherited = annotated_labels(reports, episodes), episodes["label"].to_numpy(int)[reports.owners]
    may_inherit = (inherited == 0) | (labels != 1).all()
    return np.where((labels == UNKNOWN) & may_inherit, inherited, labels)


def _fit(values: Matrix, labels: np.ndarray, seed: int) -> tuple[np.ndarray, float]:
    known = labels != UNKNOWN
    if len(np.unique(labels[known])) < 2 or not values.shape[1]:
        return np.zeros(values.shape[1]), -1.0
    svm = LinearSVC(dual=False, class_weight="balanced", random_state=seed).fit(values[known], labels[known])
    return svm.coef_[0], float(svm.intercept_[0])


def _summaries(reports: ReportSentences, scores: np.ndarray) -> np.ndarray:
    ranked = scores[np.lexsort((-scores, reports.owners))]
    second = np.where(reports.sizes > 1, ranked[np.minimum(reports.starts + 1, len(ranked) - 1)], -1.0)
    positives = np.bincount(reports.owners, weights=scores > 0)
    return np.column_stack([ranked[reports.starts], second, np.log1p(positives)])


class SentenceClassifier(Encoder):
    """Describes each report by its two strongest sentences and its number of positive ones."""

    selectable = False
    learned = ("weights", "intercept")

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> ReportSentences:
        reports = [cell.split("\n") for cell in texts_of(table, features)]
        sentences = WordCounts.of(line.split() for lines in reports for line in lines)
        return ReportSentences(sentences, np.array([len(lines) for lines in reports], dtype=int))

    def fit_transform(
        self, prepared: ReportSentences, episodes: pd.DataFrame, protocol: Protocol
    ) -> np.ndarray:
        """Fit the classifier, but describe training reports out of fold, or it would look too good."""
        patients = episodes[["patient_id"]].iloc[prepared.owners]
        self.vocabulary = TfIdf(self.features)
        values = self.vocabulary.fit_transform(prepared.sentences, patients, protocol)
        labels = _training_labels(prepared, episodes)
        self.weights, self.intercept = _fit(values, labels, protocol.seed)
        scores = np.empty(len(labels))
        for train, test in patient_folds(patients["patient_id"], labels == 1, FOLDS, protocol.seed):
            weights, intercept = _fit(values[train], labels[train], protocol.seed)
            scores[test] = values[test] @ weights + intercept
        self.names, self.sources = list(SUMMARIES), [self.features[0].name] * len(SUMMARIES)
        return _summaries(prepared, scores)

    def state(self) -> dict[str, Any]:
        return super().state() | {"vocabulary": self.vocabulary.state()}

    @classmethod
    def restored(cls, features: list[Feature], state: dict[str, Any]) -> Self:
        encoder = super().restored(features, state)
        encoder.vocabulary = TfIdf.restored(features, state["vocabulary"])
        return encoder

    def sentence_scores(self, prepared: ReportSentences) -> np.ndarray:
        return self.vocabulary.transform(prepared.sentences, pd.DataFrame()) @ self.weights + self.intercept

    def transform(self, prepared: ReportSentences, episodes: pd.DataFrame) -> np.ndarray:
        return _summaries(prepared, self.sentence_scores(prepared))

    def original(self, column: int, value: float) -> float:
        return float(np.expm1(value)) if column == len(SUMMARIES) - 1 else round(float(value), 2)
