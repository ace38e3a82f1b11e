"""Stage 3, dictionary NER. Mentions of one concept never overlap; those of different concepts may nest."""

from bisect import bisect_right

from chartsift.nlp.matching import FoldedText, Hit, Literal
from chartsift.nlp.results import Mention, Reading
from chartsift.nlp.scanning import CONCEPTS, Scan, Scanner, longest_per_rule

_ZERO_WIDTH_SPACE = "\u200b"


def find_concepts(scanner: Scanner, scan: Scan, sentence_starts: list[int]) -> list[Mention]:
    hits, text = scan.hits(CONCEPTS), scan.folded.text
    if _ZERO_WIDTH_SPACE in text:  # inside a word it is ignored, but it may also part two
        parted = scanner.scan(text.replace(_ZERO_WIDTH_SPACE, " ")).hits(CONCEPTS)
        hits += [hit for hit in parted if _ZERO_WIDTH_SPACE in text[hit[0] : -hit[1]]]
    return _mentions(hits, scanner, scan.folded.plain, sentence_starts)


class InternalConcepts:
    """Finds one internal concept at a time, and scans the note only when first asked."""

    def __init__(self, scanner: Scanner, reading: Reading, scan: Scan | None) -> None:
        self._scanner, self._reading = scanner, reading
        self._folded = scan.folded if scan else FoldedText(reading.text)
        self._literals: list[list[Literal]] | None = None

    def find(self, name: str) -> list[Mention]:
        matcher, channel = self._scanner.internal_concepts, self._scanner.internal_channels.get(name)
        if channel is None:
            return []
        self._literals = self._literals or matcher.literals(self._folded.stream)
        hits = matcher.hits(self._folded, self._literals[channel], channel)
        return _mentions(hits, self._scanner, self._folded.plain, self._reading.sentence_starts)


def _mentions(hits: list[Hit], scanner: Scanner, plain: str, sentence_starts: list[int]) -> list[Mention]:
    if not hits:
        return []
    last = len(sentence_starts)
    hits = [
        hit
        for hit in hits
        if (following := bisect_right(sentence_starts, hit[0])) == last
        or -hit[1] <= sentence_starts[following]
        or (hit[0] == hit[3] and _is_wrapped(plain, hit[0], sentence_starts[following], -hit[1]))
    ]
    mentions = []
    for start, minus_end, key, head in longest_per_rule(hits):
        concept, flags = scanner.concepts[key]
        mentions.append(
            Mention(start, -minus_end, concept, head, flags, bisect_right(sentence_starts, start) - 1)
        )
    return mentions


def _is_wrapped(plain: str, start: int, next_sentence: int, end: int) -> bool:
    """A whole term is better evidence of a wrap than the splitter has against one, if the case agrees."""
    if "\n\n" in plain[start:end].replace("\r", "").replace(" ", "") or plain[end : end + 1] == ":":
        return False
    return plain[next_sentence].islower() or plain[start:end].isupper() or plain[start:end].istitle()
