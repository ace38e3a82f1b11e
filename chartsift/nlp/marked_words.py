"""A text as sentences of words and concepts that carry their context, as in `negated:effusion`."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import holder, integers
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.context import apply_context
from chartsift.nlp.engine import Engine
from chartsift.nlp.results import ParsedNote
from chartsift.nlp.text_groups import groups_of
from chartsift.rules.references import BITS, EVERY_FLAG

WORD = re.compile(r"[^\W\d_]{2,}")  # no digits: they hold dates and record numbers

# One mark for each set of flags: the flag that says most about whether the patient has the thing now.
_BY_WEIGHT = ("family", "hypothetical", "negated", "historical", "uncertain")
_MARKS = [
    next((f"{flag}:" for flag in _BY_WEIGHT if flags & BITS[flag]), "")  # type: ignore[index]
    for flags in range(EVERY_FLAG + 1)
]


class Sentence(NamedTuple):
    start: int
    end: int
    words: list[str]  # in lower case
    concepts: list[str]  # the pack's, in brackets, as in `negated:[fever]`


def marked_texts(engine: Engine, texts: list[str]) -> Iterator[tuple[ParsedNote, list[Sentence]]]:
    """Each text as a parsed note, and its sentences."""
    for group in groups_of(texts):
        batch = engine.scan(texts[group], [None] * (group.stop - group.start))
        parsed_notes = list(engine.parse(batch))  # before the words take the place of the mentions
        words = _marked_words(engine, batch)
        for parsed, first in zip(parsed_notes, batch.first_sentences().tolist(), strict=True):
            sentences = [Sentence(*span, words[first + at], []) for at, span in enumerate(parsed.sentences)]
            for mention in parsed.mentions:
                sentences[mention.sentence].concepts.append(f"{_MARKS[mention.flags]}[{mention.concept}]")
            yield parsed, sentences


def _marked_words(engine: Engine, batch: Batch) -> list[list[str]]:
    """The marked words of each sentence. Every word stands in for a mention, and so is given context."""
    in_texts = [list(WORD.finditer(text)) for text in batch.sheet.texts]
    found, base = list(chain.from_iterable(in_texts)), batch.sheet.starts.repeat(list(map(len, in_texts)))
    start, end = (base + integers(list(map(edge, found))) for edge in (re.Match.start, re.Match.end))
    sentence, none = holder(batch.sentence_starts, start), np.zeros_like(start)
    batch.mentions = Mentions(np.array([""], object), start, end, none, start, none.copy(), sentence)
    apply_context(engine.scanner, batch)
    words = [
        _MARKS[flags] + word[0].lower()
        for flags, word in zip(batch.mentions.flags.tolist(), found, strict=True)
    ]
    edges = [*start.searchsorted(batch.sentence_starts).tolist(), len(words)]
    return [words[first:last] for first, last in pairwise(edges)]
