"""Answers the conditions of a mention rule from where one mention stands."""

import re
from collections.abc import Callable
from typing import Any

from chartsift.nlp.clauses import ClauseWords
from chartsift.nlp.mention_index import MentionIndex, distance
from chartsift.nlp.results import Mention, ParsedNote
from chartsift.rules.conditions import ANYTHING, Query
from chartsift.rules.references import EVERY_FLAG

IN_SENTENCE = ("sentence", "before", "here", "phrase")  # places that lie in the sentence or its lead-in
SECTION = "section."  # the start of a name that stands for the source's own section

_PHRASE_START = re.compile(r".*[,;]", re.DOTALL)
_PHRASE_END = re.compile(r"[,;]")
_LONGEST_PHRASE = 200  # characters on each side
_NEARBY = 2  # sentences on each side
_PER_COMMA = 25  # a mention beyond a comma counts as this many characters further away


class Surroundings:
    """`possible` has the bits of the queries that may be answered here."""

    __slots__ = ("_end", "_start", "evidence", "parsed", "possible", "source")

    def __init__(
        self, parsed: ParsedNote, evidence: MentionIndex, source: Mention, possible: int = ANYTHING
    ) -> None:
        self.parsed, self.evidence, self.source, self.possible = parsed, evidence, source, possible
        self._start, self._end = parsed.sentence_span(source.sentence)

    def find(self, query: Query) -> list[Mention] | None:
        source, evidence, place = self.source, self.evidence, query.place
        if not evidence[query.name]:
            is_section = source.section and query.name == SECTION + source.section
            return [] if is_section or query.name in self.parsed.types else None
        if place == "here":
            found = evidence.around(query, source, self._start, source.end)
        elif place == "sentence":
            found = evidence.around(query, source, self._start, self._end) or self._in_lead_in(query)
        else:
            found = evidence.around(query, source, *self._span(place))
        return sorted(found, key=self._distance)[: query.at_least] if len(found) > 1 else found or None

    def subject(
        self, about: list[Query], rivals: list[Query], look_back: int, words: ClauseWords
    ) -> Mention | None:
        """The closest match, unless a rival is as close: in the sentence, its lead-in, or before."""
        evidence, source, parsed, possible = self.evidence, self.source, self.parsed, self.possible
        about = [query for query in about if query.bit & possible and evidence[query.name]]
        if not about:
            return None
        rivals = [query for query in rivals if query.bit & possible and evidence[query.name]]
        spans: list[tuple[int, int] | None] = [None]
        if source.sentence in parsed.lead_ins:
            spans += map(parsed.sentence_span, parsed.lead_ins_of(source.sentence))
        if look_back:
            spans.append((parsed.sentence_starts[max(source.sentence - look_back, 0)], self._start))
        for span in spans:
            ours, theirs = self._within(about, span), self._within(rivals, span)
            if not ours:
                if theirs:
                    return None
                continue
            if len(ours) == 1 and not theirs:
                return ours[0]
            remoteness = self._distance if span else self.remoteness(words, self._peers())
            nearest = min(ours, key=remoteness)
            return None if theirs and min(map(remoteness, theirs)) <= remoteness(nearest) else nearest
        return None

    def remoteness(self, words: ClauseWords, peers: list[Mention] | None = None) -> Callable[[Mention], Any]:
        """Ranks the mentions of the source's sentence: by clause, then by list item, then by distance."""
        clauses = words.around(self.parsed, self.source)
        return lambda mention: (clauses.separation(self.source, mention, peers), self._distance(mention))

    def _peers(self) -> list[Mention]:
        """The sentence's other mentions of the concept that the source goes back to."""
        origin = self.source
        while origin.support:
            origin = origin.support[0]
        like = Query(origin.concept, 0, EVERY_FLAG, "sentence")
        return self.evidence.around(like, origin, self._start, self._end)

    def _within(self, queries: list[Query], span: tuple[int, int] | None) -> list[Mention]:
        """With no span, each query's own place."""
        found = []
        for query in queries:
            found += self.evidence.around(query, self.source, *(span or self._span(query.place)))
        return found

    def _in_lead_in(self, query: Query) -> list[Mention]:
        for lead_in in self.parsed.lead_ins_of(self.source.sentence):
            if found := self.evidence.around(query, self.source, *self.parsed.sentence_span(lead_in)):
                return found
        return []

    def _distance(self, mention: Mention) -> tuple[int, int]:
        """Of mentions equally near, the longer is the more specific."""
        gap, edge = distance(mention, self.source.start, self.source.end), min(mention.end, self.source.end)
        commas = self.parsed.text.count(",", edge, edge + min(gap, _LONGEST_PHRASE))
        return gap + commas * _PER_COMMA, mention.start - mention.end

    def _span(self, place: str) -> tuple[int, int]:
        parsed, source = self.parsed, self.source
        start, end = self._start, self._end
        match place:
            case "sentence":
                return start, end
            case "before":
                return start, source.start
            case "here":
                return start, source.end
            case "phrase":
                start, end = (
                    max(start, source.start - _LONGEST_PHRASE),
                    min(end, source.end + _LONGEST_PHRASE),
                )
                before = _PHRASE_START.match(parsed.text, start, source.start)
                after = _PHRASE_END.search(parsed.text, source.end, end)
                return before.end() if before else start, after.start() if after else end
            case "nearby":
                starts = parsed.sentence_starts
                _, end = parsed.sentence_span(min(source.sentence + _NEARBY, len(starts) - 1))
                return starts[max(source.sentence - _NEARBY, 0)], end
            case "section":
                return parsed.section_span(source.start)
            case "earlier":
                return 0, source.start
            case "later":
                return source.end, len(parsed.text)
        return 0, len(parsed.text)
