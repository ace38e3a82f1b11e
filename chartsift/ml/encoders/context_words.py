"""TF-IDF over words and concepts that carry their context, so that "no effusion" is not "effusion"."""

from functools import lru_cache

import pandas as pd

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import texts_of
from chartsift.ml.encoders.text import TfIdf, WordCounts
from chartsift.nlp.engine import Engine, engine_for
from chartsift.nlp.marked_words import marked_texts
from chartsift.rules.loading import Pack, pack_from_yaml


def context_feature(name: str, column: str, pack: Pack) -> Feature:
    """The feature holds the whole pack, so that a saved model reads new text as it read the old."""
    description = f"words, and concepts of the {pack.name} pack, with their context"
    settings = {"rules": pack.to_yaml()}
    return Feature(
        name, "text", description=description, encoder="context_words", settings=settings, column=column
    )


@lru_cache(maxsize=2)
def _engine(rules: str) -> Engine:
    return engine_for(pack_from_yaml(rules))


class ContextWords(TfIdf):
    @classmethod
    def prepare(cls, table: pd.DataFrame, features: list[Feature]) -> WordCounts:
        engine = _engine(features[0].settings["rules"])
        return WordCounts.of(
            [token for own in sentences for token in own.words + own.concepts]
            for _, sentences in marked_texts(engine, texts_of(table, features))
        )


ENCODER = ContextWords
