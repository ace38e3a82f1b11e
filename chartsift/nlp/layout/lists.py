"""Finds the items of each list under a lead-in, such as "Call if you have:"."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, among, holder, integers, merged
from chartsift.nlp.layout.labels import FieldLabels
from chartsift.nlp.layout.vocabulary import BOX, BULLET, Vocabulary
from chartsift.nlp.matching.sheet import CAPITALS, NOTE_END, SPACES, characters
from chartsift.nlp.matching.tokens import Tokens

_BULLET_MARKS = characters("-*1")
_FIRST_BULLET = re.compile(r"[-*]|1[.)]")
_LINE_BREAK = re.compile(r"\n|\r|  ")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_BOX, _COUNTER = re.compile(BOX), re.compile(r"\d+")
_SUCH_AS = re.compile(r"\b(?:such as|including|like|for example):\s*\Z", re.I)
_WIDEST_INDENT = 24  # characters
_DEEPEST = 6  # lists within lists


class _Style(NamedTuple):
    """What the items of one level share."""

    bullet: str
    indent: int  # where line breaks were flattened, this includes the spaces that took their place


_NO_BULLET = _Style("", 0)


class LeadIns:
    """Sentences are given by their positions in the batch. A list is read only when someone asks for it."""

    def __init__(self, tokens: Tokens, labels: FieldLabels, starts: Array, vocabulary: Vocabulary) -> None:
        sheet = tokens.sheet
        bullets = starts[sheet.has(_BULLET_MARKS, starts)].tolist()
        firsts = integers([start for start in bullets if _follows_open_line(sheet.plain, start, vocabulary)])
        if len(colons := labels.colons):
            after = tokens.starts.take(tokens.before(colons[sheet.has(SPACES, colons + 1)]) + 1)
            firsts = merged(firsts, after[among(starts, after)])
        self._sentences = holder(starts, firsts) - 1
        self._sheet, self._starts, self._labels = sheet, starts, labels.starts
        self._edges = starts.data
        self._lists: dict[int, dict[int, int]] = {}
        self._styles: dict[int, _Style] = {}
        self._ends: dict[int, int] = {}  # for each list that was read, the sentence that follows it

    def before(self, sentences: Array) -> Array:
        """The lead-ins whose lists may hold these sentences, which are in order."""
        if not len(leads := self._sentences):
            return leads
        following = sentences.take(sentences.searchsorted(leads, "right"), mode="clip")
        note, lead_note = (self._sheet.note_at(self._starts.take(own)) for own in (following, leads))
        # Of those further up, only one matters whose list is followed by a lead-in that may be its item.
        is_last = np.append(leads[1:] >= following[:-1], True)
        nested = self._starts.take(leads[1:])
        may_nest = ~self._sheet.has(CAPITALS, nested) | (self._sheet.codes.take(nested - 2) != ord("\n"))
        return leads[(leads < following) & (note == lead_note) & (is_last | np.append(may_nest, False))]

    def between(self, first: int, last: int) -> dict[int, int]:
        """From each item among these sentences to its nearest lead-in."""
        leads: dict[int, int] = {}
        for lead in self._listed[bisect_left(self._listed, first) : bisect_left(self._listed, last)]:
            if lead not in leads:
                leads |= self.items(lead)
        return leads

    def items(self, lead: int, outer: tuple[_Style, ...] = ()) -> dict[int, int]:
        """In order, the items under a lead-in and under those of its items, each with its nearest lead-in.

        `outer` has the styles of the lists that this one is nested in. Those within a list are remembered
        with it, so the work is linear if lead-ins are asked for in order.
        """
        if lead in self._lists and not outer:
            return self._lists[lead]
        plain, edges, items = self._sheet.plain, self._edges, dict[int, int]()
        style, index, previous = self._style(lead + 1), lead + 1, ""
        may_be_nested = bool(outer or BULLET.match(plain, edges[lead]))
        while index < len(edges) - 1:
            sentence, is_lead = plain[edges[index] : edges[index + 1]], index in self._leads
            if sentence[0] in ("#", NOTE_END):
                break
            if BULLET.match(sentence):
                if may_be_nested and self._is_further_out(index, lead, outer):
                    break
                if not style.bullet and previous and not _goes_on(sentence, previous):
                    break
            elif is_lead or edges[index] in self._labelled:
                if (
                    not is_lead
                    or style.bullet
                    or _BLANK_LINE.search(previous)
                    or not self._nests(index, lead)
                ):
                    break
            elif style.bullet:
                # A bullet's further sentence neither inherits nor ends the list; a wrapped line inherits.
                if _LINE_BREAK.search(previous, len(previous.rstrip())):
                    if not self._is_wrapped(index, style, previous):
                        break
                    if not previous.rstrip().endswith("."):
                        items[index] = lead
                index, previous = index + 1, sentence
                continue
            elif previous and not _goes_on(sentence, previous):
                break
            items[index] = lead
            if is_lead and len(outer) < _DEEPEST:
                items |= self.items(index, (*outer, style))
                index = self._ends[index] - 1
            elif is_lead:
                self._lists[index] = {}
            index, previous = index + 1, plain[edges[index] : edges[index + 1]]
        self._ends[lead] = index
        self._lists[lead] = items
        return items

    def _is_further_out(self, item: int, lead: int, outer: tuple[_Style, ...]) -> bool:
        """Whether an item with a bullet is on the level of the lead-in, or of a list around it."""
        own, first, here = self._style(lead), self._style(lead + 1), self._style(item)
        is_outer = here in outer or (here.bullet == own.bullet and (here == own or here < first))
        return is_outer and (here != first or item in self._leads)

    def _nests(self, inner: int, lead: int) -> bool:
        """Whether a lead-in with no bullet is an item: it is indented further, or ends as "such as:" does."""
        plain, start, end = self._sheet.plain, self._edges[inner], self._edges[inner + 1]
        if (indent := self._indent(inner)) and plain[start - indent - 1] == "\n":
            return indent > self._indent(lead)
        return _SUCH_AS.search(plain, max(start, end - 30), end) is not None

    def _indent(self, sentence: int) -> int:
        start = self._edges[sentence]
        before = self._sheet.plain[max(start - _WIDEST_INDENT, 0) : start]
        return len(before) - len(before.rstrip(" \t"))

    def _style(self, sentence: int) -> _Style:
        if not (bullet := BULLET.match(self._sheet.plain, self._edges[sentence])):
            return _NO_BULLET
        if sentence not in self._styles:
            self._styles[sentence] = _Style(self._kind(bullet), self._indent(sentence))
        return self._styles[sentence]

    def _kind(self, bullet: re.Match[str]) -> str:
        start = bullet.start()
        mark = bullet[0]
        if mark == "*":  # it stands for every kind of dot, and their kinds tell the levels apart
            [mark] = self._sheet.written(integers([start]), integers([start + 1]))
        return "box" if _BOX.fullmatch(mark) else _COUNTER.sub("1", mark)

    def _is_wrapped(self, sentence: int, style: _Style, previous: str) -> bool:
        """Whether a line with no bullet belongs to the one above: it hangs under it, or is between two."""
        if _BLANK_LINE.search(previous):
            return False
        plain, edges = self._sheet.plain, self._edges
        if "\n" in previous and self._indent(sentence) > style.indent:
            return True
        is_prose = plain[edges[sentence] : edges[sentence + 1]].rstrip().endswith(".")
        return is_prose and sentence + 2 < len(edges) and self._style(sentence + 1) == style

    @cached_property
    def _listed(self) -> list[int]:
        return self._sentences.tolist()

    @cached_property
    def _leads(self) -> set[int]:
        return set(self._listed)

    @cached_property
    def _labelled(self) -> set[int]:
        return set(self._labels.tolist())


def _follows_open_line(plain: str, start: int, vocabulary: Vocabulary) -> bool:
    """Whether a first bullet stands here, under a line that ends in a word such as "for"."""
    before, newline, indent = plain[start - 60 : start].rpartition("\n")
    if not newline or indent.strip() or not _FIRST_BULLET.match(plain, start):
        return False
    return before[-20:].strip(". \r\n").rpartition(" ")[2].lower() in vocabulary.continues


def _goes_on(sentence: str, previous: str) -> bool:
    """Whether a list with no bullets goes on: the next line is brief, and ends as the last one did."""
    gap = previous[len(previous.rstrip()) :]
    if not _LINE_BREAK.search(gap) or _BLANK_LINE.search(gap):
        return False
    return sentence.count(" ") < 14 and sentence.rstrip().endswith(".") <= previous.rstrip().endswith(".")
