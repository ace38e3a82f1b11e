"""What the stages find in many notes, as columns. All offsets index the sheet that the notes lie on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, integers
from chartsift.nlp.layout.block_headings import BlockHeadings
from chartsift.nlp.layout.blocks import Blocks
from chartsift.nlp.layout.labels import FieldLabels, find_labels
from chartsift.nlp.layout.lists import LeadIns
from chartsift.nlp.layout.vocabulary import Vocabulary
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.nlp.modifiers import NO_MODIFIERS, Modifiers
from chartsift.nlp.results import Details

Found = TypeVar("Found")


class Sections(NamedTuple):
    """The sections of a batch. Each runs to the next; one with no name may run on into the next note."""

    start: Array
    heading_end: Array
    names: list[str | None]


NO_SECTIONS = Sections(integers([0]), integers([0]), [None])


@dataclass(slots=True)
class Mentions:
    """The mentions of a batch, in order. The columns are those of `Mention`; `concept` indexes `names`."""

    names: Array  # of strings
    start: Array
    end: Array
    concept: Array
    head: Array
    flags: Array
    sentence: Array
    section: Array = field(default_factory=lambda: NOTHING)  # its position in the batch's sections
    modifiers: Modifiers = NO_MODIFIERS
    details: dict[int, Details] = field(default_factory=dict)  # of the mentions with any

    def named(self, positions: Array) -> list[str]:
        """The concepts of the mentions at these positions."""
        return self.names.take(self.concept.take(positions)).tolist()


class Batch:
    """Some notes that are read together. Each stage reads what earlier ones set here, and sets its own."""

    sections: Sections
    mentions: Mentions
    note_types: Sequence[str | None] | None = None

    def __init__(
        self, vocabulary: Vocabulary, texts: Sequence[str], times: Sequence[datetime | None]
    ) -> None:
        self.tokens = tokens_of(texts)
        self.sheet, self.times, self._vocabulary = self.tokens.sheet, times, vocabulary

    @property
    def sentence_starts(self) -> Array:
        """Each sentence runs to the next. The end of a note starts one too, which holds only the margin."""
        return self._sentence_starts

    @sentence_starts.setter
    def sentence_starts(self, starts: Array) -> None:
        # What is found from the sentences is found once, for the batch and its copies.
        self._sentence_starts, self._kept = starts, dict[str, Any]()

    def kept(self, name: str, find: Callable[[], Found]) -> Found:
        """What `find` gives, which is only called again when the sentences have been set anew."""
        if name not in self._kept:
            self._kept[name] = find()
        return cast(Found, self._kept[name])

    @cached_property
    def labels(self) -> FieldLabels:
        return find_labels(self.tokens, self._vocabulary)

    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(self.tokens, self.labels, self._vocabulary)

    @property
    def lead_ins(self) -> LeadIns:
        return self.kept(
            "lists", lambda: LeadIns(self.tokens, self.labels, self.sentence_starts, self._vocabulary)
        )

    def lead_ins_above(self) -> Array:
        """For each sentence, the position of the nearest lead-in that it stands under, or -1.

        The items of a list stand under its lead-in, and the rows of a flowsheet under their heading.
        """
        return self.kept("lead-ins", self._find_lead_ins)

    def _find_lead_ins(self) -> Array:
        headings = BlockHeadings(self.sheet, self._vocabulary).lead_ins(self.blocks, self.sentence_starts)
        return np.where(self.lead_ins.above < 0, headings, self.lead_ins.above)

    def first_sentences(self) -> Array:
        """The position of each note's first sentence."""
        return self.sentence_starts.searchsorted(self.sheet.starts)

    def stretches(self, sentences: Array) -> tuple[Array, Array]:
        """The starts and the ends of the sentences at these positions."""
        return self.sentence_starts.take(sentences), self.sentence_starts.take(sentences + 1)
