"""How far a cue reaches: along a list, but not past a terminator, its reach, or the end of its clause."""

import re
from bisect import bisect_left
from functools import cache
from operator import itemgetter

from chartsift.nlp.compiled_pack import ALTERNATIVE, COMMA, OPENER, VERB, CompiledCue
from chartsift.nlp.matching.hits import Hits

_WORD = re.compile(r"\w++(?:[-'/.]\w++)*+")
_START = itemgetter(0)
_LONGEST_WORD = 40  # characters, spaces included; bounds the text that a backward reach looks at
_LONGEST_ITEM = 3  # words; a second item that is longer, and closes no list, is a statement of its own


@cache
def _words(count: int) -> re.Pattern[str]:
    return re.compile(rf"(?:\W*+{_WORD.pattern}){{{count}}}")


class Item:
    """The text between two separators of a would-be list."""

    __slots__ = ("end", "has_opener", "has_verb", "separator", "start")

    def __init__(self, separator: int | None, start: int, end: int) -> None:
        self.separator, self.start, self.end = separator, start, end
        self.has_verb = self.has_opener = False


class Scopes:
    """The terminators and the list grammar of the sentences that have a cue."""

    def __init__(self, plain: str, terminators: list[tuple[int, int, CompiledCue]], grammar: Hits) -> None:
        self._plain, self._terminators = plain, sorted(terminators, key=_START)
        self._terminator_starts = list(map(_START, self._terminators))
        self._grammar_starts, self._grammar_ends, self._kinds = (column.tolist() for column in grammar[:3])

    def until_terminator(self, cue: CompiledCue, start: int, limit: int) -> int:
        terminators = self._terminators
        for index in range(bisect_left(self._terminator_starts, start), len(terminators)):
            at, _, terminator = terminators[index]
            if at >= limit:
                break
            if terminator.stops & cue.acts and (terminator.forward or terminator.acts):
                return at
        return limit

    def forward(self, cue: CompiledCue, start: int, limit: int) -> int:
        """Where the scope ends of a cue that ends at `start`."""
        plain, limit = self._plain, self.until_terminator(cue, start, limit)
        close = plain.find(")", start, limit)
        if close > 0 and "(" not in plain[start:close] and not plain[close - 1].isdigit():
            limit = close
        if cue.scope == "sentence":
            return self._after_words(cue.reach, start, limit)
        items = self._items(start, limit)
        if len(items) == 1 and not cue.reach:
            return limit
        closed_at = len(items) - 1
        while closed_at and items[closed_at].separator != ALTERNATIVE:
            closed_at -= 1
        for position, item in enumerate(items):
            if position and self._ends_list(cue, items, position, closed=position <= closed_at):
                return items[position - 1].end
            reached = self._after_words(cue.reach, item.start, item.end)
            if reached < item.end and _WORD.search(self._plain, reached, item.end):
                return reached
        return limit

    def _ends_list(self, cue: CompiledCue, items: list[Item], position: int, closed: bool) -> bool:
        item = items[position]
        if item.separator == ALTERNATIVE:
            return False
        if item.has_verb or (cue.scope == "phrase" and not closed):
            return True
        if closed:
            return False
        if item.has_opener:
            return True
        after_closed_list = items[position - 1].separator == ALTERNATIVE and item.separator == COMMA
        is_long = len(self._plain[item.start : item.end].split()) > _LONGEST_ITEM
        return is_long and (after_closed_list or (position == 1 and item.separator == COMMA))

    def backward(self, cue: CompiledCue, end: int, limit: int) -> int:
        """Where the scope starts of a cue that starts at `end`."""
        terminators = self._terminators
        for index in range(bisect_left(self._terminator_starts, end) - 1, -1, -1):
            _, terminator_end, terminator = terminators[index]
            if terminator_end <= limit:
                break
            if (
                terminator_end <= end
                and terminator.stops & cue.acts
                and (terminator.backward or terminator.acts)
            ):
                limit = terminator_end
                break
        if cue.scope == "sentence":
            return self._before_words(cue.reach, limit, end)
        items = self._items(limit, end)
        if (
            len(items) > 1
            and items[-1].separator == COMMA
            and not _WORD.search(self._plain, items[-1].start, end)
        ):
            items.pop()  # as in "abscess, resolved"
        # Only "and" or "or" before the last item shows that the earlier ones share its predicate.
        is_list = items[-1].separator != COMMA and (cue.scope == "list" or items[-1].separator == ALTERNATIVE)
        start = end
        for position, item in enumerate(reversed(items)):
            if position and (not is_list or item.has_verb):
                break
            start = self._before_words(cue.reach, item.start, item.end)
            if start > item.start:
                break
        return start

    def _items(self, start: int, end: int) -> list[Item]:
        item = Item(None, start, end)
        items, starts = [item], self._grammar_starts
        opener_at = -1
        for index in range(bisect_left(starts, start), len(starts)):
            at, kind = starts[index], self._kinds[index]
            if at >= end:
                break
            if kind == VERB:
                item.has_verb = True
                continue
            if kind == OPENER:  # it includes the separator, and so comes just before that
                opener_at = at
                continue
            if item.separator == COMMA and at - item.start < 6 and not self._plain[item.start : at].strip():
                item.separator, item.start = kind, self._grammar_ends[index]  # ", or" is one separator
            else:
                item.end = at
                items.append(item := Item(kind, self._grammar_ends[index], end))
            item.has_opener = at == opener_at
        return items

    def _after_words(self, count: int | None, start: int, end: int) -> int:
        found = _words(count).match(self._plain, start, end) if count else None
        return found.end() if found else end

    def _before_words(self, count: int | None, start: int, end: int) -> int:
        if not count:
            return start
        found = _words(count).match(self._plain[max(start, end - count * _LONGEST_WORD) : end][::-1])
        return end - found.end() if found else start
