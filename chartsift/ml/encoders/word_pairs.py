"""Short texts: the words, and pairs of neighbours, that each holds. A pair tells "no fever" from "fever"."""

import re
from itertools import pairwise

import pandas as pd

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import Matrix, texts_of
from chartsift.ml.encoders.text import TfIdf, WordCounts

WORD = re.compile(r"[^\W\d_]+")  # single letters too, for shorthand such as D&V


class WordPairs(TfIdf):
    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> WordCounts:
        split = (WORD.findall(text.lower()) for text in texts_of(table, features))
        return WordCounts.of([*words, *map(" ".join, pairwise(words))] for words in split)

    def transform(self, prepared: WordCounts, episodes: pd.DataFrame) -> Matrix:
        return prepared.only(self.words).sign()


ENCODER = WordPairs
