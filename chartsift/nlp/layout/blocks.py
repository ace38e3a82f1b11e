"""Reads flowsheets and wound charts: rows of a label and its value, in blocks under a heading each.

Incision 03/01/25 Abdomen (Active)
Site Assessment   Red
Drainage Description   Purulent
"""

import re

from chartsift.nlp.arrays import Array, among, integers, merged, rows, where
from chartsift.nlp.layout.labels import LONGEST_LABEL, NO_LABEL, FieldLabels
from chartsift.nlp.layout.vocabulary import Vocabulary
from chartsift.nlp.matching.sheet import NOTE_END, SMALL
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
_UNIT = re.compile(r" ?\([^()]*\)\Z| #?\d\d?(?= )")


class Blocks:
    """The rows whose labels the pack knows, by the offset at which each starts."""

    def __init__(self, tokens: Tokens, labels: FieldLabels, vocabulary: Vocabulary) -> None:
        self._sheet, self._vocabulary = tokens.sheet, vocabulary
        self._labels: dict[int, str] = {}
        self._values: list[int] = []
        self._other_rows: list[int] = []
        if not vocabulary.rows:
            return
        starts, ends = tokens.sheet.lines
        short = where((ends - starts < LONGEST_LABEL) > tokens.sheet.has(SMALL, starts))
        for start, end in self._may_be_labels(tokens, starts.take(short), ends.take(short)):
            if (value := _VALUE.match(tokens.sheet.plain, end)) and self._add(start, end):
                self._values.append(value.end())
        known = labels.starts != NO_LABEL
        for start, colon in self._may_be_labels(tokens, labels.starts[known], labels.colons[known]):
            if self._add(start, colon) and (value := _VALUE.match(tokens.sheet.plain, colon + 1)):
                self._values.append(value.end())
        self._starts = sorted(self._labels)
        for at in self._starts:
            while (row := _NEXT_ROW.match(tokens.sheet.plain, at)) and row.start("label") not in self._labels:
                self._other_rows.append(at := row.start("label"))
                self._values.append(row.start("value"))

    def _may_be_labels(self, tokens: Tokens, starts: Array, ends: Array) -> list[tuple[int, ...]]:
        chosen = where(self._vocabulary.row_starts.may_hold(tokens.keys.take(tokens.before(starts))))
        return list(rows(starts.take(chosen), ends.take(chosen)))

    def _add(self, start: int, end: int) -> bool:
        label = _UNIT.sub("", self._sheet.plain[start:end].rstrip(" ").lower())
        if label in self._vocabulary.rows:
            self._labels[start] = label
        return label in self._vocabulary.rows

    def known_rows(self) -> tuple[Array, list[str]]:
        """The offsets at which the rows with a known label start, in order, and their labels."""
        starts = sorted(self._labels)
        return integers(starts), [self._labels[start] for start in starts]

    def keep_rows_whole(self, starts: Array) -> Array:
        """The starts of sentences, so that each row is one. A row with no value ends at the next label."""
        if not self._labels:
            return starts
        plain, is_heading = self._sheet.plain, self._vocabulary.block_mark.match
        values = integers(sorted(value for value in self._values if not is_heading(plain, value)))
        # "Purulent" would run on into the next line, as it does in prose.
        ends = [found.end() for value in values.tolist() if (found := _ONE_WORD.match(plain, value))]
        ends = [end for end in ends if not self._vocabulary.answer.match(plain, end)]
        return merged(starts[~among(values, starts)], integers([*self._starts, *self._other_rows, *ends]))
