"""Stage 1, the section detector. A section runs from its heading to the next, known or not."""

import re
from bisect import bisect_left
from operator import itemgetter

from chartsift.nlp.arrays import integers, rows
from chartsift.nlp.batch import NO_SECTIONS, Batch, Sections
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.layout.headings import find_headings
from chartsift.nlp.matching.folding import spelling
from chartsift.nlp.matching.sheet import Sheet, characters
from chartsift.rules.references import BITS

_Section = tuple[int, int, str | None]  # its start, the end of its heading, and its name

_BULLETS = characters("-*")
_OPENS_LINE = re.compile(r"[\n\r][ \t]*\Z")
_TEXT_ON_LINE = re.compile(r"[ \t]*[^\s]")
_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n\s*")
# Only the last of many line breaks matches, as trying each to the end of the others takes quadratic time.
_SENTENCE_END = re.compile(r"(?<=\w\w)\.\s++(?=[A-Z])|\n[^\S\n]*+(?=[A-Z])")
# A short line with no stop is an entry of a list. Whole sentences below it are the visit's own story.
_PROSE_AFTER_LIST = re.compile(
    r"^[^\n]{0,58}[^.:,;\s][ \t\r]*\n[ \t]*(?=[A-Z](?=[^\n]{0,400}?\w\.(?:\s|$))(?:\S+ +){7})", re.MULTILINE
)


def find_sections(scanner: Scanner, batch: Batch) -> None:
    if not len(headings := find_headings(scanner, batch)):
        batch.sections = NO_SECTIONS
        return
    sheet, names = batch.sheet, [*scanner.section_names, None]  # the last for unknown headings
    sections: list[_Section] = [(0, 0, None)]
    starts, ends, keys = headings.T
    note_ends = sheet.ends.take(sheet.note_at(starts))
    passed, limit, current = (
        0,
        0,
        None,
    )  # the open section: the ends of its heading and its note, and its name
    for start, end, key, note_end, has_bullet in rows(
        starts, ends, keys, note_ends, sheet.has(_BULLETS, starts)
    ):
        if current and start > limit:
            sections.append((limit, limit, current := None))
        name = names[key]
        if start < passed or not (name or current):
            continue
        may_stay = has_bullet or current in scanner.holding_sections
        if not (current and may_stay and _stays_within(current, _label(sheet, start, end), name, scanner)):
            sections.append((start, end, name))
            passed, limit, current = end, note_end, name
    if current:
        sections.append((limit, limit, None))
    sections += _early_ends(sections, scanner, batch)
    firsts, heading_ends, named = zip(*sorted(sections, key=itemgetter(0)), strict=True)
    batch.sections = Sections(integers(firsts), integers(heading_ends), list(named))


def _label(sheet: Sheet, start: int, end: int) -> str:
    """Spelt as a pack's phrases are."""
    if (plain := sheet.plain[start:end]).isascii() and plain.isprintable():
        return plain.lower()
    return spelling(sheet.written(integers([start]), integers([end]))[0])


def _stays_within(section: str, label: str, name: str | None, scanner: Scanner) -> bool:
    if name is None and section in scanner.loose_sections:
        return True
    is_list_item = name is None and label[:1] in ("-", "*") and label[1:2] != "*"
    return is_list_item or label.strip("-*: ") in scanner.sub_headings[section]


def _early_ends(sections: list[_Section], scanner: Scanner, batch: Batch) -> list[_Section]:
    """Cut sections short at their `until` phrases, and those that set flags where their passage ends."""
    bounded = [
        (*section, sections[following][0])
        for following, section in enumerate(sections, start=1)
        if section[2] in scanner.bounded_sections
    ]
    if not bounded:
        return []
    _, bodies, _, limits = zip(*bounded, strict=True)
    hits = scanner.section_edges.find(batch.tokens, (integers(bodies), integers(limits)))
    plain, edges, ends = batch.sheet.plain, sorted(rows(hits.start, hits.key)), list[_Section]()
    for start, body, name, limit in bounded:
        flags = 0 if name in scanner.loose_sections else scanner.section_flags[name or ""]
        end = _passage_end(plain, start, body, limit) if flags else limit
        if flags & BITS["historical"]:
            end = _list_end(plain, start, body, end)
        for edge, key in edges[bisect_left(edges, (body,)) : bisect_left(edges, (end,))]:
            if scanner.section_names[key] == name:
                end = _sentence_start(plain, body, edge)
                break
        if end < limit:
            ends.append((end, end, None))
    return ends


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
    stops = (found.end() for found in _PROSE_AFTER_LIST.finditer(plain, start, limit))
    return next((stop for stop in stops if plain[body:stop].strip()), limit)


def _sentence_start(plain: str, floor: int, offset: int) -> int:
    """The start of the sentence that holds an offset; in a section's first sentence, the offset itself."""
    return max((found.end() for found in _SENTENCE_END.finditer(plain, floor, offset + 1)), default=offset)
