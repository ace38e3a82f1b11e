"""Finds what a row of a form or a report stands under, such as "Right knee:" above "Drainage: pus"."""

import re
from collections.abc import Container, Iterator

from chartsift.nlp.layout.vocabulary import BULLET
from chartsift.nlp.results import ParsedNote

_ROWS = 30  # sentences above a mention in which its heading is sought
_LONGEST = 80  # characters of a heading
_LABEL = re.compile(r"[-*\s]*([^:\n]{1,60}):(?!\d)")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def headings_above(parsed: ParsedNote, sentence: int, fields: Container[str]) -> Iterator[tuple[int, int]]:
    """The stretches that head a sentence, the nearest first. A row labelled by one of `fields` is one."""
    text, (start, end) = parsed.text, parsed.sentence_span(sentence)
    is_row = _is_row(text[start : min(end, start + _LONGEST)])
    on_own_line, under_heading = True, False
    for index in range(sentence - 1, max(sentence - _ROWS, 0) - 1, -1):
        start, end = parsed.sentence_span(index)
        opening, closing = (
            text[start : min(end, start + 2 * _LONGEST)],
            text[max(start, end - _LONGEST) : end],
        )
        words, gap = opening.strip(), closing[len(closing.rstrip()) :]
        label, ends_line = _LABEL.match(opening), "\n" in gap or "\r" in gap
        on_own_line = on_own_line and not ends_line
        is_bare = is_row and ends_line and not _is_row(opening) and not words.endswith((".", "!", "?"))
        if len(words) <= _LONGEST and (words.endswith(":") or is_bare):
            if _BLANK_LINE.search(gap) and words.endswith(":") and not is_row:
                return
            yield start, end
            under_heading = True
        elif under_heading or _BLANK_LINE.search(gap):
            return
        elif label and label[1].strip().lower() in fields:
            yield start, end
        elif on_own_line:  # as in "Right knee: swollen. Pus from the incision."
            if label and not is_row:
                yield start, start + label.end()
            is_row = is_row or _is_row(opening)
        elif not is_row or (not _is_row(opening) and "\n" in text[max(start - 4, 0) : start]):
            return


def _is_row(sentence: str) -> bool:
    return bool(_LABEL.match(sentence) or BULLET.match(sentence.lstrip()))
