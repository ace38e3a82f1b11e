"""Between a batch's columns and a `Reading`, whose offsets index the note's own text."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from chartsift.nlp.arrays import Array, holder, integers, rows, spread
from chartsift.nlp.batch import Batch, Mentions, Sections
from chartsift.nlp.matching.sheet import MARGIN
from chartsift.nlp.results import Mention, Modifier, Reading, Section


def readings_of(batch: Batch, notes: Array) -> Iterator[Reading]:
    for note, own in zip(notes.tolist(), _mentions_of(batch, notes), strict=True):
        starts, first = sentences_of(batch, note)
        lead_ins = lead_ins_of(batch, first, len(starts))
        yield Reading(
            batch.sheet.texts[note], batch.times[note], sections_of(batch, note), starts, lead_ins, own
        )


def sections_of(batch: Batch, note: int) -> list[Section]:
    starts, heading_ends, names = (
        batch.sections.start.data,
        batch.sections.heading_end.data,
        batch.sections.names,
    )
    base = batch.sheet.starts.item(note)
    own = range(bisect_left(starts, base), bisect_left(starts, batch.sheet.ends.item(note)))
    sections = [Section(starts[at] - base, heading_ends[at] - base, names[at]) for at in own]
    return sections if sections and not sections[0].start else [Section(0, 0, None), *sections]


def sentences_of(batch: Batch, note: int) -> tuple[list[int], int]:
    """Their starts, and the position of the first in the batch. It takes in any white space before it."""
    starts, base = batch.sentence_starts, batch.sheet.starts.item(note)
    first, last = bisect_left(starts.data, base), bisect_left(starts.data, batch.sheet.ends.item(note))
    return [0, *(starts[first + 1 : last] - base).tolist()], first


def lead_ins_of(batch: Batch, first: int, count: int) -> dict[int, int]:
    """For a note with so many sentences from this one on."""
    lists = batch.lead_ins
    return {
        item - first: lead - first
        for lead in lists.between(first, first + count)
        for item in lists.items(lead)
    }


def _mentions_of(batch: Batch, notes: Array) -> Iterator[list[Mention]]:
    mentions, bases = batch.mentions, batch.sheet.starts.take(notes)
    firsts = mentions.start.searchsorted(bases)
    counts = mentions.start.searchsorted(batch.sheet.ends.take(notes)) - firsts
    note, chosen = spread(firsts, counts)
    base, first_sentence = bases.take(note), batch.sentence_starts.searchsorted(bases).take(note)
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
        )
    )
    for mention, position, offset in zip(found, chosen.tolist(), base.tolist(), strict=True):
        if position in mentions.modifiers:
            mention.modifiers = _moved(mentions.modifiers[position], -offset)
    for end, count in rows(counts.cumsum(), counts):
        yield found[end - count : end]


def _moved(modifiers: tuple[Modifier, ...], by: int) -> tuple[Modifier, ...]:
    return tuple(
        [
            Modifier(kind, rule, start + by, end + by, low + by, high + by, sets, clears)
            for kind, rule, start, end, low, high, sets, clears in modifiers
        ]
    )


# The other way, for a batch of one note in which a stage was done elsewhere.


def set_sections(batch: Batch, sections: list[Section]) -> None:
    end = len(batch.sheet.texts[0])
    starts, heading_ends, names = zip((-MARGIN, 0, None), *sections, (end, end, None), strict=True)
    batch.sections = Sections(integers(starts) + MARGIN, integers(heading_ends) + MARGIN, list(names))


def set_sentences(batch: Batch, starts: list[int]) -> None:
    batch.sentence_starts = integers([*starts, len(batch.sheet.texts[0])]) + MARGIN


def set_mentions(batch: Batch, mentions: list[Mention]) -> None:
    """They must be in order."""
    columns = (
        integers([(found.start, found.end, found.head, found.flags) for found in mentions]).reshape(-1, 4).T
    )
    start, end, head = columns[:3] + MARGIN
    names, positions = np.array([found.concept for found in mentions], object), np.arange(len(mentions))
    sentence = holder(batch.sentence_starts, start)
    batch.mentions = Mentions(names, start, end, positions, head, columns[3], sentence)
    batch.mentions.modifiers = {
        at: _moved(found.modifiers, MARGIN) for at, found in enumerate(mentions) if found.modifiers
    }


def found_concepts(batch: Batch) -> list[Mention]:
    """The mentions as the dictionary gives them, with no context yet."""
    found = batch.mentions
    return [
        Mention(start - MARGIN, end - MARGIN, found.names[concept], head - MARGIN, flags, sentence)
        for start, end, concept, head, flags, sentence in rows(
            found.start, found.end, found.concept, found.head, found.flags, found.sentence
        )
    ]


def copy_context(batch: Batch, mentions: list[Mention]) -> None:
    """Give the mentions that were set what the stages have found about them."""
    found, names = batch.mentions, batch.sections.names
    for mention, place in zip(mentions, rows(found.flags, found.sentence, found.section), strict=True):
        mention.flags, mention.sentence, section = place
        mention.section = names[section]
    for position, modifiers in found.modifiers.items():
        mentions[position].modifiers = _moved(modifiers, -MARGIN)
