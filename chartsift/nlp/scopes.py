"""How far a cue reaches: along a list, but not past a terminator, its reach, or the end of its clause."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, among, changes, holder, rows, spread, where, within
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import ALTERNATIVE, BRACKET, COMMA, FIRST_CUE, OPENER, VERB, Scanner
from chartsift.nlp.cues import Cues, placed
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.matching.sheet import DIGITS

_LONGEST_WORD = 40  # characters, spaces included; bounds the text that a backward reach looks at
# A second item of more than three words, which closes no list, is a statement of its own.
_STATEMENT = re.compile(r"(?:\s*+\S++){4}")
_NOT_BLANK, _NO_WORD = re.compile(r"\S"), re.compile(r"\W*")
_NO_SEPARATOR = -1


@cache
def _words(count: int, before_more: bool = False) -> re.Pattern[str]:
    return re.compile(rf"(?:\W*+\w++(?:[-'/.]\w++)*+){{{count}}}" + r"(?=\W*\w)" * before_more)


class _Items(NamedTuple):
    """The pieces into which the separators of would-be lists cut some stretches. Each has one at least."""

    owner: Array  # the position of its stretch
    start: Array
    end: Array
    separator: Array  # the kind of the one before it
    has_verb: Array
    has_opener: Array


class Scopes:
    """The terminators and the list grammar of some sentences.

    The methods take many cues at once, each as its rule, its own edge, and a limit that it cannot pass.
    """

    def __init__(self, scanner: Scanner, batch: Batch, sentences: Array, cues: Cues, dates: Hits) -> None:
        self._sheet, self._table = batch.sheet, scanner.cue_table
        self._hits = hits = scanner.scope_words.find(batch.tokens, batch.stretches(sentences))
        self._separators = hits.only((hits.key >= 0) & (hits.key < VERB)).in_order()
        terminators = placed(scanner, batch, hits.only((hits.key < 0) | (hits.key >= FIRST_CUE)).plus(dates))
        if len(stopping := where(self._table.stops.take(cues.rule))):
            terminators = Cues(*map(np.concatenate, zip(cues.take(stopping), terminators, strict=True)))
            terminators = terminators.take(terminators.start.argsort(kind="stable"))
        self._terminators = terminators

    def _starts_of(self, kind: int) -> Array:
        starts = self._hits.start[self._hits.key == kind]
        starts.sort()
        return starts

    def until_terminator(self, rule: Array, start: Array, limit: Array) -> Array:
        """Where the first terminator of each cue starts, or else its limit."""
        terminators, limit = self._terminators, limit.copy()
        if len(terminators.rule):
            own, at = within(terminators.start, start, limit)
            ends = self._table.ends_forward[terminators.rule.take(at), rule.take(own)]
            np.minimum.at(limit, own[ends], terminators.start.take(at[ends]))
        return limit

    def forward(self, rule: Array, start: Array, limit: Array) -> Array:
        """Where the scopes end of cues that end at `start`."""
        sheet, table, limit = self._sheet, self._table, self.until_terminator(rule, start, limit)
        if len(brackets := self._starts_of(BRACKET)):
            # One that closes around the cue ends its scope, but that of "1)" does not.
            bracket = brackets.take(brackets.searchsorted(start), mode="clip")
            closes = (sheet.codes.take(bracket) == ord(")")) & ~sheet.has(DIGITS, bracket - 1)
            np.minimum(limit, bracket, out=limit, where=closes & (bracket >= start))
        owner, start, end, *_ = items = self._items(rule, start, limit)
        if len(owner) > len(rule):
            ending = self._ending(items, table.in_phrase.take(rule))
            np.minimum.at(limit, owner.take(ending), end.take(ending - 1))
        if len(counted := where(table.reach.take(rule.take(owner)) * (start < limit.take(owner)))):
            own = rule.take(owner := owner.take(counted))
            places = rows(table.reach.take(own), table.in_sentence.take(own), start[counted], end[counted])
            np.minimum.at(limit, owner, [self._after_words(*place) for place in places])
        return limit

    def _after_words(self, count: int, in_sentence: int, start: int, end: int) -> int:
        """Where the first `count` words of an item end. In a list, a scope goes on if no word is left."""
        found = _words(count, before_more=not in_sentence).match(self._sheet.plain, start, end)
        return found.end() if found else len(self._sheet.plain)

    def _ending(self, items: _Items, in_phrase: Array) -> Array:
        """The positions of the items that do not belong to the list before them."""
        owner, start, end, separator, has_verb, has_opener = items
        # An "or" closes a list, and so vouches for the items before it.
        is_closing, closed_at = separator == ALTERNATIVE, np.zeros(len(in_phrase), np.int64)
        np.maximum.at(closed_at, owner, start * is_closing)
        is_open = start > closed_at.take(owner)
        ends = has_verb | is_open & (has_opener | in_phrase.take(owner))
        is_first = separator == _NO_SEPARATOR
        may_be_statement = is_open & (separator == COMMA)
        may_be_statement[1:] &= (is_first | is_closing)[:-1]
        ends[self._sheet.passing(_STATEMENT.match, may_be_statement, start, end)] = True
        return where(ends & ~(is_first | is_closing))

    def backward(self, rule: Array, end: Array, limit: Array) -> Array:
        """Where the scopes start of cues that start at `end`."""
        table, limit = self._table, self._after_terminator(rule, end, limit)
        owner, start, end, separator, has_verb, _ = self._items(rule, limit, end)
        if len(owner) > len(rule):
            last = holder(owner, np.arange(len(rule)))
            # A comma may stand between the last item and the cue, as in "abscess, resolved".
            is_comma = separator.take(last) == COMMA
            last[self._sheet.passing(_NO_WORD.fullmatch, is_comma, start.take(last), end.take(last))] -= 1
            # Only "and" or "or" before the last item shows that the earlier ones share its predicate.
            closing = separator.take(last)
            is_list = (closing == ALTERNATIVE) | (closing != COMMA) & ~table.in_phrase.take(rule)
            apart = where((np.arange(len(owner)) < last.take(owner)) & (has_verb | ~is_list.take(owner)))
            np.maximum.at(limit, owner.take(apart), start.take(apart + 1))
        if len(counted := where(table.reach.take(rule.take(owner)) * (end > limit.take(owner)))):
            owner = owner.take(counted)
            places = rows(table.reach.take(rule.take(owner)), start.take(counted), end.take(counted))
            np.maximum.at(limit, owner, [self._before_words(*place) for place in places])
        return limit

    def _after_terminator(self, rule: Array, end: Array, limit: Array) -> Array:
        """Where the last terminator of each cue ends, or else its limit."""
        terminators, limit = self._terminators, limit.copy()
        if len(terminators.rule):
            order = terminators.end.argsort(kind="stable")
            own, at = within(terminators.end.take(order), limit + 1, end + 1)
            at = order.take(at)
            ends = self._table.ends_backward[terminators.rule.take(at), rule.take(own)]
            last = np.full(len(rule), -1)
            np.maximum.at(last, own[ends], at[ends])
            limit[last >= 0] = terminators.end.take(last[last >= 0])
        return limit

    def _before_words(self, count: int, start: int, end: int) -> int:
        """Where the last `count` words of an item start, or 0 if they leave nothing of it."""
        found = _words(count).match(self._sheet.plain[max(start, end - count * _LONGEST_WORD) : end][::-1])
        return end - found.end() if found and end - found.end() > start else 0

    def _items(self, rule: Array, start: Array, end: Array) -> _Items:
        """The items of these stretches. A cue whose scope is the sentence knows no list, and has one."""
        separators = self._separators
        firsts = separators.start.searchsorted(start)
        counts = np.maximum(separators.start.searchsorted(end) - firsts, 0)
        counts[self._table.in_sentence.take(rule)] = 0
        if not np.count_nonzero(counts):
            return _Items(np.arange(len(rule)), start, end, *[counts] * 3)
        owner, before = spread(firsts - 1, counts + 1)
        firsts = where(changes(owner))
        lasts = firsts + counts
        low, high = separators.end.take(before), separators.start.take(before + 1, mode="clip")
        separator, verbs = separators.key.take(before), self._starts_of(VERB)
        low[firsts], high[lasts], separator[firsts] = start, end, _NO_SEPARATOR
        # An opener takes in its separator, and so starts with it.
        has_opener = among(self._starts_of(OPENER), separators.start.take(before))
        items = _Items(
            owner, low, high, separator, verbs.searchsorted(low) < verbs.searchsorted(high), has_opener
        )
        # No item lies within ", or", which is one separator.
        is_void = (separator == COMMA) & (high - low < 6)
        is_void[lasts] = False
        is_void[self._sheet.passing(_NOT_BLANK.search, is_void, low, high)] = False
        return _Items(*[column[~is_void] for column in items]) if np.count_nonzero(is_void) else items
