"""Settles at once the stops and line breaks whose shape leaves no doubt, which are nearly all.

This only saves time: the sentence splitter would say the same of each, and judges the rest.
"""

import numpy as np

from chartsift.nlp.arrays import Array, among, holder, merged, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.layout import Vocabulary
from chartsift.nlp.matching.folding import EMPTY_BOX, TICKED_BOX
from chartsift.nlp.matching.sheet import CAPITALS, DIGITS, LETTERS, NOTE_END, SMALL, SPACES, characters

FULL_LINE = 50  # characters; a shorter line was not ended by the margin
_FEW = 40  # breaks, which are judged sooner one by one
_STOPS, _CLOSERS = characters(".!?"), characters(".!?\"')]")
_BOX_MARKS, _NO_BREAK = characters("[(" + EMPTY_BOX + TICKED_BOX), characters("0123456789" + NOTE_END)
_PERIOD, _COLON, _COMMA, _SPACE, _BRACKET = b".:, )"


def sort_breaks(vocabulary: Vocabulary, batch: Batch) -> tuple[Array, Array]:
    """Where a sentence surely starts, and the stops and ends of lines that are still to be judged."""
    sheet, codes, (line_starts, line_ends) = batch.sheet, batch.sheet.codes, batch.sheet.lines
    notes = merged(line_starts.take(line_ends.searchsorted(sheet.starts, "right")), sheet.ends)
    stops = where((codes == _PERIOD) | (codes == ord("!")) | (codes == ord("?")))
    stops = stops[~sheet.has(_STOPS, stops - 1)]
    is_inner = codes.take(line_ends - 1) != ord(NOTE_END)
    if len(stops) + len(line_ends) <= _FEW:
        return notes, merged(stops, line_ends[is_inner])

    gaps = _Gaps(vocabulary, batch)
    is_period = codes.take(stops) == _PERIOD
    is_spaced = is_period & sheet.has(SPACES, stops + 1)
    line = line_ends.searchsorted(stops + 1)
    ends_line = is_spaced & (line_ends.take(line) == stops + 1)
    after = np.where(ends_line, gaps.ends.take(line), stops + 2)
    plain_stop = is_spaced & _follows_plain_word(vocabulary, batch, stops)

    has_stop = np.zeros(len(line_ends), bool)
    has_stop[line[ends_line]] = True  # then the gap is judged with its stop
    bare = where(is_inner > has_stop)
    parts, runs_on = gaps.surely_part(bare), gaps.surely_join(bare, has_stop)
    sure = merged(notes, after[plain_stop], gaps.ends.take(bare[parts]))

    others = where(~plain_stop & ~(is_period & sheet.has(_NO_BREAK, stops + 1)))
    stops, after = stops.take(others), after.take(others)
    digits = stops - sure.take(holder(sure, stops))
    numbers_item = (
        is_spaced.take(others) & (after - stops <= 3) & (codes.take(after - 1) == _SPACE) & (digits <= 2)
    )
    numbers_item &= sheet.has(DIGITS, stops - 1) & sheet.has(DIGITS, stops - digits) & (digits > 0)
    return sure, merged(stops[~numbers_item], line_ends.take(bare[~(parts | runs_on)]))


def _follows_plain_word(vocabulary: Vocabulary, batch: Batch, stops: Array) -> Array:
    """Not an abbreviation, an initial, or what may be the number of a list item."""
    sheet, token = batch.sheet, holder(batch.tokens.starts, stops - 1)
    start, key = batch.tokens.starts.take(token), batch.tokens.keys.take(token)
    in_prose = sheet.has(LETTERS, start - 2) & (sheet.codes.take(start - 1) == _SPACE)
    is_word = sheet.has(LETTERS, stops - 1) & sheet.has(LETTERS, stops - 2)
    is_number = sheet.has(DIGITS, stops - 1) & (in_prose | (stops - start > 2))
    is_listed = among(vocabulary.abbreviation_keys, key) | (key.astype(np.uint8) == 0)
    return (is_word | is_number | (sheet.codes.take(stops - 1) == _BRACKET)) & ~is_listed


class _Gaps:
    """The white space after each line of the sheet. Methods take the positions of some lines."""

    def __init__(self, vocabulary: Vocabulary, batch: Batch) -> None:
        self._vocabulary, self._batch, self._sheet = vocabulary, batch, batch.sheet
        (line_starts, self.starts), newlines = batch.sheet.lines, batch.sheet.find("\n")
        self.ends = np.append(line_starts[1:], self.starts[-1])
        before = newlines.searchsorted(self.starts)  # as no line holds a newline
        self.newlines = np.append(before[1:], len(newlines)) - before

    def surely_part(self, lines: Array) -> Array:
        """A blank line, a numbered item, or the text under a label; unless an answer may follow."""
        sheet, codes, tokens = self._sheet, self._sheet.codes, self._batch.tokens
        start, end, newlines = self.starts.take(lines), self.ends.take(lines), self.newlines.take(lines)
        key = tokens.keys.take(tokens.starts.searchsorted(end))
        may_answer = (
            among(self._vocabulary.answer_keys, key)
            | sheet.has(_BOX_MARKS, end)
            | (key.astype(np.uint8) == 0)
        )
        has_label = codes.take(start - 1) == _COLON
        is_item = sheet.has(DIGITS, end) & (codes.take(end + 1) == _PERIOD) & sheet.has(SPACES, end + 2)
        parts = (newlines > 1) | ((newlines > 0) & (has_label | is_item))
        parts |= has_label & sheet.has(SMALL, start - 2) & sheet.has(CAPITALS, end)
        return parts & ~may_answer & ~sheet.has(_CLOSERS, start - 1)

    def surely_join(self, lines: Array, has_stop: Array) -> Array:
        """The text on the line of a heading in capitals, or a full line that goes on in lower case."""
        sheet, codes = self._sheet, self._sheet.codes
        start, end, newlines = self.starts.take(lines), self.ends.take(lines), self.newlines.take(lines)
        has_word = sheet.has(LETTERS, end) & sheet.has(LETTERS, end + 1)
        joins = (
            has_word & (end - start == 2) & (codes.take(start) == _SPACE) & (codes.take(start + 1) == _SPACE)
        )
        joins &= (codes.take(start - 1) == _COLON) & sheet.has(CAPITALS, start - 2)
        if len(wraps := where(has_word & (newlines == 1) & sheet.has(SMALL, end))):
            goes_on = has_stop & (self.newlines == 0)
            goes_on[lines[joins]] = True
            line_starts = np.maximum.accumulate(np.where(np.roll(goes_on, 1), 0, sheet.lines[0]))
            joins[wraps] = self._is_full_prose(line_starts.take(lines.take(wraps)), start.take(wraps))
        return joins

    def _is_full_prose(self, start: Array, end: Array) -> Array:
        sheet, batch = self._sheet, self._batch
        key = batch.tokens.keys.take(holder(batch.tokens.starts, end - 1))
        may_end = among(self._vocabulary.open_answer_keys, key) | among(batch.sections.heading_end, end)
        is_prose = sheet.has(LETTERS, end - 1) | (sheet.codes.take(end - 1) == _COMMA)
        return (end - start >= FULL_LINE) & is_prose & ~may_end & (key.astype(np.uint8) > 0)
