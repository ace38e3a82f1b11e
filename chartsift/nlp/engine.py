"""Runs the six stages over a note, on character offsets alone."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import repeat
from operator import index
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chartsift.collector import collector_paused
from chartsift.errors import ChartsiftError
from chartsift.nlp.arrays import Array, merged
from chartsift.nlp.attributes import Inference, MentionRules
from chartsift.nlp.batch import Batch
from chartsift.nlp.concepts import InternalMentions, find_concepts, find_internal
from chartsift.nlp.context import apply_context, apply_sections
from chartsift.nlp.documents import Topic, decide_documents
from chartsift.nlp.evidence import Evidence
from chartsift.nlp.matching.sheet import MARGIN
from chartsift.nlp.readings import (
    copy_context,
    readings_of,
    sections_of,
    sentences_of,
    set_mentions,
    set_sections,
    set_sentences,
)
from chartsift.nlp.results import Mention, Reading, in_order
from chartsift.nlp.scanning import Scanner
from chartsift.nlp.sections import find_sections
from chartsift.nlp.sentences import split_sentences
from chartsift.rules.loading import Pack, load_pack
from chartsift.rules.references import EVERY_FLAG

GROUP_SIZE = 2 << 20  # characters


class Engine:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.scanner = Scanner(pack)
        self.mention_rules = MentionRules(pack)
        self.topics = [Topic(name, rule, name in pack.episodes) for name, rule in pack.documents.items()]
        self._public_rules = [name for name in self.mention_rules if name not in pack.internal]
        self._sources = self.mention_rules.flags_read(self._public_rules)
        self._has_internal_origin = not pack.internal.isdisjoint(self._sources)
        self._internal_concepts = [name for name in pack.concepts if name in pack.internal]
        # By concept and flags: whether such a mention may lead to a conclusion.
        self._is_read = np.zeros((len(pack.concepts), EVERY_FLAG + 1), bool)
        for key, name in enumerate(pack.concepts):
            if any(name in topic.reads for topic in self.topics):
                self._is_read[key] = True
            elif name in self._sources:
                self._is_read[key, list(self._sources[name])] = True
        self.quiet_verdicts = decide_documents(self.topics, Reading(""), Evidence([]))

    def __reduce__(self) -> tuple[type, tuple[Pack]]:
        return type(self), (self.pack,)  # its tables are large, and quickly built again

    def read(self, text: str, note_time: datetime | None = None, internal: bool = False) -> Reading:
        """With `internal`, every rule runs and the mentions of internal ones are kept."""
        return self.read_many([text], [note_time], internal)[0]

    @collector_paused()
    def read_many(
        self, texts: list[str], times: list[datetime | None], internal: bool = False
    ) -> list[Reading]:
        """Several times as fast as reading them one by one."""
        return [
            reading
            for group in groups_of(texts)
            for reading in self.conclude(
                self.scan(texts[group], times[group]), np.arange(group.stop - group.start), internal
            )
        ]

    def scan(self, texts: list[str], times: list[datetime | None]) -> Batch:
        """The first four stages, which give the dictionary's mentions their context."""
        batch = self._lay_out(texts, times)
        find_concepts(self.scanner, batch)
        apply_context(self.scanner, batch)
        return batch

    def undecided(self, batch: Batch) -> Array:
        """The notes from which something may be concluded. The others have the quiet verdicts."""
        if self._has_internal_origin:
            return np.arange(len(batch.times))
        mentions = batch.mentions
        return merged(batch.sheet.note_at(mentions.start[self._is_read[mentions.concept, mentions.flags]]))

    def conclude(self, batch: Batch, notes: Array, internal: bool = False) -> list[Reading]:
        """The two inferencers, on these notes of a batch."""
        readings = list(readings_of(batch, notes))
        for reading, evidence in zip(readings, self._infer(batch, notes, readings, internal), strict=True):
            reading.verdicts = decide_documents(self.topics, reading, evidence)
        return readings

    def add_context(self, readings: list[Reading], batch: Batch, with_cues: bool = True) -> None:
        """For readings whose sections, sentences and mentions come from elsewhere."""
        batch.times = [reading.note_time for reading in readings]
        set_sections(batch, (reading.sections for reading in readings))
        set_sentences(batch, (reading.sentence_starts for reading in readings))
        set_mentions(batch, (reading.mentions for reading in readings))
        (apply_context if with_cues else apply_sections)(self.scanner, batch)
        copy_context(batch, readings, with_lead_ins=with_cues)

    def add_inferred(self, readings: list[Reading], batch: Batch) -> list[Evidence]:
        """For readings whose mentions have their sentences and context from elsewhere."""
        set_sentences(batch, (reading.sentence_starts for reading in readings))
        return list(self._infer(batch, np.arange(len(readings)), readings))

    def _infer(
        self, batch: Batch, notes: Array, readings: list[Reading], internal: bool = False
    ) -> Iterator[Evidence]:
        sources, always = self._sources, internal or self._has_internal_origin
        is_due = [
            always or any(found.flags in sources.get(found.concept, ()) for found in reading.mentions)
            for reading in readings
        ]
        hidden = (
            find_internal(self.scanner, batch, notes[is_due])
            if self._internal_concepts
            else repeat(InternalMentions())
        )
        names = [*self._internal_concepts, *self.mention_rules] if internal else self._public_rules
        for reading, has_source in zip(readings, is_due, strict=True):
            if not has_source:
                yield Evidence(reading.mentions)
                continue
            evidence = Inference(reading, self.mention_rules, next(hidden))
            if added := [mention for name in names for mention in evidence[name]]:
                reading.mentions = sorted(reading.mentions + added, key=in_order)
            yield evidence

    def qualify(self, text: str, targets: list[Mention], note_time: datetime | None = None) -> Reading:
        """Give context to mentions that were found elsewhere."""
        batch, targets = self._lay_out([text], [note_time]), sorted(targets, key=in_order)
        # A span that the caller vouches for is not cut in two.
        starts, reach, ahead = [], 0, targets[::-1]
        for start in sentences_of(batch, 0)[0]:
            while ahead and ahead[-1].start < start:
                reach = max(reach, ahead.pop().end)
            if start >= reach:
                starts.append(start)
        reading = Reading(text, note_time, sections_of(batch, 0), starts, mentions=targets)
        self.add_context([reading], batch)
        return reading

    def lay_out(self, texts: list[str]) -> Iterator[Reading]:
        """With only their sections and sentences."""
        for group in groups_of(texts):
            batch = self._lay_out(texts[group], [None] * (group.stop - group.start))
            for note, text in enumerate(texts[group]):
                yield Reading(text, None, sections_of(batch, note), sentences_of(batch, note)[0])

    def batch_of(self, texts: list[str]) -> Batch:
        return Batch(self.scanner.vocabulary, texts, [None] * len(texts))

    def _lay_out(self, texts: list[str], times: list[datetime | None]) -> Batch:
        batch = Batch(self.scanner.vocabulary, texts, times)
        find_sections(self.scanner, batch)
        split_sentences(self.scanner.vocabulary, batch)
        return batch


