"""Finds the items of each list under a lead-in, such as "Call if you have:"."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from chartsift.nlp.arrays import Array, among, holder, integers, merged
from chartsift.nlp.layout.labels import Labels
from chartsift.nlp.layout.vocabulary import BULLET, Vocabulary
from chartsift.nlp.matching.sheet import NOTE_END, SPACES, characters
from chartsift.nlp.matching.tokens import Tokens

_BULLET_MARKS = characters("-*1")
_FIRST_BULLET = re.compile(r"[-*]|1[.)]")
_LINE_BREAK = re.compile(r"\n|\r|  ")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


class LeadIns:
    """Sentences are given by their positions in the batch. A list is read only when someone asks for it."""

    def __init__(self, tokens: Tokens, labels: Labels, starts: Array, vocabulary: Vocabulary) -> None:
        sheet = tokens.sheet
        bullets = starts[sheet.has(_BULLET_MARKS, starts)].tolist()
        firsts = integers([start for start in bullets if _follows_open_line(sheet.plain, start, vocabulary)])
        if len(colons := labels.colons):
            after = tokens.starts.take(tokens.before(colons[sheet.has(SPACES, colons + 1)]) + 1)
            firsts = merged(firsts, after[among(starts, after)])
        self._sentences = holder(starts, firsts) - 1
        self._sheet, self._starts, self._labels = sheet, starts, labels.starts

    def before(self, sentences: Array) -> Array:
        """The lead-ins whose lists may hold these sentences."""
        if not len(self._sentences):
            return self._sentences
        leads = self._sentences.take(self._sentences.searchsorted(sentences) - 1)
        note, lead_note = (self._sheet.note_at(self._starts.take(own)) for own in (sentences, leads))
        return leads[(leads < sentences) & (note == lead_note)]

    def between(self, first: int, last: int) -> list[int]:
        return self._listed[bisect_left(self._listed, first) : bisect_left(self._listed, last)]

    def items(self, lead: int) -> Iterator[int]:
        following = bisect_right(self._listed, lead)
        last = self._listed[following] if following < len(self._listed) else len(self._starts) - 2
        return _items(self._sheet.plain, self._starts.data, lead, last, self._labelled)

    @cached_property
    def _listed(self) -> list[int]:
        return self._sentences.tolist()

    @cached_property
    def _labelled(self) -> set[int]:
        return set(self._labels.tolist())


def _follows_open_line(plain: str, start: int, vocabulary: Vocabulary) -> bool:
    """Whether a first bullet stands here, under a line that ends in a word such as "for"."""
    before, newline, indent = plain[start - 60 : start].rpartition("\n")
    if not newline or indent.strip() or not _FIRST_BULLET.match(plain, start):
        return False
    return before[-20:].strip(". \r\n").rpartition(" ")[2].lower() in vocabulary.continues


def _items(plain: str, edges: Sequence[int], lead: int, last: int, labelled: set[int]) -> Iterator[int]:
    bulleted = BULLET.match(plain, edges[lead + 1])
    previous = ""
    for index in range(lead + 1, last + 1):
        sentence = plain[edges[index] : edges[index + 1]]
        bullet = BULLET.match(sentence)
        if sentence[0] in ("#", NOTE_END) or (not bullet and edges[index] in labelled):
            return
        if previous and not (bulleted and bullet):
            gap = previous[len(previous.rstrip()) :]
            on_new_line = _LINE_BREAK.search(gap)
            # A further sentence on a bullet's line neither inherits nor ends the list.
            if (
                on_new_line
                if bulleted
                else not on_new_line or _BLANK_LINE.search(gap) or not _is_item(sentence, previous)
            ):
                return
        if bullet or not bulleted:
            yield index
        previous = sentence


def _is_item(sentence: str, previous: str) -> bool:
    """Whether a line with no bullet goes on with a list: it is brief, and ends as the last one did."""
    return sentence.count(" ") < 14 and sentence.rstrip().endswith(".") <= previous.rstrip().endswith(".")
