"""Stage 1, the section detector. A section runs from its heading to the next, known or not."""

import re

from chartsift.nlp.results import Section
from chartsift.nlp.scanning import HEADINGS, SECTION_EDGES, Scan, Scanner, longest_per_rule

# A known phrase is a heading only when it stands apart from running prose on both sides.
_OPENS = re.compile(r"(?:(?:^|[\n\r]|  |[.!?:] )[ \t]*(?:[#*=_\[-]+ *|(?:\d\d?|[IVX]+)[.)] *)?)\Z")
_CLOSES = re.compile(r"[ *\]]*(?:\([^()\n]{1,40}\) *)?:|[*=_\]#]*(?:[ \t]*(?=[\n\r]|\Z)|(?=  )| +-+(?= ))")
_OPENS_LINE = re.compile(r"(?:^|[\n\r])[ \t]*\Z")
# With no colon, an unknown heading is a "#" problem or a line in capitals that the next line is not.
_UNKNOWN = re.compile(
    r"\n(?:(?=#)|[ \t\r]*\n(?=[A-Z][A-Z &/]{3,40}\r?\n)|(?=[A-Z][A-Z &/]{3,40}\r?\n\W*\w*[a-z]))"
)
_FLATTENED_PROBLEM = re.compile(r"#(?<=  #) ?[A-Za-z]")
_TEXT_ON_LINE = re.compile(r"[ \t]*[^\s]")
_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n\s*")
_SENTENCE_END = re.compile(r"(?<=\w\w)\.\s+(?=[A-Z])|\n\s*(?=[A-Z])")


def find_sections(scanner: Scanner, scan: Scan) -> list[Section]:
    plain = scan.folded.plain
    headings = {start: Section(start, colon + 1, None) for start, colon in scan.labels}
    for found in _UNKNOWN.finditer(plain):
        headings.setdefault(found.end(), Section(found.end(), found.end(), None))
    for found in _FLATTENED_PROBLEM.finditer(plain):
        headings.setdefault(found.start(), Section(found.start(), found.start(), None))
    _add_known(headings, scanner, scan)

    sections = [Section(0, 0, None)]
    for start in sorted(headings):
        heading, current = headings[start], sections[-1]
        if start < current.heading_end or (
            current.name and _stays_within(current.name, heading, plain, scanner)
        ):
            continue
        if heading.name or current.name:
            sections.append(heading)
    if len(sections) > 1 and sections[1].start == 0:
        del sections[0]
    return _with_early_ends(sections, scanner, scan)


def _add_known(headings: dict[int, Section], scanner: Scanner, scan: Scan) -> None:
    plain = scan.folded.plain
    colons = {colon: start for start, colon in scan.labels}
    candidates = [hit for hit in scan.hits(HEADINGS) if hit[2] < 0 or _closes(plain, -hit[1])]
    taken = 0
    for start, minus_end, key, _ in longest_per_rule(candidates):
        end = max(-minus_end, closes.end() if (closes := _CLOSES.match(plain, -minus_end)) else 0)
        if start < taken:
            continue
        has_colon = plain[end - 1] == ":"
        label_start = colons.get(end - 1)
        if label_start != start:
            opens = _OPENS.search(plain, max(start - 12, 0), start)
            # After another field's value on the same line, only a capital and the colon show a heading.
            runs_in = has_colon and plain[start].isupper() and _follows_lower_case(plain, start, label_start)
            if not runs_in and not (opens and (has_colon or _stands_alone(plain, start, opens[0], scanner))):
                continue
            if label_start is not None and not runs_in:
                start = min(start, label_start)
        headings[start] = Section(start, end, scanner.section_names[key])
        taken = end


def _closes(plain: str, end: int) -> bool:
    return plain[end - 1] == ":" or _CLOSES.match(plain, end) is not None


def _follows_lower_case(plain: str, start: int, label_start: int | None) -> bool:
    before = plain[max(start - 30, label_start or 0) : start].split()
    return bool(before) and not before[-1][0].isupper() and before[-1] not in ("of", "and")


def _stands_alone(plain: str, start: int, opening: str, scanner: Scanner) -> bool:
    """A heading with no colon is not a list item, a field's value, or the end of a wrapped line."""
    if opening.strip() in ("-", "*") or opening.rstrip(" ") == ":":
        return False
    before = plain[max(start - len(opening) - 20, 0) : start].split()
    return not before or (plain[start].isupper() and before[-1].lower() not in scanner.vocabulary.continues)


def _stays_within(name: str, heading: Section, plain: str, scanner: Scanner) -> bool:
    label = plain[heading.start : heading.heading_end].lower()
    is_list_item = heading.name is None and label[:1] in ("-", "*") and label[1:2] != "*"
    return is_list_item or label.strip("-*: ") in scanner.sub_headings[name]


def _with_early_ends(sections: list[Section], scanner: Scanner, scan: Scan) -> list[Section]:
    """Cut sections short at their `until` phrases, and those that set flags where their passage ends."""
    plain, edges = scan.folded.plain, sorted(scan.hits(SECTION_EDGES), reverse=True)
    result = []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        result.append(section)
        if section.name is None:
            continue
        end = limit = following.start if following else len(plain)
        if scanner.section_flags[section.name] and _TEXT_ON_LINE.match(plain, section.heading_end):
            before = plain[max(section.start - 2, 0) : section.start]
            mid_paragraph = before[-1:] == " " and before != "  " and not _OPENS_LINE.search(before)
            if stop := (_SENTENCE_END if mid_paragraph else _PARAGRAPH_END).search(
                plain, section.heading_end, end
            ):
                end = stop.end()
        while edges and edges[-1][0] < limit:
            start, _, key, _ = edges.pop()
            if section.heading_end <= start < end and scanner.section_names[key] == section.name:
                end = _sentence_start(plain, section.heading_end, start)
        if end < limit:
            result.append(Section(end, end, None))
    return result


def _sentence_start(plain: str, floor: int, offset: int) -> int:
    """The start of the sentence that holds an offset; in a section's first sentence, the offset itself."""
    return max((found.end() for found in _SENTENCE_END.finditer(plain, floor, offset + 1)), default=offset)
