"""Runs the six stages over notes, on character offsets alone."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.concepts import find_concepts
from chartsift.nlp.context import apply_context, apply_sections
from chartsift.nlp.documents import Conclusions, TopicDecider, decide_documents, verdicts_of
from chartsift.nlp.inferencer import Inferencer
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.note_types import NoteTypes
from chartsift.nlp.parsed_notes import (
    copy_context,
    parsed_notes_of,
    sections_of,
    sentences_of,
    set_parsed,
)
from chartsift.nlp.results import Mention, ParsedNote, Verdict, in_order
from chartsift.nlp.sections import find_sections
from chartsift.nlp.sentences import split_sentences
from chartsift.nlp.text_groups import groups_of
from chartsift.rules.loading import Pack, PerPack


class Engine:
    """A pack, compiled for reading notes. Get one from `engine_for`, which builds it only once."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.scanner = Scanner(pack)
        self.inferencer = Inferencer(pack, self.scanner)
        self.note_types = NoteTypes(pack)
        self.topics = [TopicDecider(name, pack) for name in pack.documents]

    def __reduce__(self) -> tuple[type, tuple[Pack]]:
        return type(self), (self.pack,)  # its tables are large, and quickly built again

    def read(
        self,
        text: str,
        note_time: datetime | None = None,
        internal: bool = False,
        note_type: str | None = None,
    ) -> ParsedNote:
        """Parse one note. With `internal`, every rule runs and the mentions of internal ones are kept."""
        return self.read_many([text], [note_time], internal, [note_type])[0]

    def read_many(
        self,
        texts: list[str],
        times: list[datetime | None],
        internal: bool = False,
        note_types: Sequence[str | None] | None = None,
    ) -> list[ParsedNote]:
        """Parse many notes, which is far faster than reading them one by one."""
        parsed_notes: list[ParsedNote] = []
        for group in groups_of(texts):
            batch = self.scan(texts[group], times[group], note_types and note_types[group])
            parsed_notes += self.parse(batch, internal)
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

    def table_of(self, parsed_notes: list[ParsedNote], batch: Batch) -> MentionTable:
        """The mentions of these parsed notes, in their order, as the rules see them."""
        set_parsed(batch, parsed_notes, with_lead_ins=True)
        return self._table(batch)

    def _table(self, batch: Batch) -> MentionTable:
        return MentionTable(
            batch, [self.note_types[own] for own in batch.note_types or [None] * len(batch.times)]
        )

    def conclude(self, batch: Batch, internal: bool = False, documents: bool = True) -> Conclusions:
        """The two inferencers. With `internal`, the mentions of internal rules are shown too."""
        table = self._table(batch)
        shown = self.inferencer.infer(table, internal)
        topics = decide_documents(self.topics, table) if documents else []
        table.close()
        return Conclusions(table, shown, topics)

    def parse(self, batch: Batch, internal: bool = False) -> Iterator[ParsedNote]:
        """What `conclude` gives, as objects. Each note's are put together when it is asked for."""
        table, shown, topics = self.conclude(batch, internal)
        made = table.objects(shown)
        parsed_notes = parsed_notes_of(batch, table.by_note(shown, made))
        for parsed, types, verdicts in zip(
            parsed_notes, table.types, verdicts_of(topics, table, made), strict=True
        ):
            parsed.types, parsed.verdicts = types, verdicts
            yield parsed

    def blank(self) -> Batch:
        """The batch of one empty note, which no user's stage has seen."""
        return Engine.scan(self, [""], [None])

    def add_context(self, parsed_notes: list[ParsedNote], batch: Batch, with_cues: bool = True) -> None:
        """Give context to the mentions of parsed notes, whose layout and mentions come from elsewhere."""
        set_parsed(batch, parsed_notes)
        (apply_context if with_cues else apply_sections)(self.scanner, batch)
        if not with_cues:
            self.scanner.constants.apply(batch)
        copy_context(batch, parsed_notes, with_lead_ins=with_cues)

    def add_inferred(self, parsed_notes: list[ParsedNote], batch: Batch) -> None:
        """Run the mention rules on parsed notes, whose mentions have their context from elsewhere."""
        set_parsed(batch, parsed_notes, with_lead_ins=True)
        table, shown, _ = self.conclude(batch, documents=False)
        for parsed, mentions in zip(parsed_notes, table.by_note(shown, table.objects(shown)), strict=True):
            parsed.mentions = mentions

    def verdicts_for(self, parsed_notes: list[ParsedNote], batch: Batch) -> Iterator[list[Verdict]]:
        """The undated verdicts of each parsed note, where those have all their mentions from elsewhere."""
        table = self.table_of(parsed_notes, batch)
        made = dict(enumerate(mention for parsed in parsed_notes for mention in parsed.mentions))
        return verdicts_of(decide_documents(self.topics, table, dates=False), table, made)

    def qualify(self, text: str, targets: list[Mention], note_time: datetime | None = None) -> ParsedNote:
        """Give context to mentions that were found elsewhere."""
        batch, targets = self._lay_out([text], [note_time]), sorted(targets, key=in_order)
        # A span that the caller vouches for is not cut in two.
        starts, reach, ahead = [], 0, targets[::-1]
        for start in next(sentences_of(batch)):
            while ahead and ahead[-1].start < start:
                reach = max(reach, ahead.pop().end)
            if start >= reach:
                starts.append(start)
        parsed = ParsedNote(text, note_time, next(sections_of(batch)), starts, mentions=targets)
        self.add_context([parsed], batch)
        return parsed

    def lay_out(self, texts: list[str]) -> Iterator[ParsedNote]:
        """Parse these notes only as far as their sections and sentences."""
        for group in groups_of(texts):
            batch = self._lay_out(texts[group], [None] * (group.stop - group.start))
            yield from map(ParsedNote, texts[group], batch.times, sections_of(batch), sentences_of(batch))

    def batch_of(self, texts: list[str]) -> Batch:
        """A batch of these notes on which no stage has run yet."""
        return Batch(self.scanner.vocabulary, texts, [None] * len(texts))

    def _lay_out(self, texts: list[str], times: list[datetime | None]) -> Batch:
        batch = Batch(self.scanner.vocabulary, texts, times)
        find_sections(self.scanner, batch)
        split_sentences(self.scanner.vocabulary, batch)
        return batch


engine_for = PerPack(Engine)
