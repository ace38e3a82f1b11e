"""Finds what may head a section: the phrases that a pack knows, and other labels and lines."""

import re

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, changes, holder, spread, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.layout.labels import LONGEST_LABEL, NO_LABEL
from chartsift.nlp.layout.vocabulary import last_word
from chartsift.nlp.matching.hits import Hits, longest_per_rule
from chartsift.nlp.matching.sheet import CAPITALS, LETTERS, NOTE_END, SPACES, Sheet, characters

UNKNOWN = -1  # the key of a heading that the pack does not know
Headings = tuple[Array, Array, Array]  # their starts, their ends and the keys of their sections
_NO_HEADINGS = NOTHING, NOTHING, NOTHING

_MARK = re.compile(r"[#*=_\[-]+ *|(?:\d\d?|[IVX]+)[.)] *")
_OPENS_MARK, _CLOSES_NUMBER = characters("#*=_[-"), characters(".)")
_AFTER_HEADING = re.compile(r"[ *\]]*(?:\([^()]*\) *)?:?")
_AFTER_BARE_HEADING = re.compile(rf"{_AFTER_HEADING.pattern}[*=_\]#? ]*")
# A known phrase is a heading only when it stands apart from running prose on both sides.
_OPENS = re.compile(rf"(?:[\n\r]|  |[.!?:] )[ \t]*(?:{_MARK.pattern})?\Z")
# With no colon, a known heading is a few words alone on a line, or at its start before a dash.
_SHORT_LINE = re.compile(rf"(?:\d\d?\.)?+[^.,:]{{1,{LONGEST_LABEL}}}+")
_ENDS_PROSE = characters(".,:")
_JOINS_LABEL = ("of", "and", "or", "at", "from", "around", "the", "your")  # as in "Pus at Incision:"
_DASH = re.compile(r" -+(?= )")
# With no colon, an unknown heading is a "#" problem or a line in capitals that the next line is not.
_PROBLEM = re.compile(r"#(?:(?<=\n#)|(?<=  #) ?[A-Za-z])")
_CAPITALS = re.compile(rf"[A-Z &/]{{4,41}}+\r?\n([^\w{NOTE_END}]*+\w*[a-z])?")
_IN_CAPITALS = CAPITALS | characters(" &/")
_BLANK_LINE_BEFORE = re.compile(r"\n[ \t\r]*\n\Z")


def find_headings(scanner: Scanner, batch: Batch) -> Headings:
    """The headings in order, or none at all if the pack knows none of them."""
    colons, labels = batch.labels
    firsts, (line_starts, line_ends) = _earliest_starts(batch), _short_lines(scanner, batch)
    hits = scanner.headings.find_each(
        batch.tokens, np.concatenate([firsts, line_starts]), np.concatenate([colons + 1, line_ends])
    )
    known: list[Headings] = []
    if len((hits := longest_per_rule(hits)).key):
        known += (
            _without_colon(scanner, batch, hits, line_starts, line_ends),
            _with_colon(batch, hits, firsts),
        )
    if scanner.loose_sections:
        loose = longest_per_rule(scanner.loose_headings.find(batch.tokens))
        known.append((loose.start[::-1], loose.end[::-1], loose.key[::-1]))
    if not any(len(starts) for starts, _, _ in known):
        return _NO_HEADINGS
    lines, is_label = _unknown_starts(batch.sheet), labels != NO_LABEL
    unknown = [(lines, lines), (labels[is_label], colons[is_label] + 1)]
    kinds = [*[(starts, ends, np.full(len(starts), UNKNOWN)) for starts, ends in unknown], *known]
    starts, ends, keys = map(np.concatenate, zip(*kinds, strict=True))
    order = starts.argsort(kind="stable")[::-1]
    order = order[changes(starts.take(order))][::-1]  # of those that start together, the last counts
    return starts.take(order), ends.take(order), keys.take(order)


def _earliest_starts(batch: Batch) -> Array:
    """The earliest start of a heading at each colon. One that is wrapped may start before its label."""
    sheet, tokens, (colons, labels) = batch.sheet, batch.tokens, batch.labels
    if not len(colons):
        return colons
    before = tokens.ends.take(tokens.before(labels) - 1)
    follows_word = (labels >= before) & (labels - before < 4) & sheet.has(LETTERS, before - 1)
    firsts, unsure = labels.copy(), where((labels == NO_LABEL) | follows_word)
    blank_lines = sheet.newlines[sheet.codes.take(sheet.newlines - 1) == ord("\n")]
    walls, own = np.sort(np.concatenate([sheet.find(":"), blank_lines]), kind="stable"), colons.take(unsure)
    firsts[unsure] = np.maximum(own - LONGEST_LABEL, walls.take(walls.searchsorted(own) - 1) + 1)
    return firsts


def _short_lines(scanner: Scanner, batch: Batch) -> tuple[Array, Array]:
    """The starts and ends of the short lines, and of the words before a dash, that may be known headings."""
    sheet, tokens, (starts, ends) = batch.sheet, batch.tokens, batch.sheet.lines
    ends = ends - (sheet.codes.take(ends - 1) == ord(NOTE_END))
    line = where((ends - starts <= LONGEST_LABEL + 3) & (ends > starts) & ~sheet.has(_ENDS_PROSE, ends - 1))
    ends = ends.take(line)
    if len(dashes := sheet.find("-")):
        dashes = dashes[(sheet.codes.take(dashes - 1) == ord(" ")) & sheet.has(LETTERS, dashes - 2)]
        dashed = holder(starts, dashes)
        is_near = dashes - starts.take(dashed) < LONGEST_LABEL
        line, ends = np.concatenate([line, dashed[is_near]]), np.concatenate([ends, dashes[is_near] - 1])
    if not len(line):
        return line, line
    token = tokens.line_openers.take(line)
    has_mark = _OPENS_MARK.take(tokens.codes.take(token))
    has_mark |= _CLOSES_NUMBER.take(tokens.codes.take(token + 1, mode="clip"))
    own = where(has_mark | scanner.headings.may_start(tokens, token))
    return starts.take(line.take(own)), ends.take(own)


