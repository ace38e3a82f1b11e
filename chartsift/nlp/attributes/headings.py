"""Finds what a row of a form or a report stands under, such as "Right knee:" above "Drainage: pus"."""

from collections.abc import Set

import numpy as np

from chartsift.nlp.arrays import Array, distinct
from chartsift.nlp.layout.vocabulary import BULLET, may_be_bullet
from chartsift.nlp.matching.sheet import DIGITS, characters
from chartsift.nlp.mention_table import MentionTable

_ROWS = 30  # sentences above a mention in which its heading is sought
_LONGEST, _LONGEST_LABEL = 80, 60  # characters of a heading
_INDENT = 4  # characters before a sentence in which a line break makes it the start of a line
_DASHES, _STOPS = characters("-*"), characters(".!?")
# The bits of a sentence's shape.
_LABELLED, _ROW = np.uint8(1), np.uint8(2)  # it opens with a label and a colon; with those or a bullet
_SHORT = np.uint8(4)  # enough for a heading
_COLON, _STOP = np.uint8(8), np.uint8(16)  # what it ends in
_STARTS_LINE, _ENDS_LINE, _BLANK_AFTER = np.uint8(32), np.uint8(64), np.uint8(128)


class RowHeadings:
    """Knows the shape of each sentence of a batch, as bits."""

    def __init__(self, table: MentionTable) -> None:
        tokens, sheet, edges = table.batch.tokens, table.sheet, table.batch.sentence_starts
        self._table, starts, ends = table, edges[:-1], edges[1:]
        firsts, size = tokens.before(edges), len(sheet.codes)
        closing = np.maximum(tokens.ends.take(firsts[1:] - 1), starts)
        breaks = np.append(sheet.newlines, size)
        following = breaks.searchsorted(edges)  # the position of the first line break from each edge on
        opening, breaks_after = following[:-1], following[1:] - breaks.searchsorted(closing)
        has_dash = sheet.has(_DASHES, starts)
        self._label_starts = tokens.starts.take(firsts[:-1] + has_dash, mode="clip")
        colons = np.append(tokens.find(":"), size - 2)
        self._colons = colon = colons.take(colons.searchsorted(starts))
        is_labelled = (colon > starts) & (colon < np.minimum(ends, breaks.take(opening)))
        is_labelled &= (colon <= self._label_starts + _LONGEST_LABEL) & ~sheet.has(DIGITS, colon + 1)
        is_row = is_labelled | has_dash
        may_be = ~is_row & may_be_bullet(sheet, starts) & (firsts[1:] > firsts[:-1] + 1)
        is_row[sheet.passing(BULLET.match, may_be, starts, ends)] = True
        shapes = is_labelled, is_row, closing - starts <= _LONGEST, sheet.codes.take(closing - 1) == ord(":")
        lines = breaks.take(opening - 1) >= starts - _INDENT, breaks_after > 0, breaks_after > 1
        self._shapes = np.packbits([*shapes, sheet.has(_STOPS, closing - 1), *lines], 0, "little")[0]

    def above(self, mentions: Array, fields: Set[str]) -> tuple[Array, Array, Array]:
        """The stretches that head each mention's sentence: a position in `mentions`, a start and an end.

        Nearer stretches come first. A row that is labelled by one of `fields` is such a heading too.
        """
        table = self._table
        sentences = table.sentence.take(mentions)
        # Each mention has a column, which holds the sentences above it, the nearest first.
        grid = sentences - np.arange(1, _ROWS + 1)[:, None]
        outside = grid < table.first_sentences.take(table.note.take(mentions))
        shapes = self._shapes.take(grid, mode="clip")

        def has(shape: np.uint8) -> Array:
            return shapes & shape > 0

        def passed(marks: Array) -> Array:
            """Whether the way up has met a mark, in this sentence or a nearer one."""
            return np.logical_or.accumulate(marks)

        def before(marks: Array) -> Array:
            """Whether the way up has met a mark in a nearer sentence."""
            return np.concatenate([np.zeros_like(marks[:1]), passed(marks[:-1])])

        is_short, is_blank_after, on_own_line = has(_SHORT), has(_BLANK_AFTER), ~passed(has(_ENDS_LINE))
        has_colon, is_field = is_short & has(_COLON), has(_LABELLED) & ~outside & ~passed(is_blank_after)
        is_field[is_field] = self._are_fields(grid[is_field], fields)
        in_row = (self._shapes.take(sentences) & _ROW > 0) | before(
            on_own_line & has(_ROW) & ~has_colon & ~is_field
        )
        is_heading = has_colon | is_short & in_row & has(_ENDS_LINE) & ~has(_ROW | _STOP)
        ends_rows = ~is_field & ~on_own_line & (~in_row | ~has(_ROW) & has(_STARTS_LINE))
        stops = np.where(
            is_heading, is_blank_after & has_colon & ~in_row, before(is_heading) | is_blank_after | ends_rows
        )
        is_whole = is_heading | is_field
        # A label heads the rest of its line, as in "Right knee: swollen. Pus from the incision."
        heads = ~passed(stops | outside) & (is_whole | on_own_line & has(_LABELLED) & ~in_row)
        start, end = table.sentence_spans(found := grid[heads])
        return heads.nonzero()[1], start, np.where(is_whole[heads], end, self._colons.take(found) + 1)

    def _are_fields(self, sentences: Array, fields: Set[str]) -> Array:
        """Whether the label of each of these sentences is one of `fields`."""
        rows, row = distinct(sentences)
        labels = self._table.sheet.written(self._label_starts.take(rows), self._colons.take(rows))
        return np.array([label.rstrip().lower() in fields for label in labels], bool).take(row)
