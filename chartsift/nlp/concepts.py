"""Stage 3, dictionary NER. Mentions of one concept never overlap; those of different concepts may nest."""

from itertools import pairwise

from chartsift.nlp.arrays import Array, holder, integers, rows, where
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.matching.hits import Hits, longest_per_rule
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.nlp.results import Mention
from chartsift.nlp.scanning import Scanner

_ZERO_WIDTH_SPACE = "\u200b"


def find_concepts(scanner: Scanner, batch: Batch) -> None:
    hits, text = scanner.concepts.find(batch.tokens), batch.sheet.text
    if _ZERO_WIDTH_SPACE in text:  # inside a word it is ignored, but it may also part two
        texts = [own.replace(_ZERO_WIDTH_SPACE, " ") for own in batch.sheet.texts]
        parted = scanner.concepts.find(tokens_of(texts))
        holds_one = [_ZERO_WIDTH_SPACE in text[start:end] for start, end in rows(parted.start, parted.end)]
        hits = hits.plus(parted.only(integers(holds_one)))
    start, end, key, head = _settled(hits, batch)
    flags, sentence = scanner.concept_flags.take(key), holder(batch.sentence_starts, start)
    batch.mentions = Mentions(scanner.concept_names, start, end, key, head, flags, sentence)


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


def internal_mentions(scanner: Scanner, batch: Batch, notes: Array) -> list[list[Mention]]:
    """Those of each of these notes. They get no context, and few notes need any."""
    sheet, starts, bases = batch.sheet, batch.sentence_starts, batch.sheet.starts.take(notes)
    hits = _settled(scanner.internal_concepts.find(batch.tokens, (bases, sheet.ends.take(notes) + 1)), batch)
    note = holder(bases, hits.start)
    start, end, head = ((column - bases.take(note)).tolist() for column in (hits.start, hits.end, hits.head))
    names = [scanner.concept_names[key] for key in hits.key.tolist()]
    sentence = holder(starts, hits.start) - starts.searchsorted(bases).take(note)
    found = list(
        map(
            Mention, start, end, names, head, scanner.concept_flags.take(hits.key).tolist(), sentence.tolist()
        )
    )
    return [
        found[first:last] for first, last in pairwise([*hits.start.searchsorted(bases).tolist(), len(found)])
    ]
