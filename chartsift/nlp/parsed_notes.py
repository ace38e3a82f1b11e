"""Between a batch's columns and a `ParsedNote`, whose offsets index the note's own text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

import numpy as np

from chartsift.nlp.arrays import Array, holder, integers, rows, spread
from chartsift.nlp.batch import Batch, Mentions, Sections
from chartsift.nlp.modifiers import Modifiers
from chartsift.nlp.results import NO_DETAILS, Mention, ParsedNote, Section


def parsed_notes_of(batch: Batch, notes: Array) -> Iterator[ParsedNote]:
    for note, own in zip(notes.tolist(), mentions_of(batch, notes), strict=True):
        starts, first = sentences_of(batch, note)
        lead_ins = lead_ins_of(batch, first, len(starts))
        yield ParsedNote(
            batch.sheet.texts[note], batch.times[note], sections_of(batch, note), starts, lead_ins, own
        )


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


def mentions_of(batch: Batch, notes: Array) -> Iterator[list[Mention]]:
    mentions, bases = batch.mentions, batch.sheet.starts.take(notes)
    firsts = mentions.start.searchsorted(bases)
    counts = mentions.start.searchsorted(batch.sheet.ends.take(notes)) - firsts
    note, chosen = spread(firsts, counts)
    base, first_sentence = bases.take(note), batch.first_sentences().take(notes.take(note))
    found = list(
        map(
            Mention,
            (mentions.start.take(chosen) - base).tolist(),
            (mentions.end.take(chosen) - base).tolist(),
            mentions.names.take(mentions.concept.take(chosen)).tolist(),
            (mentions.head.take(chosen) - base).tolist(),
            mentions.flags.take(chosen).tolist(),
            (mentions.sentence.take(chosen) - first_sentence).tolist(),
            [batch.sections.names[section] for section in mentions.section.take(chosen).tolist()],
            mentions.modifiers.of(chosen, base),
        )
    )
    for mention, position in zip(found, chosen.tolist(), strict=True):
        if position in mentions.details:
            mention.details = mentions.details[position]
    for end, count in rows(counts.cumsum(), counts):
        yield found[end - count : end]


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


def found_concepts(batch: Batch) -> list[list[Mention]]:
    """The mentions of each note as the dictionary gives them, with no context yet."""
    found, bases = batch.mentions, batch.sheet.starts
    note = holder(bases, found.start)
    base, first = bases.take(note), batch.first_sentences().take(note)
    mentions: list[list[Mention]] = [[] for _ in bases]
    for position, own, start, end, concept, head, flags, sentence in rows(
        np.arange(len(note)),
        note,
        found.start - base,
        found.end - base,
        found.concept,
        found.head - base,
        found.flags,
        found.sentence - first,
    ):
        mentions[own].append(Mention(start, end, found.names[concept], head, flags, sentence))
        mentions[own][-1].details = found.details.get(position, NO_DETAILS)
    return mentions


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
