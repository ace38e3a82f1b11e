"""Finds what may head a section: the phrases that a pack knows, and other labels and lines."""

import re
import string
from collections.abc import Iterator
from itertools import compress, repeat

from chartsift.nlp.arrays import holder, integers, rows, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.labels import LONGEST_LABEL, NO_LABEL
from chartsift.nlp.matching.hits import longest_per_rule
from chartsift.nlp.matching.sheet import LETTERS, NOTE_END, SMALL, Sheet, characters
from chartsift.nlp.matching.tokens import Tokens
from chartsift.nlp.scanning import Scanner

# From a heading's start to its end and its section, which is None if the pack does not know it.
Headings = dict[int, tuple[int, str | None]]

# A known phrase is a heading only when it stands apart from running prose on both sides.
_OPENS = re.compile(r"(?:(?:^|[\n\r]|  |[.!?:] )[ \t]*(?:[#*=_\[-]+ *|(?:\d\d?|[IVX]+)[.)] *)?)\Z")
# With no colon, a known heading is a few words alone on a line, or at its start before a dash.
_SHORT_LINE = re.compile(rf"(?:\d\d?\.)?+[^.,:]{{1,{LONGEST_LABEL}}}+")
_ENDS_PROSE = characters(".,:")
_STARTS_PROSE = characters(re.sub("[IVX]", "", string.ascii_letters))  # which may number a heading
_FEW = 8  # lines, which are tried sooner than sifted
_DASH = re.compile(r"-(?<= -)-* ")
_BARE_HEADING = re.compile(r"((?:[#*=_\[-]+ *|(?:\d\d?|[IVX]+)[.)] *)?)(.*?)[*=_\]#? ]*")
# With no colon, an unknown heading is a "#" problem or a line in capitals that the next line is not.
_PROBLEM = re.compile(r"#(?:(?<=\n#)|(?<=  #) ?[A-Za-z])")
_CAPITALS = re.compile(rf"(?<=\n)[A-Z][A-Z &/]{{3,40}}\r?\n([^\w{NOTE_END}]*\w*[a-z])?")
_BLANK_LINE_BEFORE = re.compile(r"\n[ \t\r]*\n\Z")


def find_headings(scanner: Scanner, batch: Batch) -> tuple[Headings, Headings]:
    """The known headings, and the unknown."""
    sheet, (starts, ends) = batch.sheet, batch.sheet.lines
    ends = ends - (sheet.codes.take(ends - 1) == ord(NOTE_END))
    short = where(((ends - starts <= LONGEST_LABEL + 3) & (ends > starts)) > sheet.has(_ENDS_PROSE, ends - 1))
    if len(short) > _FEW:
        first = starts.take(short)
        is_prose = sheet.has(_STARTS_PROSE, first) & (sheet.has(SMALL, first) | sheet.has(SMALL, first + 1))
        short = short[is_prose <= scanner.headings.may_start(batch.tokens, first)]
    short_lines = [
        found.span()
        for start, end in rows(starts.take(short), ends.take(short))
        if (found := _SHORT_LINE.fullmatch(sheet.plain, start, end))
    ]
    known = _without_colon(scanner, sheet, short_lines) | _with_colon(scanner, batch)
    if scanner.loose_sections:
        loose = longest_per_rule(scanner.loose_headings.find(batch.tokens))
        for start, end, key in reversed(list(rows(*loose[:3]))):
            known[start] = end, scanner.section_names[key]
    if not known:
        return known, {}
    unknown: Headings = {start: (start, None) for start in _unknown_starts(batch.tokens, short_lines)}
    colons, labels = batch.labels
    unknown.update(zip(labels.tolist(), zip((colons + 1).tolist(), repeat(None)), strict=True))
    unknown.pop(NO_LABEL, None)
    return known, unknown


def _unknown_starts(tokens: Tokens, short_lines: list[tuple[int, int]]) -> Iterator[int]:
    plain = tokens.sheet.plain
    for start, _ in short_lines:
        found = _CAPITALS.match(plain, start)
        if found and (found[1] or _BLANK_LINE_BEFORE.search(plain, start - LONGEST_LABEL, start)):
            yield start
    yield from (start for start in tokens.find("#").tolist() if _PROBLEM.match(plain, start))


def _without_colon(scanner: Scanner, sheet: Sheet, short_lines: list[tuple[int, int]]) -> Headings:
    plain, spans = sheet.plain, [(start, end, end) for start, end in short_lines]
    if len(dashes := sheet.hyphens):
        dashes = dashes[sheet.has(LETTERS, dashes - 2) > sheet.has(LETTERS, dashes - 1)]
        for dash, line in rows(dashes, sheet.lines[0].take(holder(sheet.lines[0], dashes))):
            if dash - line < LONGEST_LABEL and (found := _DASH.match(plain, dash)):
                spans.append((line, dash, found.end() - 1))
    lines = [
        (parts, end) for start, stop, end in spans if (parts := _BARE_HEADING.fullmatch(plain, start, stop))
    ]
    if not lines:
        return {}
    endings = scanner.headings_ending(sheet.written(*integers([parts.span(2) for parts, _ in lines]).T))
    return {
        parts.start(2): (end, known[0][1])
        for (parts, end), known in zip(lines, endings, strict=True)
        if known and not known[0][0] and _stands_alone(plain, parts.start(2), parts[1], scanner)
    }


def _with_colon(scanner: Scanner, batch: Batch) -> Headings:
    sheet, plain, (colons, labels) = batch.sheet, batch.sheet.plain, batch.labels
    if not len(colons):
        return {}
    # A heading that was wrapped, or that runs on from other text, starts elsewhere than its label.
    before = batch.tokens.ends.take(batch.tokens.starts.searchsorted(labels) - 1)
    runs_on = where(
        (labels == NO_LABEL) | ((labels >= before) & (labels - before < 4) & sheet.has(LETTERS, before - 1))
    )
    firsts = labels.copy()
    firsts[runs_on] = [_earliest_start(plain, colon) for colon in colons.take(runs_on).tolist()]
    endings = scanner.headings_ending(sheet.written(firsts, colons + 1))
    headings: Headings = {}
    for (end, label, first), known in compress(
        zip(rows(colons + 1, labels, firsts), endings, strict=True), endings
    ):
        for offset, name in known:
            start = first + offset
            if start != label:
                if _OPENS.search(plain, start - 12, start):
                    start = start if label == NO_LABEL else min(start, label)
                # After another field's value, only a capital and the colon show a heading.
                elif not (plain[start].isupper() and _follows_lower_case(plain, start, label)):
                    continue
            headings[start] = end, name
            break
    return headings


def _earliest_start(plain: str, colon: int) -> int:
    floor = colon - LONGEST_LABEL
    return max(floor, plain.rfind(":", floor, colon) + 1, plain.rfind("\n\n", floor, colon) + 2)


def _follows_lower_case(plain: str, start: int, label: int) -> bool:
    before = plain[max(start - 30, label) : start].split()
    return bool(before) and not before[-1][0].isupper() and before[-1] not in ("of", "and")


def _stands_alone(plain: str, start: int, mark: str, scanner: Scanner) -> bool:
    """A heading with no colon is not a list item, a field's value, or the end of a wrapped line."""
    before = plain[start - 30 : start]
    if mark.strip() in ("-", "*") or before.rstrip(" ").endswith(":"):
        return False
    words = before.split()
    return not words or (plain[start].isupper() and words[-1].lower() not in scanner.vocabulary.continues)
