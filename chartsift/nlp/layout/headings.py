"""Finds what may head a section: the phrases that a pack knows, and other labels and lines."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, changes, holder, integers, rows, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.layout.labels import LONGEST_LABEL, NO_LABEL
from chartsift.nlp.matching.hits import Hits, longest_per_rule
from chartsift.nlp.matching.sheet import CAPITALS, LETTERS, NOTE_END, SMALL, Sheet, characters

UNKNOWN = -1  # the key of a heading that the pack does not know
_Heading = tuple[int, int, int]  # its start, its end and its section's key

_AFTER_HEADING = re.compile(r"[ *\]]*(?:\([^()]*\) *)?:?")
# A known phrase is a heading only when it stands apart from running prose on both sides.
_OPENS = re.compile(r"(?:(?:^|[\n\r]|  |[.!?:] )[ \t]*(?:[#*=_\[-]+ *|(?:\d\d?|[IVX]+)[.)] *)?)\Z")
# With no colon, a known heading is a few words alone on a line, or at its start before a dash.
_SHORT_LINE = re.compile(rf"(?:\d\d?\.)?+[^.,:]{{1,{LONGEST_LABEL}}}+")
_ENDS_PROSE = characters(".,:")
_JOINS_LABEL = ("of", "and", "or", "at", "from", "around", "the", "your")  # as in "Pus at Incision:"
_DASH = re.compile(r" -+ ")
_BARE_HEADING = re.compile(r"((?:[#*=_\[-]+ *|(?:\d\d?|[IVX]+)[.)] *)?)(.*?)[*=_\]#? ]*")
# With no colon, an unknown heading is a "#" problem or a line in capitals that the next line is not.
_PROBLEM = re.compile(r"#(?:(?<=\n#)|(?<=  #) ?[A-Za-z])")
_CAPITALS = re.compile(rf"(?<=\n)[A-Z][A-Z &/]{{3,40}}\r?\n([^\w{NOTE_END}]*\w*[a-z])?")
_BLANK_LINE_BEFORE = re.compile(r"\n[ \t\r]*\n\Z")


def find_headings(scanner: Scanner, batch: Batch) -> Array:
    """Rows of a start, an end and a key, in order. None at all if the pack knows none of them."""
    colons, labels = batch.labels
    firsts, (line_starts, line_ends) = _earliest_starts(batch), _short_lines(batch.sheet)
    hits = scanner.headings.find_each(
        batch.tokens, np.concatenate([firsts, line_starts]), np.concatenate([colons + 1, line_ends])
    )
    known = []
    if len((hits := longest_per_rule(hits)).key):
        known += [
            _table(_without_colon(scanner, batch.sheet, hits, line_starts, line_ends)),
            *_with_colon(batch, hits, firsts),
        ]
    if scanner.loose_sections:
        known.append(np.column_stack(longest_per_rule(scanner.loose_headings.find(batch.tokens))[:3])[::-1])
    if not any(map(len, known)):
        return NOTHING
    lines = _table((start, start, UNKNOWN) for start in _unknown_starts(batch, line_starts))
    fields = np.column_stack([labels, colons + 1, np.full(len(colons), UNKNOWN)])[labels != NO_LABEL]
    # Of those that start together, the last counts.
    headings = np.concatenate([lines, fields, *known])
    order = headings[:, 0].argsort(kind="stable")[::-1]
    return headings.take(order[changes(headings[:, 0].take(order))][::-1], axis=0)


def _table(headings: Iterator[_Heading]) -> Array:
    return integers(list(headings)).reshape(-1, 3)


def _earliest_starts(batch: Batch) -> Array:
    """For each colon. A heading that was wrapped, or runs on from other text, starts before its label."""
    plain, tokens, (colons, labels) = batch.sheet.plain, batch.tokens, batch.labels
    if not len(colons):
        return colons
    before = tokens.ends.take(tokens.before(labels) - 1)
    follows_word = (labels >= before) & (labels - before < 4) & batch.sheet.has(LETTERS, before - 1)
    firsts, unsure = labels.copy(), where((labels == NO_LABEL) | follows_word)
    firsts[unsure] = [
        max(floor, plain.rfind(":", floor, colon) + 1, plain.rfind("\n\n", floor, colon) + 2)
        for floor, colon in rows(colons.take(unsure) - LONGEST_LABEL, colons.take(unsure))
    ]
    return firsts


def _short_lines(sheet: Sheet) -> tuple[Array, Array]:
    """The starts and ends of short lines that do not end as prose does, and of what comes before a dash."""
    starts, ends = sheet.lines
    ends = ends - (sheet.codes.take(ends - 1) == ord(NOTE_END))
    short = where(((ends - starts <= LONGEST_LABEL + 3) & (ends > starts)) > sheet.has(_ENDS_PROSE, ends - 1))
    if not len(dashes := sheet.hyphens):
        return starts.take(short), ends.take(short)
    dashes = dashes[(sheet.codes.take(dashes - 1) == ord(" ")) & sheet.has(LETTERS, dashes - 2)]
    lines = starts.take(holder(starts, dashes))
    near = where(dashes - lines < LONGEST_LABEL)
    return np.concatenate([starts.take(short), lines.take(near)]), np.concatenate(
        [ends.take(short), dashes.take(near) - 1]
    )


def _unknown_starts(batch: Batch, line_starts: Array) -> Iterator[int]:
    sheet, plain = batch.sheet, batch.sheet.plain
    for start in line_starts[sheet.has(CAPITALS, line_starts) > sheet.has(SMALL, line_starts + 1)].tolist():
        found = _CAPITALS.match(plain, start)
        if found and (found[1] or _BLANK_LINE_BEFORE.search(plain, start - LONGEST_LABEL, start)):
            yield start
    yield from (start for start in batch.tokens.find("#").tolist() if _PROBLEM.match(plain, start))


def _without_colon(
    scanner: Scanner, sheet: Sheet, hits: Hits, starts: Array, ends: Array
) -> Iterator[_Heading]:
    plain, firsts, lasts = sheet.plain, hits.start.searchsorted(starts), hits.start.searchsorted(ends)
    for line in where(firsts < lasts).tolist():
        start, end = starts.item(line), ends.item(line)
        dash, parts = _DASH.match(plain, end), _BARE_HEADING.fullmatch(plain, start, end)
        if not parts or not (dash or _SHORT_LINE.fullmatch(plain, start, end)):
            continue
        for hit in range(firsts[line], lasts[line]):
            if (
                hits.start[hit] == parts.start(2)
                and hits.end[hit] <= parts.end(2)
                and _AFTER_HEADING.fullmatch(plain, hits.end[hit], parts.end(2))
            ):
                if _stands_alone(plain, parts.start(2), parts[1], scanner):
                    yield parts.start(2), dash.end() - 1 if dash else end, hits.key[hit]
                break


def _with_colon(batch: Batch, hits: Hits, firsts: Array) -> list[Array]:
    """At each colon, the longest known phrase that ends there and can be a heading."""
    sheet, (colons, labels) = batch.sheet, batch.labels
    if not len(colons):
        return []
    own = np.minimum(colons.searchsorted(hits.end - 1), len(colons) - 1)
    colon = colons.take(own)
    may_end = (  # a quick test that no further word stands before the colon, unless in brackets
        (hits.end >= colon)
        | ~(sheet.has(LETTERS, hits.end) | sheet.has(LETTERS, hits.end + 1))
        | (sheet.codes.take(hits.end) == ord("("))
    )
    chosen = where(may_end & (hits.start >= firsts.take(own)) & (hits.end <= colon + 1))
    (start, end, key, _), own = hits.take(chosen), own.take(chosen)
    colon, label = colons.take(own), labels.take(own)
    is_whole = changes(own) & (start == label) & (end >= colon)  # the usual case
    is_settled = np.zeros(len(colons), bool)
    is_settled[own[is_whole]] = True
    others = where(~is_settled.take(own))
    judged = _judged(sheet.plain, rows(*(column.take(others) for column in (start, end, key, colon, label))))
    return [np.column_stack([start, colon + 1, key])[is_whole], _table(judged)]


def _judged(plain: str, hits: Iterable[tuple[int, ...]]) -> Iterator[_Heading]:
    settled = 0  # the last colon that was given a heading
    for start, end, key, colon, label in hits:
        if colon == settled or not _AFTER_HEADING.fullmatch(plain, end, colon + 1):
            continue
        if start != label:
            if _OPENS.search(plain, start - 12, start):
                start = start if label == NO_LABEL else min(start, label)
            # After another field's value, only a capital and the colon show a heading.
            elif not (plain[start].isupper() and _follows_lower_case(plain, start, label)):
                continue
        settled = colon
        yield start, colon + 1, key


def _follows_lower_case(plain: str, start: int, label: int) -> bool:
    before = plain[max(start - 30, label) : start].split()
    return bool(before) and not before[-1][0].isupper() and before[-1] not in _JOINS_LABEL


def _stands_alone(plain: str, start: int, mark: str, scanner: Scanner) -> bool:
    """A heading with no colon is not a list item, a field's value, or the end of a wrapped line."""
    before = plain[start - 30 : start]
    if mark.strip() in ("-", "*") or before.rstrip(" ").endswith(":"):
        return False
    words = before.split()
    return not words or (plain[start].isupper() and words[-1].lower() not in scanner.vocabulary.continues)
