"""Stage 1, the section detector. A section runs from its heading to the next, known or not."""

import re

from chartsift.nlp.layout import COLON
from chartsift.nlp.results import Section
from chartsift.nlp.scanning import LOOSE_HEADINGS, SECTION_EDGES, Scan, Scanner, longest_per_rule

# A known phrase is a heading only when it stands apart from running prose on both sides.
_OPENS = re.compile(r"(?:(?:^|[\n\r]|  |[.!?:] )[ \t]*(?:[#*=_\[-]+ *|(?:\d\d?|[IVX]+)[.)] *)?)\Z")
# With no colon, a known heading is a few words alone on a line, or at its start before a dash.
_SHORT_LINE = re.compile(r"\n *+((?:\d\d?\.)?+[^\n\r.,:]{1,60}+)(?![^\n\r])")
_DASH = re.compile(r"-(?<=[A-Za-z] -)-* ")
_BARE_HEADING = re.compile(r"((?:[#*=_\[-]+ *|(?:\d\d?|[IVX]+)[.)] *)?)(.*?)[*=_\]#? ]*")
_LONGEST_HEADING = 60  # characters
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
    known = _known_headings(scanner, scan)
    if not known:
        return [Section(0, 0, None)]
    unknown = dict(scan.labels)  # from a heading's start to its last character
    unknown |= {
        found.end(): found.end() - 1 for found in _UNKNOWN.finditer(plain) if found.end() not in unknown
    }
    if "#" in plain:
        unknown = {found.start(): found.start() - 1 for found in _FLATTENED_PROBLEM.finditer(plain)} | unknown

    sections = [current := Section(0, 0, None)]
    for start in sorted(known.keys() | unknown.keys()):
        if start >= current.heading_end and (start in known or current.name):
            heading = known.get(start) or Section(start, unknown[start] + 1, None)
            if not current.name or not _stays_within(current.name, heading, plain, scanner):
                sections.append(current := heading)
    if len(sections) > 1 and sections[1].start == 0:
        del sections[0]
    return _with_early_ends(sections, scanner, scan)


def _known_headings(scanner: Scanner, scan: Scan) -> dict[int, Section]:
    headings: dict[int, Section] = {}
    text, plain = scan.folded.text, scan.folded.plain
    lines = "\n" + scan.tabbed.replace("\t", "\n")  # so offsets in it are one too high
    spans = [(*found.span(1), found.end(1)) for found in _SHORT_LINE.finditer(lines)]
    for found in _DASH.finditer(lines):
        if line := lines.rfind("\n", max(found.start() - _LONGEST_HEADING, 0), found.start()) + 1:
            spans.append((line + (lines[line] == " "), found.start(), found.end() - 1))
    for line_start, line_end, heading_end in spans:
        parts = _BARE_HEADING.fullmatch(lines, line_start, line_end)
        assert parts
        start = parts.start(2) - 1
        known = scanner.headings_ending(text[start : parts.end(2) - 1])
        if known and not known[0][0] and _stands_alone(plain, start, parts[1], scanner):
            headings[start] = Section(start, heading_end - 1, known[0][1])
    label_starts = {colon: start for start, colon in scan.labels}
    for found in COLON.finditer(plain):
        colon = found.start()
        first = label_start = label_starts.get(colon)
        # A heading that was wrapped, or that runs on from other text, starts elsewhere than its label.
        if first is None or plain[max(first - 4, 0) : first].rstrip()[-1:].isalpha():
            floor = max(colon - _LONGEST_HEADING, 0)
            first = max(floor, plain.rfind(":", floor, colon) + 1, plain.rfind("\n\n", floor, colon))
        for offset, name in scanner.headings_ending(text[first : colon + 1]):
            start = first + offset
            if start != label_start:
                if _OPENS.search(plain, max(start - 12, 0), start):
                    start = start if label_start is None else min(start, label_start)
                # After another field's value, only a capital and the colon show a heading.
                elif not (plain[start].isupper() and _follows_lower_case(plain, start, label_start)):
                    continue
            headings[start] = Section(start, colon + 1, name)
            break
    if scanner.loose_sections:
        for start, minus_end, key, _ in reversed(longest_per_rule(scan.hits(LOOSE_HEADINGS))):
            headings[start] = Section(start, -minus_end, scanner.section_names[key])
    return headings


def _follows_lower_case(plain: str, start: int, label_start: int | None) -> bool:
    before = plain[max(start - 30, label_start or 0) : start].split()
    return bool(before) and not before[-1][0].isupper() and before[-1] not in ("of", "and")


def _stands_alone(plain: str, start: int, mark: str, scanner: Scanner) -> bool:
    """A heading with no colon is not a list item, a field's value, or the end of a wrapped line."""
    before = plain[max(start - 30, 0) : start]
    if mark.strip() in ("-", "*") or before.rstrip(" ").endswith(":"):
        return False
    words = before.split()
    return not words or (plain[start].isupper() and words[-1].lower() not in scanner.vocabulary.continues)


def _stays_within(name: str, heading: Section, plain: str, scanner: Scanner) -> bool:
    if heading.name is None and name in scanner.loose_sections:
        return True
    label = plain[heading.start : heading.heading_end].lower()
    is_list_item = heading.name is None and label[:1] in ("-", "*") and label[1:2] != "*"
    return is_list_item or label.strip("-*: ") in scanner.sub_headings[name]


def _with_early_ends(sections: list[Section], scanner: Scanner, scan: Scan) -> list[Section]:
    """Cut sections short at their `until` phrases, and those that set flags where their passage ends."""
    plain, edges = scan.folded.plain, sorted(scan.hits(SECTION_EDGES), reverse=True)
    result = []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        result.append(section)
        if section.name is None or not (edges or scanner.section_flags[section.name]):
            continue
        end = limit = following.start if following else len(plain)
        is_passage = scanner.section_flags[section.name] and section.name not in scanner.loose_sections
        if is_passage and _TEXT_ON_LINE.match(plain, section.heading_end):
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
