"""The cues of one sentence: which of them act, and over what stretch of text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter

from chartsift.nlp.dates import dates_around
from chartsift.nlp.layout import only_bullet
from chartsift.nlp.matching import Hit
from chartsift.nlp.results import Modifier, Reading
from chartsift.nlp.scanning import Cue, Scan, Scanner, longest_per_rule
from chartsift.nlp.scopes import Found, Scopes

_AT_START = re.compile(r"(?:[,;:(/]|  )\s*\Z")
_AT_END = re.compile(r"\s*(?:[,;.!()|\[\x01\x02]|-\s|\Z)")
_SENTENCE_END = re.compile(r"[.\s]*")
_START = attrgetter("start")


class SentenceCues:
    def __init__(
        self,
        scanner: Scanner,
        scan: Scan,
        reading: Reading,
        index: int,
        hits: list[Hit],
        anchors: list[Hit] | None,
    ) -> None:
        self._scanner, self._folded, self._reading = scanner, scan.folded, reading
        self.start, self.end = reading.sentence_span(index)
        if anchors:
            hits = [*hits, *self._date_hits(anchors, reading)]
        self._cues = self._resolve(hits)
        self._scopes: Scopes | None = None
        self._open: list[Found] | None = None

    def _date_hits(self, anchors: list[Hit], reading: Reading) -> Iterator[Hit]:
        offsets = sorted(hit[0] for hit in anchors)
        for date in dates_around(self._folded.plain, offsets, self.start, self.end, reading.note_time):
            if date.least is None or date.most is None:
                continue
            for key in self._scanner.date_cues:
                cue = self._scanner.cues[key]
                is_old = cue.older_than is not None and date.least > cue.older_than
                if is_old or (cue.newer_than is not None and date.most <= cue.newer_than):
                    yield date.start, -date.end, key, date.start

    def _in_place(self, hits: list[Hit]) -> list[Hit]:
        """The hits that lie in the sentence and, where their rule asks, at the edge of a phrase."""
        cues, end = self._scanner.cues, self.end
        return [
            hit
            for hit in hits
            if -hit[1] <= end and (hit[2] < 0 or not cues[hit[2]].at or self._at_edge(hit))
        ]

    def _at_edge(self, hit: Hit) -> bool:
        plain, start, end, edge = self._folded.plain, hit[0], -hit[1], self._scanner.cues[hit[2]].at
        if edge == "end":
            return _AT_END.match(plain, end, self.end) is not None
        opens = start - self.start < 8 and only_bullet(plain[self.start : start])
        if edge == "both":
            return opens and _SENTENCE_END.fullmatch(plain, end, self.end) is not None
        return opens or _AT_START.search(plain, max(start - 6, self.start), start) is not None

    def _is_target(self, start: int, end: int) -> bool:
        """Whether these words end in a mention, as "no change" does in "no change in vision"."""
        mentions = self._reading.mentions
        inside = mentions[bisect_right(mentions, start, key=_START) : bisect_left(mentions, end, key=_START)]
        return any(mention.end >= end for mention in inside)

    def _resolve(self, hits: list[Hit]) -> list[Found]:
        """The cues that act: a longer cue, pseudo cues included, hides those inside it."""
        cues = self._scanner.cues
        found = []
        outer_start = outer_end = -1
        for start, minus_end, key, _ in longest_per_rule(self._in_place(hits)):
            cue, end = cues[key], -minus_end
            if not cue.acts and not cue.stops and self._is_target(start, end):
                continue
            if end > outer_end or (start == outer_start and end == outer_end) or cue.only_stops:
                if not cue.only_stops and (cue.forward or cue.backward):
                    outer_start, outer_end = start, end
                if cue.acts or cue.stops:
                    found.append((start, end, cue))
        return found

    def _scopes_for(self, cues: list[Found]) -> Scopes:
        return Scopes(self._scanner, self._folded.between(self.start, self.end), cues, self._in_place)

    @property
    def scopes(self) -> Scopes:
        self._scopes = self._scopes or self._scopes_for(self._cues)
        return self._scopes

    def modifiers(self, first_end: int, last_head: int) -> list[tuple[Cue, Modifier]]:
        """Each cue that has a mention on its side, with its scope.

        The next cue of the same rule takes over, which keeps the work linear.
        """
        reaching = []
        floors: dict[Cue, int] = {}
        for start, end, cue in self._cues:
            if cue.backward and cue.acts and first_end <= start:
                scope_start = self.scopes.backward(cue, start, floors.get(cue, self.start))
                reaching.append(_reaching(cue, start, end, scope_start, start))
            elif not cue.forward and not cue.backward:
                reaching.append(_reaching(cue, start, end, start, end))
            floors[cue] = start
        ceilings: dict[Cue, int] = {}
        for start, end, cue in reversed(self._cues):
            if cue.forward and cue.acts and end <= last_head:
                scope_end = self.scopes.forward(cue, end, ceilings.get(cue, self.end))
                reaching.append(_reaching(cue, start, end, end, scope_end))
            ceilings[cue] = end
        return reaching

    def still_open(self) -> list[Found]:
        """The cues whose scope runs to the end of this sentence, and so on into its list."""
        if self._open is None:
            last = {cue: (start, end, cue) for start, end, cue in self._cues if cue.forward and cue.acts}
            self._open = [
                found
                for found in last.values()
                if self.scopes.forward(found[2], found[1], self.end) == self.end
            ]
        return self._open

    def inherited_from(self, lead_in: "SentenceCues") -> list[tuple[Cue, Modifier]]:
        inherited = lead_in.still_open()
        scopes = self._scopes_for([*inherited, *self._cues])
        return [
            _reaching(cue, start, end, self.start, scopes.until_terminator(cue, self.start, self.end))
            for start, end, cue in inherited
        ]


def _reaching(cue: Cue, start: int, end: int, scope_start: int, scope_end: int) -> tuple[Cue, Modifier]:
    return cue, Modifier("cues", cue.name, start, end, scope_start, scope_end, cue.sets, cue.clears)
