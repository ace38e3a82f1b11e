"""A text as sentences of words and concepts that carry their context, as in `negated:effusion`."""

import re
from bisect import bisect_right
from typing import NamedTuple

from chartsift.nlp.engine import Engine
from chartsift.nlp.results import Mention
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


def marked_sentences(engine: Engine, text: str, mentions: list[Mention] | None = None) -> list[Sentence]:
    """`mentions` saves reading the text again, where the engine has read it already."""
    if mentions is None:
        mentions = engine.read(text).mentions if engine.pack.concepts else []
    words = [Mention(*found.span(), "", found.start()) for found in WORD.finditer(text)]
    reading = engine.qualify(text, words)
    sentences = [Sentence(start, end, [], []) for start, end in reading.sentences]
    for word in words:
        sentences[word.sentence].words.append(_MARKS[word.flags] + text[word.start : word.end].lower())
    for mention in mentions:
        index = bisect_right(reading.sentence_starts, mention.start) - 1
        sentences[index].concepts.append(f"{_MARKS[mention.flags]}[{mention.concept}]")
    return sentences
