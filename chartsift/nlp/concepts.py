"""Stage 3, dictionary NER. Mentions of one concept never overlap; those of different concepts may nest."""

from bisect import bisect_right

from chartsift.nlp.results import Mention
from chartsift.nlp.scanning import CONCEPTS, Scan, Scanner, longest_per_rule

_ZERO_WIDTH_SPACE = "\u200b"


def find_concepts(
    scanner: Scanner, scan: Scan, sentence_starts: list[int], internal: bool = False
) -> list[Mention]:
    hits = scanner.internal_concepts.find(scan.folded)[CONCEPTS] if internal else scan.hits(CONCEPTS)
    text = scan.folded.text
    if not internal and _ZERO_WIDTH_SPACE in text:  # inside a word it is ignored, but it may also part two
        parted = scanner.scan(text.replace(_ZERO_WIDTH_SPACE, " ")).hits(CONCEPTS)
        hits += [hit for hit in parted if _ZERO_WIDTH_SPACE in text[hit[0] : -hit[1]]]
    if not hits:
        return []
    limits = [*sentence_starts, len(scan.folded.plain)]
    hits = [
        hit
        for hit in hits
        if -hit[1] <= (limit := limits[bisect_right(sentence_starts, hit[0])])
        or (hit[0] == hit[3] and _is_wrapped(scan, hit[0], limit, -hit[1]))
    ]
    mentions = []
    for start, minus_end, key, head in longest_per_rule(hits):
        concept, flags = scanner.concepts[key]
        mentions.append(
            Mention(start, -minus_end, concept, head, flags, bisect_right(sentence_starts, start) - 1)
        )
    return mentions


def _is_wrapped(scan: Scan, start: int, next_sentence: int, end: int) -> bool:
    """A whole term is better evidence of a wrap than the splitter has against one, if the case agrees."""
    plain = scan.folded.plain
    if "\n\n" in plain[start:end].replace("\r", "").replace(" ", "") or plain[end : end + 1] == ":":
        return False
    return plain[next_sentence].islower() or plain[start:end].isupper() or plain[start:end].istitle()
