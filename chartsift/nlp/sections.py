"""Stage 1, the section detector. A section runs from its heading to the next, known or not."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from chartsift.nlp.arrays import Array, integers, rows, where
from chartsift.nlp.batch import NO_SECTIONS, Batch, Sections
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.layout.headings import UNKNOWN, Headings, find_headings
from chartsift.nlp.matching.folding import spelling
from chartsift.nlp.matching.sheet import Sheet
from chartsift.rules.references import BITS

_OPENS_LINE = re.compile(r"[\n\r][ \t]*\Z")
_TEXT_ON_LINE = re.compile(r"[ \t]*[^\s]")
_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n\s*")
# Only the last of many line breaks matches, as trying each to the end of the others takes quadratic time.
_SENTENCE_END = re.compile(r"(?<=\w\w)\.\s++(?=[A-Z])|\n[^\S\n]*+(?=[A-Z])")
# A short line with no stop is an entry of a list. Whole sentences below it are the visit's own story.
_PROSE_AFTER_LIST = re.compile(
    r"\n(?=[^\n]*+\n[ \t]*+(?P<prose>[A-Z])(?=(?:\S++ ++){7})[^\n]{0,400}?\w\.(?:\s|$))"
    r"[^\n]{0,58}[^.:,;\s][ \t\r]*+(?=\n)"
)
# So is a sentence below a list with commas that stands on the heading's line. Two spaces may be a line break.
_PROSE_AFTER_COMMAS = re.compile(
    r"[ \t]*+(?=[^\n.]{1,80},)(?:[^\s.]++ ){1,30}[^\s.]*[\w)](?<!\band)(?:[ \t\r]*+\n[ \t]*+| {2,}+)"
    r"(?=[A-Z][a-z ](?:\S*+ ){1,60}\S*\w\.(?:\s|$))"
)


def find_sections(scanner: Scanner, batch: Batch) -> None:
    starts, ends, keys = headings = find_headings(scanner, batch)
    if not len(starts):
        batch.sections = NO_SECTIONS
        return
    note_ends = batch.sheet.ends.take(batch.sheet.note_at(starts))
    own = integers(list(_openers(scanner, batch.sheet, headings, note_ends)))
    starts, ends, keys, note_ends = (column.take(own) for column in (starts, ends, keys, note_ends))
    limits = np.minimum(np.append(starts[1:], note_ends[-1:]), note_ends)
    # A section with no name follows each that its note's end closes, and each that ends before its limit.
    closed = note_ends[(limits == note_ends) & (keys != UNKNOWN)]
    unnamed = np.concatenate([[0], closed, _early_ends(scanner, batch, (starts, ends, keys), limits)])
    order = (starts := np.concatenate([starts, unnamed])).argsort(kind="stable")
    names = np.array([*scanner.section_names, None], object)  # the last is that of UNKNOWN
    keys, ends = np.concatenate([keys, np.full(len(unnamed), UNKNOWN)]), np.concatenate([ends, unnamed])
    batch.sections = Sections(starts.take(order), ends.take(order), names.take(keys.take(order)).tolist())


def _openers(scanner: Scanner, sheet: Sheet, headings: Headings, note_ends: Array) -> Iterator[int]:
    """The positions of the headings that start a section. An unknown one does so only to end a known one."""
    starts, ends, keys, limits = (column.data for column in (*headings, note_ends))
    names, holding, plain = [*scanner.section_names, None], scanner.holding_sections, sheet.plain
    current, passed, limit = None, 0, 0  # the open section's name, and the ends of its heading and its note
    for known, next_known in pairwise([*where(headings[2] != UNKNOWN).tolist(), len(keys)]):
        for row in range(known, next_known):
            start, name = starts[row], names[keys[row]]
            if start > limit:
                current = None
            if not (name or current):
                break
            if start < passed or (
                current
                and (current in holding or plain[start] in "-*")
                and _stays_within(current, _label(sheet, start, ends[row]), name, scanner)
            ):
                continue
            yield row
            current, passed, limit = name, ends[row], limits[row]
            if not name:
                break


def _label(sheet: Sheet, start: int, end: int) -> str:
    """The words of a heading, spelt as a pack's phrases are."""
    if (plain := sheet.plain[start:end]).isascii() and plain.isprintable():
        return plain.lower()
    return spelling(sheet.written(integers([start]), integers([end]))[0])


def _stays_within(section: str, label: str, name: str | None, scanner: Scanner) -> bool:
    if name is None and section in scanner.loose_sections:
        return True
    is_list_item = name is None and label[:1] in ("-", "*") and label[1:2] != "*"
    return is_list_item or label.strip("-*: ") in scanner.sub_headings[section]


def _early_ends(scanner: Scanner, batch: Batch, sections: Headings, limits: Array) -> Array:
    """Cut sections short at their `until` phrases, and those that set flags where their passage ends."""
    is_bounded = np.array([*(name in scanner.bounded_sections for name in scanner.section_names), False])
    if not len(own := where(is_bounded.take(sections[2]))):
        return own
    starts, bodies, keys, limits = (column.take(own) for column in (*sections, limits))
    hits = scanner.section_edges.find(batch.tokens, (bodies, limits))
    plain, edges, ends = batch.sheet.plain, sorted(rows(hits.start, hits.key)), []
    for start, body, section, limit in rows(starts, bodies, keys, limits):
        name = scanner.section_names[section]
        flags = 0 if name in scanner.loose_sections else scanner.section_flags[name]
        end = _passage_end(plain, start, body, limit) if flags else limit
        if flags & BITS["historical"]:
            end = _list_end(plain, start, body, end)
        for edge, key in edges[bisect_left(edges, (body,)) : bisect_left(edges, (end,))]:
            if key == section:
                end = _sentence_start(plain, body, edge)
                break
        if end < limit:
            ends.append(end)
    return integers(ends)


def _passage_end(plain: str, start: int, body: int, limit: int) -> int:
    """Text on the heading's own line runs to the end of its paragraph; within prose, of its sentence."""
    if not _TEXT_ON_LINE.match(plain, body):
        return limit
    before = plain[start - 2 : start]
    mid_paragraph = before[-1] == " " and before != "  " and not _OPENS_LINE.search(before)
    stop = (_SENTENCE_END if mid_paragraph else _PARAGRAPH_END).search(plain, body, limit)
    return stop.end() if stop else limit


def _list_end(plain: str, start: int, body: int, limit: int) -> int:
    """Where prose follows the section's list. A heading on a line of its own is no entry of that list."""
    if found := _PROSE_AFTER_COMMAS.match(plain, body, limit):
        return found.end()
    stops = (found.start("prose") for found in _PROSE_AFTER_LIST.finditer(plain, start - 1, limit))
    return next((stop for stop in stops if plain[body:stop].strip()), limit)


def _sentence_start(plain: str, floor: int, offset: int) -> int:
    """The start of the sentence that holds an offset; in a section's first sentence, the offset itself."""
    return max((found.end() for found in _SENTENCE_END.finditer(plain, floor, offset + 1)), default=offset)
