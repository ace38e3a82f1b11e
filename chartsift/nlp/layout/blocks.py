"""Reads flowsheets and wound charts: rows of a label and its value, in blocks under a heading each.

Incision 03/01/25 Abdomen (Active)
Site Assessment   Red
Drainage Description   Purulent
"""

import re

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, among, integers, merged, rows, where
from chartsift.nlp.layout.labels import LONGEST_LABEL, NO_LABEL, FieldLabels
from chartsift.nlp.layout.vocabulary import Vocabulary
from chartsift.nlp.matching.sheet import NOTE_END, SMALL, characters
from chartsift.nlp.matching.tokens import Tokens

_CELL = rf"[^\s{NOTE_END}]++(?: [^\s{NOTE_END}]++)*+"
_VALUE = re.compile(rf"[ \t]++(?=[^\s{NOTE_END}])")
# The whole of the next line, if it is a short label, a wide gap and a value.
_NEXT_ROW = re.compile(
    rf"[^\n{NOTE_END}]{{0,200}}+\n[ \t]*+"
    r"(?P<label>[A-Z][\w()/%#-]*+(?: [\w()/%#-]++){0,5}+)(?:\t|   )[ \t]*+"
    rf"(?P<value>{_CELL})(?=[ \t\r]*[\n{NOTE_END}])"
)
_ONE_WORD = re.compile(r"(?:[\w/-]++[;,] ?)*+[\w/-]{4,}+(?: ?[\n\r]|  )\s*+(?=[A-Z])")
_IN_LINE = characters(" \t")
_UNIT = re.compile(r" ?\([^()]*\)\Z| #?\d\d?(?= )")


class Blocks:
    """The rows whose labels the pack knows, by the offset at which each starts."""

    def __init__(self, tokens: Tokens, labels: FieldLabels, vocabulary: Vocabulary) -> None:
        self._sheet, self._vocabulary = tokens.sheet, vocabulary
        self._starts, self._labels = NOTHING, list[str]()
        sheet, (line_starts, line_ends) = tokens.sheet, tokens.sheet.lines
        line = where(vocabulary.row_starts.may_hold(tokens.keys.take(tokens.line_openers)))
        if not vocabulary.rows or not (len(line) or len(labels.colons)):
            return
        # A label is the whole of a short line that has more after it, or it ends with a colon.
        starts, ends = line_starts.take(line), line_ends.take(line)
        is_cell = (ends - starts < LONGEST_LABEL) & ~sheet.has(SMALL, starts) & sheet.has(_IN_LINE, ends)
        is_cell &= sheet.codes.take(ends - 1) != ord(":")
        is_field = vocabulary.row_starts.may_hold(tokens.keys.take(tokens.before(labels.starts)))
        is_field &= labels.starts != NO_LABEL
        starts = np.concatenate([starts[is_cell], labels.starts[is_field]])
        ends = np.concatenate([ends[is_cell], labels.colons[is_field]])
        words = [sheet.plain[start:end].rstrip(" ").lower() for start, end in rows(starts, ends)]
        words = [own if own.replace(" ", "").isalpha() else _UNIT.sub("", own) for own in words]
        known = where(np.fromiter(map(vocabulary.rows.__contains__, words), bool, len(words)))
        ends = ends.take(known)
        has_colon = sheet.codes.take(ends) == ord(":")
        values = sheet.match_ends(_VALUE, ends + has_colon)
        known = known[has_colon | (values > 0)]
        by_start = dict(zip(starts.take(known).tolist(), map(words.__getitem__, known.tolist()), strict=True))
        self._starts, self._values = integers(sorted(by_start)), values[values > 0]
        self._labels = list(map(by_start.__getitem__, self._starts.tolist()))

    def known_rows(self) -> tuple[Array, list[str]]:
        """The offsets at which the rows with a known label start, in order, and their labels."""
        return self._starts, self._labels

    def keep_rows_whole(self, starts: Array) -> Array:
        """The starts of sentences, so that each row is one. A row with no value ends at the next label."""
        if not self._labels:
            return starts
        sheet, vocabulary, (other_rows, other_values) = self._sheet, self._vocabulary, self._other_rows()
        values = merged(self._values, other_values)
        values = values[sheet.match_ends(vocabulary.block_mark, values) == 0]
        # "Purulent" would run on into the next line, as it does in prose.
        ends = sheet.match_ends(_ONE_WORD, values)
        starts = np.delete(starts, starts.searchsorted(values[among(starts, values)]))
        ends = ends[(ends > 0) & ~among(starts, ends)]
        return merged(starts, self._starts, other_rows, ends[sheet.match_ends(vocabulary.answer, ends) == 0])

    def _other_rows(self) -> tuple[Array, Array]:
        """The starts and the values of the rows with other labels that follow the known ones."""
        plain, known, found = self._sheet.plain, self._starts, list[tuple[int, int]]()
        is_known = set(known.tolist()).__contains__
        next_lines = self._sheet.newlines.take(self._sheet.newlines.searchsorted(known)) + 1
        for at in known[~among(known, next_lines)].tolist():
            while (row := _NEXT_ROW.match(plain, at)) and not is_known(at := row.start("label")):
                found.append((at, row.start("value")))
        starts, values = integers(found).reshape(-1, 2).T
        return starts, values
