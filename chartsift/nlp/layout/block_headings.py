"""Finds what each row of a flowsheet or wound chart stands under."""

import re
from collections.abc import Sequence

import numpy as np

from chartsift.nlp.arrays import Array, holder, rows
from chartsift.nlp.layout.blocks import Blocks
from chartsift.nlp.layout.vocabulary import Vocabulary
from chartsift.nlp.matching.sheet import Sheet

_ROW = re.compile(r"(?:[^.:\t ]++| (?! ))*+(?::|\t|  )\s*+\S")
_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n")
_LONGEST_HEADING = 120  # characters
_MOST_UNKNOWN = 8  # sentences between two rows of a block whose labels the pack knows


class BlockHeadings:
    """Finds the heading above each row of a flowsheet. Sentences are known by their positions."""

    def __init__(self, sheet: Sheet, vocabulary: Vocabulary) -> None:
        self._sheet, self._vocabulary = sheet, vocabulary

    def lead_ins(self, blocks: Blocks, starts: Array) -> Array:
        """For each sentence that is a row, its heading or a row that names its subject; for others, -1."""
        above = np.full(len(starts), -1)
        offsets, labels = blocks.known_rows()
        if not labels:
            return above
        firsts = starts.searchsorted(self._sheet.starts.take(self._sheet.note_at(offsets)))
        edges, leads, heading, lead = starts.data, above.data, -1, -1
        previous, named = -1, set[str]()
        for (row, first), label in zip(rows(holder(starts, offsets), firsts), labels, strict=True):
            previous = max(previous, first - 1)
            if row == previous:
                continue
            top = self._top(edges, previous, row)
            if top != previous or top < first:
                heading = lead = top if top is not None and top >= first else -1
                named = set()
            if top is not None:
                for under in range(top + 1, row + 1):
                    leads[under] = lead
            if label in self._vocabulary.subject_rows:
                if (kind := label.rpartition(" ")[2]) in named:  # a second location opens another wound
                    named, leads[row] = set(), heading
                named.add(kind)
                lead = row
            previous = row
        return above

    def _top(self, edges: Sequence[int], previous: int, row: int) -> int | None:
        """The heading above a row, or else the known row before it, if only other rows come between."""
        plain, vocabulary, cells = self._sheet.plain, self._vocabulary, 0
        for above in range(row - 1, max(previous, row - 1 - _MOST_UNKNOWN, 0) - 1, -1):
            text = plain[edges[above] : edges[above + 1]]
            ends_paragraph = _PARAGRAPH_END.search(text)
            if ends_paragraph and (above == previous or above < row - 1):
                break
            if above == previous:
                return None if cells % 2 else above
            words = text.rstrip()
            is_row, is_prose = _ROW.match(words), words.endswith(".")
            if len(words) <= _LONGEST_HEADING and (
                vocabulary.block_mark.match(words)
                or (not (is_row or is_prose) and vocabulary.block_start.match(words))
            ):
                return None if cells % 2 else above
            if ends_paragraph or (not is_row and (is_prose or "\n" in text)):
                break
            # Where line breaks were flattened, an unknown label and its value are two sentences.
            cells += not is_row
        return None
