"""Between a batch's columns and a `ParsedNote`, whose offsets index the note's own text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

import numpy as np

from chartsift.nlp.arrays import holder, integers, rows
from chartsift.nlp.batch import Batch, Mentions, Sections
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.modifiers import Modifiers
from chartsift.nlp.results import NO_DETAILS, Mention, ParsedNote, Section


def parsed_notes_of(batch: Batch, mentions: Iterable[list[Mention]]) -> Iterator[ParsedNote]:
    """The batch's notes, each with one of these lists of mentions."""
    for note, own in enumerate(mentions):
        starts, first = sentences_of(batch, note)
        lead_ins = lead_ins_of(batch, first, len(starts))
        parsed = ParsedNote(
            batch.sheet.texts[note], batch.times[note], sections_of(batch, note), starts, lead_ins, own
        )
        parsed.note_type = batch.note_types[note] if batch.note_types else None
        yield parsed


def sections_of(batch: Batch, note: int) -> list[Section]:
    starts, heading_ends = batch.sections.start.data, batch.sections.heading_end.data
    base, names = batch.sheet.starts.item(note), batch.sections.names
    own = range(bisect_left(starts, base), bisect_left(starts, batch.sheet.ends.item(note)))
    sections = [Section(starts[at] - base, heading_ends[at] - base, names[at]) for at in own]
    return sections if sections and not sections[0].start else [Section(0, 0, None), *sections]


def sentences_of(batch: Batch, note: int) -> tuple[list[int], int]:
    """Their starts, and the position of the first in the batch. It takes in any white space before it."""
    starts, base = batch.sentence_starts, batch.sheet.starts.item(note)
    first, last = bisect_left(starts.data, base), bisect_left(starts.data, batch.sheet.ends.item(note))
    return [0, *(starts[first + 1 : last] - base).tolist()], first


def lead_ins_of(batch: Batch, first: int, count: int) -> dict[int, int]:
    """Each item's nearest lead-in, which may have its own, in a note of so many sentences from `first` on."""
    above = batch.lead_ins_above()[first : first + count].tolist()
    return {item: lead - first for item, lead in enumerate(above) if lead >= 0}


def mentions_of(batch: Batch) -> list[list[Mention]]:
    """Each note's mentions, with whatever context the stages have given them so far."""
    table = MentionTable(batch, [frozenset()] * len(batch.times))
    return table.by_note(table.listed, table.objects(table.listed))


# The other way, for a batch in which a stage was done elsewhere. Each takes a list for every note.


def set_sections(batch: Batch, sections: Iterable[list[Section]]) -> None:
    placed: list[tuple[int, int, str | None]] = [(0, 0, None)]
    for (base, end), own in zip(rows(batch.sheet.starts, batch.sheet.ends), sections, strict=True):
        placed += [(base + start, base + heading_end, name) for start, heading_end, name in own]
        placed.append((end, end, None))
    starts, heading_ends, names = zip(*placed, strict=True)
    batch.sections = Sections(integers(starts), integers(heading_ends), list(names))


def set_sentences(batch: Batch, starts: Iterable[list[int]]) -> None:
    notes = zip(rows(batch.sheet.starts, batch.sheet.ends), starts, strict=True)
    batch.sentence_starts = integers([base + at for (base, end), own in notes for at in (*own, end - base)])


def set_mentions(batch: Batch, mentions: Iterable[list[Mention]]) -> None:
    """They must be in order."""
    notes = zip(batch.sheet.starts.tolist(), mentions, strict=True)
    placed = [(base, found) for base, own in notes for found in own]
    columns = [(base + m.start, base + m.end, base + m.head, m.flags) for base, m in placed]
    start, end, head, flags = integers(columns).reshape(-1, 4).T.copy()
    names, positions = np.array([found.concept for _, found in placed], object), np.arange(len(placed))
    batch.mentions = Mentions(names, start, end, positions, head, flags, holder(batch.sentence_starts, start))
    batch.mentions.modifiers = Modifiers.listed((base, found.modifiers) for base, found in placed)
    batch.mentions.details = {
        at: own.details for at, (_, own) in enumerate(placed) if own.details != NO_DETAILS
    }


def set_parsed(batch: Batch, parsed_notes: list[ParsedNote], with_lead_ins: bool = False) -> None:
    """Set all that the first stages give. Without `with_lead_ins`, those are found anew when needed."""
    batch.times = [parsed.note_time for parsed in parsed_notes]
    batch.note_types = [parsed.note_type for parsed in parsed_notes]
    set_sections(batch, (parsed.sections for parsed in parsed_notes))
    set_sentences(batch, (parsed.sentence_starts for parsed in parsed_notes))
    set_mentions(batch, (parsed.mentions for parsed in parsed_notes))
    if with_lead_ins:
        above = batch.kept("lead-ins", lambda: np.full(len(batch.sentence_starts), -1))
        for parsed, first in zip(parsed_notes, batch.first_sentences().tolist(), strict=True):
            for item, lead in parsed.lead_ins.items():
                if max(item, lead) < len(parsed.sentence_starts):  # another component may have joined some
                    above[first + item] = first + lead


def copy_context(batch: Batch, parsed_notes: list[ParsedNote], with_lead_ins: bool) -> None:
    """Give the parsed notes whose mentions were set what the stages have found about them."""
    found, names, bases = batch.mentions, batch.sections.names, batch.sheet.starts
    places = enumerate(rows(found.flags, found.sentence, found.section))
    modifiers = found.modifiers.of(np.arange(len(found.start)), bases.take(holder(bases, found.start)))
    for parsed, first in zip(parsed_notes, batch.first_sentences().tolist(), strict=True):
        for mention, (position, (flags, sentence, section)) in zip(parsed.mentions, places, strict=False):
            mention.flags, mention.sentence, mention.section = flags, sentence - first, names[section]
            mention.details = found.details.get(position, NO_DETAILS)
            mention.modifiers = modifiers[position]
        if with_lead_ins:
            parsed.lead_ins = lead_ins_of(batch, first, len(parsed.sentence_starts))
