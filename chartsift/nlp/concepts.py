"""Stage 3, dictionary NER. Mentions of one concept never overlap; those of different concepts may nest."""

from collections.abc import Iterator
from itertools import pairwise

from chartsift.nlp.arrays import Array, holder, integers, rows, where
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.matching.hits import Hits, longest_per_rule
from chartsift.nlp.matching.matcher import Matcher, tokens_of
from chartsift.nlp.matching.tokens import Tokens
from chartsift.nlp.results import Mention
from chartsift.nlp.scanning import Scanner

_ZERO_WIDTH_SPACE = "\u200b"


def find_concepts(scanner: Scanner, batch: Batch) -> None:
    """Set the batch's mentions to those of the concepts that are not internal."""
    hits, overlaps = _settled(_hits(scanner.concepts, batch.tokens), batch), scanner.overlaps
    start, end, key, head = overlaps.longest(hits, batch.tokens) if overlaps.is_needed else hits
    flags, sentence = scanner.concept_flags.take(key), holder(batch.sentence_starts, start)
    batch.mentions = Mentions(scanner.concept_names, start, end, key, head, flags, sentence)
    if scanner.values:
        scanner.values.take(batch)
    if overlaps.is_needed:
        overlaps.rename(batch)


def _hits(matcher: Matcher, tokens: Tokens) -> Hits:
    """A zero-width space is ignored inside a word, but may also part two, so its note is searched twice."""
    hits, sheet = matcher.find(tokens), tokens.sheet
    if not (notes := [note for note in sheet.simplified if _ZERO_WIDTH_SPACE in sheet.texts[note]]):
        return hits
    again = tokens_of([sheet.texts[note].replace(_ZERO_WIDTH_SPACE, " ") for note in notes])
    start, end, key, head = matcher.find(again)
    shift = (sheet.starts.take(notes) - again.sheet.starts).take(again.sheet.note_at(start))
    parted = Hits(start + shift, end + shift, key, head + shift)
    holds_one = [_ZERO_WIDTH_SPACE in words for words in sheet.written(parted.start, parted.end)]
    return hits.plus(parted.only(integers(holds_one)))


def _settled(hits: Hits, batch: Batch) -> Hits:
    following = batch.sentence_starts.take(batch.sentence_starts.searchsorted(hits.start, "right"))
    fits = hits.end <= following
    if len(crossing := where(~fits)):
        places = rows(following.take(crossing), *hits.take(crossing))
        fits[crossing] = [
            start == head and _is_wrapped(batch.sheet.plain, start, sentence, end)
            for sentence, start, end, _, head in places
        ]
        hits = hits.only(fits)
    return longest_per_rule(hits)


def _is_wrapped(plain: str, start: int, next_sentence: int, end: int) -> bool:
    """A whole term is better evidence of a wrap than the splitter has against one, if the case agrees."""
    if "\n\n" in plain[start:end].replace("\r", "").replace(" ", "") or plain[end : end + 1] == ":":
        return False
    return plain[next_sentence].islower() or plain[start:end].isupper() or plain[start:end].istitle()


def find_internal(scanner: Scanner, batch: Batch, notes: Array) -> Iterator[list[Mention]]:
    """The mentions of internal concepts in each of these notes. They get no context."""
    sheet, bases = batch.sheet, batch.sheet.starts.take(notes)
    hits = _settled(scanner.internal_concepts.find(batch.tokens, (bases, sheet.ends.take(notes) + 1)), batch)
    note = holder(bases, hits.start)
    base, first_sentence = bases.take(note), batch.first_sentences().take(notes.take(note))
    columns = (
        *(hits.start - base, hits.end - base, scanner.concept_names.take(hits.key), hits.head - base),
        *(scanner.concept_flags.take(hits.key), holder(batch.sentence_starts, hits.start) - first_sentence),
    )
    for first, last in pairwise([*hits.start.searchsorted(bases).tolist(), len(note)]):
        yield list(map(Mention, *[column[first:last].tolist() for column in columns]))
