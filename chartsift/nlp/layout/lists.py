"""Finds the items of each list under a lead-in, such as "Call if you have:"."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, among, holder, merged, rows, where, within
from chartsift.nlp.layout.labels import FieldLabels
from chartsift.nlp.layout.vocabulary import BOX, BULLET, Vocabulary
from chartsift.nlp.matching.sheet import CAPITALS, NOTE_END, SPACES, characters
from chartsift.nlp.matching.tokens import Sieve, Tokens

_BULLET_MARKS, _AFTER_NUMBER = characters("-*1"), characters(".)")
_CLOSING_MARKS, _INDENTS = characters("#" + NOTE_END), characters(" \t")
_LINE_BREAK = re.compile(r"\n|\r|  ")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_BOX = re.compile(BOX)
_INVITATIONS = ["such as", "including", "like", "for example"]
_SUCH_AS = re.compile(rf"\b(?:{'|'.join(_INVITATIONS)}):\s*\Z", re.I)
_INVITING = Sieve(_INVITATIONS, last=True)
_WIDEST_INDENT = 24  # characters
_DEEPEST = 6  # lists within lists
# The number or the letter of a bullet, as in "2." and "(b)".
_COUNTER = re.compile(r"(\(?)(?:(\d+)|([a-h])|[A-H])(?=[.)])")


class _Style(NamedTuple):
    """What the items of one level share."""

    bullet: str  # with the first number or letter in the place of its own, so "(a)" for "(c)"
    indent: int  # where line breaks were flattened, this includes the spaces that took their place


_NO_BULLET = _Style("", 0)


class LeadIns:
    """The lists of a batch. `above` has the position of each sentence's nearest lead-in, or -1."""

    def __init__(self, tokens: Tokens, labels: FieldLabels, starts: Array, vocabulary: Vocabulary) -> None:
        self.above = np.full(len(starts), -1)
        self._sheet, self._edges = tokens.sheet, starts.data
        self._items: dict[int, int] = {}
        self._styles: dict[int, _Style] = {}
        leads = _leads(tokens, labels, starts, vocabulary)
        self._leads = set(leads.tolist())
        if not self._leads:
            return
        # A list ends, at the latest, at the next sentence that no list can hold.
        closers = _closers(tokens, labels, starts, leads)
        limits = closers.take(closers.searchsorted(leads, "right"))
        may_go_on = limits > leads + 2 - among(leads, leads + 1)
        for lead, limit in rows(leads[may_go_on], limits[may_go_on]):
            if lead not in self._items:
                self._read(lead, limit)
        alone = leads[(limits == leads + 2) & ~may_go_on]  # a first item needs no likeness to another
        self.above[alone + 1] = alone
        self.above[list(self._items)] = list(self._items.values())

    def around(self, sentences: Array) -> tuple[Array, Array]:
        """These sentences with all the lead-ins above them, in order; and of those the items, by lead-in."""
        if not self._leads:
            return sentences, NOTHING
        levels = [sentences]
        while len(leads := (above := self.above.take(levels[-1]))[above >= 0]):
            levels.append(leads)
        above = self.above.take(sentences := merged(*levels))
        return sentences, sentences[above >= 0].take(above[above >= 0].argsort(kind="stable"))

    def below(self, leads: Array, items: Array) -> Iterator[tuple[Array, Array]]:
        """Level by level, those of the items from `around` that stand under some lead-ins.

        Each level has the place of each item's lead-in in the level before, and the items.
        """
        while len(leads):
            parent, place = within(self.above.take(items), leads, leads + 1)
            if len(leads := items.take(place)):
                yield parent, leads

    def _read(self, lead: int, limit: int, outer: tuple[int, ...] = ()) -> int:
        """Note the items under a lead-in and under those of its items, and give the sentence after them.

        `outer` has the lead-ins of the lists that this one is nested in.
        """
        plain, edges, items = self._sheet.plain, self._edges, self._items
        index, previous = lead + 1, ""
        has_bullets = BULLET.match(plain, edges[index])
        may_be_nested = outer or BULLET.match(plain, edges[lead]) or self._line_indent(lead)
        counting = set[bool]()  # whether the list has had items with numbers (True) and with letters (False)
        while index < limit:
            sentence, is_lead = plain[edges[index] : edges[index + 1]], index in self._leads
            if BULLET.match(sentence):
                if may_be_nested and self._is_further_out(index, lead, outer):
                    break
                if counter := _COUNTER.match(sentence):
                    # An item that counts on from none of this list belongs to a list that began before it.
                    is_number, is_first = bool(counter[2]), counter[0].lstrip("(0") in ("1", "a", "A")
                    if previous and not is_first and is_number not in counting:
                        break
                    counting.add(is_number)
                if not has_bullets and not _goes_on(sentence, previous):
                    break
            elif is_lead:
                if has_bullets or _BLANK_LINE.search(previous) or not self._nests(index, lead):
                    break
            elif has_bullets:
                # A bullet's further sentence neither inherits nor ends the list; a wrapped line inherits.
                if _LINE_BREAK.search(previous, len(previous.rstrip())):
                    if not self._is_wrapped(index, self._style(lead + 1), previous):
                        break
                    if not previous.rstrip().endswith("."):
                        items[index] = lead
                index, previous = index + 1, sentence
                continue
            elif previous and not _goes_on(sentence, previous):
                break
            items[index] = lead
            if is_lead and len(outer) < _DEEPEST:
                index = self._read(index, limit, (*outer, lead))
                previous = plain[edges[index - 1] : edges[index]]
            else:
                index, previous = index + 1, sentence
        return index

    def _is_further_out(self, item: int, lead: int, outer: tuple[int, ...]) -> bool:
        """Whether an item with a bullet is on the level of the lead-in, or of a list around it."""
        first, here = self._style(lead + 1), self._style(item)
        if here == first and item not in self._leads:
            return False
        # Each lead-in is an item of one level, and its first item is one of the next.
        around = {self._style(own + step) for own in outer for step in (0, 1)} | {self._style(lead)}
        if here in around:
            return True
        if here == first or here.indent > first.indent:
            return False
        indent, lead_indent = self._line_indent(item), self._line_indent(lead)
        is_outdented = indent is not None and indent < min(lead_indent or 0, first.indent)
        return is_outdented or any(here.bullet == own.bullet for own in around)

    def _nests(self, inner: int, lead: int) -> bool:
        """Whether a lead-in with no bullet is an item: it is indented further, or ends as "such as:" does."""
        if indent := self._line_indent(inner):
            return indent > self._indent(lead)
        start, end = self._edges[inner], self._edges[inner + 1]
        return _SUCH_AS.search(self._sheet.plain, max(start, end - 30), end) is not None

    def _line_indent(self, sentence: int) -> int | None:
        """The indent of a sentence that starts a line, and None for any other."""
        indent = self._indent(sentence)
        return indent if self._sheet.plain[self._edges[sentence] - indent - 1] == "\n" else None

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
            note = bisect_right(self._sheet.starts.data, start) - 1
            mark = self._sheet.texts[note][start - self._sheet.starts.item(note)]
        if counter := _COUNTER.match(mark):
            return counter[1] + ("1" if counter[2] else "a" if counter[3] else "A") + mark[counter.end() :]
        return "box" if _BOX.fullmatch(mark) else mark

    def _is_wrapped(self, sentence: int, style: _Style, previous: str) -> bool:
        """Whether a line with no bullet belongs to the one above: it hangs under it, or is between two."""
        if _BLANK_LINE.search(previous):
            return False
        plain, edges = self._sheet.plain, self._edges
        if "\n" in previous and self._indent(sentence) > style.indent:
            return True
        is_prose = plain[edges[sentence] : edges[sentence + 1]].rstrip().endswith(".")
        return is_prose and sentence + 2 < len(edges) and self._style(sentence + 1) == style


