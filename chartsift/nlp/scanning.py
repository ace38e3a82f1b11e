"""Compiles a pack for the stages, and scans a note once on behalf of them all."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from chartsift.nlp.dates import DATE_ANCHORS
from chartsift.nlp.layout import Vocabulary, find_labels
from chartsift.nlp.matching import FoldedText, Hit, Literal, Matcher, Pattern
from chartsift.rules import schema
from chartsift.rules.loading import Pack
from chartsift.rules.references import EVERY_FLAG, bits_of
from chartsift.rules.terms import Expander, Term
from chartsift.windows import duration

CONCEPTS, CUES, DATES, SECTION_EDGES, LOOSE_HEADINGS = range(5)
_AFTER_HEADING = re.compile(r"[ *\]]*(?:\([^()]*\) *)?:?")
COMMA, CONJUNCTION, ALTERNATIVE, VERB, OPENER = range(5)


class Cue:
    """A cue rule, with its flags as bits."""

    def __init__(self, name: str, rule: schema.Cue) -> None:
        self.name, self.rule = name, rule
        self.sets, self.clears, self.stops = bits_of(rule.sets), bits_of(rule.clears), bits_of(rule.stops)
        self.acts = self.sets or self.clears  # the flags by which a terminator knows it
        self.only_stops = bool(self.stops and not self.acts)
        direction = rule.direction or ("both" if self.only_stops else "forward")
        self.forward, self.backward = direction in ("forward", "both"), direction in ("backward", "both")
        self.scope, self.reach, self.at = rule.scope, rule.reach, rule.at
        self.older_than = duration(rule.older_than) if rule.older_than else None
        self.newer_than = duration(rule.newer_than) if rule.newer_than else None
        self.only, self.skips = frozenset(rule.only), frozenset(rule.skips)

    def own_terminator(self, bit: int) -> "Cue":
        """A terminator for the `until` phrases, which knows this cue by a bit that no other has."""
        terminator = Cue(self.name, schema.Cue(terms=self.rule.until, direction="both"))
        terminator.stops, terminator.only_stops = bit, True
        self.acts |= bit
        return terminator


class Scan(NamedTuple):
    matcher: Matcher
    folded: FoldedText
    literals: list[list[Literal]]
    labels: list[tuple[int, int]]  # the start and the colon of each heading or field name
    tabbed: str  # with a tab for each double space, since many exports flatten newlines to that

    def hits(self, channel: int) -> list[Hit]:
        return self.matcher.hits(self.folded, self.literals[channel], channel)

    def hits_by_sentence(self, channel: int, starts: list[int], wanted: bytearray) -> dict[int, list[Hit]]:
        """`wanted` marks the characters at which a hit may start."""
        offsets = self.folded.offsets
        chosen = [literal for literal in self.literals[channel] if wanted[offsets[literal[1]]]]
        hits: dict[int, list[Hit]] = {}
        for hit in self.matcher.hits(self.folded, chosen, channel):
            if wanted[hit[0]]:
                hits.setdefault(bisect_right(starts, hit[0]) - 1, []).append(hit)
        return hits


class Scanner:
    """A hit's key is the position of its rule, or the complement (~) of that for an `unless` phrase."""

    def __init__(self, pack: Pack) -> None:
        self._expander = Expander(pack.lists)
        self.vocabulary = Vocabulary(pack.layout, self._expander)
        self.section_names = list(pack.sections)
        self.loose_sections = {name for name, rule in pack.sections.items() if rule.anywhere}
        self.section_flags = {name: bits_of(rule.sets) for name, rule in pack.sections.items()}
        self.concepts = [(name, bits_of(rule.sets)) for name, rule in pack.concepts.items()]
        self.cues = [Cue(name, rule) for name, rule in pack.cues.items()]
        self.date_cues = [
            key for key, cue in enumerate(self.cues) if cue.rule.older_than or cue.rule.newer_than
        ]

        early = [self._pattern(DATES, 0, DATE_ANCHORS)] if self.date_cues else []
        headings = []
        for key, section in enumerate(pack.sections.values()):
            if section.anywhere:
                early += self._patterns(LOOSE_HEADINGS, key, section)
            else:
                headings += self._patterns(0, key, section)
            early += [self._pattern(SECTION_EDGES, key, section.until)]
        # Internal concepts are common words too, and few notes need any: each has a channel of its own.
        internal: list[Pattern] = []
        self.internal_channels: dict[str, int] = {}
        for key, (name, concept) in enumerate(pack.concepts.items()):
            if name in pack.internal:
                channel = self.internal_channels[name] = len(self.internal_channels)
                internal += self._patterns(channel, key, concept)
            else:
                early += self._patterns(CONCEPTS, key, concept)
        self.internal_concepts = Matcher(internal, channels=len(self.internal_channels))
        for position, cue in enumerate([cue for cue in self.cues if cue.rule.until]):
            self.cues.append(cue.own_terminator(bit=(EVERY_FLAG + 1) << position))
        # Terminators are common words, so they are sought only where a cue and a mention meet: each in a
        # channel of its own after the grammar's, as most have nothing to do with the cue at hand.
        late = self._grammar(pack.layout)
        self.terminator_cues: list[Cue] = []
        for key, cue in enumerate(self.cues):
            if cue.only_stops and not cue.rule.regex:
                self.terminator_cues.append(cue)
                late += self._patterns(len(self.terminator_cues), key, cue.rule)
            else:
                early += self._patterns(CUES, key, cue.rule)
        self._matcher = Matcher(early, channels=5)
        self.terminators = Matcher(late, channels=len(self.terminator_cues) + 1)
        self._headings = Matcher(headings)
        # The same few headings come again and again.
        self.headings_ending = lru_cache(maxsize=10_000)(self._headings_ending)
        self.sub_headings = {
            name: {phrase.lower() for phrase in self._expander.phrases(section.keeps)}
            for name, section in pack.sections.items()
        }

    def _grammar(self, layout: schema.Layout) -> list[Pattern]:
        words = [[","], layout.conjunctions, layout.alternatives, layout.verbs]
        # An opener only counts after a separator, and is far rarer there.
        separators = self._expander.phrases([",", *layout.conjunctions])
        openers = [
            f"{before} {opener}" for before in separators for opener in self._expander.phrases(layout.openers)
        ]
        return [
            *(self._pattern(0, key, terms) for key, terms in enumerate(words)),
            Pattern(0, OPENER, [Term([openers], [])]),
        ]

    def _pattern(self, channel: int, key: int, terms: Sequence[str], regexes: Sequence[str] = ()) -> Pattern:
        return Pattern(channel, key, self._expander.expand_all(terms), regexes)

    def _patterns(self, channel: int, key: int, rule: schema.Patterns) -> list[Pattern]:
        return [
            self._pattern(channel, key, rule.terms, rule.regex),
            self._pattern(channel, ~key, rule.unless),
        ]

    def _headings_ending(self, label: str) -> list[tuple[int, str]]:
        """The start and section of each known heading with which a label ends, the longest first."""
        hits = longest_per_rule(self._headings.find(FoldedText(label))[0])
        return [
            (hit[0], self.section_names[hit[2]]) for hit in hits if _AFTER_HEADING.fullmatch(label, -hit[1])
        ]

    def scan(self, text: str) -> Scan:
        return self.scan_many([text])[0]

    def scan_many(self, texts: list[str]) -> list[Scan]:
        folded = list(map(FoldedText, texts))
        literals = [self._matcher.literals(text.stream) for text in folded]
        labels = [find_labels(text.plain, self.vocabulary) for text in folded]
        tabbed = [text.plain.replace("  ", "\t ") for text in folded]
        return [Scan(self._matcher, *parts) for parts in zip(folded, literals, labels, tabbed, strict=True)]


def longest_per_rule(hits: list[Hit]) -> list[Hit]:
    """In order: the hits that overlap neither an earlier hit of their rule nor its `unless` phrases."""
    if len(hits) == 1:
        return hits if hits[0][2] >= 0 else []
    hits.sort()
    kept: list[Hit] = []
    latest: dict[int, Hit] = {}  # for each rule, its hit or phrase that reaches furthest
    blocked = set()
    for hit in hits:
        key = hit[2]
        if key >= 0:
            if key not in latest or hit[0] >= -latest[key][1]:
                latest[key] = hit
                kept.append(hit)
        else:
            earlier = latest.get(~key)
            if earlier and -earlier[1] > hit[0]:
                blocked.add(earlier)
            if not earlier or hit[1] < earlier[1]:
                latest[~key] = hit
    return [hit for hit in kept if hit not in blocked] if blocked else kept
