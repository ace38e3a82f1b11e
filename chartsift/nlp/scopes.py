"""How far a cue reaches: along a list, but not past a terminator, its reach, or the end of its clause."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from operator import itemgetter

from chartsift.nlp.matching import FoldedText, Hit
from chartsift.nlp.scanning import ALTERNATIVE, COMMA, OPENER, VERB, Cue, Scanner, longest_per_rule

Found = tuple[int, int, Cue]  # a cue in the text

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
    """The terminators and the list grammar of one sentence."""

    def __init__(
        self,
        scanner: Scanner,
        sentence: FoldedText,
        cues: list[Found],
        in_place: Callable[[list[Hit]], list[Hit]],
    ) -> None:
        self._plain, self._sentence, self._matcher = sentence.plain, sentence, scanner.terminators
        self._literals = self._matcher.literals(sentence.stream)
        self._grammar: list[Hit] | None = None
        self._terminators = [found for found in cues if found[2].stops]
        needed = 0
        for _, _, cue in cues:
            needed |= cue.acts
        for channel, terminator in enumerate(scanner.terminator_cues, start=1):
            if self._literals[channel] and terminator.stops & needed:
                hits = in_place(self._matcher.hits(sentence, self._literals[channel], channel))
                self._terminators += [(hit[0], -hit[1], terminator) for hit in longest_per_rule(hits)]
        self._terminators.sort(key=_START)

    def until_terminator(self, cue: Cue, start: int, limit: int) -> int:
        terminators = self._terminators
        for index in range(bisect_left(terminators, start, key=_START), len(terminators)):
            at, _, terminator = terminators[index]
            if at >= limit:
                break
            if terminator.stops & cue.acts and (terminator.forward or terminator.acts):
                return at
        return limit

    def forward(self, cue: Cue, start: int, limit: int) -> int:
        """Where the scope ends of a cue that ends at `start`."""
        plain, limit = self._plain, self.until_terminator(cue, start, limit)
        close = plain.find(")", start, limit)
        if close > 0 and "(" not in plain[start:close] and not plain[close - 1].isdigit():
            limit = close
        if cue.scope == "sentence":
            return self._after_words(cue.reach, start, limit)
        items = self._items(start, limit)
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

    def _ends_list(self, cue: Cue, items: list[Item], position: int, closed: bool) -> bool:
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

    def backward(self, cue: Cue, end: int, limit: int) -> int:
        """Where the scope starts of a cue that starts at `end`."""
        terminators = self._terminators
        for index in range(bisect_left(terminators, end, key=_START) - 1, -1, -1):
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
        if self._grammar is None:
            self._grammar = sorted(self._matcher.hits(self._sentence, self._literals[0], 0))
        item = Item(None, start, end)
        items, grammar = [item], self._grammar
        opener_at = -1
        for index in range(bisect_left(grammar, (start,)), len(grammar)):
            at, minus_end, kind, _ = grammar[index]
            if at >= end:
                break
            if kind == VERB:
                item.has_verb = True
                continue
            if kind == OPENER:  # it includes the separator, and so comes just before that
                opener_at = at
                continue
            if item.separator == COMMA and at - item.start < 6 and not self._plain[item.start : at].strip():
                item.separator, item.start = kind, -minus_end  # ", or" is one separator
            else:
                item.end = at
                items.append(item := Item(kind, -minus_end, end))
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
