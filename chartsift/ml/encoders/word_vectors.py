"""The sum of a text's word vectors: from a file or a spaCy package, or learned from the training texts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import Encoder, Matrix, texts_of
from chartsift.ml.encoders.text import WordCounts, common_words, names_in
from chartsift.ml.pretrained.vector_files import look_up
from chartsift.ml.protocol import Protocol
from chartsift.nlp.engine import engine_for
from chartsift.nlp.marked_words import WORD, marked_texts

NAMING_WORDS = 3


@dataclass
class SentenceWords:
    """For each text, the counts of its words and of the distinct sentences that it holds."""

    counts: WordCounts
    sentences: Matrix
    words_of_sentences: Matrix

    def __getitem__(self, rows: np.ndarray) -> "SentenceWords":
        return SentenceWords(self.counts[rows], self.sentences[rows], self.words_of_sentences)


def _sentences(texts: list[str], negation: bool) -> Iterator[list[str]]:
    """Yield each text as a list of sentences, each of which is its words with spaces between."""
    engine = engine_for("core")
    if negation:
        return ([" ".join(own.words) for own in sentences] for _, sentences in marked_texts(engine, texts))
    return (
        [" ".join(WORD.findall(own.text[start:end].lower())) for start, end in own.sentences]
        for own in engine.lay_out(texts)
    )


def _learn(sentences: Matrix, size: int, seed: int) -> np.ndarray:
    """Factorise how much more often than by chance two words share a sentence (positive PMI)."""
    present = sentences.sign()
    pairs = sparse.coo_matrix(present.T @ present)
    totals = np.asarray(pairs.sum(axis=1)).ravel()
    pairs.data = np.log(pairs.data * totals.sum() / (totals[pairs.row] * totals[pairs.col])).clip(min=0)
    directions, strengths, _ = randomized_svd(pairs.tocsr(), min(size, len(totals)), random_state=seed)
    return normalize(directions * np.sqrt(strengths))


def _pretrained(source: str, words: list[str], vocabulary: pd.Index) -> np.ndarray:
    """Look up the words' vectors. Marked words such as "negated:fever" get dimensions of their own."""
    plain = vocabulary.str.rpartition(":").get_level_values(2)
    table = look_up(source, tuple(plain.unique()))
    vectors = table.reindex([word.rpartition(":")[2] for word in words], fill_value=0).to_numpy()
    marked = np.array([":" in word for word in words])[:, None]
    return np.hstack([vectors * ~marked, vectors * marked]) if marked.any() else vectors


class VectorSum(Encoder):
    """Sums a text's word vectors. It keeps those of the training words, so a saved model needs no file."""

    selectable = False
    learned = ("words", "vectors", "centre", "scale")

    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> SentenceWords:
        codes, distinct = pd.factorize(np.array(texts_of(table, features), dtype=object))
        negation = features[0].settings["negation"]
        held = WordCounts.of(_sentences(list(distinct), negation))
        words = WordCounts.of(sentence.split() for sentence in held.words)
        counts = WordCounts(held.counts @ words.counts, words.words).hiding(names_in(list(distinct)))
        return SentenceWords(counts, held.counts, words.counts)[codes]

    def fit_transform(
        self, prepared: SentenceWords, episodes: pd.DataFrame, protocol: Protocol
    ) -> np.ndarray:
        settings, name = self.features[0].settings, self.features[0].name
        patients = prepared.counts.patients_using(episodes["patient_id"])
        kept = common_words(patients)
        self.words = list(prepared.counts.words[kept])
        if not self.words:
            self.vectors = np.zeros((0, 0))
        elif settings["vectors"]:
            self.vectors = _pretrained(settings["vectors"], self.words, prepared.counts.words)
        else:
            sentences = prepared.words_of_sentences[prepared.sentences.getnnz(axis=0) > 0]
            self.vectors = _learn(sentences[:, kept], settings["size"], protocol.seed)
        self.vectors = self.vectors.astype(np.float32)
        sums = prepared.counts.only(self.words) @ self.vectors
        self.centre, spread = sums.mean(axis=0), sums.std(axis=0)
        self.scale = np.where(spread > 1e-6, spread, 1)
        leading = np.argsort(-self.vectors * np.log(patients[kept, None]), axis=0)[:NAMING_WORDS].T
        self.names = [
            f"{name} {n + 1} ({', '.join(self.words[at] for at in own)})" for n, own in enumerate(leading)
        ]
        self.sources = [name] * len(self.names)
        return (sums - self.centre) / self.scale

    def transform(self, prepared: SentenceWords, episodes: pd.DataFrame) -> np.ndarray:
        return (prepared.counts.only(self.words) @ self.vectors - self.centre) / self.scale
