"""Shows a note with some of its spans marked. The note stays text, in a page and in a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup, escape

# Control codes, which a terminal would obey; marks that reorder text; halves of characters.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Highlight(NamedTuple):
    """A span of a note to mark, by its character offsets."""

    start: int
    end: int
    kind: str = "mention"  # explanation.css styles evidence, mention, flagged, cue, scope and heading
    title: str = ""  # shown on hover


def printable(text: str) -> str:
    """Return the text with plain line ends, and without characters that could steer a terminal."""
    return _UNPRINTABLE.sub("\ufffd", re.sub("\r\n?|[\x0b\x0c\x85]", "\n", text))


def pieces(text: str, highlights: Iterable[Highlight]) -> Iterator[tuple[str, list[Highlight]]]:
    """Cut the text wherever a highlight starts or ends, and yield each piece with those that cover it."""
    starting = defaultdict(list)
    edges = {0, len(text)}
    for span in dict.fromkeys(highlights):
        start, end = max(span.start, 0), min(span.end, len(text))
        if start < end:
            starting[start].append(span)
            edges |= {start, end}
    covering: list[Highlight] = []
    for start, end in pairwise(sorted(edges)):
        covering = [span for span in covering if span.end > start] + starting[start]
        stop = end - 1 if text[end - 1 : end + 1] == "\r\n" else end  # or it would show as two line ends
        yield printable(text[start:stop]), covering


def highlight(text: str, highlights: Iterable[Highlight]) -> Markup:
    """Return the HTML of a note whose spans may nest and overlap. The page must include explanation.css."""
    parts = []
    for piece, covering in pieces(text, highlights):
        if covering:
            kinds = " ".join(dict.fromkeys(span.kind for span in covering))
            titles = printable("\n".join(dict.fromkeys(span.title for span in covering if span.title)))
            parts.append(f'<mark class="{escape(kinds)}" title="{escape(titles)}">{escape(piece)}</mark>')
        else:
            parts.append(str(escape(piece)))
    return Markup(f'<div class="chartsift-note">{"".join(parts)}</div>')