def groups_of(texts: Sequence[str | None]) -> Iterator[slice]:
    """Enough texts to make arrays worth while, and few enough for them to stay in the processor's cache."""
    # Once it has freed a block this large, glibc keeps freed memory, instead of asking anew for each group's.
    np.empty(30 << 20, np.uint8)
    first = size = 0
    for position, text in enumerate(texts, start=1):
        size += len(text or "") + MARGIN
        if size >= GROUP_SIZE or position == len(texts):
            yield slice(first, position)
            first, size = position, 0


_ENGINES: dict[str, Engine] = {}
_KEPT_ENGINES = 8


def engine_for(rules: str | Path | Pack) -> Engine:
    """The engine for a pack, built once however often it is asked for."""
    pack = load_pack(rules)
    if pack.digest not in _ENGINES:
        if len(_ENGINES) >= _KEPT_ENGINES:
            del _ENGINES[next(iter(_ENGINES))]
        _ENGINES[pack.digest] = Engine(pack)
    return _ENGINES[pack.digest]


class Context(NamedTuple):
    negated: bool
    uncertain: bool
    historical: bool
    hypothetical: bool
    family: bool
    section: str | None
    cue: str | None


def qualify(
    text: str,
    spans: Iterable[tuple[int, int]],
    rules: str | Path | Pack = "core",
    note_time: datetime | None = None,
) -> list[Context]:
    """The context of each `(start, end)` span of a text, in the order given."""
    if not isinstance(text, str):
        raise ChartsiftError(f"the text should be a string, not {type(text).__name__}")
    try:
        targets = [Mention(index(start), index(end), "", index(start)) for start, end in spans]
    except (TypeError, ValueError):
        raise ChartsiftError("spans should be a list of (start, end) offsets, such as [(3, 6)]") from None
    for target in targets:
        if not 0 <= target.start < target.end <= len(text):
            raise ChartsiftError(
                f"the span ({target.start}, {target.end}) is not within a text of {len(text)} characters"
            )
    engine_for(rules).qualify(text, targets, note_time)
    return [
        Context(
            found.negated,
            found.uncertain,
            found.historical,
            found.hypothetical,
            found.family,
            found.section,
            found.cue(text),
        )
        for found in targets
    ]
