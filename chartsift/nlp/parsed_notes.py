"""Between a batch's columns and a `ParsedNote`, whose offsets index the note's own text."""

from collections.abc import Iterable, Iterator

import numpy as np

from chartsift.nlp.arrays import holder, integers, rows, where
from chartsift.nlp.batch import Batch, Mentions, Sections
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.modifiers import Modifiers
from chartsift.nlp.results import NO_DETAILS, Mention, ParsedNote, Section

_UNNAMED = Section(0, 0, None)


def parsed_notes_of(batch: Batch, mentions: Iterable[list[Mention]]) -> Iterator[ParsedNote]:
    """The batch's notes, each with one of these lists of mentions."""
    layout = sections_of(batch), sentences_of(batch), lead_ins_of(batch)
    for note, parsed in enumerate(map(ParsedNote, batch.sheet.texts, batch.times, *layout, mentions)):
        parsed.note_type = batch.note_types[note] if batch.note_types else None
        yield parsed


def sections_of(batch: Batch) -> Iterator[list[Section]]:
    """Each note's sections. The first starts with the note, and has no name unless a heading stands there."""
    (starts, heading_ends, names), sheet = batch.sections, batch.sheet
    bases = sheet.starts.take(sheet.note_at(starts))
    placed = list(map(Section, (starts - bases).tolist(), (heading_ends - bases).tolist(), names))
    for first, last in rows(starts.searchsorted(sheet.starts), starts.searchsorted(sheet.ends)):
        own = placed[first:last]
        yield own if own and not own[0].start else [_UNNAMED, *own]


def sentences_of(batch: Batch) -> Iterator[list[int]]:
    """The starts of each note's sentences. The first takes in any white space before it."""
    starts, sheet = batch.sentence_starts, batch.sheet
    offsets = (starts - sheet.starts.take(sheet.note_at(starts))).tolist()
    for first, last in rows(batch.first_sentences(), starts.searchsorted(sheet.ends)):
        yield [0, *offsets[first + 1 : last]]


def lead_ins_of(batch: Batch) -> list[dict[int, int]]:
    """For each note, the nearest lead-in of each sentence that has one, both by their places in the note."""
    above, firsts = batch.lead_ins_above(), batch.first_sentences()
    notes = holder(firsts, items := where(above >= 0))
    found: list[dict[int, int]] = [{} for _ in batch.times]
    for note, item, lead in rows(notes, items - firsts.take(notes), above.take(items) - firsts.take(notes)):
        found[note][item] = lead
    return found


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
    """Make these the batch's mentions. Each note's must be in order."""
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
        for parsed, lead_ins in zip(parsed_notes, lead_ins_of(batch), strict=True):
            parsed.lead_ins = lead_ins
