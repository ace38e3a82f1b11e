"""Runs the six stages over notes, on character offsets alone."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import numpy as np

from chartsift.nlp.arrays import Array, merged, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.concepts import find_concepts
from chartsift.nlp.context import apply_context, apply_sections
from chartsift.nlp.documents import TopicDecider, decide_documents
from chartsift.nlp.inferencer import Inferencer
from chartsift.nlp.mention_index import MentionIndex
from chartsift.nlp.note_types import NoteTypes
from chartsift.nlp.parsed_notes import (
    copy_context,
    parsed_notes_of,
    sections_of,
    sentences_of,
    set_mentions,
    set_sections,
    set_sentences,
)
from chartsift.nlp.results import Mention, ParsedNote, in_order
from chartsift.nlp.sections import find_sections
from chartsift.nlp.sentences import split_sentences
from chartsift.nlp.text_groups import groups_of
from chartsift.rules.loading import Pack, PackSource, load_pack
from chartsift.rules.references import EVERY_FLAG, NOTE_TYPE


class Engine:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.scanner = Scanner(pack)
        self.inferencer = Inferencer(pack, self.scanner)
        self.note_types = NoteTypes(pack)
        self.topics = [TopicDecider(name, pack) for name in pack.documents]
        # By concept and flags: whether such a mention may lead to a conclusion.
        self._is_read = np.zeros((len(pack.concepts), EVERY_FLAG + 1), bool)
        for key, name in enumerate(pack.concepts):
            if any(
                name in topic.reads or name in {own.name for own in topic.observed} for topic in self.topics
            ):
                self._is_read[key] = True
            elif name in self.inferencer.sources:
                self._is_read[key, list(self.inferencer.sources[name])] = True
        self._types_read = {name for own in self.topics for name in own.reads if name.startswith(NOTE_TYPE)}
        self.quiet_verdicts = decide_documents(self.topics, ParsedNote(""), MentionIndex([]))

    def __reduce__(self) -> tuple[type, tuple[Pack]]:
        return type(self), (self.pack,)  # its tables are large, and quickly built again

    def read(
        self,
        text: str,
        note_time: datetime | None = None,
        internal: bool = False,
        note_type: str | None = None,
    ) -> ParsedNote:
        """With `internal`, every rule runs and the mentions of internal ones are kept."""
        return self.read_many([text], [note_time], internal, [note_type])[0]

    def read_many(
        self,
        texts: list[str],
        times: list[datetime | None],
        internal: bool = False,
        note_types: Sequence[str | None] | None = None,
    ) -> list[ParsedNote]:
        """Far faster than reading them one by one."""
        parsed_notes = []
        for group in groups_of(texts):
            batch = self.scan(texts[group], times[group], note_types and note_types[group])
            parsed_notes += self.conclude(batch, np.arange(len(batch.times)), internal)
        return parsed_notes

    def scan(
        self, texts: list[str], times: list[datetime | None], note_types: Sequence[str | None] | None = None
    ) -> Batch:
        """The first four stages, which give the dictionary's mentions their context."""
        batch = self._lay_out(texts, times)
        batch.note_types = note_types
        find_concepts(self.scanner, batch)
        apply_context(self.scanner, batch)
        return batch

    def undecided(self, batch: Batch) -> Array:
        """The notes from which something may be concluded. The others have the quiet verdicts."""
        if self.inferencer.has_internal_source:
            return np.arange(len(batch.times))
        mentions = batch.mentions
        notes = batch.sheet.note_at(mentions.start[self._is_read[mentions.concept, mentions.flags]])
        if batch.note_types and self._types_read:  # the quiet verdicts are those of a note with no type
            is_read = [not self._types_read.isdisjoint(self.note_types[own]) for own in batch.note_types]
            return merged(notes, where(np.array(is_read)))
        return merged(notes)

    def conclude(self, batch: Batch, notes: Array, internal: bool = False) -> list[ParsedNote]:
        """The two inferencers, on these notes of a batch."""
        parsed_notes = list(parsed_notes_of(batch, notes))
        listed = [parsed.mentions for parsed in parsed_notes]
        if batch.note_types:
            self.note_types.give(parsed_notes, [batch.note_types[note] for note in notes.tolist()])
        for parsed, evidence in zip(
            parsed_notes, self.inferencer.infer(batch, notes, parsed_notes, internal), strict=True
        ):
            parsed.verdicts = decide_documents(self.topics, parsed, evidence)
        if self.inferencer.taking_concepts:  # the mentions table takes a concept's rows from the batch
            firsts = batch.mentions.start.searchsorted(batch.sheet.starts.take(notes)).tolist()
            for first, own in zip(firsts, listed, strict=True):
                batch.mentions.details |= {at: m.details for at, m in enumerate(own, first) if m.taken}
        return parsed_notes

    def add_context(self, parsed_notes: list[ParsedNote], batch: Batch, with_cues: bool = True) -> None:
        """For parsed notes whose sections, sentences and mentions come from elsewhere."""
        batch.times = [parsed.note_time for parsed in parsed_notes]
        set_sections(batch, (parsed.sections for parsed in parsed_notes))
        set_sentences(batch, (parsed.sentence_starts for parsed in parsed_notes))
        set_mentions(batch, (parsed.mentions for parsed in parsed_notes))
        (apply_context if with_cues else apply_sections)(self.scanner, batch)
        if not with_cues:
            self.scanner.constants.apply(batch)
        copy_context(batch, parsed_notes, with_lead_ins=with_cues)

    def add_inferred(self, parsed_notes: list[ParsedNote], batch: Batch) -> list[MentionIndex]:
        """For parsed notes whose mentions have their sentences and context from elsewhere."""
        batch.times = [parsed.note_time for parsed in parsed_notes]
        set_sections(batch, (parsed.sections for parsed in parsed_notes))
        set_sentences(batch, (parsed.sentence_starts for parsed in parsed_notes))
        self.note_types.give(parsed_notes, [parsed.note_type for parsed in parsed_notes])
        return self.inferencer.infer(batch, np.arange(len(parsed_notes)), parsed_notes)

    def qualify(self, text: str, targets: list[Mention], note_time: datetime | None = None) -> ParsedNote:
        """Give context to mentions that were found elsewhere."""
        batch, targets = self._lay_out([text], [note_time]), sorted(targets, key=in_order)
        # A span that the caller vouches for is not cut in two.
        starts, reach, ahead = [], 0, targets[::-1]
        for start in sentences_of(batch, 0)[0]:
            while ahead and ahead[-1].start < start:
                reach = max(reach, ahead.pop().end)
            if start >= reach:
                starts.append(start)
        parsed = ParsedNote(text, note_time, sections_of(batch, 0), starts, mentions=targets)
        self.add_context([parsed], batch)
        return parsed

    def lay_out(self, texts: list[str]) -> Iterator[ParsedNote]:
        """With only their sections and sentences."""
        for group in groups_of(texts):
            batch = self._lay_out(texts[group], [None] * (group.stop - group.start))
            for note, text in enumerate(texts[group]):
                yield ParsedNote(text, None, sections_of(batch, note), sentences_of(batch, note)[0])

    def batch_of(self, texts: list[str]) -> Batch:
        return Batch(self.scanner.vocabulary, texts, [None] * len(texts))

    def _lay_out(self, texts: list[str], times: list[datetime | None]) -> Batch:
        batch = Batch(self.scanner.vocabulary, texts, times)
        find_sections(self.scanner, batch)
        split_sentences(self.scanner.vocabulary, batch)
        return batch


_ENGINES: dict[str, Engine] = {}
_KEPT_ENGINES = 8


def engine_for(rules: PackSource) -> Engine:
    """The engine for a pack, built once however often it is asked for."""
    pack = load_pack(rules)
    if (engine := _ENGINES.get(pack.digest)) is None:
        engine = _ENGINES[pack.digest] = Engine(pack)
        for digest in list(_ENGINES)[:-_KEPT_ENGINES]:
            _ENGINES.pop(digest, None)  # another thread may have been first
    return engine
