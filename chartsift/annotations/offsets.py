"""The ways in which tools count characters, and the check of each span against its quoted text."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import product
from typing import NamedTuple

from chartsift.annotations.model import Annotation, Document, Span

_NOT_COMPARED = re.compile(r"[\s\x00-\x1f\ufeff\ufffe\uffff]+")
_WIDE = re.compile(r"[\U00010000-\U0010ffff]")
_SEARCHED = 20_000  # characters on each side of a wrong span, which keeps the work linear
_LONGEST_QUOTE = 2_000  # likewise


class Counting(NamedTuple):
    crlf_as_one: bool = False
    utf16: bool = False  # as in Java and JavaScript, an emoji counts as two
    bom: bool = False  # the mark at the start of a file, which our text lacks, counts as one


EHOST, PLAIN = Counting(crlf_as_one=True, utf16=True), Counting()
EHOST_JOINT = " ... "  # between the pieces of a split span


class Ruler:
    """Converts between positions in a text and the offsets that a tool gives them."""

    def __init__(self, text: str, counting: Counting) -> None:
        self._bom = counting.bom
        self._short = [found.start() for found in re.finditer("\r\n", text)] if counting.crlf_as_one else []
        self._wide = [found.start() for found in _WIDE.finditer(text)] if counting.utf16 else []
        # The two agree again, but for a new shift, after each character that is counted differently.
        self._positions = [0, *sorted([at + 2 for at in self._short] + [at + 1 for at in self._wide])]
        self._offsets = [self.offset(position) for position in self._positions]

    def offset(self, position: int) -> int:
        return (
            position + self._bom + bisect_left(self._wide, position) - bisect_left(self._short, position - 1)
        )

    def position(self, offset: int) -> int:
        index = max(bisect_right(self._offsets, offset) - 1, 0)
        return max(self._positions[index] + offset - self._offsets[index], 0)

    def offsets(self, spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple((self.offset(start), self.offset(end)) for start, end in spans)

    def positions(self, spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple((self.position(start), self.position(end)) for start, end in spans)


def _same_words(first: str, second: str) -> bool:
    """Tools rewrite white space and letter case when they quote."""
    return first == second or _words(first) == _words(second)


def _words(text: str) -> str:
    return unicodedata.normalize("NFC", _NOT_COMPARED.sub(" ", text).strip().casefold())


def agrees(annotation: Annotation, spans: tuple[Span, ...], text: str) -> bool:
    if any(end > len(text) for _, end in spans):
        return False
    if not spans or not annotation.quote:
        return True
    if sum(end - start for start, end in spans) > 2 * len(annotation.quote) + _LONGEST_QUOTE:
        return False
    pieces = [text[start:end] for start, end in spans]
    return any(_same_words(joint.join(pieces), annotation.quote) for joint in (" ", EHOST_JOINT))


def place(document: Document, counting: Counting, file: str, realign: bool = False) -> list[str]:
    """Turn a file's offsets into positions in the text, and list the spans that miss their quotes.

    Programs that write a tool's format often count in their own way, so where the tool's way fails, the
    quotes decide.
    """
    text, annotations = document.text, document.annotations
    if text is None:
        return []
    best: tuple[list[Annotation], list[tuple[Span, ...]]] | None = None
    for candidate in [counting, *(Counting(*way) for way in product((False, True), repeat=3))]:
        ruler = Ruler(text, candidate)
        placed = [ruler.positions(found.spans) for found in annotations]
        wrong = [
            found for found, spans in zip(annotations, placed, strict=True) if not agrees(found, spans, text)
        ]
        if best is None or (len(wrong) < len(best[0]) and not (candidate.bom and wrong)):
            best = wrong, placed
        if not wrong:
            break
    assert best is not None
    for found, spans in zip(annotations, best[1], strict=True):
        found.spans = spans
    return [f"{file}: {found.id}: {_misplaced(found, text, realign)}" for found in best[0]]


def _misplaced(annotation: Annotation, text: str, realign: bool) -> str:
    start, end = annotation.extent
    fault = "runs past the end of the note" if end > len(text) else "disagrees with its quoted text"
    said = f"the span {start}-{end} {fault}"
    if (meant := _nearest_quote(annotation, text)) is None:
        return said
    if not realign:
        return f"{said}; the quoted text is at {meant[0]}-{meant[1]}, and --realign moves the span there"
    annotation.spans = (meant,)
    return f"{said}; moved to {meant[0]}-{meant[1]}"


def _nearest_quote(annotation: Annotation, text: str) -> Span | None:
    words, start = annotation.quote.split(), min(annotation.extent[0], len(text))
    if len(annotation.spans) > 1 or not words or len(annotation.quote) > _LONGEST_QUOTE:
        return None
    pattern = re.compile(r"\s++".join(map(re.escape, words)), re.I)
    found = pattern.finditer(text, max(start - _SEARCHED, 0), start + _SEARCHED)
    return min((match.span() for match in found), key=lambda span: abs(span[0] - start), default=None)


def checked_span(start: str | None, end: str | None) -> Span:
    """Read two offsets as a span, or raise a `ValueError` that says why they are none."""
    if not all(re.fullmatch(r"[0-9]{1,12}", (offset or "").strip()) for offset in (start, end)):
        raise ValueError("a span needs a start and an end that are whole numbers, from 0")
    span = int(start or 0), int(end or 0)
    if span[0] > span[1]:
        raise ValueError(f"the span {span[0]}-{span[1]} ends before it starts")
    return span


def own_quote(annotation: Annotation, text: str) -> str:
    """The quote where it says more than the offsets do, which a conversion must then keep."""
    pieces = annotation.pieces(text)
    is_plain = any(joint.join(pieces).split() == annotation.quote.split() for joint in (" ", EHOST_JOINT))
    return "" if is_plain else annotation.quote
