"""Eight bag-of-words representations of one text, after the paper on hospital-acquired infections.

Each text is split once and each distinct word is stemmed or lemmatised once, for all representations
and folds. Which terms are kept, and their weights, is learned in each fold.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import translate
from importlib import import_module
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import FEWEST_PATIENTS, Encoder, Matrix, texts_of
from chartsift.ml.encoders.text import WordCounts, names_in
from chartsift.ml.protocol import Protocol
from chartsift.nlp.marked_words import WORD

LANGUAGES = {"english": "en", "swedish": "sv"}
_TERM = re.compile(rf"(?<![\d.,])\d\d°c|{WORD.pattern}")  # a record gives temperatures in whole degrees


class Representation(NamedTuple):
    """One way to count a text: the form of its words, which of them are kept, and their weights."""

    description: str
    form: Literal["word", "lemma", "stem"] = "word"
    keeps: Literal["all", "content", "infection"] = "all"
    tfidf: bool = False


REPRESENTATIONS = {
    "tf": Representation("counts of the most frequent words"),
    "lemma": Representation("counts of the most frequent lemmas", "lemma"),
    "stem": Representation("counts of the most frequent stems", "stem"),
    "stop": Representation("counts of the most frequent words but stop words", keeps="content"),
    "ist": Representation("counts of infection-specific terms", keeps="infection"),
    "tfidf": Representation("the words of highest TF-IDF", tfidf=True),
    "lemma_stop_tfidf": Representation(
        "the lemmas of highest TF-IDF, no stop words", "lemma", "content", True
    ),
    "stem_stop_tfidf": Representation("the stems of highest TF-IDF, no stop words", "stem", "content", True),
}


def _representation(feature: Feature) -> Representation:
    return REPRESENTATIONS[feature.name.removeprefix(f"{feature.block}_")]


def _count(text: str) -> Counter[str]:
    """Count a text's terms. The pattern runs over each distinct chunk only, which pays on long records."""
    tally: Counter[str] = Counter()
    for chunk, count in Counter(text.lower().split()).items():
        for term in _TERM.findall(chunk):
            tally[term] += count
    return tally


def _forms(words: list[str], form: str, language: str) -> list[str]:
    if form == "stem":
        import snowballstemmer

        return snowballstemmer.stemmer(language).stemWords(words)
    if form == "lemma":
        import simplemma

        return [simplemma.lemmatize(word, LANGUAGES[language]).lower() for word in words]
    return words


def _filter(keeps: str, language: str, terms: list[str]) -> Callable[[str], object]:
    if keeps == "content":
        stop_words = import_module(f"spacy.lang.{LANGUAGES[language]}.stop_words").STOP_WORDS
        return lambda word: word not in stop_words
    if keeps == "infection":
        return re.compile("|".join(translate(term.lower()) for term in terms)).match
    return bool


@dataclass
class PreparedTerms:
    """The word counts of some texts, from which each representation's term counts are summed."""

    words: WordCounts
    # For each feature, its terms, and a matrix that sums the counts of words into them.
    terms: dict[str, tuple[pd.Index, Matrix]]

    def __getitem__(self, rows: np.ndarray) -> "PreparedTerms":
        return PreparedTerms(self.words[rows], self.terms)

    def of(self, feature: Feature) -> WordCounts:
        terms, sums = self.terms[feature.name]
        private = None if self.words.private is None else self.words.private @ sums > 0
        return WordCounts(self.words.counts @ sums, terms, private)


class BagOfWords(Encoder):
    """Encodes one text in each representation that a feature asks for.

    Its settings are `column`, `language`, `size` and `terms`, the infection-specific ones.
    """

    together = True
    selectable = False
    learned = ("terms", "weights")

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> PreparedTerms:
        language, specific = features[0].settings["language"], features[0].settings["terms"]
        texts = texts_of(table, features)
        counts = WordCounts.of(map(_count, texts)).hiding(names_in(texts))
        words, wanted = list(counts.words), {feature.name: _representation(feature) for feature in features}
        forms = {
            form: np.array(_forms(words, form, language), dtype=object)
            for form in {own.form for own in wanted.values()}
        }
        terms = {}
        for name, own in wanted.items():
            keeps = _filter(own.keeps, language, specific)
            kept = np.flatnonzero([bool(keeps(word)) for word in words])
            codes, distinct = pd.factorize(forms[own.form][kept], sort=True)
            sums = sparse.csr_matrix((np.ones(len(kept)), (kept, codes)), (len(words), len(distinct)))
            terms[name] = pd.Index(distinct, dtype=object), sums
        return PreparedTerms(counts, terms)

    def fit_transform(self, prepared: PreparedTerms, episodes: pd.DataFrame, protocol: Protocol) -> Matrix:
        self.terms: list[list[str]] = []
        self.weights: list[np.ndarray] = []
        for feature in self.features:
            own, counted = _representation(feature), prepared.of(feature)
            weights = np.ones(len(counted.words))
            if own.tfidf:
                weights = np.log(len(episodes) / np.maximum(counted.counts.getnnz(axis=0), 1))
            totals = np.asarray(counted.counts.sum(axis=0)).ravel() * weights
            totals[counted.patients_using(episodes["patient_id"]) < FEWEST_PATIENTS] = 0
            size = None if own.keeps == "infection" else feature.settings["size"]
            leading = np.argsort(-totals, kind="stable")[:size]
            kept = np.sort(leading[totals[leading] > 0])
            self.terms.append(list(counted.words[kept]))
            self.weights.append(weights[kept])
            self.names += [f'{feature.name}: "{term}"' for term in self.terms[-1]]
            self.sources += [feature.name] * len(kept)
        return self.transform(prepared, episodes)

    def transform(self, prepared: PreparedTerms, episodes: pd.DataFrame) -> Matrix:
        blocks = []
        for feature, terms, weights in zip(self.features, self.terms, self.weights, strict=True):
            counts = prepared.of(feature).only(terms)
            counts.data *= weights[counts.indices]
            blocks.append(normalize(counts) if _representation(feature).tfidf and terms else counts)
        return sparse.hstack(blocks, format="csr").sorted_indices()
