"""Finds the words that name the values of attributes, in the notes that need them."""

from bisect import bisect_left
from collections.abc import Mapping
from copy import copy

import numpy as np

from chartsift.nlp.arrays import Array, holder, integers
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.context import apply_cues
from chartsift.nlp.matching.hits import longest_per_rule
from chartsift.nlp.parsed_notes import mentions_of
from chartsift.nlp.results import Mention
from chartsift.rules.schema import Attribute


class WordsWanted(Exception):
    """A note needs its words, and is put off so that they can be found for many notes at once."""


class AttributeWords:
    """Each is a `Mention` with its context, whose concept is the attribute and the value: `side.left`.

    Few notes need them. Until `find` is first called, a note that does is put off by `WordsWanted`.
    """

    def __init__(self, scanner: Scanner, batch: Batch, attributes: Mapping[str, Attribute]) -> None:
        self._scanner, self._batch, self._attributes = scanner, batch, attributes
        self._by_note: dict[int, list[Mention]] = {}
        self._puts_off = True

    def require(self, note: int) -> None:
        """Make sure that a note's words have been found."""
        if self._puts_off:
            raise WordsWanted
        if note not in self._by_note:
            self.find(integers([note]))

    def of_note(self, note: int) -> dict[str, list[Mention]]:
        """For each attribute, its words in order. Of those that overlap, only the longest."""
        found: dict[str, list[Mention]] = {}
        for word in self._by_note[note]:
            own = found.setdefault(word.concept.partition(".")[0], [])
            if not own or own[-1].end <= word.start:
                own.append(word)
            elif word.end - word.start > own[-1].end - own[-1].start:
                own[-1] = word
        return found

    def find(self, notes: Array) -> None:
        """Find the words of these notes, which are in order."""
        self._puts_off = False
        if not len(notes):
            return
        batch, sheet = copy(self._batch), self._batch.sheet
        within = sheet.starts.take(notes), sheet.ends.take(notes) + 1
        start, end, key, head = longest_per_rule(self._scanner.attribute_words.find(batch.tokens, within))
        names = [f"{name}.{value}" for name, own in self._attributes.items() for value in own.values]
        flags, sentence = integers([0] * len(key)), holder(batch.sentence_starts, start)
        batch.mentions = Mentions(np.array(names, object), start, end, key, head, flags, sentence)
        apply_cues(self._scanner, batch)
        self._by_note |= zip(notes.tolist(), mentions_of(batch, notes), strict=True)


def value_of(word: Mention) -> str:
    return word.concept.partition(".")[2]


def between(mentions: list[Mention], start: int, end: int) -> list[Mention]:
    """Those of these ordered mentions that start within the offsets."""
    first = bisect_left(mentions, start, key=_start)
    return mentions[first : bisect_left(mentions, end, first, key=_start)]


def _start(mention: Mention) -> int:
    return mention.start
