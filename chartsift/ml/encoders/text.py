"""The encoders that weigh a text's words.

Each text is split once. The vocabulary and the weights are learned in each fold.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, pairwise
from typing import ClassVar, Self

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
OTHER_WORDS = "(other words)"  # stands last in a vocabulary, for all the words that it does not name
_SHORT_WORD = re.compile(r"[^\W\d_]+")  # single letters too, for shorthand such as D&V
_NAME = r"(?:[^\W\d_]|['’-])+"
_AFTER_TITLE = re.compile(rf"\b(?:Mrs?|Ms|Mx|Miss|Dr|Prof)(?:\. ?| )({_NAME}(?: {_NAME})?)")


def names_in(texts: list[str]) -> set[str]:
    """Return the words that follow a title such as "Mrs", unless some text writes them in lower case.

    A count of patients misses the name of a doctor, and that of a patient whose many rows have no id.
    """
    titled = {found for text in texts for found in _AFTER_TITLE.findall(text)}
    names = {word.lower() for found in titled for word in WORD.findall(found) if word[0].isupper()}
    if names:
        chunks = {chunk for text in texts for chunk in text.split()}
        names.difference_update(WORD.findall(" ".join(chunks)))
    return names


@dataclass
class WordCounts:
    """How often each word occurs in each of some texts."""

    counts: Matrix  # a row for each text, a column for each word
    words: pd.Index
    private: np.ndarray | None = None  # marks the words that must not be learned, however common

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
        return replace(self, counts=self.counts[rows])

    def hiding(self, names: Collection[str]) -> "WordCounts":
        """Mark as private each word that is or holds one of these names, as a pair or a marked word may."""
        if not names:
            return self
        private = [any(part in names for part in WORD.findall(word)) for word in self.words]
        return replace(self, private=np.array(private, dtype=bool))

    def patients_using(self, patients: pd.Series) -> np.ndarray:
        """For each word, count the patients in whose texts it stands. A private word counts none."""
        codes = pd.factorize(patients)[0]
        owners = sparse.csr_matrix((np.ones(len(codes)), (codes, np.arange(len(codes)))))
        using = (owners @ self.counts).getnnz(axis=0)
        return using if self.private is None else np.where(self.private, 0, using)

    def only(self, words: list[str]) -> Matrix:
        """Return the counts of these words, in this order. A word that no text holds gets zeros."""
        positions = self.words.get_indexer(words)
        known = np.flatnonzero(positions >= 0)
        shape = (len(self.words), len(words))
        return self.counts @ sparse.csr_matrix((np.ones(len(known)), (positions[known], known)), shape)

    def others(self, words: list[str]) -> Matrix:
        """Return one column, which counts each text's words that are not among these."""
        return sparse.csr_matrix((self.counts @ ~self.words.isin(words))[:, None])


def common_words(patients: np.ndarray) -> np.ndarray:
    """Return the positions of the words to learn from, given how many patients' texts hold each."""
    common = np.argsort(-patients, kind="stable")[:MOST_WORDS]
    return np.sort(common[patients[common] >= FEWEST_PATIENTS])


class TfIdf(Encoder):
    """Weighs each word by how often it occurs in the text, and how rare it is in the others.

    The words that are too rare to keep count as one, as it tells something that a text has unusual words.
    """

    pools_rare_words: ClassVar[bool] = True
    selectable = False
    learned = ("words", "weights")

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> WordCounts:
        texts = texts_of(table, features)
        return WordCounts.of(WORD.findall(text.lower()) for text in texts).hiding(names_in(texts))

    def fit_transform(self, prepared: WordCounts, episodes: pd.DataFrame, protocol: Protocol) -> Matrix:
        kept, name = common_words(prepared.patients_using(episodes["patient_id"])), self.features[0].name
        self.words = list(prepared.words[kept])
        self.weights = np.log((1 + len(episodes)) / (1 + prepared.counts.getnnz(axis=0)[kept])) + 1
        self.names = [f'{name}: "{word}"' for word in self.words]
        if self.pools_rare_words and self.words and prepared.others(self.words).nnz >= FEWEST_PATIENTS:
            self.words.append(OTHER_WORDS)
            self.names.append(f"{name}: {OTHER_WORDS}")
            self.weights = np.append(self.weights, 1.0)
        self.sources = [name] * len(self.words)
        return self.transform(prepared, episodes)

    def transform(self, prepared: WordCounts, episodes: pd.DataFrame) -> Matrix:
        if self.words[-1:] == [OTHER_WORDS]:
            counts = sparse.hstack(
                [prepared.only(self.words[:-1]), prepared.others(self.words)], format="csr"
            )
        else:
            counts = prepared.only(self.words)
        counts.data = (1 + np.log(counts.data)) * self.weights[counts.indices]
        return normalize(counts) if self.words else counts


class WordPairs(TfIdf):
    """Flags the words and pairs of neighbours in a short text. A pair tells "no fever" from "fever"."""

    pools_rare_words = False

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> WordCounts:
        texts = texts_of(table, features)
        split = (_SHORT_WORD.findall(text.lower()) for text in texts)
        counts = WordCounts.of([*words, *map(" ".join, pairwise(words))] for words in split)
        return counts.hiding(names_in(texts))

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
        engine, texts = _engine(features[0].settings["rules"]), texts_of(table, features)
        return WordCounts.of(
            [token for own in sentences for token in own.words + own.concepts]
            for _, sentences in marked_texts(engine, texts)
        ).hiding(names_in(texts))
