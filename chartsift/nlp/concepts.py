"""Stage 3, dictionary NER. Mentions of one concept never overlap; those of different concepts may nest."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from chartsift.nlp.arrays import Array, among, holder, integers, rows, where
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.matching.hits import NO_HITS, Hits, longest_per_rule
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.nlp.matching.tokens import Tokens

if TYPE_CHECKING:
    from chartsift.nlp.matching.coded_terms import CodedTerms

_ZERO_WIDTH_SPACE = "\u200b"


def find_concepts(scanner: Scanner, batch: Batch) -> None:
    """Set the batch's mentions to those of the concepts that are not internal."""
    hits, terms, overlaps = _hits(scanner.concepts.find, batch.tokens), scanner.coded_terms, scanner.overlaps
    hits, coded = _settled(batch, hits, _hits(terms.find, batch.tokens) if terms else NO_HITS, terms)
    hits = overlaps.longest(hits, batch.tokens) if overlaps.is_needed else hits
    batch.mentions = _mentions(scanner, batch, hits, coded, terms)
    if scanner.values:
        scanner.values.take(batch)
    if overlaps.is_needed:
        overlaps.rename(batch)


def _mentions(
    scanner: Scanner, batch: Batch, hits: Hits, coded: Hits, terms: "CodedTerms | None"
) -> Mentions:
    flags, sentence = scanner.concept_flags.take(hits.key), holder(batch.sentence_starts, hits.start)
    return Mentions(
        scanner.concept_names, *hits, flags, sentence, details=terms.codes(coded, hits) if terms else {}
    )


def _hits(find: Callable[[Tokens], Hits], tokens: Tokens) -> Hits:
    """A zero-width space is ignored inside a word, but may also part two, so its note is searched twice."""
    hits, sheet = find(tokens), tokens.sheet
    if not (notes := [note for note in sheet.simplified if _ZERO_WIDTH_SPACE in sheet.texts[note]]):
        return hits
    again = tokens_of([sheet.texts[note].replace(_ZERO_WIDTH_SPACE, " ") for note in notes])
    start, end, key, head = find(again)
    shift = (sheet.starts.take(notes) - again.sheet.starts).take(again.sheet.note_at(start))
    parted = Hits(start + shift, end + shift, key, head + shift)
    holds_one = [_ZERO_WIDTH_SPACE in words for words in sheet.written(parted.start, parted.end)]
    return hits.plus(parted.only(integers(holds_one)))


def _settled(batch: Batch, hits: Hits, coded: Hits, terms: "CodedTerms | None") -> tuple[Hits, Hits]:
    """The mentions among all the hits, and those of the dictionaries' hits that may give them codes."""
    hits = _in_one_sentence(batch, hits, is_literal=False)
    if terms:
        coded = _in_one_sentence(batch, coded, is_literal=True)
        hits = hits.plus(coded._replace(key=terms.concepts.take(coded.key)))
    return longest_per_rule(hits), coded


def _in_one_sentence(batch: Batch, hits: Hits, is_literal: bool) -> Hits:
    """The hits that run over no true end of a sentence. A literal term may have a stop of its own."""
    plain = batch.sheet.plain
    following = batch.sentence_starts.take(batch.sentence_starts.searchsorted(hits.start, "right"))
    fits = hits.end <= following
    if not len(crossing := where(~fits)):
        return hits
    fits[crossing] = [
        (start == head and _is_wrapped(plain, start, sentence, end))
        or (is_literal and "\n" not in plain[start:end] and plain[start:sentence].rstrip()[-1] in ".:!?")
        for sentence, start, end, _, head in rows(following.take(crossing), *hits.take(crossing))
    ]
    return hits.only(fits)


def _is_wrapped(plain: str, start: int, next_sentence: int, end: int) -> bool:
    """A whole term is better evidence of a wrap than the splitter has against one, if the case agrees."""
    if "\n\n" in plain[start:end].replace("\r", "").replace(" ", "") or plain[end : end + 1] == ":":
        return False
    return plain[next_sentence].islower() or plain[start:end].isupper() or plain[start:end].istitle()


def find_internal(scanner: Scanner, batch: Batch, notes: Array) -> Mentions:
    """The mentions of internal concepts in these notes. They get no context."""
    hits, coded = scanner.internal_concepts.find_in_notes(batch.tokens, notes), NO_HITS
    if terms := scanner.internal_coded_terms:
        coded = terms.find(batch.tokens)
        coded = coded.only(among(notes, batch.sheet.note_at(coded.start)))
    return _mentions(scanner, batch, *_settled(batch, hits, coded, terms), terms)
