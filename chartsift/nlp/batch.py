"""What the stages find in many notes, as columns. All offsets index the sheet that the notes lie on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from chartsift.nlp.arrays import NOTHING, Array, integers
from chartsift.nlp.layout.blocks import Blocks
from chartsift.nlp.layout.labels import FieldLabels, find_labels
from chartsift.nlp.layout.lists import LeadIns
from chartsift.nlp.layout.vocabulary import Vocabulary
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.nlp.results import Details, Modifier


class Sections(NamedTuple):
    """Each runs to the next. One with no name may run on into the next note."""

    start: Array
    heading_end: Array
    names: list[str | None]


NO_SECTIONS = Sections(integers([0]), integers([0]), [None])


@dataclass(slots=True)
class Mentions:
    """In order. The columns are those of `Mention`; `concept` indexes `names`."""

    names: Array  # of strings
    start: Array
    end: Array
    concept: Array
    head: Array
    flags: Array
    sentence: Array
    section: Array = field(default_factory=lambda: NOTHING)  # its position in the batch's sections
    modifiers: dict[int, tuple[Modifier, ...]] = field(default_factory=dict)  # of the mentions with any
    details: dict[int, Details] = field(default_factory=dict)  # likewise


class Batch:
    """Each stage reads what earlier ones have set here, and sets its own."""

    sections: Sections
    # Each sentence runs to the next. The end of a note starts one too, which holds only the margin.
    sentence_starts: Array
    mentions: Mentions
    lead_ins: LeadIns
    note_types: Sequence[str | None] | None = None

    def __init__(
        self, vocabulary: Vocabulary, texts: Sequence[str], times: Sequence[datetime | None]
    ) -> None:
        self.tokens = tokens_of(texts)
        self.sheet, self.times, self._vocabulary = self.tokens.sheet, times, vocabulary

    @cached_property
    def labels(self) -> FieldLabels:
        return find_labels(self.tokens, self._vocabulary)

    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(self.tokens, self.labels, self._vocabulary)

    def first_sentences(self) -> Array:
        """The position of each note's first sentence."""
        return self.sentence_starts.searchsorted(self.sheet.starts)

    def stretches(self, sentences: Array) -> tuple[Array, Array]:
        return self.sentence_starts.take(sentences), self.sentence_starts.take(sentences + 1)
