"""Stage 3, dictionary NER. Mentions of one concept never overlap; those of different concepts may nest."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from chartsift.nlp.arrays import Array, holder, integers, rows, where
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.matching.hits import Hits, longest_per_rule
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.nlp.results import Mention
from chartsift.nlp.scanning import Scanner

_ZERO_WIDTH_SPACE = "\u200b"


def find_concepts(scanner: Scanner, batch: Batch) -> None:
    hits, sheet = scanner.concepts.find(batch.tokens), batch.sheet
    # Inside a word it is ignored, but it may also part two.
    if any(_ZERO_WIDTH_SPACE in sheet.texts[note] for note in sheet.simplified):
        parted = scanner.concepts.find(
            tokens_of([text.replace(_ZERO_WIDTH_SPACE, " ") for text in sheet.texts])
        )
        holds_one = [_ZERO_WIDTH_SPACE in words for words in sheet.written(parted.start, parted.end)]
        hits = hits.plus(parted.only(integers(holds_one)))
    start, end, key, head = _settled(hits, batch)
    flags, sentence = scanner.concept_flags.take(key), holder(batch.sentence_starts, start)
    batch.mentions = Mentions(scanner.concept_names, start, end, key, head, flags, sentence)
    if scanner.values:
        scanner.values.take(batch)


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


class InternalMentions(NamedTuple):
    """Those of one note, as the first columns of `Mention`. They are many, and few are asked for."""

    start: Sequence[int] = ()
    end: Sequence[int] = ()
    concept: Sequence[str] = ()
    head: Sequence[int] = ()
    flags: Sequence[int] = ()
    sentence: Sequence[int] = ()

    def named(self, name: str) -> list[Mention]:
        start, end, concepts, head, flags, sentence = self
        own = [at for at, concept in enumerate(concepts) if concept == name]
        return [Mention(start[at], end[at], name, head[at], flags[at], sentence[at]) for at in own]

    def names_in(self, sentence: int) -> Sequence[str]:
        return self.concept[bisect_left(self.sentence, sentence) : bisect_right(self.sentence, sentence)]


def find_internal(scanner: Scanner, batch: Batch, notes: Array) -> Iterator[InternalMentions]:
    """For each of these notes. They get no context, and few notes need any."""
    sheet, starts, bases = batch.sheet, batch.sentence_starts, batch.sheet.starts.take(notes)
    hits = _settled(scanner.internal_concepts.find(batch.tokens, (bases, sheet.ends.take(notes) + 1)), batch)
    note = holder(bases, hits.start)
    base, sentence = (
        bases.take(note),
        holder(starts, hits.start) - batch.first_sentences().take(notes.take(note)),
    )
    names, flags = scanner.concept_names.take(hits.key).tolist(), scanner.concept_flags.take(hits.key).data
    columns: list[Any] = [
        (hits.start - base).data,
        (hits.end - base).data,
        names,
        (hits.head - base).data,
        flags,
        sentence.data,
    ]
    for first, last in pairwise([*hits.start.searchsorted(bases).tolist(), len(names)]):
        yield InternalMentions._make([column[first:last] for column in columns])