def _leads(tokens: Tokens, labels: FieldLabels, starts: Array, vocabulary: Vocabulary) -> Array:
    """The sentences that end in a colon, or in a word such as "for" above a first bullet."""
    sheet = tokens.sheet
    if len(firsts := starts[sheet.has(_BULLET_MARKS, starts)]):
        firsts = firsts[(sheet.codes.take(firsts) != ord("1")) | sheet.has(_AFTER_NUMBER, firsts + 1)]
        last = tokens.before(firsts) - 1
        last -= tokens.codes.take(last) == ord(".")
        may_be_open = vocabulary.continuing_ends.may_hold(tokens.keys.take(last)) | (
            tokens.codes.take(last) == ord(".")
        )
        firsts = firsts.take(sheet.passing(partial(_follows_open_line, vocabulary), may_be_open, firsts))
    if len(colons := labels.colons):
        after = tokens.starts.take(tokens.before(colons[sheet.has(SPACES, colons + 1)]) + 1)
        firsts = merged(firsts, after[among(starts, after)])
    return holder(starts, firsts) - 1


def _closers(tokens: Tokens, labels: FieldLabels, starts: Array, leads: Array) -> Array:
    """The sentences that end any list: headings with "#", and labels that have no bullet and cannot nest."""
    sheet = tokens.sheet
    is_label = np.zeros(len(sheet.codes), bool)
    is_label[labels.starts] = True
    closes, start, end = is_label.take(starts), starts.take(leads), starts.take(leads + 1)
    closes[leads] = ~(sheet.has(_INDENTS, start - 1) & sheet.has(SPACES, start - 2))
    may_invite = _INVITING.may_hold(tokens.keys.take(tokens.before(end) - 2))
    closes[leads.take(sheet.passing(_SUCH_AS.search, may_invite, start, end))] = False
    labelled = where(closes)
    start = starts.take(labelled)
    is_word = sheet.has(CAPITALS, start) & (sheet.codes.take(start + 1) != ord(")"))
    closes[labelled.take(sheet.passing(BULLET.match, ~is_word, start))] = False
    return where(closes | sheet.has(_CLOSING_MARKS, starts))


def _follows_open_line(vocabulary: Vocabulary, plain: str, start: int) -> bool:
    before, newline, indent = plain[start - 60 : start].rpartition("\n")
    if not newline or indent.strip():
        return False
    return before[-20:].strip(". \r\n").rpartition(" ")[2].lower() in vocabulary.continues


def _goes_on(sentence: str, previous: str) -> bool:
    """Whether a list with no bullets goes on: the next line is brief, and ends as the last one did."""
    gap = previous[len(previous.rstrip()) :]
    if not _LINE_BREAK.search(gap) or _BLANK_LINE.search(gap):
        return False
    return sentence.count(" ") < 14 and sentence.rstrip().endswith(".") <= previous.rstrip().endswith(".")
