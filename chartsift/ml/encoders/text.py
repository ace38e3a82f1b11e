"""Text: TF-IDF over words. Each text is split once; the vocabulary and weights are learned in each fold."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import FEWEST_PATIENTS, Encoder, Matrix, texts_of
from chartsift.ml.protocol import Protocol
from chartsift.nlp.marked_words import WORD

MOST_WORDS = 20_000


@dataclass
class WordCounts:
    counts: Matrix  # a row for each text, a column for each word
    words: pd.Index

    @classmethod
    def of(cls, texts: Iterable[Iterable[str]]) -> Self:
        """Count texts that are already split into words."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        columns, counts, ends = array("i"), array("i"), [0]
        for words in texts:
            tally = Counter(words)
            columns.extend(map(numbers.__getitem__, tally))
            counts.extend(tally.values())
            ends.append(len(columns))
        matrix = sparse.csr_matrix((counts, columns, ends), (len(ends) - 1, len(numbers)), dtype=float)
        ordered, order = pd.Index(list(numbers), dtype=object).sort_values(return_indexer=True)
        return cls(matrix[:, order], ordered)

    def __getitem__(self, rows: np.ndarray) -> "WordCounts":
        return WordCounts(self.counts[rows], self.words)

    def patients_using(self, patients: pd.Series) -> np.ndarray:
        """For each word, the number of patients in whose texts it stands."""
        codes = pd.factorize(patients)[0]
        owners = sparse.csr_matrix((np.ones(len(codes)), (codes, np.arange(len(codes)))))
        return (owners @ self.counts).getnnz(axis=0)

    def only(self, words: list[str]) -> Matrix:
        """The counts of these words, in this order; zero for a word that no text holds."""
        positions = self.words.get_indexer(words)
        known = np.flatnonzero(positions >= 0)
        shape = (len(self.words), len(words))
        return self.counts @ sparse.csr_matrix((np.ones(len(known)), (positions[known], known)), shape)


def common_words(patients: np.ndarray) -> np.ndarray:
    """The positions of the words to learn from, given how many patients' texts hold each."""
    common = np.argsort(-patients, kind="stable")[:MOST_WORDS]
    return np.sort(common[patients[common] >= FEWEST_PATIENTS])


class TfIdf(Encoder):
    selectable = False

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> WordCounts:
        return WordCounts.of(WORD.findall(text.lower()) for text in texts_of(table, features))

    def fit_transform(self, prepared: WordCounts, episodes: pd.DataFrame, protocol: Protocol) -> Matrix:
        kept = common_words(prepared.patients_using(episodes["patient_id"]))
        self.words = list(prepared.words[kept])
        self.weights = np.log((1 + len(episodes)) / (1 + prepared.counts.getnnz(axis=0)[kept])) + 1
        self.names = [f'{self.features[0].name}: "{word}"' for word in self.words]
        self.sources = [self.features[0].name] * len(kept)
        return self.transform(prepared, episodes)

    def transform(self, prepared: WordCounts, episodes: pd.DataFrame) -> Matrix:
        counts = prepared.only(self.words)
        counts.data = (1 + np.log(counts.data)) * self.weights[counts.indices]
        return normalize(counts) if self.words else counts


ENCODER = TfIdf
