"""Settles at once the stops and line breaks whose shape leaves no doubt, which are nearly all.

This only saves time: the sentence splitter would say the same of each, and judges the rest.
"""

import numpy as np

from chartsift.nlp.arrays import Array, among, holder, merged, rows, spread, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.layout.vocabulary import Vocabulary
from chartsift.nlp.matching.folding import EMPTY_BOX, INVISIBLE, TICKED_BOX
from chartsift.nlp.matching.sheet import CAPITALS, DIGITS, LETTERS, NOTE_END, SMALL, SPACES, Sheet, characters

FULL_LINE = 50  # characters; a shorter line was not ended by the margin
_FEW = 40  # breaks, which are judged sooner one by one
_BRACKET_SIGNS = "\"')]"
_STOPS, _BRACKETS = characters(".!?"), characters(_BRACKET_SIGNS)
_CLOSERS = _STOPS | _BRACKETS
_BOX_MARKS, _NO_BREAK = characters("[(_" + EMPTY_BOX + TICKED_BOX), characters("0123456789" + NOTE_END)
_BEFORE_VALUE = CAPITALS | characters(" ")  # in front of a colon
_OPENS_ENTRY, _CLOSES_ENTRY = CAPITALS | DIGITS, LETTERS | DIGITS | characters("%")
_IN_WORD = LETTERS | DIGITS | characters("_/'")
_PERIOD, _COLON, _COMMA, _SPACE, _BRACKET = b".:, )"


def sort_breaks(vocabulary: Vocabulary, batch: Batch) -> tuple[Array, Array]:
    """Where a sentence surely starts, and the stops and ends of lines that are still to be judged."""
    sheet, tokens = batch.sheet, batch.tokens
    line_starts, line_ends = sheet.lines
    edges = merged(line_starts.take(line_ends.searchsorted(sheet.starts, "right")), sheet.ends)
    token = where((tokens.codes == _PERIOD) | (tokens.codes == ord("!")) | (tokens.codes == ord("?")))
    token = token[~sheet.has(_STOPS, tokens.starts.take(token) - 1)]
    is_few = len(token) + len(line_ends) <= _FEW
    if not is_few and INVISIBLE not in sheet.plain:
        return _sorted_by_shape(vocabulary, batch, edges, token)
    every = merged(tokens.starts.take(token), line_ends[sheet.codes.take(line_ends - 1) != ord(NOTE_END)])
    if is_few:
        return edges, every
    # Tokens pass over invisible characters and the splitter does not, so it judges all of a note with one.
    judged = np.zeros(len(sheet.texts), bool)
    judged[sheet.note_at(where(sheet.codes == ord(INVISIBLE)))] = True
    sure, doubtful = (
        own[~judged[sheet.note_at(own)]] for own in _sorted_by_shape(vocabulary, batch, edges, token)
    )
    return merged(edges, sure), merged(doubtful, every[judged[sheet.note_at(every)]])


def page_line_starts(sheet: Sheet, offsets: Array) -> Array:
    """For each offset, where its line started on the page.

    A gap within a line stands for a line break that was flattened, unless it follows a colon or a stop.
    """
    starts, ends = sheet.lines[0][1:], sheet.lines[1][:-1]
    last, closed = ends - 1, where(sheet.has(_BRACKETS, ends - 1))
    last[closed] = [
        start + len(sheet.plain[start:end].rstrip(_BRACKET_SIGNS)) - 1
        for start, end in rows(sheet.lines[0].take(closed), ends.take(closed))
    ]
    is_break = ~sheet.has(_STOPS, last) & (sheet.codes.take(ends - 1) != _COLON)
    newlines = where(sheet.codes == ord("\n"))
    is_break &= newlines.searchsorted(ends) == newlines.searchsorted(starts)
    breaks = merged(newlines + 1, starts[is_break])
    return breaks.take(holder(breaks, offsets))


def _sorted_by_shape(vocabulary: Vocabulary, batch: Batch, edges: Array, token: Array) -> tuple[Array, Array]:
    """`edges` has the first and last offset of each note's text, and `token` the position of each stop."""
    sheet, tokens, codes, line_ends = batch.sheet, batch.tokens, batch.sheet.codes, batch.sheet.lines[1]
    stops, last = tokens.starts.take(token), codes.take(line_ends - 1)
    is_period, after = tokens.codes.take(token) == _PERIOD, tokens.starts.take(token + 1)
    is_spaced = is_period & sheet.has(SPACES, stops + 1) & sheet.has(SPACES, after - 1)
    plain_stop = is_spaced & _follows_plain_word(vocabulary, batch, token, stops)

    gaps = _LineGaps(vocabulary, batch, has_stop=(last == _PERIOD) > sheet.has(_STOPS, line_ends - 2))
    parts, runs_on = gaps.surely_part(), gaps.surely_join()
    sure = merged(edges, after[plain_stop], gaps.ends[parts])

    # A stop inside a number, at the end of a note, or after the number of a list item ends nothing.
    others = where(~plain_stop & ~(is_period & sheet.has(_NO_BREAK, stops + 1)))
    stops, after = stops.take(others), after.take(others)
    digits = stops - sure.take(holder(sure, stops))
    numbers_item = is_spaced.take(others) & (after - stops <= 3) & (codes.take(after - 1) == _SPACE)
    numbers_item &= (
        (digits > 0) & (digits <= 2) & sheet.has(DIGITS, stops - 1) & sheet.has(DIGITS, stops - digits)
    )
    return sure, merged(stops[~numbers_item], gaps.starts[~(parts | runs_on)])


