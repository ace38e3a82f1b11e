"""Cuts a sentence into clauses and list items, to tell which of its mentions belong together.

Commas and conjunctions part items. A semicolon or a contrast ("but") starts a new clause, and so does
the strongest separator between two verbs.
"""

import re
from bisect import bisect_right
from functools import cached_property

from chartsift.nlp.results import Mention, ParsedNote
from chartsift.rules.loading import Pack

# A comma within a number parts nothing, and neither does a conjunction within "I&D" or "wait-and-see".
_WORD = re.compile(r"\w+(?:(?:[-&']|(?<=\d),(?=\d))\w+)*|[,;&]")
_REACH = 300  # characters on each side of a mention, which bounds the work on a sentence with no end
_CONJUNCTION, _COMMA, _CLAUSE = 1, 2, 4  # the strength of a separator; ", and" has the first two together
_LEADING_WORDS = 1  # a mention opens its item if no more words than this, such as "the", precede it


class ClauseWords:
    """The words of a pack's `layout` that show where clauses and items end."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    @cached_property
    def separators(self) -> dict[str, int]:
        layout, phrases = self._pack.layout, self._pack.expander().phrases
        joining = dict.fromkeys(phrases([*layout.conjunctions, *layout.alternatives]), _CONJUNCTION)
        return joining | {",": _COMMA} | dict.fromkeys([";", *phrases(layout.contrasts)], _CLAUSE)

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(self._pack.expander().phrases(self._pack.layout.verbs))

    def around(self, parsed: ParsedNote, mention: Mention) -> "Clauses":
        """Those of the mention's sentence."""
        start, end = parsed.sentence_span(mention.sentence)
        return Clauses(self, parsed.text, max(start, mention.start - _REACH), min(end, mention.end + _REACH))

    def joining(self, text: str) -> tuple[bool, bool, int]:
        """Whether the text between two mentions has a conjunction, and a comma; and its other words."""
        strengths = [self.separators.get(word.lower(), 0) for word in _WORD.findall(text)]
        if _CLAUSE in strengths:
            return False, False, len(strengths)
        return _CONJUNCTION in strengths or text.strip() == "/", _COMMA in strengths, strengths.count(0)


class Clauses:
    def __init__(self, words: ClauseWords, text: str, start: int, end: int) -> None:
        self._text = text
        self._starts, self._strengths = [start], [0]  # of each item, and of the separator before it
        separators, verbs = words.separators, words.verbs
        with_verb, is_empty = None, True
        for found in _WORD.finditer(text, start, end):
            word = found[0].lower()
            if strength := separators.get(word):
                if is_empty:
                    self._starts[-1] = found.end()
                    self._strengths[-1] |= strength
                else:
                    self._starts.append(found.end())
                    self._strengths.append(strength)
            elif word in verbs:
                item = len(self._starts) - 1
                if with_verb is not None and with_verb < item:
                    strongest = max(range(item, with_verb, -1), key=self._strengths.__getitem__)
                    self._strengths[strongest] |= _CLAUSE
                with_verb = item
            is_empty = bool(strength)

    def separation(
        self, source: Mention, other: Mention, peers: list[Mention] | None = None
    ) -> tuple[bool, bool, bool]:
        """Whether the other is in another clause, is in another item, and faces away from the source.

        A word that opens its item speaks of the items after it ("left opacity and effusion"), and one
        that comes later of those before ("opacity and effusion on the left"). Given `peers`, it only
        faces away if its item has one of them to speak of.
        """
        is_before = other.start < source.start
        left, right = (other, source) if is_before else (source, other)
        first, last = self._item(left.end - 1), self._item(right.start)
        if first >= last:
            return False, False, False
        item = self._item(other.start)
        item_start = self._starts[item]
        has_peer = peers is None or any(self._item(peer.start) == item for peer in peers)
        opens = other.start < item_start or (
            len(self._text[item_start : min(other.start, item_start + _REACH)].split()) <= _LEADING_WORDS
        )
        return max(self._strengths[first + 1 : last + 1]) >= _CLAUSE, True, has_peer and opens != is_before

    def _item(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)
