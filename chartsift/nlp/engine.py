"""Runs the six stages over a note, on character offsets alone."""

import gc
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from operator import index
from pathlib import Path
from typing import NamedTuple

from chartsift.errors import ChartsiftError
from chartsift.nlp.attributes import Inference, compile_rules, in_order
from chartsift.nlp.concepts import InternalConcepts, find_concepts
from chartsift.nlp.context import apply_context
from chartsift.nlp.documents import Topic, decide_documents
from chartsift.nlp.evidence import Evidence
from chartsift.nlp.results import Mention, Reading
from chartsift.nlp.scanning import Scan, Scanner
from chartsift.nlp.sections import find_sections
from chartsift.nlp.sentences import split_sentences
from chartsift.rules.loading import Pack, load_pack


@contextmanager
def collector_paused() -> Iterator[None]:
    """Rules and readings are many small objects with no cycles, which the collector would search in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Engine:
    @collector_paused()
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.scanner = Scanner(pack)
        self.mention_rules = compile_rules(pack)
        self.topics = [Topic(name, rule, name in pack.episodes) for name, rule in pack.documents.items()]
        self._rules_by_name = {rule.name: rule for rule in self.mention_rules}
        self._public_rules = [rule for rule in self.mention_rules if not rule.is_internal]
        self._origins = {name for rule in self._public_rules for name in rule.origins}
        self._internal_origins = self._origins & pack.internal

    def __reduce__(self) -> tuple[type, tuple[Pack]]:
        return type(self), (self.pack,)  # an automaton cannot be pickled, so it is built again

    def read(self, text: str, note_time: datetime | None = None, internal: bool = False) -> Reading:
        """With `internal`, every rule runs and the mentions of internal ones are kept."""
        return self.read_many([text], [note_time], internal)[0]

    def read_many(
        self, texts: list[str], times: list[datetime | None], internal: bool = False
    ) -> list[Reading]:
        """Stage by stage, which is faster than note by note, as each stage's tables stay in the cache."""
        scanner = self.scanner
        pairs = self._lay_out(texts, times)
        for scan, reading in pairs:
            reading.mentions = find_concepts(scanner, scan, reading.sentence_starts)
        for scan, reading in pairs:
            apply_context(scanner, scan, reading)
        return [self.infer(reading, scan, internal) for scan, reading in pairs]

    def infer(self, reading: Reading, scan: Scan | None = None, internal: bool = False) -> Reading:
        """The two inferencers, on mentions that have their context."""
        reading.verdicts = decide_documents(self.topics, reading, self.add_inferred(reading, scan, internal))
        return reading

    def add_inferred(self, reading: Reading, scan: Scan | None = None, internal: bool = False) -> Evidence:
        evidence = Inference(reading, self._rules_by_name, InternalConcepts(self.scanner, reading, scan))
        if internal:
            names = [*self.scanner.internal_channels, *self._rules_by_name]
        elif origins := self._origins.intersection(evidence.by_name) | self._internal_origins:
            names = [rule.name for rule in self._public_rules if not rule.origins.isdisjoint(origins)]
        else:  # as in most notes
            return evidence
        if added := [mention for name in names for mention in evidence.named(name)]:
            reading.mentions = sorted(reading.mentions + added, key=in_order)
        return evidence

    def qualify(self, text: str, targets: list[Mention], note_time: datetime | None = None) -> Reading:
        """Give context to mentions that were found elsewhere."""
        [(scan, reading)] = self._lay_out([text], [note_time])
        reading.mentions = sorted(targets, key=in_order)
        # A span that the caller vouches for is not cut in two.
        inside = [False] * (len(reading.sentence_starts) + 1)
        for target in targets:
            first, last = (
                bisect_right(reading.sentence_starts, target.start),
                bisect_left(reading.sentence_starts, target.end),
            )
            inside[first:last] = [True] * (last - first)
        reading.sentence_starts = [
            start for start, cut in zip(reading.sentence_starts, inside, strict=False) if not cut
        ]
        apply_context(self.scanner, scan, reading)
        return reading

    def _lay_out(self, texts: list[str], times: list[datetime | None]) -> list[tuple[Scan, Reading]]:
        scanner = self.scanner
        scans = scanner.scan_many(texts)
        sections = [find_sections(scanner, scan) for scan in scans]
        return [
            (scan, Reading(scan.folded.text, time, own, split_sentences(scanner.vocabulary, scan, own)))
            for scan, time, own in zip(scans, times, sections, strict=True)
        ]


_ENGINES: dict[str, Engine] = {}
_KEPT_ENGINES = 8


def engine_for(rules: str | Path | Pack) -> Engine:
    """The engine for a pack, built once however often it is asked for."""
    pack = load_pack(rules)
    if pack.digest not in _ENGINES:
        if len(_ENGINES) >= _KEPT_ENGINES:
            del _ENGINES[next(iter(_ENGINES))]
        _ENGINES[pack.digest] = Engine(pack)
    return _ENGINES[pack.digest]


class Context(NamedTuple):
    negated: bool
    uncertain: bool
    historical: bool
    hypothetical: bool
    family: bool
    section: str | None
    cue: str | None


def qualify(
    text: str,
    spans: Iterable[tuple[int, int]],
    rules: str | Path | Pack = "core",
    note_time: datetime | None = None,
) -> list[Context]:
    """The context of each `(start, end)` span of a text, in the order given."""
    if not isinstance(text, str):
        raise ChartsiftError(f"the text should be a string, not {type(text).__name__}")
    try:
        targets = [Mention(index(start), index(end), "", index(start)) for start, end in spans]
    except (TypeError, ValueError):
        raise ChartsiftError("spans should be a list of (start, end) offsets, such as [(3, 6)]") from None
    for target in targets:
        if not 0 <= target.start < target.end <= len(text):
            raise ChartsiftError(
                f"the span ({target.start}, {target.end}) is not within a text of {len(text)} characters"
            )
    engine_for(rules).qualify(text, targets, note_time)
    return [
        Context(
            found.negated,
            found.uncertain,
            found.historical,
            found.hypothetical,
            found.family,
            found.section,
            found.cue(text),
        )
        for found in targets
    ]
