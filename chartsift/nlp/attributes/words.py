"""Finds the words that name the values of attributes, in the notes that need them."""

from bisect import bisect_left
from collections.abc import Mapping
from copy import copy
from functools import cached_property

import numpy as np

from chartsift.nlp.arrays import Array, holder, integers
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.context import apply_cues
from chartsift.nlp.matching.hits import longest_per_rule
from chartsift.nlp.parsed_notes import mentions_of
from chartsift.nlp.results import Mention
from chartsift.rules.schema import Attribute


class AttributeWords:
    """Each is a `Mention` with its context, whose concept is the attribute and the value: `side.left`.

    Nothing is sought until a first note asks.
    """

    def __init__(
        self, scanner: Scanner, batch: Batch, notes: Array, attributes: Mapping[str, Attribute]
    ) -> None:
        self._scanner, self._batch, self._notes, self._attributes = scanner, batch, notes, attributes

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

    @cached_property
    def _by_note(self) -> dict[int, list[Mention]]:
        batch, notes, sheet = copy(self._batch), self._notes, self._batch.sheet
        within = sheet.starts.take(notes), sheet.ends.take(notes) + 1
        start, end, key, head = longest_per_rule(self._scanner.attribute_words.find(batch.tokens, within))
        names = [f"{name}.{value}" for name, own in self._attributes.items() for value in own.values]
        flags, sentence = integers([0] * len(key)), holder(batch.sentence_starts, start)
        batch.mentions = Mentions(np.array(names, object), start, end, key, head, flags, sentence)
        apply_cues(self._scanner, batch)
        return dict(zip(notes.tolist(), mentions_of(batch, notes), strict=True))


def value_of(word: Mention) -> str:
    return word.concept.partition(".")[2]


def between(mentions: list[Mention], start: int, end: int) -> list[Mention]:
    """Those of these ordered mentions that start within the offsets."""
    first = bisect_left(mentions, start, key=_start)
    return mentions[first : bisect_left(mentions, end, first, key=_start)]


def _start(mention: Mention) -> int:
    return mention.start