def _unknown_starts(sheet: Sheet) -> Array:
    def is_heading(plain: str, start: int) -> object:
        found = _CAPITALS.match(plain, start)
        return found and (found[1] or _BLANK_LINE_BEFORE.search(plain, start - LONGEST_LABEL, start))

    starts = sheet.newlines[:-2] + 1
    starts = starts[sheet.has(CAPITALS, starts) & sheet.has(_IN_CAPITALS, starts + 1)]
    ends = sheet.newlines.take(sheet.newlines.searchsorted(starts))
    may_be_one = sheet.has_run(_IN_CAPITALS, starts + 2, 2) & sheet.has(_IN_CAPITALS | SPACES, ends - 1)
    signs = sheet.find("#")
    problems = signs.take(sheet.passing(_PROBLEM.match, sheet.has(SPACES, signs - 1), signs))
    return np.concatenate([starts.take(sheet.passing(is_heading, may_be_one, starts)), problems])


def _ends_heading(sheet: Sheet, rest: re.Pattern[str], ends: Array, limits: Array) -> Array:
    """Whether the text from each end of a phrase up to its limit is empty, or is what `rest` allows."""
    has_word = sheet.has(LETTERS, ends) | (
        sheet.has(LETTERS, ends + 1) & (sheet.codes.take(ends) != ord("("))
    )
    is_last = ends == limits
    is_last[sheet.passing(rest.fullmatch, (ends < limits) & ~has_word, ends, limits)] = True
    return is_last


def _without_colon(scanner: Scanner, batch: Batch, hits: Hits, starts: Array, ends: Array) -> Headings:
    """On each of these short lines, the longest known phrase that fills it but for its marks."""
    sheet, tokens, vocabulary = batch.sheet, batch.tokens, scanner.vocabulary
    firsts = hits.start.searchsorted(starts)
    line, hit = spread(firsts, hits.start.searchsorted(ends) - firsts)
    own = where(_ends_heading(sheet, _AFTER_BARE_HEADING, hits.end.take(hit), ends.take(line)))
    if not len(own):
        return _NO_HEADINGS
    line, hit = line.take(own), hit.take(own)
    line_start, start = starts.take(line), hits.start.take(hit)
    fills = line_start == start
    fills[sheet.passing(_is_heading_mark, ~fills, line_start, start)] = True
    own = where(fills)[changes(line[fills])]
    line_start, start, end = line_start.take(own), start.take(own), ends.take(line.take(own))

    is_heading = np.zeros(len(own), bool)
    if len(dashed := where(sheet.codes.take(end + 1) == ord("-"))):
        dash_ends = sheet.match_ends(_DASH, end.take(dashed))
        is_heading[dashed], end[dashed] = dash_ends > 0, np.maximum(dash_ends, end.take(dashed))
    is_heading[sheet.passing(_SHORT_LINE.fullmatch, ~is_heading, line_start, end)] = True

    def goes_on(plain: str, start: int) -> object:
        """Whether the words are a field's value, or the end of a wrapped line."""
        word = last_word(plain, start)
        is_value = plain[start - 30 : start].rstrip(" ").endswith(":")
        return is_value or (word and (not plain[start].isupper() or word in vocabulary.continues))

    before = tokens.before(start) - 1
    may_go_on = ~sheet.has(CAPITALS, start) | (tokens.codes.take(before) == ord(":"))
    may_go_on |= vocabulary.continuing_ends.may_hold(tokens.keys.take(before))
    is_heading[sheet.passing(goes_on, is_heading & may_go_on, start)] = False
    return start[is_heading], end[is_heading], hits.key.take(hit.take(own))[is_heading]


def _is_heading_mark(plain: str, start: int, end: int) -> object:
    """A single dash or star marks the item of a list instead."""
    return _MARK.fullmatch(plain, start, end) and plain[start:end].strip() not in ("-", "*")


def _with_colon(batch: Batch, hits: Hits, firsts: Array) -> Headings:
    """At each colon, the longest known phrase that ends there and can be a heading."""
    sheet, (colons, labels) = batch.sheet, batch.labels
    if not len(colons):
        return _NO_HEADINGS
    field = np.minimum(colons.searchsorted(hits.end - 1), len(colons) - 1)
    own = where((hits.start >= firsts.take(field)) & (hits.end <= colons.take(field) + 1))
    (start, end, key, _), field = hits.take(own), field.take(own)
    colon, label = colons.take(field), labels.take(field)
    is_last = _ends_heading(sheet, _AFTER_HEADING, np.minimum(end, colon), colon)
    is_heading = is_last & (start == label)
    apart = sheet.passing(_OPENS.search, is_last & ~is_heading, start - 12, start)
    is_heading[apart] = True
    # After another field's value, only a capital and the colon show a heading.
    has_capital = is_last & ~is_heading & sheet.has(CAPITALS, start)
    is_heading[sheet.passing(_follows_lower_case, has_capital, start, label)] = True
    apart = apart[label.take(apart) != NO_LABEL]
    start[apart] = np.minimum(start.take(apart), label.take(apart))
    own = where(is_heading)[changes(colon[is_heading])]
    return start.take(own), colon.take(own) + 1, key.take(own)


def _follows_lower_case(plain: str, start: int, label: int) -> bool:
    before = plain[max(start - 30, label) : start].split()
    return bool(before) and not before[-1][0].isupper() and before[-1] not in _JOINS_LABEL