def _follows_plain_word(vocabulary: Vocabulary, batch: Batch, token: Array, stops: Array) -> Array:
    """Not an abbreviation, an initial, or what may be the number of a list item."""
    sheet, last, start = batch.sheet, batch.sheet.codes.take(stops - 1), batch.tokens.starts.take(token - 1)
    is_plain = (LETTERS.take(last) & sheet.has(LETTERS, stops - 2)) | (last == _BRACKET)
    numbers = where(DIGITS.take(last))
    first = start.take(numbers)
    in_prose = sheet.has(LETTERS, first - 2) & (sheet.codes.take(first - 1) == _SPACE)
    is_plain[numbers] = in_prose | (stops.take(numbers) - first > 2)
    return is_plain & ~vocabulary.abbreviation_ends.may_hold(batch.tokens.keys.take(token - 1))


class _LineGaps:
    """The white space between two lines of a note, unless a stop comes before it and is judged with it."""

    def __init__(self, vocabulary: Vocabulary, batch: Batch, has_stop: Array) -> None:
        self._vocabulary, self._batch, self._sheet, self._has_stop = vocabulary, batch, batch.sheet, has_stop
        line_starts, line_ends = batch.sheet.lines
        self._lines = where((batch.sheet.codes.take(line_ends - 1) != ord(NOTE_END)) > has_stop)
        self.starts, self.ends = line_ends.take(self._lines), line_starts.take(self._lines + 1)
        self._last = batch.sheet.codes.take(self.starts - 1)
        self._following = batch.tokens.before(self.ends)  # the position of the token after each gap
        self._newlines = self._count_newlines(self.starts, self.ends)

    def surely_part(self) -> Array:
        """A blank line, a numbered item, a label's text or a table's next entry; unless an answer follows."""
        sheet, tokens, end, has_label = self._sheet, self._batch.tokens, self.ends, self._last == _COLON
        is_item = sheet.has(DIGITS, end) & (sheet.codes.take(end + 1) == _PERIOD) & sheet.has(SPACES, end + 2)
        parts = (self._newlines > 1) | ((self._newlines > 0) & (has_label | is_item))
        parts |= has_label & sheet.has(SMALL, self.starts - 2) & sheet.has(CAPITALS, end)
        parts &= ~sheet.has(_BOX_MARKS, end) & ~_CLOSERS.take(self._last)
        parts[self._between_entries(where(~parts))] = True
        parts[parts] = ~self._vocabulary.answer_starts.may_hold(tokens.keys.take(self._following[parts]))
        return parts

    def _between_entries(self, gaps: Array) -> Array:
        """Those of these gaps that part two short lines or two table cells, with no word to join them."""
        sheet, tokens, words = self._sheet, self._batch.tokens, self._vocabulary
        gaps = gaps[_CLOSES_ENTRY.take(self._last.take(gaps)) & sheet.has(_OPENS_ENTRY, self.ends.take(gaps))]
        if not len(gaps):
            return gaps
        start, end = self.starts.take(gaps), self.ends.take(gaps)
        is_short = start - page_line_starts(sheet, start) < FULL_LINE
        # On the same line, a percentage or a long word in capitals may belong to what comes before it.
        is_long_word = np.all([sheet.has(_IN_WORD, end + ahead) for ahead in range(5)], axis=0)
        percents, next_end = where(sheet.codes == ord("%")), sheet.lines[1].take(self._lines.take(gaps) + 1)
        may_belong = is_long_word > sheet.has(SMALL, end + 1)
        may_belong |= percents.searchsorted(end) < percents.searchsorted(next_end)
        following = self._following.take(gaps)
        may_join = words.continuing_ends.may_hold(tokens.keys.take(following - 1))
        may_join |= words.resuming_starts.may_hold(tokens.keys.take(following))
        return gaps[is_short & ~may_join & ((self._newlines.take(gaps) > 0) | ~may_belong)]

    def surely_join(self) -> Array:
        """The value of a label in capitals or before " :", or a full line that goes on in lower case."""
        sheet, start, end = self._sheet, self.starts, self.ends
        has_word = sheet.has(LETTERS, end) & sheet.has(LETTERS, end + 1)
        joins = has_word & (self._last == _COLON) & sheet.has(_BEFORE_VALUE, start - 2) & (end - start <= 3)
        for offset in (start, start + 1, end - 1):
            joins &= sheet.codes.take(offset) == _SPACE
        is_prose = LETTERS.take(self._last) | (self._last == _COMMA)
        if len(wraps := where(has_word & is_prose & (self._newlines == 1) & sheet.has(SMALL, end))):
            tokens, start = self._batch.tokens, start.take(wraps)
            may_end = self._vocabulary.open_answer_ends.may_hold(
                tokens.keys.take(self._following.take(wraps) - 1)
            )
            may_end |= among(self._batch.sections.heading_end, start)
            joins[wraps] = (
                start - self._line_starts(joins).take(self._lines.take(wraps)) >= FULL_LINE
            ) & ~may_end
        return joins

    def _line_starts(self, joins: Array) -> Array:
        """For each line, where it starts on the page at the latest: two spaces after a stop end no line."""
        starts, ends = self._sheet.lines
        goes_on = self._has_stop[:-1] & (starts[1:] - ends[:-1] == 2)
        goes_on &= (self._sheet.codes.take(ends[:-1]) == _SPACE) & (
            self._sheet.codes.take(starts[1:] - 1) == _SPACE
        )
        goes_on[self._lines[joins]] = True
        return np.maximum.accumulate(starts * np.concatenate([[True], ~goes_on]))

    def _count_newlines(self, starts: Array, ends: Array) -> Array:
        gap, offset = spread(starts, ends - starts)
        return np.bincount(gap[self._sheet.codes.take(offset) == ord("\n")], minlength=len(starts))
