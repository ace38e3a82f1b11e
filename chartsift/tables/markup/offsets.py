"""Carries spans that were marked in a note as it was exported over to its plain text."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from chartsift.tables.markup import NotTextError, plain_text

Span = tuple[int, int]
_FIRST_MARK = 0xF0000  # of the two planes that Unicode leaves for private use
_MOST_MARKS = 0x20000


def spans_in_plain_text(text: str, spans: Sequence[Span]) -> list[Span | None]:
    """Where each span of `text` lies in `plain_text(text)`, or None if nothing of it is left there.

    The libraries keep no offsets, so the note is converted with a mark at each edge of a span.
    """
    plain = plain_text(text)
    edges = sorted({edge for span in spans for edge in span})[:_MOST_MARKS]
    marks = {chr(_FIRST_MARK + number): edge for number, edge in enumerate(edges)}
    pieces = (text[start:end] for start, end in pairwise([0, *edges, len(text)]))
    try:
        marked = plain_text("".join(piece + mark for piece, mark in zip(pieces, [*marks, ""], strict=True)))
    except NotTextError:
        return [None] * len(spans)
    places: dict[int, int] = {}
    kept: list[str] = []
    for character in marked:
        if character in marks:
            places[marks[character]] = len(kept)
        else:
            kept.append(character)
    # A mark may keep a space from being trimmed, so the two conversions are aligned.
    blocks = Indel.opcodes("".join(kept), plain).as_matching_blocks()
    starts = [block.a for block in blocks]

    def moved(place: int) -> int:
        block = blocks[max(bisect_right(starts, place) - 1, 0)]
        return block.b + min(max(place - block.a, 0), block.size)

    def found(start: int, end: int) -> Span | None:
        if start not in places or end not in places:
            return None
        first, last = moved(places[start]), min(moved(places[end] - 1) + 1, len(plain))
        words = plain[first:last] if places[start] < places[end] else ""
        first += len(words) - len(words.lstrip())
        return (first, first + len(words.strip())) if words.strip() else None

    return [found(*span) for span in spans]
