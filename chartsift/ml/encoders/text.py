"""The encoders that weigh a text's words.

Each text is split once. The vocabulary and the weights are learned in each fold.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import FEWEST_PATIENTS, Encoder, Matrix, texts_of
from chartsift.ml.protocol import Protocol
from chartsift.nlp.engine import Engine, engine_for
from chartsift.nlp.marked_words import WORD, marked_texts
from chartsift.rules.loading import Pack, pack_from_yaml

MOST_WORDS = 20_000
_SHORT_WORD = re.compile(r"[^\W\d_]+")  # single letters too, for shorthand such as D&V


@dataclass
class WordCounts:
    """How often each word occurs in each of some texts."""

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
        """For each word, count the patients in whose texts it stands."""
        codes = pd.factorize(patients)[0]
        owners = sparse.csr_matrix((np.ones(len(codes)), (codes, np.arange(len(codes)))))
        return (owners @ self.counts).getnnz(axis=0)

    def only(self, words: list[str]) -> Matrix:
        """Return the counts of these words, in this order. A word that no text holds gets zeros."""
        positions = self.words.get_indexer(words)
        known = np.flatnonzero(positions >= 0)
        shape = (len(self.words), len(words))
        return self.counts @ sparse.csr_matrix((np.ones(len(known)), (positions[known], known)), shape)


def common_words(patients: np.ndarray) -> np.ndarray:
    """Return the positions of the words to learn from, given how many patients' texts hold each."""
    common = np.argsort(-patients, kind="stable")[:MOST_WORDS]
    return np.sort(common[patients[common] >= FEWEST_PATIENTS])


class TfIdf(Encoder):
    """Weighs each word by how often it occurs in the text, and how rare it is in the others."""

    selectable = False
    learned = ("words", "weights")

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


class WordPairs(TfIdf):
    """Flags the words and pairs of neighbours in a short text. A pair tells "no fever" from "fever"."""

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> WordCounts:
        split = (_SHORT_WORD.findall(text.lower()) for text in texts_of(table, features))
        return WordCounts.of([*words, *map(" ".join, pairwise(words))] for words in split)

    def transform(self, prepared: WordCounts, episodes: pd.DataFrame) -> Matrix:
        return prepared.only(self.words).sign()


def context_feature(name: str, column: str, pack: Pack) -> Feature:
    """Describe a `ContextWords` feature. It holds the whole pack, so that a saved model needs no other."""
    description = f"words, and concepts of the {pack.name} pack, with their context"
    settings = {"rules": pack.to_yaml()}
    return Feature(
        name, "text", description=description, encoder="context_words", settings=settings, column=column
    )


@lru_cache(maxsize=2)
def _engine(rules: str) -> Engine:
    return engine_for(pack_from_yaml(rules))


class ContextWords(TfIdf):
    """TF-IDF over words and concepts that carry their context, so that "no effusion" is not "effusion"."""

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> WordCounts:
        engine = _engine(features[0].settings["rules"])
        return WordCounts.of(
            [token for own in sentences for token in own.words + own.concepts]
            for _, sentences in marked_texts(engine, texts_of(table, features))
        )
